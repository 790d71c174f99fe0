//! Where runs are kept.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::reader::{Entry, Reader};
use crate::{Error, Lock, Result, Shard};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RunFolder(PathBuf);

/// What can be seen of a run without reading it. It differs whenever the run does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RunStamp {
    /// Each record's path, length and time of change.
    records: Vec<(PathBuf, u64, Option<SystemTime>)>,
    /// Whether a referee is at work on the run.
    pub is_playing: bool,
}

impl RunStamp {
    /// Whether nothing was written to the run between the two stamps.
    pub fn has_records_of(&self, other: &RunStamp) -> bool {
        let lengths = |stamp: &RunStamp| Vec::from_iter(stamp.records.iter().map(|it| it.1));
        lengths(self) == lengths(other)
    }
}

impl RunFolder {
    /// Holds the runs for which the user named no folder.
    pub const DEFAULT_PARENT: &str = "broadside-runs";

    pub fn at(path: &Path) -> RunFolder {
        let is_record = is_record(path) && path.is_file();
        let folder = path.parent().filter(|_| is_record).unwrap_or(path);
        RunFolder(folder.to_owned())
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
        let parent = Self::DEFAULT_PARENT;
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        let dated = entries.filter_map(|entry| {
            let records = RunFolder(entry.path()).records().into_iter();
            let written = records.filter_map(|path| path.metadata().ok()?.modified().ok());
            Some((written.max()?, entry.path()))
        });
        let none = format!("there is no saved run in {parent}/ here; name the run's folder");
        let (_, newest) = dated.max().ok_or(Error::Input(none))?;
        Ok(RunFolder(newest))
    }

    /// The default folder that was written to last, whether it holds a run, a grading or a tuning.
    pub fn last_used() -> Option<PathBuf> {
        let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
        let files = entries(Path::new(Self::DEFAULT_PARENT)).flat_map(|it| entries(&it.path()));
        let files = files.map(|file| file.path());
        let saved = files.filter(|it| is_record(it) || it.extension() == Some("json".as_ref()));
        let dated = saved.filter_map(|file| Some((file.metadata().ok()?.modified().ok()?, file)));
        dated.max()?.1.parent().map(Path::to_owned)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn holds_run(&self) -> bool {
        !self.records().is_empty()
    }

    /// Looks only at the start of the record.
    pub fn holds_ladder(&self) -> bool {
        let record = self.record(None);
        Reader::open(&record, u64::MAX).is_ok_and(|mut reader| {
            matches!(reader.next(), Ok(Some(Entry::Plan(plan))) if plan.style.is_ladder())
        })
    }

    pub fn stamp(&self) -> RunStamp {
        let mut stamp = RunStamp::default();
        for path in self.records() {
            stamp.is_playing |= Lock::is_taken(&path.with_extension("lock"));
            if let Ok(file) = path.metadata() {
                stamp.records.push((path, file.len(), file.modified().ok()));
            }
        }
        stamp
    }

    /// The shard that was played here, if no other part of the run was.
    pub fn lone_shard(&self) -> Option<Shard> {
        match &self.records()[..] {
            [record] => shard_named(record),
            _ => None,
        }
    }

    /// The path of the run's record, or of a shard's own.
    pub(super) fn record(&self, shard: Option<Shard>) -> PathBuf {
        let part = shard.map(|shard| format!("-{}-of-{}", shard.number(), shard.count()));
        self.0
            .join(format!("record{}.jsonl", part.unwrap_or_default()))
    }

    pub(super) fn require_records(&self) -> Result<Vec<PathBuf>> {
        let none = || Error::input(format!("there is no saved run in {}", self.0.display()));
        let records = Some(self.records()).filter(|records| !records.is_empty());
        records.ok_or_else(none)
    }

    /// The record files in the order of their names, which puts the shards first.
    pub(super) fn records(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(Path::new(".").join(&self.0));
        let entries = entries.into_iter().flatten().flatten();
        let paths = entries.map(|entry| self.0.join(entry.file_name()));
        let mut records: Vec<PathBuf> = paths.filter(|path| is_record(path)).collect();
        records.sort();
        records
    }
}

fn is_record(path: &Path) -> bool {
    path.ends_with("record.jsonl") || shard_named(path).is_some()
}

fn shard_named(record: &Path) -> Option<Shard> {
    let name = record.file_name()?.to_str()?;
    let shard = name.strip_prefix("record-")?.strip_suffix(".jsonl")?;
    shard.replace("-of-", "/").parse().ok()
}
