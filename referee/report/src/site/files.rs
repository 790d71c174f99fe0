//! Writes a site's files, but only those that have changed.

use std::fs;
use std::path::Path;

use broadside_matches::{Error, Readers, Result, write_whole};
use broadside_text::shown_path;

/// The folder of the private pages.
pub(super) const PRIVATE: &str = "private";

/// Tells whether it wrote.
pub(super) fn write_if_changed(path: &Path, text: &str) -> Result<bool> {
    write_for(Readers::Usual, path, text)
}

pub(super) fn write_for(readers: Readers, path: &Path, text: &str) -> Result<bool> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(false);
    }
    let written = write_whole(path, text.as_bytes(), readers);
    written
        .map(|()| true)
        .map_err(Error::at_path(format!("write {}", shown_path(path))))
}
