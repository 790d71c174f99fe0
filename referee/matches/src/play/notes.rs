//! What is noted of a bot's processes during one game.

use broadside_process::{LogChunk, Process};

use crate::{FaultKind, SeatRecord, Warning};

/// Once a bot's logs in a match pass this, only those of games that it forfeits are kept.
const MATCH_LOG_BYTES: usize = 256 * 1024;
const LEFT_OUT: &str = "[left out: this bot's logs passed 256 KiB in this match]\n";

#[derive(Default)]
pub(super) struct GameNotes {
    pub fresh: bool,
    /// The kind of fault by which it forfeited.
    pub fault: Option<FaultKind>,
    pub over_budget: bool,
    pub log: Vec<LogChunk>,
    pub warnings: Vec<Warning>,
}

impl GameNotes {
    pub fn log_text(&self) -> String {
        self.log.iter().map(|chunk| chunk.text.as_str()).collect()
    }

    pub fn take_notes_from(&mut self, process: &mut Process) {
        self.log.append(&mut process.take_log());
        if process.printed_stray_lines() {
            self.warnings.push(Warning::PrintsToStdout);
        }
    }

    /// `log_bytes` counts what the bot has logged in the match.
    pub fn complete(self, record: SeatRecord, log_bytes: &mut usize) -> SeatRecord {
        let is_full = *log_bytes >= MATCH_LOG_BYTES;
        *log_bytes += self.log.iter().map(|chunk| chunk.text.len()).sum::<usize>();
        let log = match is_full && self.fault.is_none() && !self.log.is_empty() {
            true => vec![(0, LEFT_OUT.into())],
            false => Vec::from_iter(self.log.into_iter().map(|chunk| (chunk.mark, chunk.text))),
        };
        SeatRecord {
            fresh: self.fresh,
            over_budget: self.over_budget,
            log,
            warnings: self.warnings,
            ..record
        }
    }
}
