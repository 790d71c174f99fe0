//! Lays a legal fleet under any rules. You need not read this.

use std::collections::BTreeSet;

use crate::game::{Cell, Rules};
use crate::random::Random;

/// After this many failures the fleet must be a tight one, and we start to pack it.
const LOOSE_ATTEMPTS: usize = 20;

pub type Berth = Vec<Cell>;

/// The cells of each ship. A rival could guess our seed, but not our secret.
pub fn random_fleet(rules: &Rules, secret: &str) -> Vec<Berth> {
    let bits = u64::from_str_radix(&secret[..16], 16).expect("the secret is hexadecimal");
    let mut random = Random::new(bits);
    let berths = all_berths(rules);
    let mut best = vec![Berth::new(); rules.fleet.len()];
    let mut attempt = 0;
    while best.iter().any(Vec::is_empty) {
        // Keep some of the best layout so far, and lay the other ships afresh.
        let fresh = shuffled(&berths, &mut random, attempt >= LOOSE_ATTEMPTS);
        let share = random.fraction();
        let kept = best.iter().filter(|_| random.fraction() < share);
        let laid = lay(rules, kept.chain(fresh));
        if laid.iter().flatten().count() >= best.iter().flatten().count() {
            best = laid;
        }
        attempt += 1;
    }
    best
}

/// Every line of cells where some ship could lie on an empty board.
pub fn all_berths(rules: &Rules) -> Vec<Berth> {
    let sizes: BTreeSet<usize> = rules.fleet.iter().map(|ship| ship.size).collect();
    let mut berths = Vec::new();
    for size in sizes {
        for Cell { column, row } in rules.cells() {
            berths.push(
                (column..column + size)
                    .map(|column| Cell { column, row })
                    .collect(),
            );
            berths.push((row..row + size).map(|row| Cell { column, row }).collect());
        }
    }
    berths.retain(|berth: &Berth| fits_frame(rules, berth));
    berths
}

pub fn fits_frame(rules: &Rules, berth: &[Cell]) -> bool {
    let at_edge = |at: usize, end: usize| usize::from(at == 0 || at == end - 1);
    let sides = |cell: &Cell| at_edge(cell.column, rules.columns) + at_edge(cell.row, rules.rows);
    berth.iter().all(|cell| rules.contains(*cell))
        && (!rules.end_on || berth.iter().map(sides).sum::<usize>() <= 1)
}

/// Long berths first; if `packed`, leaning to one side and one direction.
fn shuffled<'a>(berths: &'a [Berth], random: &mut Random, packed: bool) -> Vec<&'a Berth> {
    let strength = if packed { 20.0 } else { 0.0 };
    let [east, south, down] = [(); 3].map(|()| (random.fraction() * 2.0 - 1.0).powi(3) * strength);
    let mut rank = |berth: &Berth| {
        let (bow, stern) = (berth[0], berth[berth.len() - 1]);
        let direction = if stern.row > bow.row { down } else { 0.0 };
        let lean = east * bow.column as f64 + south * bow.row as f64 + direction;
        lean - 10.0 * berth.len() as f64 + random.fraction()
    };
    let mut ranked: Vec<(f64, &Berth)> = berths.iter().map(|berth| (rank(berth), berth)).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.into_iter().map(|(_, berth)| berth).collect()
}

/// Gives each berth in turn, if it is still free, to a waiting ship of its size.
fn lay<'a>(rules: &Rules, berths: impl Iterator<Item = &'a Berth>) -> Vec<Berth> {
    let mut fleet = vec![Berth::new(); rules.fleet.len()];
    let mut taken = vec![vec![false; rules.columns]; rules.rows];
    let margin = if rules.touching { 0 } else { 1 };
    for berth in berths {
        if berth.iter().any(|cell| taken[cell.row][cell.column]) {
            continue;
        }
        let waits = |&ship: &usize| fleet[ship].is_empty() && rules.fleet[ship].size == berth.len();
        if let Some(ship) = (0..fleet.len()).find(waits) {
            fleet[ship].clone_from(berth);
            for near in berth.iter().flat_map(|&cell| rules.around(cell, margin)) {
                taken[near.row][near.column] = true;
            }
        }
    }
    fleet
}
