//! The run as the server last read it.

use std::sync::Arc;
use std::time::SystemTime;

use broadside_matches::{Result, RunFolder, RunStamp, SavedRun};

use crate::Options;
use crate::snapshot::Snapshot;

/// What the server shows until the run next changes.
pub(super) struct Served {
    /// `None` while there is no run.
    pub run: Option<Snapshot>,
    pub is_playing: bool,
    pub options: Options,
    /// The time of reading, so that an open page also notices a server that was started again.
    pub version: u64,
}

impl Served {
    pub fn read(
        folder: &Option<RunFolder>,
        stamp: &RunStamp,
        options: Options,
    ) -> Result<Arc<Served>> {
        let read = |folder| Snapshot::new(folder, SavedRun::open(folder)?, options.clone(), true);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Ok(Arc::new(Served {
            run: folder.as_ref().map(read).transpose()?,
            is_playing: stamp.is_playing,
            options,
            version: now.as_millis() as u64,
        }))
    }
}
