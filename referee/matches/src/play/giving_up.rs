//! When a bot is no longer asked in a match, because each game would only fail in the same way.

use crate::{Fault, FaultKind};

/// The games in a row that show a timeout or a death at start-up to be no accident.
const GAMES_RUNNING: u32 = 3;

#[derive(Default)]
pub(super) struct GivingUp {
    games: u32,
    timeouts_running: u32,
    /// The games that it lost by dying before it had read anything.
    deaths_at_start: u32,
    verdict: Option<(FaultKind, &'static str)>,
}

impl GivingUp {
    pub fn note_fault(&mut self, kind: FaultKind, on_first_request: bool, read_nothing: bool) {
        self.deaths_at_start += u32::from(read_nothing);
        // A bot that has ever read may have died of what it read, and keeps its chance.
        let has_never_read = read_nothing && self.deaths_at_start == self.games + 1;
        let reason = match kind {
            FaultKind::Timeout if on_first_request => {
                "it timed out on its first request of the match"
            }
            FaultKind::Timeout if self.timeouts_running + 1 == GAMES_RUNNING => {
                "it timed out in three games running"
            }
            _ if has_never_read && self.deaths_at_start == GAMES_RUNNING => {
                "in its first three games it ended before it had read anything"
            }
            _ => return,
        };
        self.verdict = Some((kind, reason));
    }

    pub fn close_game(&mut self, fault: Option<FaultKind>) {
        self.games += 1;
        self.timeouts_running = match fault {
            Some(FaultKind::Timeout) => self.timeouts_running + 1,
            _ => 0,
        };
    }

    /// The fault of every game that is left, once the bot has been given up on.
    pub fn fault(&self) -> Option<Fault> {
        let (kind, reason) = self.verdict?;
        Some(Fault::new(
            kind,
            format!("it was not asked, because {reason}"),
        ))
    }
}
