//! Sites whose downloads hold every hand-in of a student, each with its time.

use jiff::civil::DateTime;

use crate::Time;
use crate::export::{HandBack, Node, Selection, Submission, language_of};

pub(super) struct HandIn {
    /// The time on the site's clock.
    pub time: Option<DateTime>,
    pub files: Vec<Node>,
    pub hand_back: Option<HandBack>,
}

impl HandIn {
    /// Whether it holds more than papers, such as a report.
    pub fn has_program(&self) -> bool {
        self.files
            .iter()
            .any(|it| is_project(it) || language_of(&it.name).is_some())
    }
}

/// Whether it is something that a whole project is handed in as.
pub(super) fn is_project(file: &Node) -> bool {
    file.is_folder() || file.is_archive()
}

/// The hand-ins up to the time that was asked for, the earliest first. It tells `submission` of
/// those that came later.
pub(super) fn in_time(
    mut hand_ins: Vec<HandIn>,
    selection: &Selection,
    submission: &mut Submission,
) -> Vec<HandIn> {
    hand_ins.sort_by_key(|it| it.time);
    submission.hand_back = hand_ins.last().and_then(|it| it.hand_back.clone());
    if let Some(at) = selection.at {
        let is_later =
            |it: &mut HandIn| it.time.is_some_and(|time| at.is_before(Time::local(time)));
        let later = hand_ins.extract_if(.., is_later).count();
        submission.leave_out_later(later, "hand-in", at, hand_ins.is_empty());
    }
    hand_ins
}
