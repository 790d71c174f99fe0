//! The user's request to stop.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

/// The status of a referee that was interrupted twice.
pub(crate) const EXIT_STATUS: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static LAST_ACT: OnceLock<fn()> = OnceLock::new();

/// Whether Ctrl-C, SIGTERM or SIGHUP has come since `catch_interrupts`.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Notes an interrupt and tells whether there was one before. Safe in a signal handler.
pub(crate) fn note() -> bool {
    INTERRUPTED.swap(true, Ordering::SeqCst)
}

/// Does what a first Ctrl-C does, for a terminal in raw mode, where that is a key like any other.
pub fn interrupt() {
    note();
}

/// Names what must still be done if a second interrupt ends the referee at once.
pub fn before_forced_exit(act: fn()) {
    LAST_ACT.get_or_init(|| act);
}

#[cfg_attr(not(unix), allow(dead_code))]
pub(crate) fn last_act() {
    if let Some(act) = LAST_ACT.get() {
        act();
    }
}
