//! Writing a file so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Who may read a file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Readers {
    /// Whoever could read the file that it replaces, or can read any new file.
    Usual,
    Owner,
}

/// Replaces the file that `path` leads to. A device or a pipe is simply written to.
pub fn write_whole(path: &Path, contents: &[u8], readers: Readers) -> io::Result<()> {
    let Some(target) = file_to_replace(path, readers) else {
        return fs::write(path, contents);
    };
    let folder = folder_of(&target);
    let mut options = File::options();
    if readers == Readers::Owner {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true);
    let mut draft = tempfile::Builder::new().make_in(folder, |it| options.open(it))?;
    if readers == Readers::Usual && target.exists() {
        // Opening the old file for writing refuses one that was made read-only.
        let old = File::options().write(true).open(&target)?.metadata()?;
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(contents)?;
    broadside_process::sync_file(draft.as_file())?;
    // Unlike `persist`, on Windows this takes a long path, and replaces a file that is being read.
    let mut draft = draft.into_temp_path();
    fs::rename(&draft, target)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Follows the links from `path`. Gives `None` unless they end at a regular file, or at nothing.
fn file_to_replace(path: &Path, readers: Readers) -> Option<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&path);
        // Another user may have put a link there, to have a private file written elsewhere.
        if readers == Readers::Owner && is_open_to_all(&folder) {
            return Some(path);
        }
        // `/dev/stdout` leads through these to a file that someone holds open.
        let real = folder.canonicalize().unwrap_or_default();
        if real.starts_with("/proc") || real == Path::new("/dev/fd") {
            return None;
        }
        match path.symlink_metadata() {
            Ok(entry) if entry.is_symlink() => path = folder.join(path.read_link().ok()?),
            Ok(entry) => return entry.is_file().then_some(path),
            Err(cause) => return (cause.kind() == ErrorKind::NotFound).then_some(path),
        }
    }
    None
}

fn folder_of(path: &Path) -> PathBuf {
    Path::new(".").join(path.parent().unwrap_or(path))
}

#[cfg(unix)]
fn is_open_to_all(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    folder.metadata().is_ok_and(|it| it.mode() & 0o002 != 0)
}

#[cfg(not(unix))]
fn is_open_to_all(_: &Path) -> bool {
    false
}
