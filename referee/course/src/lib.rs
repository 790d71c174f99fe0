//! Internal to Broadside: submissions, rubrics, marks and gradebooks.

mod adjustments;
mod class_league;
mod deadline;
mod export;
mod extras;
mod files;
mod folder;
mod gradebook;
mod grading;
mod intake;
mod ladder;
mod marking;
mod pseudonyms;
mod readiness;
mod request;
mod roster;
mod rubric;
mod saved;
mod sheet;
mod sites;
mod supplied;
mod time;

pub use class_league::enter_class;
pub use deadline::{Deadline, Lateness};
pub use export::{Cutoff, Export, ExportKind, Holds, Id, Person, Selection, Submission};
pub use gradebook::{Filled, Grade, Gradebook};
pub use grading::{Grading, grade};
pub use ladder::{Inbox, add_class, run_following};
pub use marking::{Adjustment, Baseline, Cause, ItemMark, Mark, Marks};
pub use request::{GradebookRequest, GradingRequest};
pub use rubric::{Item, Rubric, Test};
pub use saved::{SavedGrading, SavedRequest, runs_of_grading};
pub use time::Time;

/// Rounds to two decimal places, and never minus zero.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// Rounds to two decimal places, without zeros at the end.
pub fn figure(number: f64) -> String {
    rounded(number).to_string()
}
