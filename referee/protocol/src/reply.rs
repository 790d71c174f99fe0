//! What a bot sends: well-formed, but not yet judged.

use serde::Serialize;

use crate::{Class, Steps, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct ShipReply {
    pub class: Class,
    pub cells: Vec<Target>,
}
