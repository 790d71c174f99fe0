//! All that decides the games of a run. It is saved with them.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use broadside_launch::Source;
use broadside_protocol::{NO_CLOCK_MS, word_enum};
use broadside_rules::Rules;
use broadside_stats::GameKind;
use serde::{Deserialize, Serialize};

use crate::style::LaidFleets;
use crate::{Result, Shard, Style, Version};

pub const MAX_BOTS: usize = 5_000;
pub const MAX_GAMES: u32 = 1_000_000_000;
pub const MAX_ROUNDS: u32 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: String,
    pub rules: Rules,
    pub style: Style,
    /// The games in each match.
    pub games: u32,
    pub first: First,
    pub sandbox: bool,
    /// The clock and memory of a bot that has none of its own.
    pub clock: Clock,
    pub memory: Option<u64>,
    /// Files that no confined bot may read, such as a league file, which may hold the seed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub secrets: Vec<PathBuf>,
    /// Nothing that could name a bot's author is recorded.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub anonymous: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logs: Option<Logs>,
    /// Narrows the plan to one share of its matches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// A later plan of the same run starts past the matches of this one.
    pub first_match: u64,
    pub entrants: Vec<Entrant>,
    /// In a ladder, the version that each entrant is. Each is saved in a line of its own.
    #[serde(skip)]
    pub versions: Vec<Version>,
    /// The entrants that are left out of a draw by lot, because they cannot finish a game.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub not_drawn: BTreeSet<usize>,
    /// Where the run was when this plan was saved, which tells how its paths have moved since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<PathBuf>,
}

/// An amount of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    pub matches: u64,
    pub games: u64,
}

word_enum! {
    /// Who starts each game of a match after the first.
    First {
        Loser = "loser",
        Alternate = "alternate",
    }
}

word_enum! {
    /// How much is saved of the bots' logs, and of the `debug` in their replies.
    #[derive(Default)]
    Logs {
        #[default]
        Capped = "capped",
        All = "all",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// The revision goes up by one at each change of the bot.
    pub revision: u32,
    pub source: Source,
    pub fingerprint: String,
    /// The fingerprint of this revision before a move changed the paths in its command.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub first_fingerprint: Option<String>,
    pub clock: Clock,
    /// Its limit of memory, in bytes.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// `None` turns the whole clock off.
    pub turn_ms: Option<u32>,
    pub bank_ms: u32,
    pub start_ms: u32,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock {
            turn_ms: Some(1_000),
            bank_ms: 2_000,
            start_ms: 10_000,
        }
    }
}

impl Clock {
    /// The `ms` of a request while the bank is full.
    pub(crate) fn usual_ms(self) -> u32 {
        self.turn_ms
            .map_or(NO_CLOCK_MS, |turn| turn.saturating_add(self.bank_ms))
    }

    pub(crate) fn bank(self) -> Duration {
        Duration::from_millis(self.bank_ms.into())
    }
}

impl Entrant {
    pub fn new(name: String, source: Source, clock: Clock, memory: Option<u64>) -> Result<Entrant> {
        let fingerprint = source.fingerprint()?;
        Ok(Entrant {
            name,
            revision: 1,
            source,
            fingerprint,
            first_fingerprint: None,
            clock,
            memory,
        })
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self.source, Source::Builtin(_))
    }

    /// For a built-in bot that was entered by a release in which it played otherwise, says so.
    pub fn note_on_revision(&self) -> Option<String> {
        let (_, revision) = self.source.builtin_revision()?;
        self.has_changed().ok()?.then(|| {
            let bot = &self.source;
            format!("{bot} is at revision {revision} in this release, and plays otherwise than when it was entered")
        })
    }

    pub fn has_changed(&self) -> Result<bool> {
        Ok(self.source.fingerprint()? != self.fingerprint)
    }
}

impl Plan {
    /// The positions of the entrants, in an order that does not depend on how they were listed.
    pub fn by_name(&self) -> Vec<usize> {
        let mut entrants: Vec<usize> = (0..self.entrants.len()).collect();
        entrants.sort_by_key(|&entrant| &self.entrants[entrant].name);
        entrants
    }

    /// Those of [`Plan::by_name`] that take part in a draw.
    pub(crate) fn drawn(&self) -> Vec<usize> {
        let mut entrants = self.by_name();
        entrants.retain(|entrant| !self.not_drawn.contains(entrant));
        entrants
    }

    pub fn game_kind(&self) -> GameKind {
        match self.rules.players() {
            2 => GameKind::TwoPlayer,
            _ => GameKind::ThreePlayer,
        }
    }

    /// The fleets of target practice, where the seed does not give them.
    pub(crate) fn laid_fleets(&self) -> Option<&LaidFleets> {
        match &self.style {
            Style::Score(targets) => targets.laid.as_ref(),
            _ => None,
        }
    }

    /// The oldest format of record whose readers understand this plan. Release 0.1.0 would draw
    /// every bot, would send other seeds with the fleets of an earlier run, and knows no ladder.
    pub(crate) fn format(&self) -> u32 {
        let has_keys = self.laid_fleets().is_some_and(|it| !it.keys.is_empty());
        if self.not_drawn.is_empty() && !has_keys && !self.style.is_ladder() {
            1
        } else {
            2
        }
    }

    pub fn drawn_count(&self) -> usize {
        self.entrants.len() - self.not_drawn.len()
    }
}
