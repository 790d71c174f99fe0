//! Writing and removing the files of a course.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use broadside_matches::{Error, Readers, Result};

/// Writes a file that only its owner can read, and makes its folder.
pub(crate) fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        fs::create_dir_all(folder)?;
        broadside_matches::write_whole(path, contents, Readers::Owner)
    };
    write().map_err(Error::at_path(format!("write {}", path.display())))
}

pub(crate) fn remove(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.map_err(Error::at_path(format!("remove {}", folder.display()))),
    }
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}
