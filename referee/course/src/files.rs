//! Writing and removing the files of a course.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use broadside_matches::{Error, Result};

/// Writes a file that appears whole or not at all, and that only its owner can read.
pub(crate) fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        fs::create_dir_all(&folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(contents)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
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
