//! Which of the files in a download are to be marked.

use std::path::PathBuf;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::Time;

#[derive(Clone, Copy, Default)]
pub struct Selection<'a> {
    /// The teacher's own files, which may lie among the students'.
    pub left_out: &'a [PathBuf],
    /// Hand-ins and commits after this are left out.
    pub at: Option<&'a Cutoff>,
}

/// The last minute in which work counts.
pub struct Cutoff {
    moment: Timestamp,
    /// The zone of the times that have none of their own.
    zone: TimeZone,
}

impl Cutoff {
    pub fn new(time: Time, zone: TimeZone) -> Cutoff {
        let moment = time.moment(&zone);
        Cutoff { moment, zone }
    }

    /// Whether `time` is too late. A cutoff in whole minutes takes in all of its last minute.
    pub(crate) fn is_before(&self, time: Time) -> bool {
        let cutoff = self.moment.as_second();
        let slack = if cutoff % 60 == 0 { 59 } else { 0 };
        time.moment(&self.zone).as_second() > cutoff + slack
    }
}

impl std::fmt::Display for Cutoff {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let time = self.moment.to_zoned(self.zone.clone());
        write!(f, "{}", time.strftime("%Y-%m-%d %H:%M %Z"))
    }
}
