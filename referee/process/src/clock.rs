//! The fair clock: turns wall time and samples of a process tree into the time that it pays for.
//!
//! A wait is cut into slices. In each, a bot pays for the CPU that it used, and for the rest only
//! if it was blocked, rather than queueing for a core or waiting for the referee.

use std::time::{Duration, Instant};

use crate::limits::ceiling;
use crate::sys::time_queued;

/// A reply within this time pays its wall time, and nothing is sampled.
const AT_ONCE: Duration = Duration::from_millis(2);
/// A turn's first slice. A shorter timer, ending before the kernel's next tick, slows every reply.
const FIRST_SLICE: Duration = Duration::from_millis(5);
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(20);
/// How long a bot that always answers at once goes unsampled.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// A slice that ends this late, and not for lack of a core, spans a suspension.
/// Other systems have coarser timers.
const SUSPENSION: Duration =
    Duration::from_millis(if cfg!(target_os = "linux") { 25 } else { 100 });
/// A slice that ends this late excuses the bot's CPU too. A shorter delay may be a wait for a lock.
const SURE_SUSPENSION: Duration = Duration::from_secs(2);

/// What a process tree did since it was last sampled. All zero where the system does not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
    /// A thread ran, other than one that only serves a runtime in the background.
    pub worked: bool,
    /// Time spent ready to run without a core, summed over threads.
    pub queued: Duration,
    /// A thread may have queued for longer than `queued` says: the kernel adds a wait only when
    /// it is over, and forgets it when the thread ends.
    pub maybe_queueing: bool,
}

/// A moment, and how long the calling thread had queued for a core by then.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub at: Instant,
    pub referee_queued: Duration,
}

impl Moment {
    pub fn now() -> Self {
        // The two belong together only if the thread kept its core in between.
        let mut before = time_queued();
        loop {
            let at = Instant::now();
            let referee_queued = time_queued();
            if referee_queued == before {
                return Self { at, referee_queued };
            }
            before = referee_queued;
        }
    }
}

/// One process's account, from turn to turn.
pub(crate) struct Clock {
    /// Every thread's CPU counts, even between turns.
    strict: bool,
    sampled: Moment,
    last_turn_was_slow: bool,
    /// Wall time paid for quick replies since the last sample, which covers their CPU.
    prepaid: Duration,
    /// CPU used between turns and not yet paid for.
    debt: Duration,
}

/// The wait for one reply.
pub(crate) struct Turn {
    limit: Duration,
    slice_start: Instant,
    slice: Duration,
    /// Wall time so far, less suspensions.
    waited: Duration,
    /// The bot could run when the slice began. If it replies in the slice, it was not asleep.
    was_ready: bool,
    /// CPU that was sampled, and did not fit into the wall time so far.
    cpu_ahead: Duration,
    pub charged: Duration,
}

impl Clock {
    pub fn new(strict: bool, now: Moment) -> Self {
        Self {
            strict,
            sampled: now,
            last_turn_was_slow: false,
            prepaid: Duration::ZERO,
            debt: Duration::ZERO,
        }
    }

    /// Whether a turn that starts now should start from a fresh sample.
    pub fn wants_sample(&self, now: Instant) -> bool {
        self.last_turn_was_slow || now - self.sampled.at > SAMPLE_INTERVAL
    }

    /// Books a sample that was taken between turns.
    pub fn book_idle(&mut self, moment: Moment, usage: Usage) {
        if self.strict {
            self.debt += usage.cpu.saturating_sub(self.prepaid);
        }
        self.prepaid = Duration::ZERO;
        self.sampled = moment;
        self.last_turn_was_slow = false;
    }

    pub fn start_turn(&mut self, now: Instant, limit: Option<Duration>) -> Turn {
        let limit = limit.unwrap_or(Duration::MAX);
        // In instalments, so that one burst of a runtime's housekeeping cannot lose a game.
        let mut instalment = Duration::ZERO;
        if !self.debt.is_zero() {
            instalment = self.debt.min(limit / 4);
            self.debt -= instalment;
        }
        Turn {
            limit,
            slice_start: now,
            slice: limit.clamp(SHORTEST_SLICE, FIRST_SLICE),
            waited: Duration::ZERO,
            was_ready: false,
            cpu_ahead: Duration::ZERO,
            charged: instalment,
        }
    }

    /// Books a reply that came at once, and tells whether this one did.
    pub fn book_quick_reply(&mut self, turn: &mut Turn, now: Instant) -> bool {
        let wall = now - turn.slice_start;
        let quick = turn.waited.is_zero() && wall <= AT_ONCE && turn.charged + wall <= turn.limit;
        if quick {
            turn.charged += wall;
            self.prepaid += wall;
        }
        quick
    }

    /// Books the slice that ends at `moment`.
    pub fn book_slice(&mut self, turn: &mut Turn, moment: Moment, usage: Usage, replied: bool) {
        let referee_queued = (moment.referee_queued).saturating_sub(self.sampled.referee_queued);
        let mut wall = moment.at - turn.slice_start;
        let mut cpu = usage.cpu.saturating_sub(self.prepaid);
        // The bot also ran while the referee took the last sample, however long that lasted.
        let mut span = match turn.waited.is_zero() {
            true => wall,
            false => moment.at - self.sampled.at,
        };
        let late = span.saturating_sub(turn.slice + referee_queued);
        if late > SUSPENSION {
            wall = wall.min(turn.slice);
        }
        let suspended = late > SURE_SUSPENSION;
        if suspended {
            span = turn.slice;
        }
        if !self.strict {
            // Threads that run at once cost the wall time. But CPU is read after `moment`, so
            // what seems too much for this span may belong to the next.
            let used = cpu + turn.cpu_ahead;
            cpu = used.min(span);
            turn.cpu_ahead = if suspended {
                Duration::ZERO
            } else {
                used - cpu
            };
        }

        let mut unexcused = wall.saturating_sub(usage.queued);
        if replied || usage.worked {
            // The bot ran, so it may since have been waiting for the referee to read.
            unexcused = unexcused.saturating_sub(referee_queued);
        }
        if replied {
            unexcused = unexcused.min(turn.slice);
        }
        if usage.maybe_queueing || (replied && turn.was_ready) {
            unexcused = Duration::ZERO;
        }

        turn.charged += cpu.max(unexcused);
        turn.waited += wall;
        turn.was_ready = usage.maybe_queueing;
        self.prepaid = Duration::ZERO;
        self.sampled = moment;
        self.last_turn_was_slow = true;
    }
}

impl Turn {
    pub fn start_slice(&mut self, now: Instant) {
        let left = self.limit.saturating_sub(self.charged);
        let usual = (self.waited / 8).clamp(FIRST_SLICE, LONGEST_SLICE);
        self.slice = usual.min(left).max(SHORTEST_SLICE);
        self.slice_start = now;
    }

    pub fn rest_of_slice(&self, now: Instant) -> Duration {
        self.slice.saturating_sub(now - self.slice_start)
    }

    pub fn over_limit(&self) -> bool {
        self.charged > self.limit
    }

    /// Whether the bot has timed out. The ceiling only ends a wait, so it spares a reply.
    pub fn is_late(&self, replied: bool) -> bool {
        self.over_limit() || (!replied && self.waited > ceiling(self.limit))
    }
}

#[cfg(test)]
mod tests;
