//! A set of matches that costs one bit for each further round.

use std::collections::HashMap;

#[derive(Debug, Default)]
pub(crate) struct MatchSet(HashMap<([u32; 3], u32), u64>);

impl MatchSet {
    pub fn insert(&mut self, seats: &[usize], round: u32) {
        let (word, bit) = address(seats, round);
        *self.0.entry(word).or_default() |= bit;
    }

    pub fn contains(&self, seats: &[usize], round: u32) -> bool {
        let (word, bit) = address(seats, round);
        self.0.get(&word).is_some_and(|bits| bits & bit != 0)
    }
}

fn address(seats: &[usize], round: u32) -> (([u32; 3], u32), u64) {
    let seats = std::array::from_fn(|seat| seats.get(seat).map_or(u32::MAX, |&id| id as u32));
    ((seats, round / 64), 1 << (round % 64))
}
