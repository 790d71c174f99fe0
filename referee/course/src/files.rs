//! Writing and removing the files of a course.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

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

/// Makes a folder that only its owner can enter.
pub(crate) fn make_private_folder(path: &Path) -> Result<()> {
    let mut private = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
    let made = private.recursive(true).create(path);
    made.map_err(Error::at_path(format!("write to {}", path.display())))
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

/// Whether `path` is `folder`, or lies in it.
pub(crate) fn is_within(path: &Path, folder: &Path) -> bool {
    let real = |path: &Path| Path::new(".").join(path).canonicalize();
    matches!((real(path), real(folder)), (Ok(path), Ok(folder)) if path.starts_with(&folder))
}

/// The files under `folder`, which has no links, by their paths within it and in order.
pub(crate) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut unread) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(inside) = unread.pop() {
        for entry in folder
            .join(&inside)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
        {
            let list = if entry.path().is_dir() {
                &mut unread
            } else {
                &mut files
            };
            list.push(inside.join(entry.file_name()));
        }
    }
    files.sort();
    files
}

/// Takes the path of `folder` out of `text`, since it means nothing to the student.
pub(crate) fn without_folder(text: &str, folder: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let spellings = [Some(folder), folder.strip_prefix(here).ok()];
    let without = |text: String, folder: &Path| {
        let folder = folder.display();
        text.replace(&format!("{folder}{}", std::path::MAIN_SEPARATOR), "")
            .replace(&format!("`{folder}`"), "the submission")
            .replace(&folder.to_string(), ".")
    };
    spellings.into_iter().flatten().fold(text.into(), without)
}
