//! A submission on its way to a mark.

use std::path::PathBuf;

use broadside_launch::Prepared;
use broadside_matches::Entrant;

use super::marks::ItemResult;
use super::performance::Performance;
use crate::Submission;
use crate::saved::Version;

pub(super) struct Student<'a> {
    pub submission: &'a Submission,
    /// The key that the student had when first marked in this folder.
    pub key: String,
    /// The bot, or the reason for a zero.
    pub bot: Result<StudentsBot, String>,
    /// The unpacked copy of what was handed in, without supplied files, if it could be made.
    pub own_files: Option<PathBuf>,
    pub notes: Vec<String>,
    /// What the teacher should know about this student's marking.
    pub warnings: Vec<String>,
    pub trial_games: Performance,
    /// One result for each item, unless there is no bot.
    pub results: Vec<ItemResult>,
}

pub(super) struct StudentsBot {
    pub version: Version,
    pub ready: ReadyBot,
}

/// A bot that is ready to play, a student's or the teacher's.
#[derive(Clone)]
pub(super) struct ReadyBot {
    pub entrant: Entrant,
    pub prepared: Prepared,
    /// The folder that its records go in.
    pub records: PathBuf,
}

impl ReadyBot {
    pub fn named(&self, name: &str) -> Entrant {
        Entrant {
            name: name.to_owned(),
            ..self.entrant.clone()
        }
    }
}
