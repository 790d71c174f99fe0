//! When the submission that Gradescope's autograder is marking was handed in.

use std::path::Path;

use serde::Deserialize;

use crate::Time;

#[derive(Deserialize)]
struct Metadata {
    created_at: String,
}

/// Reads the file that Gradescope puts beside the folder of the `submission`.
pub(super) fn on_gradescope(submission: &Path) -> Option<Time> {
    let path = submission.parent()?.join("submission_metadata.json");
    let metadata: Metadata = serde_json::from_slice(&std::fs::read(path).ok()?).ok()?;
    metadata.created_at.parse().ok()
}
