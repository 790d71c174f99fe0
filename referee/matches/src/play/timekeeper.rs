//! One bot's time in one game: its bank, what it was allowed and what it took.

use std::time::Duration;

use broadside_protocol::NO_CLOCK_MS;

use crate::record::{time_code, time_of_code};
use crate::{Clock, SeatRecord};

pub(super) struct Timekeeper {
    clock: Clock,
    bank: Duration,
    /// Requests settled so far in this game.
    pub requests: u32,
    /// The time of this game's replies, rounded as the record will have it.
    pub taken: Duration,
    /// Holds only the times and the changes of `ms`.
    record: SeatRecord,
}

/// What one reply may take.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    /// The part that does not touch the bank.
    free: Duration,
    pub limit: Option<Duration>,
}

impl Allowance {
    pub fn ms(self) -> u32 {
        self.limit
            .map_or(NO_CLOCK_MS, |limit| limit.as_millis() as u32)
    }
}

impl Timekeeper {
    pub fn new(clock: Clock) -> Timekeeper {
        Timekeeper {
            clock,
            bank: clock.bank(),
            requests: 0,
            taken: Duration::ZERO,
            record: SeatRecord {
                times: String::with_capacity(64),
                ..SeatRecord::default()
            },
        }
    }

    pub fn allowance(&self, process_is_new: bool) -> Allowance {
        let start_ms = match process_is_new {
            true => u64::from(self.clock.start_ms),
            false => 0,
        };
        let free_ms = self.clock.turn_ms.map_or(0, u64::from) + start_ms;
        let free = Duration::from_millis(free_ms);
        Allowance {
            free,
            limit: self.clock.turn_ms.map(|_| free + self.bank),
        }
    }

    /// Notes a request that was sent, and the time of its reply if one came.
    pub fn settle(&mut self, allowance: Allowance, took: Option<Duration>) {
        let last_ms = self.record.ms.last().map(|&(_, ms)| ms);
        if allowance.ms() != last_ms.unwrap_or(self.clock.usual_ms()) {
            self.record.ms.push((self.requests, allowance.ms()));
        }
        self.requests += 1;
        if let Some(took) = took {
            let overrun = took.saturating_sub(allowance.free);
            self.bank = self.bank.saturating_sub(overrun);
            let code = time_code(took);
            self.record.times.push(code);
            self.taken += time_of_code(code as u8);
            self.record.worst = self.record.worst.max(took.as_micros() as u64);
        }
    }

    /// Hands over this game's times, and fills the bank for the next.
    pub fn close_game(&mut self) -> SeatRecord {
        std::mem::replace(self, Timekeeper::new(self.clock)).record
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ms_after(keeper: &mut Timekeeper, process_is_new: bool, took_ms: u64) -> u32 {
        let allowance = keeper.allowance(process_is_new);
        keeper.settle(allowance, Some(Duration::from_millis(took_ms)));
        keeper.allowance(false).ms()
    }

    #[test]
    fn start_time_is_spent_before_the_bank_and_the_bank_pays_for_overruns() {
        let mut keeper = Timekeeper::new(Clock::default());
        assert_eq!(keeper.allowance(true).ms(), 13_000);
        assert_eq!(ms_after(&mut keeper, true, 11_000), 3_000);
        assert_eq!(ms_after(&mut keeper, false, 1_000), 3_000);
        assert_eq!(ms_after(&mut keeper, false, 1_500), 2_500);
        assert_eq!(ms_after(&mut keeper, false, 2_500), 1_000);
        let changes = keeper.close_game().ms;
        assert_eq!(changes, [(0, 13_000), (1, 3_000), (3, 2_500)]);
        assert_eq!(keeper.allowance(false).ms(), 3_000);
        assert_eq!(ms_after(&mut keeper, true, 11_400), 2_600);
    }

    #[test]
    fn no_clock_means_no_limit() {
        let keeper = Timekeeper::new(Clock {
            turn_ms: None,
            ..Clock::default()
        });
        assert_eq!(keeper.allowance(true).limit, None);
        assert_eq!(keeper.allowance(true).ms(), NO_CLOCK_MS);
    }
}
