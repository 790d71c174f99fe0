//! The referee's own process: its start, its interrupts and its end.

use std::io::{self, PipeWriter, Read, Write};
use std::sync::OnceLock;

use libc::c_int;

use super::os::set_handler;
use super::{groups, host, start, watchdog};
use crate::cancel::{self, Cancel};

/// Wakes the thread that stops the referee, which is more than a signal handler may do.
static STOP: OnceLock<PipeWriter> = OnceLock::new();

/// Prepares the referee; call it first in `main`. In the watchdog process it never returns.
pub fn init() {
    watchdog::serve_or_enable();
    // With SIGCHLD ignored, exit statuses are lost and `wait-timeout` crashes.
    set_handler(libc::SIGCHLD, libc::SIG_DFL);
    // A record that passes `ulimit -f` is then an error like a full disk, and not the end.
    set_handler(libc::SIGXFSZ, libc::SIG_IGN);
    start::raise_open_file_limit();
}

/// Call before exit: ends whatever is left of any bot, and removes the scratch folders.
pub fn shutdown() {
    drop(end_everything());
}

/// Kills every bot. No other can start until the result is dropped.
fn end_everything() -> groups::StartsBlocked {
    let blocked = groups::block_starts();
    groups::kill_all(&blocked);
    host::end_all_orphans(&blocked);
    watchdog::dismiss();
    blocked
}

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
            let _no_more_bots = end_everything();
            cancel::BEFORE_FORCED_EXIT
                .get()
                .inspect(|clean_up| clean_up());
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
