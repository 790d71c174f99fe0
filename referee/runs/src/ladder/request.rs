//! What is handed to a ladder, and what becomes of it.

use std::path::PathBuf;

use broadside_launch::Source;
use broadside_matches::{Status, Submitter};
use serde::{Deserialize, Serialize};

use crate::{Machine, Terms};

/// What every addition to a ladder may say. The first makes the ladder, and fixes its terms.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LadderRequest {
    pub folder: PathBuf,
    pub terms: Terms,
    pub machine: Machine,
    /// A new limit on the versions of one name in 24 hours; `Some(None)` lifts it.
    pub versions_a_day: Option<Option<u32>>,
    /// Whether the version before each new one plays on.
    pub keep: bool,
}

/// A bot that has been copied into the ladder's folder.
pub struct HandIn {
    pub name: String,
    /// The copy, or why none could be made.
    pub source: Source,
    pub origin: Option<PathBuf>,
    /// A bot that has a submitter is always confined.
    pub submitter: Option<Submitter>,
    /// Whether the same files get another try after a refusal.
    pub retry: bool,
    /// Whether the same files come back after they were retired.
    pub reinstate: bool,
}

/// What became of a hand-in.
#[derive(Clone, Debug, Serialize)]
pub struct Added {
    pub name: String,
    pub version: u32,
    pub status: Status,
    /// False if the ladder had these files already, as that version.
    pub new: bool,
    pub reason: Option<String>,
    /// Whether the refusal may lapse, as one for the limit on versions does.
    #[serde(skip)]
    pub for_now: bool,
    /// After a refusal, the version that plays on.
    pub plays_on: Option<u32>,
}
