//! The fair clock: turns wall time and samples of a process tree into the time that it pays for.
//!
//! A wait is cut into slices. In each, a bot pays for the CPU that it used, and for the rest only
//! if it was blocked, rather than queueing for a core or waiting for the referee.

use std::time::{Duration, Instant};

use crate::limits::ceiling;

/// A reply within this time pays its wall time, and nothing is sampled.
const AT_ONCE: Duration = Duration::from_millis(2);
/// No shorter, since a timer that ends before the kernel's next tick slows every round trip.
const FIRST_SLICE: Duration = Duration::from_millis(5);
const SHORTEST_SLICE: Duration = Duration::from_millis(1);
const LONGEST_SLICE: Duration = Duration::from_millis(20);
/// How long a bot that always answers at once goes unsampled.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(20);
/// A slice that ends this late, and not for lack of a core, spans a suspension.
const SUSPENSION: Duration = Duration::from_millis(100);

/// What a process tree did since it was last sampled. All zero where the system does not say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Usage {
    pub cpu: Duration,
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
        let referee_queued = crate::sys::time_queued();
        let at = Instant::now();
        Self { at, referee_queued }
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
    pub charged: Duration,
}

impl Clock {
    pub fn new(strict: bool) -> Self {
        Self {
            strict,
            sampled: Moment::now(),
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

    /// Books the slice that ends at `moment`, and starts the next.
    pub fn book_slice(&mut self, turn: &mut Turn, moment: Moment, usage: Usage, replied: bool) {
        let referee_queued = (moment.referee_queued).saturating_sub(self.sampled.referee_queued);
        let mut wall = moment.at - turn.slice_start;
        let mut cpu = usage.cpu.saturating_sub(self.prepaid);
        let suspended = wall > turn.slice + referee_queued + SUSPENSION;
        if suspended {
            wall = turn.slice;
        }
        if suspended || !self.strict {
            cpu = cpu.min(wall);
        }

        let mut unexcused = wall.saturating_sub(usage.queued);
        if !usage.cpu.is_zero() {
            // The bot ran, so it may since have been waiting for the referee to read.
            unexcused = unexcused.saturating_sub(referee_queued);
        }
        if replied {
            unexcused = unexcused.min(turn.slice);
        }
        if usage.maybe_queueing {
            unexcused = Duration::ZERO;
        }

        turn.charged += cpu.max(unexcused);
        turn.waited += wall;
        turn.start_slice(moment.at);
        self.prepaid = Duration::ZERO;
        self.sampled = moment;
        self.last_turn_was_slow = true;
    }
}

impl Turn {
    fn start_slice(&mut self, now: Instant) {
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

    pub fn over_ceiling(&self) -> bool {
        self.waited > ceiling(self.limit)
    }
}
