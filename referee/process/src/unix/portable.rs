//! Stands in for what only Linux offers.

use std::time::Duration;

/// Says which guarantee this system cannot give.
pub fn sandbox_support() -> Result<(), String> {
    Err(
        "the sandbox needs Linux: here nothing keeps a bot from files, processes or the network"
            .into(),
    )
}

/// A core that one thread and its bots have to themselves.
pub struct CoreClaim(());

/// Only Linux pins threads to cores.
pub fn claim_core() -> Option<CoreClaim> {
    None
}

pub(crate) fn time_queued() -> Duration {
    Duration::ZERO
}
