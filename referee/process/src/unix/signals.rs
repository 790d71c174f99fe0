//! The referee's own signals, and the names of its children's.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use libc::c_int;

use crate::interrupt;

/// The first Ctrl-C, SIGTERM or SIGHUP sets `interrupted`; the second ends every bot and exits.
pub fn catch_interrupts() {
    let handler = on_interrupt as extern "C" fn(c_int) as libc::sighandler_t;
    set_handler(libc::SIGINT, handler);
    set_handler(libc::SIGTERM, handler);
    // Under `nohup` the user wants the run to outlast the terminal.
    if set_handler(libc::SIGHUP, handler) == libc::SIG_IGN {
        set_handler(libc::SIGHUP, libc::SIG_IGN);
    }
}

extern "C" fn on_interrupt(_: c_int) {
    if interrupt::note() {
        // SAFETY: `_exit` is async-signal-safe.
        unsafe { libc::_exit(interrupt::EXIT_STATUS) }
    }
}

/// With SIGCHLD ignored, exit statuses are lost and `wait-timeout` crashes.
pub(super) fn reset_child_signal() {
    set_handler(libc::SIGCHLD, libc::SIG_DFL);
}

/// Returns the handler that was set before. Safe between `fork` and `exec`.
pub(super) fn set_handler(signal: c_int, handler: libc::sighandler_t) -> libc::sighandler_t {
    // SAFETY: callers pass SIG_DFL, SIG_IGN or `on_interrupt`, which is async-signal-safe.
    unsafe { libc::signal(signal, handler) }
}

/// The signal that ended a child, if one did.
pub(crate) fn killer(status: ExitStatus) -> Option<String> {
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
