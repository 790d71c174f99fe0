//! The record of one game.

use std::fmt;

use broadside_protocol::{DebugInfo, Reason};
use broadside_rules::Ending;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::left_out::{LeftOut, Output};
use crate::{Fault, Warning};

/// The number of a match, and of a game in it from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64, pub u32);

impl GameId {
    pub fn as_text<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }

    pub(crate) fn from_text<'de, D: Deserializer<'de>>(text: D) -> Result<GameId, D::Error> {
        let text = String::deserialize(text)?;
        let numbers =
            |(number, game): (&str, &str)| Some(GameId(number.parse().ok()?, game.parse().ok()?));
        let id = text.split_once('.').and_then(numbers);
        id.ok_or_else(|| serde::de::Error::custom("expected the id of a game"))
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.0, self.1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameRecord {
    /// The id must stay first: readers find it without parsing the rest.
    pub id: GameId,
    pub first: usize,
    pub end: Reason,
    /// The result of each seat of the fixture.
    pub seats: Vec<SeatRecord>,
    /// Every action, packed. [`crate::Rerun`] unpacks them, and works out what each player heard.
    pub play: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatRecord {
    pub place: u8,
    /// It sank its target, and identified it where the rules ask for that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub finished: bool,
    pub turns: u16,
    pub shots: u32,
    /// A character for each reply's time.
    pub times: String,
    /// The slowest reply, in microseconds.
    pub worst: u64,
    /// A new process was started for this game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fresh: bool,
    /// From which of its requests, counted from 0, `ms` took which value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ms: Vec<(u32, u32)>,
    /// Pieces of its log, each with the request that it was answering.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<(u32, String)>,
    /// The `debug` of its replies, each with the request that it answered, in order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub debug: Vec<(u32, DebugInfo)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left_out: Vec<LeftOut>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Box<Fault>>,
    /// Its fault only marks where a time budget cut the game short.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub over_budget: bool,
    #[serde(skip)]
    pub warnings: Vec<Warning>,
}

impl SeatRecord {
    /// The turn of its last action, which may be a forfeit.
    pub fn last_turn(&self) -> u16 {
        self.fault.as_ref().map_or(self.turns, |fault| fault.turn)
    }

    /// What it logged while it owed the reply to this request.
    pub fn log_at(&self, request: u32) -> String {
        let pieces = self.log.iter().filter(|(mark, _)| *mark == request);
        pieces.map(|(_, text)| text.as_str()).collect()
    }

    pub fn debug_at(&self, request: u32) -> Option<&DebugInfo> {
        let at = self.debug.binary_search_by_key(&request, |&(mark, _)| mark);
        Some(&self.debug[at.ok()?].1)
    }

    pub fn has_figures(&self) -> bool {
        self.debug.iter().any(|(_, it)| !it.figures.is_empty())
    }

    /// Whether a cap dropped any of its figures.
    pub fn lacks_figures(&self) -> bool {
        self.left_out.iter().any(|it| it.output == Output::Figures)
    }

    /// Drops its log and `debug`, and all of a fault that could quote its output or the names of
    /// its files.
    pub(crate) fn anonymise(&mut self) {
        (self.log, self.debug, self.left_out) = Default::default();
        if let Some(fault) = &mut self.fault {
            fault.problem = "the details are not kept under pseudonyms".into();
            (fault.advice, fault.reply) = (Vec::new(), None);
        }
    }
}

impl GameRecord {
    /// The result as recorded, for the seats of the fixture.
    pub fn ending(&self) -> Ending {
        Ending {
            reason: self.end,
            places: self.seats.iter().map(|seat| seat.place).collect(),
            forfeited: self.seats.iter().map(|seat| seat.fault.is_some()).collect(),
        }
    }
}
