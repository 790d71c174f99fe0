//! Starts a child that takes nothing over from the referee but its standard streams.
//!
//! Code that runs between `fork` and `exec` may only make system calls: no allocation, no lock.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::Duration;

use super::host;
use super::os::{Pid, check, is_shortage, set_handler};
use crate::SpawnError;

/// Added to an error number, the only thing that a failed child can report, to tell a step of
/// the referee's from `exec` itself.
const SET_UP: i32 = 1 << 16;
/// The highest limit on descriptors that every Unix accepts.
const PORTABLE_OPEN_FILES: libc::rlim_t = 10_240;

/// The limit that the referee was started with, if it has raised it since.
static GIVEN_OPEN_FILES: OnceLock<libc::rlimit> = OnceLock::new();

fn open_file_limit() -> libc::rlimit {
    // SAFETY: all zeroes are a valid `rlimit`, which is all that the call writes.
    unsafe {
        let mut limit = std::mem::zeroed();
        libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit);
        limit
    }
}

fn set_open_file_limit(limit: &libc::rlimit) {
    // SAFETY: `limit` is valid for reading.
    unsafe { libc::setrlimit(libc::RLIMIT_NOFILE, limit) };
}

pub(super) fn raise_open_file_limit() {
    let mut limit = *GIVEN_OPEN_FILES.get_or_init(open_file_limit);
    limit.rlim_cur = limit.rlim_cur.max(limit.rlim_max.min(PORTABLE_OPEN_FILES));
    set_open_file_limit(&limit);
}

/// Runs `step` in the child, before `exec`. Its failure is the referee's.
///
/// # Safety
/// `step` must be async-signal-safe.
pub(super) unsafe fn before_exec(
    command: &mut Command,
    mut step: impl FnMut() -> io::Result<()> + Send + Sync + 'static,
) {
    let tag =
        |error: io::Error| io::Error::from_raw_os_error(SET_UP + error.raw_os_error().unwrap_or(0));
    // SAFETY: the caller vouches for `step`, and an OS error does not allocate.
    unsafe { command.pre_exec(move || step().map_err(tag)) };
}

/// Gives the child its own session, default signals and no other descriptors.
///
/// # Safety
/// The child calls `note_group` with the id of its group, so that must be async-signal-safe.
pub(super) unsafe fn detach(
    command: &mut Command,
    note_group: impl Fn(Pid) + Send + Sync + 'static,
) {
    let step = move || {
        // SAFETY: `setsid` takes no pointer.
        let group = check(unsafe { libc::setsid() })?;
        // Here and not in the referee, which may be killed before it learns the id.
        note_group(group);
        reset_signals();
        if !host::close_all_on_exec() {
            close_each_on_exec();
        }
        Ok(())
    };
    // SAFETY: the step only makes system calls.
    unsafe { before_exec(command, step) };
}

fn reset_signals() {
    for signal in 1..32 {
        set_handler(signal, libc::SIG_DFL);
    }
    // SAFETY: `none` is initialised by `sigemptyset` before it is read.
    unsafe {
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
    }
}

fn close_each_on_exec() {
    for fd in 3..open_file_limit().rlim_cur.min(PORTABLE_OPEN_FILES) {
        // SAFETY: F_SETFD takes no pointer, and fails harmlessly on a closed descriptor.
        unsafe { libc::fcntl(fd as libc::c_int, libc::F_SETFD, libc::FD_CLOEXEC) };
    }
}

/// Starts the child. It takes the command, to close the referee's copies of the child's descriptors.
pub(super) fn spawn(mut command: Command) -> Result<Child, SpawnError> {
    // Last, since earlier steps open files while the child holds all the referee's descriptors.
    // It has no effect where the sandbox has set a lower limit.
    let restore = || {
        GIVEN_OPEN_FILES.get().inspect(|it| set_open_file_limit(it));
        Ok(())
    };
    // SAFETY: the step only makes a system call.
    unsafe { before_exec(&mut command, restore) };
    // A program just written stays busy while another thread's child, yet to `exec`, holds it.
    for pause in (0..10).map(|attempt| Duration::from_millis(1 << attempt)) {
        match command.spawn() {
            Err(error) if error.raw_os_error() == Some(libc::ETXTBSY) => std::thread::sleep(pause),
            result => return result.map_err(blame),
        }
    }
    command.spawn().map_err(blame)
}

fn blame(error: io::Error) -> SpawnError {
    match error.raw_os_error() {
        Some(code @ SET_UP..) => {
            let cause = io::Error::from_raw_os_error(code - SET_UP);
            let message = format!("cannot set up a bot's process: {cause}");
            SpawnError::Referee(io::Error::new(cause.kind(), message))
        }
        _ if is_shortage(&error) => SpawnError::Referee(error),
        _ => SpawnError::Program(error),
    }
}
