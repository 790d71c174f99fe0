//! Internal to Broadside: starting, resuming and extending runs.
//!
//! Each thing that a user can ask for is a function from a plain request to a typed outcome. It
//! reports progress to [`Events`], and stops when its [`Cancel`] token is cancelled. It prints
//! nothing, and installs no signal handler.

mod ask;
mod changes;
mod check;
mod contest;
mod events;
mod game_choice;
mod ladder;
mod league;
mod options;
mod resume;
mod run;
mod settings;
mod slurm;
mod terms;
mod tune;
pub mod values;

pub use ask::{AskRequest, Choice, Reconsidered, ask_again};
pub use broadside_process::Cancel;
pub use changes::{Changes, no_such_bot};
pub use check::check_bot;
pub use contest::{Contest, ContestRequest, plan_against_person, play_contest};
pub use events::{Event, Events, SeasonChanges};
pub use game_choice::GameChoice;
pub use ladder::{
    Added, Admission, HandIn, LadderRequest, LadderRun, USUAL_MARGIN, add_to_ladder, retire,
    run_ladder,
};
pub use league::{Entry, LeagueRequest, Shape, play_league};
pub use options::{Cluster, Format, MAX_JOBS, Machine, RunOptions, Saving};
pub use resume::{ResumeRequest, resume_run};
pub use run::{Run, RunEnd, RunOutcome, check_builtin};
pub use terms::{Terms, random_seed};
pub use tune::{Budget, SavedTuning, TuneRequest, Tuned, TunedNumber, TuningTest, Value, tune};
