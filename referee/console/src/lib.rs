//! Internal to Broadside: the screen on which a person plays.
//!
//! The person is a [`Player`](broadside_matches::Player) like any other, and learns only what a
//! bot in that seat would.

mod aiming;
mod cursor;
mod draw;
mod knowledge;
mod person;
mod placing;
mod screen;
mod terminal;

pub use person::Console;
pub use terminal::check_terminal;
