//! Small helpers for reading paths and showing them in messages.

use std::fs::{DirEntry, File};
use std::io::{self, Read};
use std::path::Path;

use broadside_text::printable;

/// Whether `word` is in `list`, whose words are separated by spaces.
pub(crate) fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}

pub(crate) fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

pub(crate) fn lower_name(path: &Path) -> String {
    file_name(path).to_lowercase()
}

pub(crate) fn lower_stem(path: &Path) -> String {
    lower_name(&path.with_extension(""))
}

/// A file's extension in lower case; empty if it has none.
pub(crate) fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// The entries of `folder` that can be read.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    folder.read_dir().into_iter().flatten().flatten()
}

/// Up to `limit` bytes from the start of a regular file.
pub(crate) fn head(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // Opening a named pipe would wait for ever.
    if path.metadata()?.is_file() {
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// `path` relative to the current folder, if it lies inside.
pub(crate) fn from_here(path: &Path) -> &Path {
    let here = std::env::current_dir().unwrap_or_default();
    match path.strip_prefix(here) {
        Ok(inside) if inside.as_os_str().is_empty() => Path::new("."),
        Ok(inside) => inside,
        Err(_) => path,
    }
}

/// A path or word for a message, harmless in a terminal.
pub(crate) fn quoted(path: impl AsRef<Path>) -> String {
    format!("`{}`", printable(&path.as_ref().to_string_lossy()))
}

/// The first few of `paths`, for a message.
pub(crate) fn listed(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> String {
    const SHOWN: usize = 6;
    let all: Vec<String> = paths.into_iter().map(quoted).collect();
    match all.len().saturating_sub(SHOWN) {
        0 => all.join(", "),
        more => format!("{} and {more} more", all[..SHOWN].join(", ")),
    }
}
