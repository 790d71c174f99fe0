//! What the referee sends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cell, Class, Move, Settings};

pub const PROTOCOL: u32 = 1;

/// What `ms` and `turn_ms` hold when there is no clock.
pub const NO_CLOCK_MS: u32 = i32::MAX as u32;

/// One line from the referee. `place`, `turn` and `identify` need a reply; the rest is news.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Message {
    Start(Box<Start>),
    Place {
        ms: u32,
    },
    Turn(Turn),
    Identify {
        ms: u32,
    },
    Result(Salvo),
    EnemyFire(Salvo),
    EnemyMove {
        ship: Class,
        #[serde(rename = "move")]
        by: Move,
    },
    Verdict {
        exact: bool,
    },
    End {
        outcome: Outcome,
        place: u8,
        reason: Reason,
    },
    /// News from a later referee, which a bot ignores.
    #[serde(other)]
    #[schemars(skip)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Start {
    pub protocol: u32,
    /// From 1 to `games`, within the match.
    pub game: u32,
    pub games: u32,
    pub turn_ms: u32,
    pub bank_ms: u32,
    pub seat: u8,
    /// The seat that takes the first turn.
    pub first: u8,
    /// Below 2³¹.
    pub seed: u32,
    /// 32 hexadecimal digits.
    pub secret: String,
    pub rules: Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Turn {
    /// From 1, for each player.
    pub turn: u16,
    /// Moored fleets: the most cells in this salvo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u8>,
    /// Moving fleets: the bot's own ships that can act.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ships: Option<Vec<OwnShip>>,
    /// Whether the bot's own fleet is sunk.
    pub mines: bool,
    /// Moving fleets: whether `max_quiet` forbids another move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub must_fire: Option<bool>,
    /// The most that this reply may take.
    pub ms: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OwnShip {
    pub class: Class,
    pub cell: Cell,
    pub hits: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Salvo {
    /// Moving fleets: the ship that fired.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ship: Option<Class>,
    /// In the order fired.
    pub cells: Vec<Cell>,
    /// One for each shot, but sorted: they do not line up with `cells`.
    pub reports: Vec<Report>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    pub result: Effect,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
}

/// A report displays as `cruiser hit`, or `miss`.
impl std::fmt::Display for Report {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.class {
            Some(class) => write!(f, "{class} {}", self.result),
            None => self.result.fmt(f),
        }
    }
}

word_enum! {
    /// What a shot did, in the order that reports are sorted.
    #[derive(JsonSchema)]
    Effect {
        Sunk = "sunk",
        Hit = "hit",
        Sighted = "sighted",
        Miss = "miss",
        Repeat = "repeat",
    }
}

word_enum! {
    #[derive(JsonSchema)]
    Outcome {
        Win = "win",
        Draw = "draw",
        Loss = "loss",
    }
}

impl From<Outcome> for std::cmp::Ordering {
    /// How the player did beside its opponents.
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Win => Self::Greater,
            Outcome::Draw => Self::Equal,
            Outcome::Loss => Self::Less,
        }
    }
}

word_enum! {
    /// What ended a game.
    #[derive(JsonSchema)]
    Reason {
        Sunk = "sunk",
        Identified = "identified",
        TurnLimit = "turn_limit",
        Forfeit = "forfeit",
    }
}

impl Reason {
    pub fn phrase(self) -> &'static str {
        match self {
            Reason::Sunk => "a fleet was sunk",
            Reason::Identified => "a fleet was sunk and identified",
            Reason::TurnLimit => "the turn limit was reached",
            Reason::Forfeit => "a player forfeited",
        }
    }
}
