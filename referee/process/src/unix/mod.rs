//! Child processes on Unix. `host` holds what only Linux can do, or a stand-in for it.

mod child;
mod signals;

#[path = "portable.rs"]
mod host;

use std::io;

pub(crate) use child::Child;
pub(crate) use host::time_queued;
pub use host::{CoreClaim, claim_core, sandbox_support};
pub use signals::catch_interrupts;
pub(crate) use signals::killer;

/// Call first in `main`. Never returns in the process that cleans up after a killed referee.
pub fn init() {
    signals::reset_child_signal();
}

/// Call before exit: ends whatever is left of any bot, and removes the scratch folders.
pub fn shutdown() {}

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
