//! What is noted of a bot's processes during one game, and how much of that is kept.

use std::collections::BTreeMap;

use broadside_process::{LogChunk, Process};
use broadside_protocol::DebugInfo;
use broadside_rules::Board;

use super::ends::Ends;
use crate::{Cap, FaultKind, LeftOut, Logs, Output, SeatRecord, Warning};

const KIB: usize = 1024;
const MIB: usize = 1024 * KIB;

/// Once an output of a bot passes this in a match, it is kept only from games that it forfeits.
const MATCH_BYTES: usize = 256 * KIB;
/// How much of each part of `debug` is then kept from the end of such a game.
const DEBUG_BEFORE_A_FAULT: usize = 4 * KIB;
/// Each end of a part of `debug` in one game. It holds a whole board of heat for some 50 turns.
const DEBUG_END_BYTES: usize = 64 * KIB;

// With all logs kept, a game of three bots must still fit in the 64 MiB of a record's line.
const WHOLE_DEBUG_END_BYTES: usize = 2 * MIB;
const WHOLE_LOG_END_BYTES: usize = 4 * MIB;
/// The same end as it is saved, where JSON spells out control characters.
const SAVED_LOG_END_BYTES: usize = 6 * MIB;

/// The bytes of each [`Output`] that a bot has had in a match.
pub(super) type MatchBytes = [usize; 3];

#[derive(Default)]
pub(super) struct GameNotes {
    pub fresh: bool,
    /// The kind of fault by which it forfeited.
    pub fault: Option<FaultKind>,
    pub over_budget: bool,
    pub log: Vec<LogChunk>,
    /// The heat and text of `debug`, and then its figures, once it has sent any.
    debug: Option<Box<[Ends<DebugInfo>; 2]>>,
    pub warnings: Vec<Warning>,
}

impl Logs {
    pub(super) fn apply_to(self, process: &mut Process) {
        if self == Logs::All {
            process.keep_log_ends(WHOLE_LOG_END_BYTES);
        }
    }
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

    pub fn add_debug(&mut self, request: u32, mut debug: DebugInfo, board: Board, logs: Logs) {
        debug.heat.retain(|&cell, _| board.contains(cell));
        let figures = DebugInfo {
            figures: std::mem::take(&mut debug.figures),
            ..DebugInfo::default()
        };
        let end_bytes = match logs {
            Logs::Capped => DEBUG_END_BYTES,
            Logs::All => WHOLE_DEBUG_END_BYTES,
        };
        for (ends, part) in self
            .debug
            .get_or_insert_default()
            .iter_mut()
            .zip([debug, figures])
        {
            if !part.is_empty() {
                ends.push(request, part, end_bytes);
            }
        }
    }

    /// Adds the notes to `record`, as far as the caps allow.
    pub fn complete(
        mut self,
        mut record: SeatRecord,
        logs: Logs,
        bytes: &mut MatchBytes,
    ) -> SeatRecord {
        let mut is_full = |output: Output, more: usize| {
            let before = bytes[output as usize];
            bytes[output as usize] = before.saturating_add(more);
            logs == Logs::Capped && before >= MATCH_BYTES
        };
        if !self.log.is_empty() {
            let is_full = is_full(Output::Log, self.log.iter().map(|it| it.text.len()).sum());
            keep_log(self.log, is_full && self.fault.is_none(), &mut record);
        }
        if let Some(parts) = self.debug.take() {
            let mut whole = BTreeMap::<u32, DebugInfo>::new();
            for (output, mut ends) in [Output::HeatAndText, Output::Figures]
                .into_iter()
                .zip(*parts)
            {
                let mut cap = Cap::Game;
                if is_full(output, ends.bytes()) {
                    cap = Cap::Match;
                    ends.keep_last(self.fault.map_or(0, |_| DEBUG_BEFORE_A_FAULT));
                }
                record.note_gap(output, cap, ends.gap);
                for (request, part) in ends.into_items() {
                    let debug = whole.entry(request).or_default();
                    match output {
                        Output::Figures => debug.figures = part.figures,
                        _ => *debug = part,
                    }
                }
            }
            record.debug = whole.into_iter().collect();
        }
        SeatRecord {
            fresh: self.fresh,
            over_budget: self.over_budget,
            warnings: self.warnings,
            ..record
        }
    }
}

fn keep_log(log: Vec<LogChunk>, match_is_full: bool, record: &mut SeatRecord) {
    if match_is_full {
        let marks = || log.iter().map(|chunk| chunk.mark);
        record.note_gap(Output::Log, Cap::Match, marks().min().zip(marks().max()));
        return record.log.push((0, LeftOut::WHOLE_LOG.into()));
    }
    let mut ends = Ends::default();
    for LogChunk {
        mark,
        text,
        gap_from,
    } in log
    {
        record.note_gap(Output::Log, Cap::Game, gap_from.zip(Some(mark)));
        ends.push(mark, text, SAVED_LOG_END_BYTES);
    }
    record.note_gap(Output::Log, Cap::Game, ends.gap);
    record.log = ends.into_items().collect();
}

impl SeatRecord {
    fn note_gap(&mut self, output: Output, cap: Cap, gap: Option<(u32, u32)>) {
        let left_out = gap.map(|(from, to)| LeftOut {
            output,
            cap,
            from,
            to,
        });
        self.left_out.extend(left_out);
    }
}
