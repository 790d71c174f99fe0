//! The course sites. To add one, write a file like `canvas.rs` and give it a row in [`SITES`].

mod blackboard;
mod brightspace;
mod canvas;
mod canvas_renaming;
mod gradescope;
mod hand_ins;
mod moodle;
mod moodle_worksheet;
mod site;

use site::Site;

/// Downloads are tried against these from the first, and gradebooks from the last: other sites'
/// file names can pass for Canvas's, and Moodle's translated worksheet is known only by its shape.
pub(crate) const SITES: &[Site] = &[
    gradescope::SITE,
    moodle::SITE,
    blackboard::SITE,
    brightspace::SITE,
    canvas::SITE,
];
