//! A set of matches that does not grow while each pairing's rounds are added roughly in order.

use std::collections::HashMap;

/// The entrants of a match in ring order from the lowest, which no drawing of seats changes.
pub(crate) type Ring = [u32; 3];

pub(crate) fn ring(seats: &[usize]) -> Ring {
    let lowest = (0..seats.len()).min_by_key(|&seat| seats[seat]);
    let (before, from) = seats.split_at(lowest.unwrap_or(0));
    let mut entrants = from.iter().chain(before);
    std::array::from_fn(|_| entrants.next().map_or(u32::MAX, |&id| id as u32))
}

#[derive(Debug, Default)]
pub(crate) struct MatchSet {
    /// Each ring holds every round up to this one.
    unbroken: HashMap<Ring, u32>,
    /// Rounds past a gap, a bit each.
    scattered: HashMap<(Ring, u32), u64>,
}

impl MatchSet {
    pub fn insert(&mut self, seats: &[usize], round: u32) {
        let ring = ring(seats);
        let unbroken = self.unbroken.entry(ring).or_default();
        if round > *unbroken + 1 {
            *self.scattered.entry((ring, round / 64)).or_default() |= bit(round);
            return;
        }
        *unbroken = round.max(*unbroken);
        loop {
            let (next, word) = (*unbroken + 1, (ring, (*unbroken + 1) / 64));
            match self.scattered.get_mut(&word) {
                Some(bits) if *bits == bit(next) => drop(self.scattered.remove(&word)),
                Some(bits) if *bits & bit(next) != 0 => *bits ^= bit(next),
                _ => return,
            }
            *unbroken = next;
        }
    }

    pub fn contains(&self, seats: &[usize], round: u32) -> bool {
        let ring = ring(seats);
        let bits = self.scattered.get(&(ring, round / 64));
        self.unbroken.get(&ring).is_some_and(|&last| round <= last)
            || bits.is_some_and(|bits| bits & bit(round) != 0)
    }
}

fn bit(round: u32) -> u64 {
    1 << (round % 64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_that_close_up_take_no_room() {
        let mut set = MatchSet::default();
        for round in (2..=500).rev() {
            set.insert(&[round as usize % 2, 1 - round as usize % 2], round);
        }
        assert!(!set.contains(&[0, 1], 1) && set.contains(&[0, 1], 77));
        set.insert(&[1, 0], 1);
        assert!((1..=500).all(|round| set.contains(&[0, 1], round)));
        assert!(!set.contains(&[0, 1], 501) && set.scattered.is_empty());
    }

    #[test]
    fn the_two_directions_of_a_ring_differ() {
        let mut set = MatchSet::default();
        set.insert(&[2, 0, 1], 1);
        assert!(set.contains(&[0, 1, 2], 1) && !set.contains(&[2, 1, 0], 1));
    }
}
