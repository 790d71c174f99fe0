//! Private folders, and their removal whatever a bot has done to them.

use std::fs::{self, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{DirEntryExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) fn create_in(parent: &Path) -> io::Result<PathBuf> {
    let mut builder = tempfile::Builder::new();
    builder.prefix("broadside-").permissions(private());
    Ok(builder.tempdir_in(parent)?.keep())
}

fn private() -> Permissions {
    Permissions::from_mode(0o700)
}

/// Tries a few times, since a bot that was killed a moment ago may finish one last call.
pub(super) fn remove(folder: &Path) {
    for _ in 0..10 {
        match fs::remove_dir(folder)
            .or_else(|_| empty(folder).and_then(|()| fs::remove_dir(folder)))
        {
            Err(error) if error.kind() != ErrorKind::NotFound || folder.exists() => {
                std::thread::sleep(Duration::from_millis(10));
            }
            _ => return,
        }
    }
}

/// Moves each subfolder up to `top` before it is emptied, so that depth costs neither stack nor
/// descriptors nor path length.
fn empty(top: &Path) -> io::Result<()> {
    fs::set_permissions(top, private())?;
    let mut folders = vec![top.to_owned()];
    let salt = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), top);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)?.collect::<io::Result<Vec<_>>>()? {
            if !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
                continue;
            }
            let moved = top.join(format!("{salt:x}-{}", entry.ino()));
            fs::set_permissions(entry.path(), private())?;
            fs::rename(entry.path(), &moved)?;
            folders.push(moved);
        }
        if folder != top {
            fs::remove_dir(folder)?;
        }
    }
    Ok(())
}
