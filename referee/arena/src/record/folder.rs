//! Where runs are kept.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::{Error, Result};

const RECORD_NAME: &str = "record.jsonl";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunFolder(PathBuf);

impl RunFolder {
    /// Holds the runs for which the user named no folder.
    pub const DEFAULT_PARENT: &str = "broadside-runs";

    pub fn at(path: &Path) -> RunFolder {
        let is_record = path.ends_with(RECORD_NAME) && path.is_file();
        RunFolder(
            path.parent()
                .filter(|_| is_record)
                .unwrap_or(path)
                .to_owned(),
        )
    }

    /// Makes a folder named after the time, in UTC.
    pub fn create_new() -> Result<RunFolder> {
        let parent = Path::new(Self::DEFAULT_PARENT);
        let failed = || Error::at_path(format!("make a folder in {}", parent.display()));
        fs::create_dir_all(parent).map_err(failed())?;
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let stem = now.replace([':', 'Z'], "").replace('T', "-");
        let mut path = parent.join(&stem);
        for number in 2.. {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                    path = parent.join(format!("{stem}-{number}"));
                }
                made => return made.map(|()| RunFolder(path)).map_err(failed()),
            }
        }
        unreachable!("the numbers outlast the folder")
    }

    /// The folder that the user named, or else the default one that was written to last.
    pub fn named_or_newest(path: Option<&Path>) -> Result<RunFolder> {
        if let Some(path) = path {
            return Ok(RunFolder::at(path));
        }
        let entries = fs::read_dir(Self::DEFAULT_PARENT)
            .into_iter()
            .flatten()
            .flatten();
        let dated = entries.filter_map(|entry| {
            let records = RunFolder(entry.path()).records();
            let written = records
                .iter()
                .filter_map(|path| path.metadata().ok()?.modified().ok());
            Some((written.max()?, entry.path()))
        });
        dated.max().map(|(_, path)| RunFolder(path)).ok_or_else(|| {
            Error::input(format!(
                "there is no saved run in {}/ here; name the run's folder",
                Self::DEFAULT_PARENT
            ))
        })
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn record(&self) -> PathBuf {
        self.0.join(RECORD_NAME)
    }

    pub(super) fn records(&self) -> Vec<PathBuf> {
        Some(self.record())
            .into_iter()
            .filter(|path| path.exists())
            .collect()
    }
}
