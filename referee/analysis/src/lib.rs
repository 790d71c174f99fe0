//! Internal to Broadside: what saved runs say.

mod bot_input;
pub mod coach;
mod export;
mod narrator;
mod scores;
mod standings;
mod transcript;
mod verify;

pub use bot_input::{input_for, seat_of};
pub use export::{ExportedGame, Extras};
pub use narrator::{Narration, Tense, joined};
pub use scores::{BotScore, Difference, Figures, Scores};
pub use standings::{HeadToHead, Row, Standings};
pub use transcript::{BOARD_LEGEND, Transcript, folded, game_for_feedback};
pub use verify::{Verification, verify};
