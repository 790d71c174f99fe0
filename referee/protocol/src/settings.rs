//! The `rules` object of the `start` message.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The name of a class of ship.
pub type Class = smol_str::SmolStr;

/// Every setting of a game. Those that belong to the other kind of fleet are left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Settings {
    pub name: String,
    pub players: u8,
    pub columns: u8,
    pub rows: u8,
    /// Whether ships move, rather than lie moored.
    pub moving: bool,
    /// One entry for each ship.
    pub fleet: Vec<ShipSettings>,
    /// Moored fleets: whether ships may touch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub touching: Option<bool>,
    /// Moored fleets: how ships may meet the edge of the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// Moored fleets: the most cells in a salvo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u8>,
    /// Moving fleets: how far from its own cell a ship may fire.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<u8>,
    pub reports: Reports,
    pub names: Names,
    /// Moored fleets: whether new damage earns another turn.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub again: Option<bool>,
    /// Whether the winner must also name the cells of the fleet that it sank.
    pub identify: bool,
    pub max_turns: u16,
    /// Moving fleets: a player must fire after this many moves running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_quiet: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ShipSettings {
    pub class: Class,
    /// The cells that it takes.
    pub size: u8,
    /// Moving fleets: the compass steps in each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<u8>,
    /// Moving fleets: the most shots in its salvo.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shots: Option<u8>,
    /// Moving fleets: the hits that sink it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hull: Option<u8>,
}

word_enum! {
    #[derive(JsonSchema)]
    Frame {
        Free = "free",
        /// A ship meets the edge of the board with at most one side of one cell.
        EndOn = "end-on",
    }
}

word_enum! {
    #[derive(JsonSchema)]
    Reports {
        Damage = "damage",
        Proximity = "proximity",
    }
}

word_enum! {
    /// Which reports give the class of the ship.
    #[derive(JsonSchema)]
    Names {
        Hits = "hits",
        Sinks = "sinks",
        Never = "never",
    }
}
