//! How long a check waits for a slow bot. Speed is not under test, so running out fails no step:
//! the opponent only gives up early from then on.

use std::cell::Cell;
use std::time::Duration;

/// This turn is late enough for every request that a check brings about in an opening.
const HURRIED_LAST_TURN: u16 = 3;

pub(crate) struct TimeLimit {
    limit: Duration,
    pub spent: Cell<Duration>,
}

impl TimeLimit {
    pub fn new(limit: Duration) -> TimeLimit {
        TimeLimit {
            limit,
            spent: Cell::default(),
        }
    }

    pub fn spend(&self, time: Duration) {
        self.spent.set(self.spent.get() + time);
    }

    pub fn has_run_out(&self) -> bool {
        self.spent.get() >= self.limit
    }

    /// Whether the time left is several times what has been spent.
    pub fn is_far_off(&self) -> bool {
        self.spent.get() < self.limit / 8
    }

    pub fn ends_game_on(&self, turn: u16) -> bool {
        self.has_run_out() && turn >= HURRIED_LAST_TURN
    }
}
