//! What Linux adds: measuring a process tree, limiting it, confining it and pinning it.

mod cores;
mod interrupter;
mod listener;
mod memory;
mod monitor;
mod notification;
mod orphans;
mod procfs;
mod sandbox;
mod seccomp;
mod tree;

use std::fs::File;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd, RawFd};

pub use cores::{CoreClaim, claim_core};
pub(super) use interrupter::Interrupter;
pub(super) use monitor::Monitor;
pub(super) use orphans::end_all_orphans;
pub(crate) use procfs::time_queued;
pub(crate) use sandbox::ScratchFolders;
pub use sandbox::sandbox_support;

use super::os::{Pid, check, is_shortage};

/// Makes a system call whose arguments are integers or pointers.
macro_rules! syscall {
    ($name:ident $(, $argument:expr)*) => {
        $crate::sys::os::check(libc::syscall(libc::$name $(, $argument as usize)*))
    };
}
use syscall;

/// Takes the descriptor that a system call returned.
///
/// # Safety
/// Nothing else may own it.
unsafe fn own(fd: libc::c_long) -> OwnedFd {
    // SAFETY: the caller vouches for it.
    unsafe { OwnedFd::from_raw_fd(fd as RawFd) }
}

/// A file in memory, which a full or slow disk cannot affect.
pub(super) fn anonymous_file() -> io::Result<File> {
    let name = c"broadside".as_ptr();
    // SAFETY: the name ends with a zero, and the new descriptor has no other owner.
    unsafe { Ok(own(syscall!(SYS_memfd_create, name, libc::MFD_CLOEXEC)?).into()) }
}

/// Marks all descriptors but the standard three, and tells whether the kernel could.
pub(super) fn close_all_on_exec() -> bool {
    // SAFETY: the call takes no pointer, and closes nothing yet.
    unsafe { syscall!(SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC).is_ok() }
}

/// Calls `prctl` with an option that takes one number.
fn set_option(option: libc::c_int, value: libc::c_int) -> io::Result<()> {
    // SAFETY: callers pass only options that take no pointer.
    unsafe { syscall!(SYS_prctl, option, value, 0, 0, 0).map(drop) }
}

/// Lowers a resource limit for good. Safe between `fork` and `exec`.
fn lower_limit(resource: libc::c_int, value: u64) -> io::Result<()> {
    let mut soft_and_hard = [0_u64; 2];
    // SAFETY: the kernel's `rlimit64` is two 64-bit numbers.
    unsafe {
        syscall!(SYS_prlimit64, 0, resource, 0, soft_and_hard.as_mut_ptr())?;
        let lowered = [soft_and_hard[1].min(value); 2];
        syscall!(SYS_prlimit64, 0, resource, lowered.as_ptr(), 0).map(drop)
    }
}

/// The session of a process or thread; 0 is the caller.
fn session_of(pid: Pid) -> Option<Pid> {
    // SAFETY: `getsid` takes no pointer.
    check(unsafe { libc::getsid(pid) }).ok()
}

/// Treats any failure as absence, since processes and their files come and go, unless the
/// referee has run out of something: a measure taken then would be wrong.
fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if is_shortage(&error) => Err(error),
        other => Ok(other.ok()),
    }
}
