//! Internal to Broadside: rule sets and the games themselves. No I/O, no clock, no global state.

mod board;
mod chance;
mod check;
mod fleet;
mod game;
mod house;
mod layout;
mod occupancy;
mod presets;
mod rules;
mod sheet;
mod violation;

pub use board::{Berth, Board};
pub use chance::{Dice, Key};
pub use check::RulesError;
pub use fleet::Fleet;
pub use game::{Action, Answer, Ending, Event, Game, Request, ShipState, Stage};
pub use presets::{PRESETS, Preset};
pub use rules::{Kind, Moored, Moving, Rules, Ship};
pub use sheet::{Clue, Mark, Marks, Sheet};
pub use violation::Violation;
