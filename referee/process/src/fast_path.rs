//! The fast path to a reply, for a bot that has been answering at once and logging nothing.
//!
//! A `poll` before each `read` is a tenth of such a round trip. So the referee blocks in `read`
//! itself, and returns to the ordinary wait at the first sign of anything but a prompt reply.

use std::time::{Duration, Instant};

use crate::Failure;
use crate::lines::Lines;
use crate::timed_child::TimedChild;

/// Turns in a row, each begun within `PROMPT` of the last, after which the fast path is taken.
const STREAK: u32 = 16;
const PROMPT: Duration = Duration::from_millis(2);
/// How often a blocked `read` is interrupted.
const TICK: Duration = Duration::from_millis(5);
/// The shortest time limit that allows the fast path. A system call that the referee must answer
/// may wait for a tick, which must not decide a game.
const LEAST_LIMIT: Duration = Duration::from_millis(100);

#[derive(Default)]
pub(crate) struct FastPath {
    /// Prompt turns in a row. Anything in the log sets it back to 0.
    pub streak: u32,
    last_turn: Option<Instant>,
}

impl FastPath {
    /// Notes a turn that begins `now`, and tells whether it takes the fast path.
    pub fn applies(&mut self, now: Instant, limit: Option<Duration>) -> bool {
        self.streak = match self.last_turn.replace(now) {
            Some(last) if now - last <= PROMPT => self.streak.saturating_add(1),
            _ => 0,
        };
        self.streak >= STREAK && limit.is_none_or(|limit| limit >= LEAST_LIMIT)
    }

    /// Blocks on stdout for a moment, and tells whether the reply to a request sent at `begun` has come.
    pub fn read_reply(
        &mut self,
        timed: &mut TimedChild,
        lines: &mut Lines,
        begun: Instant,
    ) -> Result<bool, Failure> {
        while self.streak > 0 && timed.child.block_on_stdout(TICK) {
            lines.fill(|space| timed.child.stdout.read(space));
            if timed.child.may_have_logged() && timed.drain_log() {
                self.streak = 0;
            }
            if lines.find_reply(&mut timed.log)? {
                return Ok(true);
            }
            if begun.elapsed() > PROMPT {
                break;
            }
        }
        self.streak = 0;
        Ok(false)
    }
}
