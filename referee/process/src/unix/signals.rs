//! The referee's own signals, and the names of its children's.

use std::io::{self, PipeWriter, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::OnceLock;

use libc::c_int;

use crate::cancel::{self, Cancel};

/// Wakes the thread that stops the referee, which is more than a signal handler may do.
static STOP: OnceLock<PipeWriter> = OnceLock::new();

/// The first Ctrl-C, SIGTERM or SIGHUP cancels the token; the second ends every bot and exits.
pub fn catch_interrupts() -> Cancel {
    let token = cancel::ON_SIGNAL.clone();
    if STOP.get().is_none()
        && let Ok(stop) = start_stopper()
    {
        STOP.get_or_init(|| stop);
    }
    let handler = on_interrupt as extern "C" fn(c_int) as libc::sighandler_t;
    set_handler(libc::SIGINT, handler);
    set_handler(libc::SIGTERM, handler);
    // Under `nohup` the user wants the run to outlast the terminal.
    if set_handler(libc::SIGHUP, handler) == libc::SIG_IGN {
        set_handler(libc::SIGHUP, libc::SIG_IGN);
    }
    token
}

fn start_stopper() -> io::Result<PipeWriter> {
    let (mut wake, stop) = io::pipe()?;
    std::thread::Builder::new().spawn(move || {
        if wake.read_exact(&mut [0]).is_ok() {
            let _no_more_bots = super::end_everything();
            cancel::clean_up_for_forced_exit();
            exit_now();
        }
    })?;
    Ok(stop)
}

extern "C" fn on_interrupt(_: c_int) {
    if cancel::ON_SIGNAL.cancel() && STOP.get().is_none_or(|mut stop| stop.write(&[0]).is_err()) {
        exit_now();
    }
}

fn exit_now() -> ! {
    // SAFETY: `_exit` is async-signal-safe, and runs nothing that other threads could be using.
    unsafe { libc::_exit(cancel::EXIT_STATUS) }
}

pub(super) fn set_dispositions() {
    // With SIGCHLD ignored, exit statuses are lost and `wait-timeout` crashes.
    set_handler(libc::SIGCHLD, libc::SIG_DFL);
    // A record that passes `ulimit -f` is then an error like a full disk, and not the end.
    set_handler(libc::SIGXFSZ, libc::SIG_IGN);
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
