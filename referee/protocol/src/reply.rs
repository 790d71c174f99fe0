//! What a bot sends: well-formed, but not yet judged.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Class, Steps, Target};

/// One line from a bot, in answer to `place`, `turn` or `identify`. It may also carry `debug`,
/// which is kept if it fits #/$defs/DebugInfo.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Reply {
    Place {
        ships: Vec<ShipReply>,
    },
    Fire {
        /// Moving fleets: the ship that fires.
        #[serde(skip_serializing_if = "Option::is_none")]
        ship: Option<Class>,
        fire: Vec<Target>,
    },
    Move {
        ship: Class,
        #[serde(rename = "move")]
        steps: Steps,
    },
    Identify {
        cells: Vec<Target>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct ShipReply {
    pub class: Class,
    pub cells: Vec<Target>,
}

/// The kind of reply that a request needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    Fleet,
    Salvo,
    FireOrMove,
    Identification,
}

/// Why a line is not a reply of the expected kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Malformed {
    pub problem: String,
    pub advice: String,
}

impl Malformed {
    pub(crate) fn new(problem: impl Into<String>, advice: impl Into<String>) -> Malformed {
        let (problem, advice) = (problem.into(), advice.into());
        Malformed { problem, advice }
    }
}
