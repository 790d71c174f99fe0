//! What Broadside must know of a course site.

use std::path::PathBuf;

use broadside_matches::Result;

use crate::export::{Node, Submission};
use crate::gradebook::GradebookFormat;

pub(crate) struct Site {
    pub name: &'static str,
    /// Whether these entries of a folder are a download from this site.
    pub fits: fn(&[Node]) -> bool,
    pub take_submissions: TakeSubmissions,
    pub gradebook: Option<GradebookFormat>,
}

/// Removes the entries that are named in the site's way, and sorts them by student.
/// The teacher's own files are `left_out`.
type TakeSubmissions = fn(&mut Vec<Node>, left_out: &[PathBuf]) -> Result<Vec<Submission>>;
