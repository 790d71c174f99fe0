//! How long bots took to reply.

use std::time::Duration;

use broadside_matches::ReplyTimes;
use serde::Serialize;

use super::table::{Table, figure};

/// A bot's reply times. They are shown only when asked for, since a seed fixes everything else.
#[derive(Serialize)]
pub struct ReplyTime<'a> {
    name: &'a str,
    replies: u64,
    pub median_ms: Option<f64>,
    pub worst_ms: Option<f64>,
}

impl<'a> ReplyTime<'a> {
    pub fn new(name: &'a str, times: &ReplyTimes) -> Self {
        let ms = |time: Duration| time.as_micros() as f64 / 1000.0;
        ReplyTime {
            name,
            replies: times.replies(),
            median_ms: times.median().map(ms),
            worst_ms: times.worst().map(ms),
        }
    }

    /// The cells that `--times` adds to a row of a spreadsheet.
    pub(super) fn cells(&self) -> [(&'static str, String); 2] {
        [
            ("median_ms", figure(self.median_ms, 3)),
            ("worst_ms", figure(self.worst_ms, 3)),
        ]
    }
}

pub(super) fn table(times: &[ReplyTime]) -> Table {
    let shown = |ms: Option<f64>| ms.map_or("-".into(), |ms| format!("{ms:.2} ms"));
    let mut table = Table::new(["bot", "replies", "median reply", "worst reply"], &[0]);
    for time in times {
        let (median, worst) = (shown(time.median_ms), shown(time.worst_ms));
        table.push([time.name.into(), time.replies.to_string(), median, worst]);
    }
    table
}
