//! Internal to Broadside: plans, schedules, matches and their records.
//!
//! A [`Plan`] becomes [`Fixture`]s, fixtures become [`GameRecord`]s, and a [`Tally`] adds those up.

mod difference;
mod disk;
mod error;
mod fault;
mod fault_cause;
mod ladder;
mod league;
mod plan;
mod play;
mod prepare;
mod record;
mod refusal;
mod rerun;
mod runner;
mod schedule;
mod style;
mod tally;
mod trial;

pub use broadside_stats::{Histogram, Matchmaker, Meeting, Results, SwissScores};
pub use disk::{Lock, Readers, Relocation, write_whole};
pub use error::{Error, Result};
pub use fault::{Fault, FaultKind, Warning};
pub use fault_cause::FaultCause;
pub use ladder::{Change, Refusal, Status, Submitter, Version};
pub use league::{Pairing, Ranking};
pub use plan::{Clock, Entrant, First, Logs, MAX_BOTS, MAX_GAMES, MAX_ROUNDS, Plan, Size};
pub use play::{Answered, Bot, Diagnose, FaultContext, Match, Player, Question, Traffic, Watch};
pub use prepare::in_parallel;
pub use record::{
    Bookmark, Cap, Claim, GameCounter, GameId, GameRecord, GameStatus, Ladder, LadderLock,
    LadderWriter, LeftOut, Output, ReplyTimes, RunFolder, RunStamp, SavedGame, SavedRun,
    SeatRecord, Writer,
};
pub use rerun::{Rerun, Step};
pub use runner::{Observer, Runner};
pub use schedule::{Fixture, MAX_SHARDS, Shard};
pub use style::{Comparison, EarlierGames, League, LeagueStyle, Luck, Style, Targets};
pub use tally::{BotTally, Conclusion, Costs, FaultReport, Finding, Tally};
pub use trial::TRIAL_GAMES;
