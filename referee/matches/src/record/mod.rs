//! The saved form of a run. `docs/records.md` describes it; released formats never change.

mod actions;
mod bookmark;
mod find;
mod folder;
mod game;
mod gauge;
mod line;
mod reader;
mod saved;
mod survey;
mod times;
mod writer;

pub(crate) use actions::{ActionReader, ActionWriter};
pub use bookmark::Bookmark;
pub use folder::RunFolder;
pub use game::{GameId, GameRecord, SeatRecord};
pub use gauge::Gauge;
pub(crate) use line::{Kind, append_line};
pub use saved::{SavedGame, SavedRun, Standing};
pub use times::ReplyTimes;
pub(crate) use times::{time_code, time_of_code};
pub use writer::{Claim, Writer};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

#[derive(serde::Serialize, serde::Deserialize)]
struct Header {
    format: u32,
    release: String,
}
