//! Reply times, a character each, on a scale of four steps to each doubling.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::FaultKind;
use crate::SeatRecord;

/// The characters from `#` to `~` need no escape in JSON, except the backslash.
const STEPS: usize = 91;
const FINEST_MICROS: u64 = 4;

pub(crate) fn time_code(took: Duration) -> char {
    let micros = (took.as_micros() as u64).max(FINEST_MICROS);
    let doublings = micros.ilog2() - FINEST_MICROS.ilog2();
    let step = (u64::from(doublings) * 4 + (micros >> doublings) % 4).min(STEPS as u64 - 1);
    let code = b'#' + step as u8;
    char::from(code + u8::from(code >= b'\\'))
}

fn step_of(code: u8) -> usize {
    usize::from(code.saturating_sub(b'#') - u8::from(code > b'\\')).min(STEPS - 1)
}

fn middle_of(step: usize) -> Duration {
    Duration::from_nanos((4_500 + 1_000 * (step as u64 % 4)) << (step / 4))
}

pub(crate) fn time_of_code(code: u8) -> Duration {
    middle_of(step_of(code))
}

impl SeatRecord {
    /// The time that all its replies took, to within an eighth.
    pub fn time_taken(&self) -> Duration {
        self.times.bytes().map(time_of_code).sum()
    }

    /// The time that its replies had taken when it was asked for the last time in the game.
    pub fn time_before_last_request(&self) -> Duration {
        // A reply that broke a rule has a time, and one that never came has none.
        let last_came = self
            .fault
            .as_ref()
            .is_none_or(|fault| matches!(fault.kind, FaultKind::Illegal | FaultKind::Malformed));
        let earlier = self.times.bytes().rev().skip(last_came.into());
        earlier.map(time_of_code).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
pub struct ReplyTimes {
    counts: [u64; STEPS],
    worst: Duration,
}

/// `serde` takes no array as long as the counts.
type Saved = (Vec<u64>, Duration);

impl From<ReplyTimes> for Saved {
    fn from(times: ReplyTimes) -> Saved {
        (times.counts.into(), times.worst)
    }
}

impl From<Saved> for ReplyTimes {
    fn from((counts, worst): Saved) -> ReplyTimes {
        let counts = std::array::from_fn(|step| counts.get(step).copied().unwrap_or(0));
        ReplyTimes { counts, worst }
    }
}

impl Default for ReplyTimes {
    fn default() -> ReplyTimes {
        ReplyTimes {
            counts: [0; STEPS],
            worst: Duration::ZERO,
        }
    }
}

impl ReplyTimes {
    pub fn add_game(&mut self, seat: &SeatRecord) {
        for code in seat.times.bytes() {
            self.counts[step_of(code)] += 1;
        }
        self.worst = self.worst.max(Duration::from_micros(seat.worst));
    }

    pub fn merge(&mut self, other: &ReplyTimes) {
        for (count, more) in self.counts.iter_mut().zip(other.counts) {
            *count += more;
        }
        self.worst = self.worst.max(other.worst);
    }

    pub fn replies(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Each time that was taken, to within an eighth, and how often.
    pub fn bars(&self) -> impl Iterator<Item = (Duration, u64)> {
        let bars = (0..STEPS).map(middle_of).zip(self.counts);
        bars.filter(|&(_, count)| count > 0)
    }

    /// The median time, to within an eighth.
    pub fn median(&self) -> Option<Duration> {
        let (half, mut seen) = (self.replies().div_ceil(2).max(1), 0);
        let step = self.counts.iter().position(|count| {
            seen += count;
            seen >= half
        });
        step.map(|step| middle_of(step).min(self.worst))
    }

    pub fn worst(&self) -> Option<Duration> {
        (self.replies() > 0).then_some(self.worst)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_plain_and_within_an_eighth_of_its_time() {
        for micros in (4..25_000_000u64).step_by(997).chain(4..2_000) {
            let code = time_code(Duration::from_micros(micros));
            assert!(code.is_ascii_graphic() && !"\"\\".contains(code));
            let ratio = time_of_code(code as u8).as_secs_f64() * 1e6 / micros as f64;
            assert!((0.875..=1.1251).contains(&ratio), "{micros}: {ratio}");
        }
        assert_eq!(time_code(Duration::ZERO), '#');
        assert_eq!(time_code(Duration::from_secs(86_400)), '~');
    }
}
