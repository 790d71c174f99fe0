//! Internal to Broadside: matches, schedules, records and standings.
//!
//! A [`Plan`] becomes [`Fixture`]s, fixtures become [`GameRecord`]s, and all else is a function
//! of those.

mod check;
mod comparison;
mod difference;
mod error;
mod fault;
mod ledger;
mod plan;
mod play;
mod prepare;
mod record;
mod rerun;
mod runner;
mod schedule;
mod score;
mod standings;
mod style;

pub use check::{CheckedStep, Checkup, StepStatus};
pub use comparison::{Comparison, Conclusion, Finding, Luck};
pub use error::{Error, Result};
pub use fault::{Fault, FaultKind, FaultReport};
pub use ledger::{Ledger, Results};
pub use plan::{Clock, Entrant, First, MAX_BOTS, MAX_GAMES, MAX_ROUNDS, Plan};
pub use play::{Player, Question, Traffic, Warning, Watch};
pub use prepare::in_parallel;
pub use record::{
    Bookmark, Claim, GameId, GameRecord, Gauge, ReplyTimes, RunFolder, SavedGame, SavedRun,
    SeatRecord, Standing, Writer,
};
pub use rerun::{Rerun, Step};
pub use runner::{Observer, Runner};
pub use schedule::{Fixture, MAX_SHARDS, Pairing, Shard, Size, SwissScores};
pub use score::{BotScore, Difference, Figures, Scores, Targets};
pub use standings::{HeadToHead, Row, Standings};
pub use style::Style;
