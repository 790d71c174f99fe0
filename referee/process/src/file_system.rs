//! Locking and syncing files, also on network file systems that can do neither. There the work goes
//! on, and a warning is kept for the user.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lack {
    Locking,
    Syncing,
}

/// What came of [`lock_file`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locked {
    Yes,
    ByAnother,
    /// The file system has no locks.
    Impossible,
}

/// Tries to lock `file` until it is closed. Windows needs it to be open for reading or writing, and
/// not only for appending.
pub fn lock_file(file: &File) -> Locked {
    match file.try_lock() {
        Ok(()) => Locked::Yes,
        Err(TryLockError::WouldBlock) => Locked::ByAnother,
        // NFS, Lustre and SMB each refuse in their own way.
        Err(TryLockError::Error(cause)) => {
            let warning = format!(
                "files cannot be locked here: {cause}. Everything is saved, but do not let two \
                 referees work on one run, or build one bot, at the same time"
            );
            keep(Lack::Locking, warning);
            Locked::Impossible
        }
    }
}

/// Sends what was written to `file` to the disk. It fails if that data is lost.
pub fn sync_file(file: &File) -> io::Result<()> {
    match file.sync_data() {
        Err(cause) if means_unsupported(&cause) => {
            let warning = format!(
                "files cannot be fully synced to the disk here: {cause}. Everything is saved, but \
                 a power cut soon after may lose some of it"
            );
            keep(Lack::Syncing, warning);
            Ok(())
        }
        synced => synced,
    }
}

/// The warnings that have not been taken yet. Each is given once in the life of the process.
pub fn take_file_system_warnings() -> Vec<String> {
    warnings().values_mut().filter_map(Option::take).collect()
}

fn keep(lack: Lack, warning: String) {
    warnings().entry(lack).or_insert(Some(warning));
}

fn warnings() -> MutexGuard<'static, BTreeMap<Lack, Option<String>>> {
    static WARNINGS: Mutex<BTreeMap<Lack, Option<String>>> = Mutex::new(BTreeMap::new());
    WARNINGS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn means_unsupported(cause: &io::Error) -> bool {
    #[cfg(unix)]
    let codes = {
        use libc::{EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP};
        [EINVAL, ENOSYS, ENOTSUP, ENOTTY, EOPNOTSUPP]
    };
    #[cfg(windows)]
    let codes = {
        use windows_sys::Win32::Foundation::{ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED};
        [ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED].map(|code| code as i32)
    };
    cause.raw_os_error().is_some_and(|it| codes.contains(&it))
}
