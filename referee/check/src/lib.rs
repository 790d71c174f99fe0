//! Internal to Broadside: checking a bot step by step, and advice on its faults.

mod advice;
mod checked_bot;
mod checker;
mod checkup;
mod diagnosis;
mod opponent;
mod pairing;
mod scenario;
mod steps;
mod time_limit;

pub use checkup::Checkup;
pub use diagnosis::{diagnose, missing_library, shows_missing_library};
pub use steps::{CheckedStep, StepStatus};
