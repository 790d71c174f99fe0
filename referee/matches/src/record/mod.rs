//! The saved form of a run. `docs/records.md` describes it; released formats never change.

mod actions;
mod counter;
mod find;
mod folder;
mod game;
mod index;
mod ladder;
mod ladder_lock;
mod left_out;
mod line;
mod reader;
mod saved;
mod times;
mod writer;

pub(crate) use actions::{ActionReader, ActionWriter};
pub use counter::GameCounter;
pub use find::Bookmark;
pub use folder::{RunFolder, RunStamp};
pub use game::{GameId, GameRecord, SeatRecord};
pub use ladder::{Ladder, LadderWriter};
pub use ladder_lock::LadderLock;
pub use left_out::{Cap, LeftOut, Output};
pub(crate) use line::{LineKind, append_line};
pub use saved::{GameStatus, SavedGame, SavedRun};
pub use times::ReplyTimes;
pub(crate) use times::{time_code, time_of_code};
pub use writer::{Claim, Writer};
