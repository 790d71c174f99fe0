//! Coaching: how a bot's shots at moored fleets compare with the odds on what it had been told.

mod advice;
mod habit;
mod odds_board;
mod placement;
mod salvo;
mod sample;
mod summary;

pub use habit::{Habit, Mistake};
pub use odds_board::{ODDS_LEGEND, chance_text, odds_board};
pub use placement::{Placement, PlacementHabit};
pub use salvo::{CoachedGame, CoachedTurn, can_coach, coach_game};
pub use sample::Sample;
pub use summary::{Coaching, HabitCount};
