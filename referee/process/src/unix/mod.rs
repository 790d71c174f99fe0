//! Child processes on Unix. `host` holds what only Linux can do, or a stand-in for it.

mod child;
mod groups;
mod pipes;
mod scratch;
mod signals;
mod start;
mod warden;

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "linux/mod.rs"]
mod host;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "portable.rs"]
mod host;

use std::io;

pub(crate) use child::Child;
pub(crate) use host::time_queued;
pub use host::{CoreClaim, claim_core, sandbox_support};
pub use signals::catch_interrupts;
pub(crate) use signals::killer;

type Pid = libc::pid_t;

/// Call first in `main`. Never returns in the process that cleans up after a killed referee.
pub fn init() {
    warden::serve_or_enable();
    signals::set_dispositions();
    start::raise_open_file_limit();
}

/// Call before exit: ends whatever is left of any bot, and removes the scratch folders.
pub fn shutdown() {
    drop(end_everything());
}

/// No bot can start until the result is dropped.
fn end_everything() -> groups::Settled {
    let settled = groups::settle();
    settled.kill_all();
    host::end_all_strays(&settled);
    warden::dismiss();
    settled
}

/// Turns the -1 of a failed system call into its error.
fn check<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    match result == T::from(-1) {
        true => Err(io::Error::last_os_error()),
        false => Ok(result),
    }
}

/// Whether an error says that the referee or the machine has run out of something.
fn is_shortage(error: &io::Error) -> bool {
    use libc::{EAGAIN, EDQUOT, EMFILE, ENFILE, ENOMEM, ENOSPC};
    matches!(
        error.raw_os_error(),
        Some(EMFILE | ENFILE | ENOMEM | EAGAIN | ENOSPC | EDQUOT)
    )
}

/// Signals a process or, given its negated id, a group. Tells whether any got the signal.
fn send_signal(target: Pid, signal: libc::c_int) -> bool {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(target, signal) == 0 }
}

/// Whether a child has ended, without reaping it. Fails if `pid` is no child of this process.
fn has_ended(pid: Pid, flags: libc::c_int) -> io::Result<bool> {
    let flags = flags | libc::WEXITED | libc::WNOWAIT;
    // SAFETY: all zeroes are a valid `siginfo_t`, which `waitid` fills and `si_pid` reads.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        check(libc::waitid(libc::P_PID, pid as _, &mut info, flags))?;
        Ok(info.si_pid() != 0)
    }
}
