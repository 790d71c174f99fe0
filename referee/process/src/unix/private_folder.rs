//! Private folders, kept in the folder that the watchdog removes.

use std::ffi::CString;
use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{groups, scratch, watchdog};

pub(crate) fn create_private_folder(user: Option<u32>) -> io::Result<PathBuf> {
    static RUNS_PROGRAMS: OnceLock<bool> = OnceLock::new();
    let _starting = groups::start_one();
    watchdog::ensure_running()?;
    let root = watchdog::scratch_root()?;
    let folder = scratch::create_in(&root)?;
    let set_up = || -> io::Result<()> {
        if !RUNS_PROGRAMS.get_or_init(|| runs_programs(&folder).unwrap_or(false)) {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        if user.is_some() {
            // The user may pass through the root, and can neither list it nor enter the others.
            let mode = root.metadata()?.permissions().mode();
            fs::set_permissions(&root, Permissions::from_mode(mode | 0o011))?;
            for above in root.ancestors() {
                if above.metadata()?.permissions().mode() & 0o001 == 0 {
                    return Err(io::ErrorKind::PermissionDenied.into());
                }
            }
        }
        Ok(())
    };
    set_up().inspect_err(|_| scratch::remove(&folder))?;
    Ok(folder)
}

pub(crate) fn remove_private_folder(folder: &Path) {
    scratch::remove(folder);
}

/// Some systems mount their temporary folder with `noexec`.
fn runs_programs(folder: &Path) -> io::Result<bool> {
    let (probe, mut options) = (folder.join("probe"), File::options());
    options
        .write(true)
        .create_new(true)
        .mode(0o700)
        .open(&probe)?;
    let path = CString::new(probe.as_os_str().as_bytes())?;
    // SAFETY: the path ends with a zero.
    let may_run = unsafe { libc::access(path.as_ptr(), libc::X_OK) } == 0;
    fs::remove_file(probe).map(|()| may_run)
}
