//! A temporary folder that lasts no longer than the referee.

use std::io;
use std::path::{Path, PathBuf};

use crate::sys;

/// It is removed when this is dropped, or on Unix when the referee is killed. No confined program
/// can read it unless it is given it.
#[derive(Debug)]
pub struct PrivateFolder(PathBuf);

impl PrivateFolder {
    /// A folder from which programs can be run, by the referee's user and by `user`.
    pub fn new(user: Option<u32>) -> io::Result<Self> {
        sys::create_private_folder(user).map(Self)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for PrivateFolder {
    fn drop(&mut self) {
        sys::remove_private_folder(&self.0);
    }
}
