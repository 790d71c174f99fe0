//! The kinds of run and their settings, as a plan saves them.

use broadside_protocol::word_enum;
use broadside_rules::Key;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Style {
    /// One set of bots plays `rounds` matches, seated in the order of the entrants.
    Match {
        rounds: u32,
    },
    Compare(Comparison),
    Score(Targets),
    /// Bots come and go, and each match is chosen when it is due.
    Ladder {
        /// The most versions that one name may enter in 24 hours.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        versions_a_day: Option<u32>,
    },
    #[serde(untagged)]
    League(League),
}

word_enum! {
    /// The styles of league. Each has a file in `league/`, and a line in the table there.
    LeagueStyle {
        RoundRobin = "round-robin",
        Gauntlet = "gauntlet",
        Swiss = "swiss",
        Knockout = "knockout",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct League {
    pub name: LeagueStyle,
    /// The matches of each pairing, or the rounds of a style that pairs the bots anew in each.
    pub rounds: u32,
    /// Thins the league to this many opponents for each bot, drawn by lot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponents: Option<usize>,
}

/// The sequential test of a new bot, the first entrant, against an old one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub elo0: f64,
    pub elo1: f64,
    pub alpha: f64,
    pub beta: f64,
    pub max_games: u32,
    pub luck: Luck,
}

word_enum! {
    /// The chance of the second game of a pair.
    Luck {
        /// Each bot gets the seeds that its opponent had in the first.
        Mirrored = "mirrored",
        Fresh = "fresh",
    }
}

/// The fleets that every bot fires at in target practice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Targets {
    pub(crate) fleets: u32,
    /// `None` for uniformly random fleets, which the seed gives again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) laid: Option<LaidFleets>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LaidFleets {
    pub by: String,
    /// Each fleet is packed as a game's actions are.
    pub fleets: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<EarlierGames>,
    /// For each fleet, the key of the `seed` and `secret` that were sent in its earlier game.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub keys: Vec<Key>,
}

/// How a bot did in the games of an earlier run, whose fleets are fired at again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarlierGames {
    pub bot: String,
    /// The id of each fleet's game in that run.
    pub games: Vec<String>,
    /// For each fleet, the turns in which the bot finished it, if it did.
    pub turns: Vec<Option<u16>>,
    /// Whether the games were picked for having gone badly.
    pub picked_as_bad: bool,
}

impl Style {
    /// The style of a plan whose bots play apart, until its targets are known.
    pub fn alone() -> Style {
        Style::Score(Targets {
            fleets: 1,
            laid: None,
        })
    }

    pub fn is_ladder(&self) -> bool {
        matches!(self, Style::Ladder { .. })
    }

    pub fn league(&self) -> Option<League> {
        match *self {
            Style::League(league) => Some(league),
            _ => None,
        }
    }

    pub fn opponents(&self) -> Option<usize> {
        self.league()?.opponents
    }
}
