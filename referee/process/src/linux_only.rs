//! What other systems answer when asked for something that only Linux has.

use std::time::Duration;

/// Says which guarantee this system cannot give.
pub fn sandbox_support() -> Result<(), String> {
    let why = "this system cannot keep a bot from other files, other processes or the network: \
        that needs Linux on x86-64 or ARM64";
    Err(why.into())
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

pub(crate) struct ScratchFolders;

impl ScratchFolders {
    pub fn root() -> std::io::Result<std::path::PathBuf> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub fn make(_: &mut crate::Launch) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}
