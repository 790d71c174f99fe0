//! Internal to Broadside: what saved runs say.

mod bot_input;
pub mod coach;
mod ending;
mod export;
mod figures;
mod game_list;
mod history;
mod narrator;
mod remarks;
mod scores;
mod standings;
mod transcript;
mod verify;

pub use bot_input::{Position, seat_of};
pub use ending::GameEnd;
pub use export::{ExportedGame, Extras};
pub use figures::{BotFigures, FigureSummary};
pub use game_list::{GameFilter, GameList, ListedGame, Setback};
pub use history::RatedVersion;
pub use narrator::{Narration, Tense, joined};
pub use remarks::Remarks;
pub use scores::{BotScore, Difference, Figures, Scores};
pub use standings::{HeadToHead, Row, Standings};
pub use transcript::{BOARD_LEGEND, Transcript, folded, game_for_feedback};
pub use verify::{Verification, verify};
