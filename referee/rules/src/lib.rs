//! Internal to Broadside: rule sets and the games themselves. No I/O, no clock, no global state.

mod board;
mod chance;
mod check;
mod fleet;
mod game;
mod house;
mod kind;
mod layout;
mod occupancy;
mod player_view;
mod presets;
mod rules;
mod violation;

pub use board::{Berth, Board};
pub use chance::{Dice, Key};
pub use check::RulesError;
pub use fleet::Fleet;
pub use game::{
    Action, Answer, Decision, Ending, Event, Game, Request, ShipState, Stage, TieBreak,
};
pub use kind::{Kind, Moored, Moving, Ship};
pub use player_view::{Clue, KnownShot, PlayerView, ShotGrid};
pub use presets::{PRESETS, Preset};
pub use rules::Rules;
pub use violation::Violation;
