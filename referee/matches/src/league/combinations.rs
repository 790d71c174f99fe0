//! Numbers all pairs, or all trios, so that a shard can go straight to its own.

use broadside_stats::{pair_count, trio_count};

use crate::MAX_BOTS;

/// How many groups of `size`, from 1 to 3, there are among `bots`.
fn count(bots: usize, size: usize) -> u64 {
    match size {
        1 => bots as u64,
        2 => pair_count(bots),
        _ => trio_count(bots),
    }
}

/// Groups are ordered by their last member, then by the one before it.
pub(super) fn position_of(mut group: Vec<usize>) -> u64 {
    group.sort_unstable();
    let earlier = group
        .into_iter()
        .zip(1..)
        .map(|(bot, size)| count(bot, size));
    earlier.sum()
}

pub(super) fn group_at(mut position: u64, size: usize) -> Vec<usize> {
    let mut group = vec![0; size];
    for (at, member) in group.iter_mut().enumerate().rev() {
        // The member is the highest with at most `position` groups below it, found bit by bit.
        for bit in (0..=MAX_BOTS.ilog2()).rev().map(|place| 1 << place) {
            if count(*member + bit, at + 1) <= position {
                *member += bit;
            }
        }
        position -= count(*member, at + 1);
    }
    group
}

#[cfg(test)]
mod tests {
    use broadside_stats::{pairs, trios};

    use super::*;

    #[test]
    fn groups_are_numbered_in_the_order_of_saved_runs() {
        let pairs = pairs(40).map(Vec::from).zip(0..);
        let last = MAX_BOTS - 1;
        let largest = (vec![last - 2, last - 1, last], trio_count(MAX_BOTS) - 1);
        let trios = trios(20).map(Vec::from).zip(0..);
        for (group, position) in pairs.chain(trios).chain([largest]) {
            assert_eq!(group_at(position, group.len()), group);
            assert_eq!(position_of(group), position);
        }
    }
}
