//! What Broadside must know of a course site.

use broadside_matches::Result;

use crate::export::{Node, Selection, Submission};
use crate::gradebook::GradebookFormat;

pub(crate) struct Site {
    pub name: &'static str,
    /// Whether these entries of a folder are a download from this site.
    pub fits: fn(&[Node]) -> bool,
    /// Removes the entries that are named in the site's way, and sorts them by student.
    pub take_submissions: fn(&mut Vec<Node>, &Selection) -> Result<Vec<Submission>>,
    /// Whether its downloads say when each hand-in was made.
    pub has_times: bool,
    pub gradebook: Option<GradebookFormat>,
}
