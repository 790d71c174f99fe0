//! The kinds of run, and what each needs of its plan.

use std::fmt;

use broadside_text::counted;
use serde::{Deserialize, Serialize};

use crate::{Comparison, MAX_ROUNDS, Plan, Targets};

/// For Swiss and knockout, which keep the result of every match.
const MAX_STAGED_ROUNDS: u32 = 1_000;
/// A comparison keeps the result of every game until its twin has been played.
const MAX_TWIN_GAMES: u32 = 10_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Style {
    /// The entrants keep their order as seats.
    Match {
        rounds: u32,
    },
    RoundRobin {
        rounds: u32,
        /// For each bot, drawn by lot; otherwise all the others.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opponents: Option<usize>,
    },
    /// The first entrant against all the others.
    Gauntlet {
        rounds: u32,
    },
    Swiss {
        rounds: u32,
    },
    /// The entrants are in the order of their seeds, and each tie is `rounds` matches.
    Knockout {
        rounds: u32,
    },
    Compare(Comparison),
    Score(Targets),
}

impl Style {
    /// Enough for the field.
    pub fn usual_swiss_rounds(bots: usize) -> u32 {
        broadside_stats::Swiss::default_rounds(bots).max(1) as u32
    }

    pub fn opponents(&self) -> Option<usize> {
        match *self {
            Style::RoundRobin { opponents, .. } => opponents,
            _ => None,
        }
    }

    /// Whether it is a league whose matches are all known before any is played.
    pub fn can_be_sharded(&self) -> bool {
        matches!(self, Style::RoundRobin { .. } | Style::Gauntlet { .. })
    }

    /// Whether bots can come, go and change without altering anyone else's matches.
    pub fn can_grow(&self) -> bool {
        self.can_be_sharded() && self.opponents().is_none()
    }

    pub(crate) fn is_staged(&self) -> bool {
        matches!(self, Style::Swiss { .. } | Style::Knockout { .. })
    }

    /// Whether a match from earlier in a season still belongs to it.
    pub(crate) fn holds(&self, entrants: &[usize], round: u32) -> bool {
        match *self {
            Style::RoundRobin { rounds, .. } => round <= rounds,
            Style::Gauntlet { rounds } => round <= rounds && entrants.contains(&0),
            _ => true,
        }
    }

    /// Why `plan` cannot be played in this style.
    pub(crate) fn refusal(&self, plan: &Plan) -> Option<String> {
        let (seats, rules) = (plan.rules.players(), plan.rules.name());
        let for_two = |what: &str| {
            format!(
                "{what} needs games between two bots, and `{rules}` is for {seats}; play a full \
                 round-robin or a gauntlet, or choose other rules"
            )
        };
        Some(match *self {
            Style::Swiss { .. } if seats != 2 => for_two("a Swiss tournament"),
            Style::Knockout { .. } if seats != 2 => for_two("a knockout"),
            Style::Compare(_) if seats != 2 => for_two("a comparison"),
            _ if seats != 2 && self.opponents().is_some() => for_two("--opponents"),
            _ if plan.shard.is_some() && !self.can_be_sharded() => {
                format!("only a round-robin or a gauntlet can be shared out, and this is a {self}")
            }
            Style::Swiss { rounds } | Style::Knockout { rounds } if rounds > MAX_STAGED_ROUNDS => {
                format!("--rounds is at most {MAX_STAGED_ROUNDS} for Swiss and knockout")
            }
            Style::Compare(_) if plan.games > MAX_TWIN_GAMES => format!(
                "a match of a comparison has at most {MAX_TWIN_GAMES} games; the cap on the whole \
                 is --max-games"
            ),
            Style::Compare(_) if plan.size().matches > MAX_ROUNDS.into() => format!(
                "a comparison has at most {MAX_ROUNDS} matches; lower --max-games or raise --games"
            ),
            Style::Compare(comparison) => comparison.test().err()?.to_string(),
            _ => return None,
        })
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, rounds, noun) = match *self {
            Style::Match { rounds } => ("match", rounds, "round"),
            Style::RoundRobin { rounds, .. } => ("round-robin", rounds, "round"),
            Style::Gauntlet { rounds } => ("gauntlet", rounds, "round"),
            Style::Swiss { rounds } => ("Swiss tournament", rounds, "round"),
            Style::Knockout { rounds } => ("knockout", rounds, "leg"),
            Style::Compare(_) => ("comparison", 1, ""),
            Style::Score(_) => ("target practice", 1, ""),
        };
        f.write_str(name)?;
        if rounds > 1 {
            write!(f, " of {}", counted(rounds, noun))?;
        }
        match self.opponents() {
            Some(each) => write!(f, " with {} each", counted(each, "opponent")),
            None => Ok(()),
        }
    }
}
