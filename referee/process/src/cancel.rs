//! Asking work to stop, from another thread or with Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

/// The exit status of a referee that was interrupted twice.
pub(crate) const EXIT_STATUS: i32 = 130;

/// The token that signals cancel. `catch_interrupts` makes it before any handler can run.
pub(crate) static ON_SIGNAL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
pub(crate) static BEFORE_FORCED_EXIT: OnceLock<fn()> = OnceLock::new();

/// A cancel token. Work that was given it, or a clone, stops soon after it is cancelled.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Cancels the work, and tells whether it was cancelled before. Safe in a signal handler.
    pub fn cancel(&self) -> bool {
        self.0.swap(true, Ordering::SeqCst)
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Names what must still be done if a second interrupt ends the referee at once.
pub fn before_forced_exit(clean_up: fn()) {
    BEFORE_FORCED_EXIT.get_or_init(|| clean_up);
}
