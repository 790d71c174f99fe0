//! The versions of a ladder, as its record saves them.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use broadside_launch::{Options, Source};
use broadside_process::{Cancel, Hidden};
use broadside_protocol::word_enum;
use serde::{Deserialize, Serialize};

/// The last second of the year 9999, past which no time can be written as a date.
const LATEST_TIME: u64 = 253_402_300_799;

/// A line of the record that changes who plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Version(Box<Version>),
    Retire { name: String, number: u32 },
}

word_enum! {
    #[derive(Default)]
    Status {
        #[default]
        Current = "current",
        Replaced = "replaced",
        Refused = "refused",
        Retired = "retired",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    pub name: String,
    /// The versions of a name count from 1, refused ones too.
    pub number: u32,
    /// When it was handed in, in seconds since 1970.
    pub entered: u64,
    /// The number of the last match that had begun by then.
    pub after_match: u64,
    /// The ladder's own copy, with paths relative to the ladder's folder.
    pub source: Source,
    pub fingerprint: String,
    pub confined: bool,
    pub memory: Option<u64>,
    /// The path of the original, or of the class that it came with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub origin: Option<PathBuf>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub submitter: Option<Submitter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refusal: Option<Refusal>,
    /// The version before it plays on.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub keep: bool,
    /// Its rating, if it is a fixed mark of the scale.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mark: Option<f64>,
    /// The status follows from the later lines of the record.
    #[serde(skip)]
    pub status: Status,
}

/// Who handed a version in. None of this is public.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submitter {
    /// What the submitter is known by from one download to the next.
    pub key: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub email: Option<String>,
    /// The list that gave the pseudonym, relative to the ladder's folder unless it lies elsewhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pseudonyms: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    /// Several lines, safe to print. They may quote the bot's files and log, so they are not public.
    pub reason: String,
    /// The bot is not at fault, and the same files are tried again when they are next seen.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub for_now: bool,
}

impl Version {
    /// The name that tells it from the other versions, such as `ada@3`.
    pub fn label(&self) -> String {
        format!("{}@{}", self.name, self.number)
    }

    /// Whether it is a built-in bot that was entered by a release in which it played otherwise.
    pub fn is_earlier_revision(&self) -> bool {
        let is_builtin = matches!(self.source, Source::Builtin(_)) && self.refusal.is_none();
        is_builtin
            && self
                .source
                .fingerprint()
                .is_ok_and(|it| it != self.fingerprint)
    }

    /// `name`, changed if it could be taken for a label.
    pub fn free_of_number(name: &str) -> String {
        match name
            .rsplit_once('@')
            .filter(|(_, end)| end.parse::<u32>().is_ok())
        {
            Some((start, end)) => format!("{start}-{end}"),
            None => name.to_owned(),
        }
    }

    pub fn options(&self, hidden: &Hidden, cancel: &Cancel) -> Options {
        Options {
            sandbox: self.confined,
            memory: self.memory,
            hidden: hidden.clone(),
            user: None,
            cancel: cancel.clone(),
        }
    }

    /// Its original, and the list that says who handed it in.
    pub fn secrets(&self, folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
        let list = self
            .submitter
            .as_ref()
            .and_then(|it| it.pseudonyms.as_ref());
        self.origin
            .clone()
            .into_iter()
            .chain(list.map(|it| folder.join(it)))
    }

    /// When it was handed in, as RFC 3339 in UTC.
    pub fn entered_text(&self) -> String {
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(self.entered.min(LATEST_TIME));
        humantime::format_rfc3339_seconds(time).to_string()
    }
}
