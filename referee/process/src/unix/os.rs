//! Thin wrappers around the system calls that all of the Unix code uses.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use libc::c_int;

pub(super) type Pid = libc::pid_t;

/// Turns the -1 of a failed system call into its error.
pub(super) fn check<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    match result == T::from(-1) {
        true => Err(io::Error::last_os_error()),
        false => Ok(result),
    }
}

/// Repeats a call for as long as signals interrupt it.
pub(super) fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

/// Whether an error says that the referee or the machine has run out of something.
pub(super) fn is_shortage(error: &io::Error) -> bool {
    use libc::{EAGAIN, EDQUOT, EMFILE, ENFILE, ENOMEM, ENOSPC};
    let code = error.raw_os_error().unwrap_or(0);
    [EMFILE, ENFILE, ENOMEM, EAGAIN, ENOSPC, EDQUOT].contains(&code)
}

/// Signals a process or, given its negated id, a group. Tells whether any got the signal.
pub(super) fn send_signal(target: Pid, signal: c_int) -> bool {
    // SAFETY: `kill` takes no pointer.
    unsafe { libc::kill(target, signal) == 0 }
}

/// Whether a child has ended, without reaping it. Fails if `pid` is no child of this process.
pub(super) fn has_ended(pid: Pid, flags: c_int) -> io::Result<bool> {
    let flags = flags | libc::WEXITED | libc::WNOWAIT;
    // SAFETY: all zeroes are a valid `siginfo_t`, which `waitid` fills and `si_pid` reads.
    unsafe {
        let mut info: libc::siginfo_t = std::mem::zeroed();
        check(libc::waitid(libc::P_PID, pid as _, &mut info, flags))?;
        Ok(info.si_pid() != 0)
    }
}

/// Sets a handler, and returns the one before. Safe between `fork` and `exec`.
pub(super) fn set_handler(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: callers pass SIG_DFL, SIG_IGN or `on_interrupt`, which is async-signal-safe.
    unsafe { libc::signal(signal, handler) }
}

/// The signal that ended a child, if one did.
pub(crate) fn cause_of_death(status: ExitStatus) -> Option<String> {
    macro_rules! name {
        ($signal:expr, $($known:ident)*) => {
            match $signal {
                $(libc::$known => stringify!($known).to_owned(),)*
                other => format!("signal {other}"),
            }
        };
    }
    Some(name!(
        status.signal()?,
        SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV
        SIGUSR2 SIGPIPE SIGALRM SIGTERM SIGXCPU SIGXFSZ SIGSYS
    ))
}
