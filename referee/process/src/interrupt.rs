//! The user's request to stop.

use std::sync::atomic::{AtomicBool, Ordering};

/// The status of a referee that was interrupted twice.
pub(crate) const EXIT_STATUS: i32 = 130;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C, SIGTERM or SIGHUP has come since `catch_interrupts`.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// Notes an interrupt and tells whether there was one before. Safe in a signal handler.
pub(crate) fn note() -> bool {
    INTERRUPTED.swap(true, Ordering::SeqCst)
}
