//! Internal to Broadside: submissions, rubrics, marks and gradebooks.

mod export;
mod folder;
mod gradebook;
mod gradescope;
mod marking;
mod pseudonyms;
mod readiness;
mod rubric;
mod sheet;

pub use export::{Export, Holds, Id, Layout, Person, Submission};
pub use folder::{GradingFolder, Memory, runs_of_grading, write_whole};
pub use gradebook::{Filled, Gradebook};
pub use gradescope::gradescope_results;
pub use marking::{ItemMark, Mark, Marker, Marks, Progress, Sample, without_game};
pub use pseudonyms::pseudonyms;
pub use readiness::{Builder, headline};
pub use rubric::{Item, Rubric, Test};

/// To two decimal places, and never minus zero.
fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// To two decimal places, without zeros at the end.
pub fn figure(number: f64) -> String {
    rounded(number).to_string()
}
