//! The course sites. To add one, write a file like `canvas.rs` and give it a row in [`SITES`].

mod canvas;
mod gradescope;
mod moodle;
mod site;

use site::Site;

/// Downloads are tried against these from the first, and gradebooks from the last: Moodle's file
/// names can pass for Canvas's, and its translated worksheet is known only by its shape.
pub(crate) const SITES: &[Site] = &[gradescope::SITE, moodle::SITE, canvas::SITE];
