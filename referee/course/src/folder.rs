//! The folder of a grading: what it remembers, and where each thing lies in it.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use broadside_matches::{Error, Result, RunFolder};
use serde::{Deserialize, Serialize};

const MEMORY: &str = "grading.json";
const FORMAT: u32 = 1;
const OWN_NAMES: [&str; 6] = [
    "feedback",
    "marks.csv",
    "marks.json",
    "records",
    "samples",
    "submissions",
];

pub struct GradingFolder {
    path: PathBuf,
    pub memory: Memory,
    _lock: File,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Memory {
    format: u32,
    pub seed: String,
    /// The latest command, for `resume`.
    pub directory: PathBuf,
    pub arguments: Vec<String>,
    /// The key of everyone marked so far.
    pub(crate) students: BTreeSet<String>,
    /// Who was in the league when its lots were drawn.
    pub(crate) field: Vec<Version>,
}

/// One state of one student's submission.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Version {
    pub key: String,
    pub fingerprint: String,
}

impl Memory {
    /// `None` if `folder` holds no grading.
    pub fn of(folder: &Path) -> Result<Option<Memory>> {
        let path = folder.join(MEMORY);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = fs::read(&path).map_err(Error::at_path(format!("read {}", path.display())))?;
        let damaged =
            |why: String| Error::Damaged(format!("cannot read {}: {why}", path.display()));
        match serde_json::from_slice::<Memory>(&bytes).map_err(|why| damaged(why.to_string()))? {
            memory if memory.format == FORMAT => Ok(Some(memory)),
            _ => Err(damaged("another release of Broadside wrote it".into())),
        }
    }

    pub fn forget_league(&mut self) {
        self.field.clear();
    }
}

impl GradingFolder {
    /// Takes over an earlier grading, or begins one with `seed`.
    pub fn open(path: &Path, seed: &str, seed_was_given: bool) -> Result<GradingFolder> {
        let shown = path.display();
        let is_taken = RunFolder::at(path).holds_run()
            || OWN_NAMES.iter().any(|name| path.join(name).exists());
        if is_taken && !path.join(MEMORY).exists() {
            return Err(Error::input(format!(
                "{shown} holds other work, which a grading would mix with; choose another --out"
            )));
        }
        let failed = || Error::at_path(format!("save the grading in {shown}"));
        fs::create_dir_all(path).map_err(failed())?;
        let lock = File::create(path.join("grading.lock")).map_err(failed())?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::input(format!(
                "another referee is grading in {shown}; wait for it, or choose another --out"
            )));
        }
        let memory = Memory::of(path)?.unwrap_or_else(|| Memory {
            format: FORMAT,
            seed: seed.to_owned(),
            ..Memory::default()
        });
        if seed_was_given && memory.seed != seed {
            return Err(Error::input(format!(
                "the grading in {shown} has another seed, and all students must meet the same \
                 fleets; leave out the seed, or choose another --out"
            )));
        }
        Ok(GradingFolder {
            path: dunce::canonicalize(path).map_err(failed())?,
            memory,
            _lock: lock,
        })
    }

    /// The default folder that was written to last, if that is a grading's and not a run's.
    pub fn newest() -> Option<PathBuf> {
        let written = |path: PathBuf| path.metadata().ok()?.modified().ok();
        let folders = fs::read_dir(RunFolder::DEFAULT_PARENT).ok()?.flatten();
        let dated = folders.filter_map(|it| Some((written(it.path().join(MEMORY))?, it.path())));
        let (graded, folder) = dated.max()?;
        let run = RunFolder::named_or_newest(None).ok();
        let files = run.iter().flat_map(|run| fs::read_dir(run.path()));
        let played = files
            .flatten()
            .flatten()
            .filter_map(|it| written(it.path()));
        (played.max() <= Some(graded)).then_some(folder)
    }

    /// Notes the command, and saves all that is remembered.
    pub fn begin(&mut self, arguments: Vec<String>) -> Result<()> {
        let here = std::env::current_dir().map_err(Error::at_path("read the current folder"))?;
        self.memory.directory = here.to_string_lossy().as_ref().into();
        self.memory.arguments = arguments;
        self.save()?;
        // Records hold what every fleet follows from, so other users are kept out.
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        let made = private.recursive(true).create(self.path.join("records"));
        made.map_err(Error::at_path(format!("write to {}", self.path.display())))
    }

    pub(crate) fn save(&self) -> Result<()> {
        let json = serde_json::to_vec_pretty(&self.memory).expect("it holds only text");
        write_whole(&self.path.join(MEMORY), &json)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn copies(&self, key: &str) -> PathBuf {
        self.path.join("submissions").join(key)
    }

    pub(crate) fn has_several_versions(&self, key: &str) -> bool {
        let versions = fs::read_dir(self.path.join("records").join(key));
        versions.is_ok_and(|versions| versions.count() > 1)
    }

    pub(crate) fn feedback(&self, key: &str) -> PathBuf {
        self.path.join("feedback").join(format!("{key}.txt"))
    }

    pub(crate) fn records(&self, version: &Version) -> PathBuf {
        let records = self.path.join("records");
        records.join(&version.key).join(&version.fingerprint)
    }
}

/// The file appears whole or not at all, and only its owner can read it.
pub fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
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
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(Error::at_path(format!(
            "remove {}",
            folder.display()
        ))(cause)),
        _ => Ok(()),
    }
}

/// The runs that a grading's marks were read from. `None` if `folder` holds no grading.
pub fn runs_of_grading(folder: &Path) -> Option<Vec<RunFolder>> {
    let inside = |folder: PathBuf| {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries.map(|entry| entry.path())
    };
    folder.join(MEMORY).is_file().then(|| {
        let trials = inside(folder.join("records"))
            .flat_map(inside)
            .flat_map(inside);
        let runs = trials.map(|path| RunFolder::at(&path));
        runs.filter(RunFolder::holds_run).collect()
    })
}
