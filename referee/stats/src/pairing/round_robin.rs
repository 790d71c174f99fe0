//! Everyone against everyone, or against a few drawn by lot.

use std::collections::HashSet;

/// Enough swaps for each pair that no trace of the starting pattern is left.
const SWAPS_PER_PAIR: usize = 10;

/// Every pair once, the lower index first. One more player only adds to the end of the list.
pub fn pairs(players: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..players).flat_map(|b| (0..b).map(move |a| [a, b]))
}

/// Every trio once, ordered as [`pairs`] are. Seating it both ways round is left to the caller.
pub fn trios(players: usize) -> impl Iterator<Item = [usize; 3]> + Clone {
    (0..players).flat_map(|c| pairs(c).map(move |[a, b]| [a, b, c]))
}

pub fn pair_count(players: usize) -> u64 {
    (players as u64).saturating_mul(players.saturating_sub(1) as u64) / 2
}

pub fn trio_count(players: usize) -> u64 {
    pair_count(players).saturating_mul(players.saturating_sub(2) as u64) / 3
}

/// Some of [`pairs`], in the same order, so that each player has `opponents` opponents (or all the
/// others, if they are fewer). When both numbers are odd, one player has one fewer. From two
/// opponents up, chains of games join everyone, so all ratings can be compared.
///
/// `below(n)` gives a number under `n` by lot.
pub fn drawn_pairs(
    players: usize,
    opponents: usize,
    mut below: impl FnMut(usize) -> usize,
) -> Vec<[usize; 2]> {
    if opponents >= players.saturating_sub(1) {
        return pairs(players).collect();
    }
    let mut drawn = in_a_circle(players, opponents);
    let joining = if opponents >= 2 { players } else { 0 };
    swap_partners(&mut drawn, joining, &mut below);
    let mut seated: Vec<usize> = (0..players).collect();
    for last in 1..players {
        seated.swap(last, below(last + 1));
    }
    for pair in &mut drawn {
        *pair = in_order(seated[pair[0]], seated[pair[1]]);
    }
    drawn.sort_unstable_by_key(|&[a, b]| (b, a));
    drawn
}

fn in_order(a: usize, b: usize) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

/// Each meets its nearest neighbours, the next-door ones first, and for an odd number the one opposite.
fn in_a_circle(players: usize, opponents: usize) -> Vec<[usize; 2]> {
    let neighbours = (1..=opponents / 2)
        .flat_map(|gap| (0..players).map(move |a| in_order(a, (a + gap) % players)));
    let opposite = (0..players / 2 * (opponents % 2)).map(|a| [a, a + players / 2]);
    neighbours.chain(opposite).collect()
}

/// Swaps partners between pairs, all but the first `kept`. Among neighbours alone, two players would
/// be compared only through a long chain of games.
fn swap_partners(pairs: &mut [[usize; 2]], kept: usize, below: &mut impl FnMut(usize) -> usize) {
    let mut taken: HashSet<[usize; 2]> = pairs.iter().copied().collect();
    let free = &mut pairs[kept..];
    for _ in 0..SWAPS_PER_PAIR * free.len() {
        let (first, second, side) = (below(free.len()), below(free.len()), below(2));
        let ([a, b], other) = (free[first], free[second]);
        let swapped = [in_order(a, other[side]), in_order(b, other[1 - side])];
        let is_new = |pair: &[usize; 2]| pair[0] != pair[1] && !taken.contains(pair);
        if swapped.iter().all(is_new) {
            taken.remove(&[a, b]);
            taken.remove(&other);
            taken.extend(swapped);
            [free[first], free[second]] = swapped;
        }
    }
}
