//! The folder of a grading under way, and where each thing lies in it.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use broadside_matches::{Error, Lock, Result, RunFolder};

use crate::GradingRequest;
use crate::files::{make_private_folder, write_whole};
use crate::saved::{FORMAT, GradingState, STATE_FILE, SavedRequest, Version};

const OWN_NAMES: [&str; 6] = [
    "feedback",
    "marks.csv",
    "marks.json",
    "records",
    "samples",
    "submissions",
];

pub(crate) struct GradingFolder {
    path: PathBuf,
    pub state: GradingState,
    lock: Lock,
}

impl GradingFolder {
    /// Takes over an earlier grading, or begins one with `seed`.
    pub fn open(path: &Path, seed: &str, seed_was_given: bool) -> Result<GradingFolder> {
        let shown = path.display();
        let is_taken = RunFolder::at(path).holds_run()
            || OWN_NAMES.iter().any(|name| path.join(name).exists());
        if is_taken && !path.join(STATE_FILE).exists() {
            return Err(Error::input(format!(
                "{shown} holds other work, which a grading would mix with; choose another --out"
            )));
        }
        let failed = || Error::at_path(format!("save the grading in {shown}"));
        fs::create_dir_all(path).map_err(failed())?;
        let real_path = dunce::canonicalize(path).map_err(failed())?;
        let lock = Lock::take(&path.join("grading.lock"), &real_path);
        let lock = lock.map_err(|cause| match cause.kind() {
            ErrorKind::WouldBlock => Error::input(format!(
                "another referee is grading in {shown}; wait for it, or choose another --out"
            )),
            _ => failed()(cause),
        })?;
        let state = GradingState::read(path)?.unwrap_or_else(|| GradingState {
            seed: seed.to_owned(),
            ..GradingState::default()
        });
        if seed_was_given && state.seed != seed {
            return Err(Error::input(format!(
                "the grading in {shown} has another seed, and all students must meet the same \
                 fleets; leave out the seed, or choose another --out"
            )));
        }
        Ok(GradingFolder {
            path: real_path,
            state,
            lock,
        })
    }

    /// Saves `request`, for `resume`.
    pub fn begin(&mut self, request: &GradingRequest) -> Result<()> {
        let here = std::env::current_dir().map_err(Error::at_path("read the current folder"))?;
        let directory = here.join(&request.directory);
        self.state.directory = directory
            .components()
            .as_path()
            .to_string_lossy()
            .as_ref()
            .into();
        // JSON cannot hold a path that is not Unicode, and such a grading cannot be resumed.
        let latest = SavedRequest::Request(request.clone().into());
        self.state.latest = serde_json::to_value(&latest).ok().map(|_| latest);
        self.state.format = FORMAT;
        if request.redraw {
            self.state.field.clear();
            self.state.sitting_out.clear();
            self.state.shared_records.clear();
        }
        self.save()?;
        // Records hold what every fleet follows from, so other users are kept out.
        make_private_folder(&self.all_records())
    }

    /// Fails if the folder was deleted, moved or replaced since it was opened.
    pub fn check(&self) -> Result<()> {
        let doing = format!("save the grading in {}", self.path.display());
        self.lock.check().map_err(Error::referee(doing))
    }

    pub fn save(&self) -> Result<()> {
        self.check()?;
        let json = serde_json::to_vec_pretty(&self.state).expect("it holds only text");
        write_whole(&self.path.join(STATE_FILE), &json)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn copies(&self, key: &str) -> PathBuf {
        self.all_copies().join(key)
    }

    pub fn all_copies(&self) -> PathBuf {
        self.path.join("submissions")
    }

    pub fn has_several_versions(&self, key: &str) -> bool {
        let versions = fs::read_dir(self.all_records().join(key));
        versions.is_ok_and(|versions| versions.count() > 1)
    }

    pub fn feedback(&self, key: &str) -> PathBuf {
        self.path.join("feedback").join(format!("{key}.txt"))
    }

    /// The lines with which a student can replay the game in their feedback.
    pub fn input(&self, key: &str) -> PathBuf {
        self.path
            .join("feedback")
            .join(format!("{key}.input.jsonl"))
    }

    /// Where the advice on some games is kept. It can be worked out again.
    pub fn advice(&self, name: &str) -> PathBuf {
        self.path.join(".advice").join(format!("{name}.json"))
    }

    /// The path of `name` in the folder, unless something of the teacher's lies there.
    pub fn claim(&mut self, name: &str) -> Result<Option<PathBuf>> {
        let path = self.path.join(name);
        if !path.exists() && self.state.own_names.insert(name.into()) {
            self.save()?;
        }
        Ok(self.state.own_names.contains(name).then_some(path))
    }

    pub fn records(&self, version: &Version) -> PathBuf {
        let student = self.all_records().join(&version.key);
        student.join(version.label(&version.fingerprint))
    }

    pub fn all_records(&self) -> PathBuf {
        self.path.join("records")
    }
}
