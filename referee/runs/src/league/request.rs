//! What an organiser asks of a league.

use std::path::PathBuf;

use broadside_launch::Source;
use broadside_matches::{Error, LeagueStyle, Plan, Result};
use serde::{Deserialize, Serialize};

use crate::{Changes, Cluster, RunOptions, Terms};

/// If the run's folder holds a league already, that fills the gaps in this request.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LeagueRequest {
    /// With no entry, a new league is between the built-in bots.
    pub entries: Vec<Entry>,
    pub shape: Shape,
    pub options: RunOptions,
    pub changes: Changes,
    pub cluster: Cluster,
    /// The league file that the request was read from.
    pub file: Option<PathBuf>,
    /// What no confined bot may read, besides that file, the run and the other bots.
    pub secrets: Vec<PathBuf>,
    /// Whether the entries have pseudonyms, so that nothing may be recorded that names an author.
    pub anonymous: Option<bool>,
    /// Whether the league file asks the caller to print only what may be published.
    pub public: bool,
}

/// A bot that is to be entered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    /// `None` names the bot after its source.
    pub name: Option<String>,
    pub source: Source,
    /// The clock and memory that this bot has in place of the league's.
    pub limits: Terms,
}

/// Who meets whom, and how often.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Shape {
    pub style: Option<LeagueStyle>,
    pub rounds: Option<u32>,
    pub opponents: Option<usize>,
}

impl LeagueRequest {
    /// Every file to hide from confined bots, as absolute paths.
    pub fn hidden_files(&self) -> Vec<PathBuf> {
        let files = self.file.iter().chain(&self.secrets);
        files.flat_map(std::path::absolute).collect()
    }

    /// Whether the league is anonymous. A season cannot mix real names with pseudonyms.
    pub fn is_anonymous(&self, before: Option<&Plan>) -> Result<bool> {
        match (before.map(|plan| plan.anonymous), self.anonymous) {
            (Some(was), Some(is)) if was != is => Err(Error::input(format!(
                "this run began {} --pseudonyms; keep to that, or choose another --out",
                if was { "with" } else { "without" }
            ))),
            (was, is) => Ok(was.or(is).unwrap_or(false)),
        }
    }
}

impl From<Source> for Entry {
    fn from(source: Source) -> Entry {
        Entry::new(None, source)
    }
}

impl Entry {
    pub fn new(name: Option<String>, source: Source) -> Entry {
        let limits = Terms::default();
        Entry {
            name,
            source,
            limits,
        }
    }
}
