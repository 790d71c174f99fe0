//! The right to write to a record, or to the folder of a grading.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use broadside_process::{Locked, lock_file};

/// How long a lock is waited for, in case [`Lock::is_taken`] holds it just then.
const BRIEF_HOLD: Duration = Duration::from_millis(100);

/// Locks a `.lock` file, which is all that release 0.1.0 looks at, and holds the saved thing itself,
/// so that deleting that file lets nobody in. Taking a lock that is taken fails with `WouldBlock`.
pub struct Lock {
    _lock_file: File,
    held: Option<(PathBuf, File)>,
}

impl Lock {
    /// Locks the file at `path`, and holds `saved` if that exists yet.
    pub fn take(path: &Path, saved: &Path) -> io::Result<Lock> {
        let file = options().create(true).open(path)?;
        if lock_file(&file) == Locked::ByAnother {
            std::thread::sleep(BRIEF_HOLD);
            if lock_file(&file) == Locked::ByAnother {
                return Err(ErrorKind::WouldBlock.into());
            }
        }
        let mut lock = Lock {
            _lock_file: file,
            held: None,
        };
        if saved.exists() {
            lock.hold(saved)?;
        }
        Ok(lock)
    }

    /// Whether someone has locked `lock_file`, or may have, on a file system that has no locks.
    pub(crate) fn is_taken(lock_file: &Path) -> bool {
        File::open(lock_file).is_ok_and(|file| file.try_lock_shared().is_err())
    }

    /// Holds a file or folder that has just been made.
    pub(crate) fn hold(&mut self, saved: &Path) -> io::Result<()> {
        let file = match saved.is_dir() {
            // The open lock file already keeps its folder in place there.
            true if cfg!(windows) => return Ok(()),
            true => File::open(saved)?,
            false => options().open(saved)?,
        };
        // A lock on Windows would keep readers out. There, an open file cannot be deleted instead.
        if cfg!(unix) && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(ErrorKind::WouldBlock.into());
        }
        // So would a lock on a Windows share that Linux has mounted.
        if cfg!(unix) && is_closed_to_readers(saved) {
            file.unlock()?;
        }
        self.held = Some((saved.to_owned(), file));
        Ok(())
    }

    /// Fails if what is held is no longer at its path.
    pub fn check(&self) -> io::Result<()> {
        let Some((path, file)) = &self.held else {
            return Ok(());
        };
        let accident = match path.metadata() {
            Ok(there) if identity(&there) == identity(&file.metadata()?) => return Ok(()),
            Ok(_) => "replaced",
            Err(cause) if cause.kind() == ErrorKind::NotFound => "deleted or moved",
            Err(cause) => return Err(cause),
        };
        let cause = format!("it was {accident} while in use");
        Err(io::Error::other(cause))
    }
}

/// Windows cannot lock a file that is open only for appending.
fn options() -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(windows)]
    {
        /// `FILE_SHARE_READ | FILE_SHARE_WRITE`, without `FILE_SHARE_DELETE`.
        const ALL_BUT_DELETING: u32 = 3;
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, ALL_BUT_DELETING);
    }
    options
}

fn is_closed_to_readers(path: &Path) -> bool {
    let read = File::open(path).and_then(|mut file| io::Read::read(&mut file, &mut [0]));
    read.is_err_and(|cause| cause.kind() == ErrorKind::PermissionDenied)
}

#[cfg(unix)]
fn identity(file: &std::fs::Metadata) -> Option<(u64, u64)> {
    use std::os::unix::fs::MetadataExt;
    Some((file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(_: &std::fs::Metadata) -> Option<(u64, u64)> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Wine grants a lock to any handle, so this looks at what real Windows demands of one.
    #[test]
    fn the_locked_file_is_open_for_reading_and_keeps_a_second_lock_out() {
        let folder = tempfile::tempdir().unwrap();
        let take = || Lock::take(&folder.path().join("lock"), &folder.path().join("record"));
        let mut lock = take().unwrap();
        assert_eq!(io::Read::read(&mut lock._lock_file, &mut [0]).unwrap(), 0);
        assert_eq!(take().err().unwrap().kind(), ErrorKind::WouldBlock);
        drop(lock);
        assert!(take().is_ok());
    }
}
