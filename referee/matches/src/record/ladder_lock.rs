//! The locks by which the commands on one ladder take turns.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use broadside_process::Cancel;

use super::writer::Claim;
use crate::{Error, Lock, Result, RunFolder};

const PAUSE: Duration = Duration::from_millis(25);

#[derive(Clone, Copy)]
pub enum LadderLock {
    /// Held while versions are tried and entered, so that their numbers stay true meanwhile.
    Entering,
    /// Held for the whole of a `ladder run`.
    Playing,
    /// Held by whoever is next to write to the record. A run that sees it steps aside.
    Waiting,
}

impl LadderLock {
    /// `None` if another command has it.
    pub fn try_take(self, folder: &RunFolder) -> Result<Option<Lock>> {
        let file = folder.path().join(match self {
            LadderLock::Entering => "entering.lock",
            LadderLock::Playing => "playing.lock",
            LadderLock::Waiting => "waiting.lock",
        });
        try_lock(&file, Path::new(""))
    }

    pub fn take(self, folder: &RunFolder, cancel: &Cancel) -> Result<Lock> {
        wait_for(|| self.try_take(folder), cancel)
    }
}

/// Waits its turn for the right to add to a ladder's record.
pub(super) fn claim(folder: &RunFolder, cancel: &Cancel) -> Result<Claim> {
    let _next_in_line = LadderLock::Waiting.take(folder, cancel)?;
    let path = folder.record(None);
    let lock = wait_for(|| try_lock(&path.with_extension("lock"), &path), cancel)?;
    Ok(Claim { path, lock })
}

fn try_lock(file: &Path, saved: &Path) -> Result<Option<Lock>> {
    match Lock::take(file, saved) {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(None),
        taken => taken
            .map(Some)
            .map_err(Error::at_path(format!("lock {}", file.display()))),
    }
}

fn wait_for(mut take: impl FnMut() -> Result<Option<Lock>>, cancel: &Cancel) -> Result<Lock> {
    while !cancel.is_cancelled() {
        match take()? {
            Some(lock) => return Ok(lock),
            None => std::thread::sleep(PAUSE),
        }
    }
    Err(Error::Interrupted)
}
