//! `tuning.json`: all that a tuning needs to go on. Its last test is the folder's own record.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use broadside_matches::{Error, Lock, Plan, Readers, Result, RunFolder, write_whole};
use broadside_text::shown_path;
use serde::{Deserialize, Serialize};

use crate::Saving;

const STATE_FILE: &str = "tuning.json";
pub(super) const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Budget {
    Games(u64),
    Milliseconds(u64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct State {
    pub format: u32,
    /// The bot with its ranges, and any opponent, as they were typed in `directory`.
    pub bot: String,
    pub against: Option<String>,
    pub directory: PathBuf,
    pub budget: Budget,
    /// The terms, and as entrants the bot at its starting values and then any opponent.
    pub plan: Plan,
    pub rounds: Vec<Round>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Round {
    /// The games of each point.
    pub games: u32,
    pub milliseconds: u64,
    pub points: Vec<Vec<f64>>,
    pub scores: Vec<f64>,
}

/// The folder of a tuning, which no other referee may use meanwhile.
pub(super) struct TuningFolder {
    pub path: PathBuf,
    lock: Lock,
}

impl TuningFolder {
    /// Gives `None` if nothing is to be saved.
    pub fn create(saving: &Saving) -> Result<Option<TuningFolder>> {
        let folder = match saving {
            Saving::Nowhere => return Ok(None),
            Saving::In(path) => RunFolder::at(path),
            Saving::NewFolder => RunFolder::create_new()?,
        };
        let path = folder.path();
        if path
            .read_dir()
            .is_ok_and(|mut entries| entries.next().is_some())
        {
            return Err(Error::input(format!(
                "{} is not empty; choose another --out, or go on with `broadside resume`",
                shown_path(path)
            )));
        }
        fs::create_dir_all(path).map_err(failure(path))?;
        TuningFolder::open(path).map(Some)
    }

    pub fn open(path: &Path) -> Result<TuningFolder> {
        let path = path.to_owned();
        match Lock::take(&path.join("tuning.lock"), &path) {
            Ok(lock) => Ok(TuningFolder { path, lock }),
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => Err(Error::input(format!(
                "another referee is tuning in {}; wait for it",
                shown_path(&path)
            ))),
            Err(cause) => Err(failure(&path)(cause)),
        }
    }

    pub fn holds_tuning(path: &Path) -> bool {
        path.join(STATE_FILE).is_file()
    }

    pub fn save(&self, state: &State) -> Result<()> {
        let saved = self.lock.check().and_then(|()| {
            let file = self.path.join(STATE_FILE);
            write_whole(&file, &serde_json::to_vec(state)?, Readers::Usual)
        });
        saved.map_err(Error::referee(format!(
            "save the tuning in {}",
            shown_path(&self.path)
        )))
    }

    pub fn read(&self) -> Result<State> {
        let file = self.path.join(STATE_FILE);
        let shown = shown_path(&file);
        let bytes = fs::read(&file).map_err(Error::at_path(format!("read {shown}")))?;
        match serde_json::from_slice::<State>(&bytes) {
            Ok(state) if state.format == FORMAT => Ok(state),
            Ok(_) => Err("another release of Broadside wrote it".into()),
            Err(why) => Err(why.to_string()),
        }
        .map_err(|why| Error::Damaged(format!("cannot read {shown}: {why}")))
    }
}

fn failure(path: &Path) -> impl FnOnce(std::io::Error) -> Error {
    Error::at_path(format!("save the tuning in {}", shown_path(path)))
}
