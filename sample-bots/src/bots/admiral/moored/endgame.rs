//! Exact endgames: with few fleets left, the salvo that needs the fewest turns on average.

use std::collections::{BTreeMap, HashMap};

use super::bits::Bits;
use super::evidence::Evidence;
use super::geometry::{Geometry, Spot};
use crate::bots::admiral::information::token;

const MOST_CASES: usize = 16;
const STEPS: usize = 20_000;

/// Fleets that differ only in cells already fired at.
struct Case<const W: usize> {
    /// The model and the untried cells of each ship afloat.
    ships: Vec<(usize, Bits<W>)>,
    cells: Bits<W>,
    fleets: f64,
}

/// The cases still possible, a bit to each, and the cells fired at in thought.
type Position<const W: usize> = (u64, Bits<W>);

struct Solver<'a, const W: usize> {
    geometry: &'a Geometry<W>,
    cases: Vec<Case<W>>,
    solved: HashMap<Position<W>, f64>,
    steps_left: usize,
}

/// The best salvo if `fleets` are all that fit, or `None` if they are too many to solve.
pub fn best_salvo<const W: usize>(
    evidence: &Evidence<W>,
    fleets: &[Spot],
    effort: usize,
) -> Option<Vec<usize>> {
    let geometry = &*evidence.geometry;
    if geometry.proximity || geometry.rules.settings().identify {
        return None;
    }
    let cases = cases(evidence, fleets, (MOST_CASES + effort - 1).min(64))?;
    // With one cell to find, the likeliest is the best.
    if cases.first()?.cells.count() == 1 {
        return None;
    }
    let everything = u64::MAX >> (64 - cases.len());
    let mut solver = Solver {
        geometry,
        cases,
        solved: HashMap::new(),
        steps_left: STEPS * effort,
    };
    let (_, salvo) = solver.solve((everything, Bits::EMPTY))?;
    Some(salvo.cells().collect())
}

fn cases<const W: usize>(
    evidence: &Evidence<W>,
    fleets: &[Spot],
    most: usize,
) -> Option<Vec<Case<W>>> {
    let (geometry, mut counts) = (&evidence.geometry, BTreeMap::new());
    for fleet in fleets.chunks(geometry.ships()) {
        let ships = fleet.iter().enumerate().map(|(ship, &spot)| {
            (
                geometry.model_of[ship],
                geometry.shape(ship, spot).cells & !evidence.fired,
            )
        });
        let mut ships: Vec<_> = ships.filter(|(_, cells)| !cells.is_empty()).collect();
        ships.sort_unstable();
        *counts.entry(ships).or_insert(0.0) += 1.0;
        if counts.len() > most {
            return None;
        }
    }
    let cases = counts.into_iter().map(|(ships, fleets)| Case {
        cells: ships.iter().fold(Bits::EMPTY, |all, ship| all | ship.1),
        ships,
        fleets,
    });
    Some(cases.collect())
}

impl<const W: usize> Solver<'_, W> {
    fn members(&self, cases: u64) -> impl Iterator<Item = (usize, &Case<W>)> {
        Bits([cases]).cells().map(|at| (at, &self.cases[at]))
    }

    /// The untried cells that may hold a ship, with the fleets in which they do: the most first.
    fn targets(&self, (cases, fired): Position<W>) -> Vec<(usize, f64)> {
        let all = (self.members(cases)).fold(Bits::EMPTY, |all, (_, case)| all | case.cells);
        let targets = (all & !fired).cells().map(|cell| {
            let holding = self.members(cases).filter(|(_, case)| case.cells.has(cell));
            (cell, holding.map(|(_, case)| case.fleets).sum())
        });
        let mut targets: Vec<(usize, f64)> = targets.collect();
        targets.sort_by(|a, b| b.1.total_cmp(&a.1));
        targets
    }

    fn fleets(&self, cases: u64) -> f64 {
        self.members(cases).map(|(_, case)| case.fleets).sum()
    }

    /// Turns summed over the fleets, if the only misses were those before the first hit.
    fn at_least(&self, position: Position<W>) -> f64 {
        let first = &self.cases[position.0.trailing_zeros() as usize];
        let (left, shots) = ((first.cells & !position.1).count(), self.geometry.shots);
        let (mut unmet, mut turns) = (self.fleets(position.0), 0.0);
        if position.0.is_power_of_two() {
            return unmet * left.div_ceil(shots) as f64;
        }
        for (misses, (_, holding)) in self.targets(position).into_iter().enumerate() {
            let met = holding.min(unmet);
            turns += met * (misses + left).div_ceil(shots) as f64;
            unmet -= met;
        }
        turns
    }

    /// The turns that best play takes, summed over the fleets, and its next salvo.
    fn solve(&mut self, position: Position<W>) -> Option<(f64, Bits<W>)> {
        let (targets, fleets) = (self.targets(position), self.fleets(position.0));
        let (floor, mut best) = (self.at_least(position), (f64::INFINITY, Bits::EMPTY));
        let mut picks: Vec<usize> = (0..self.geometry.shots.min(targets.len())).collect();
        // A single shot that is sure to hit must be fired some time, so it is fired now.
        let forced = picks.len() == 1 && targets[0].1 == fleets;
        loop {
            let salvo = picks.iter().map(|&pick| targets[pick].0).collect();
            let turns = fleets + self.after(position, salvo, best.0 - fleets)?;
            if turns < best.0 {
                best = (turns, salvo);
            }
            if forced || best.0 <= floor || !next_combination(&mut picks, targets.len()) {
                return Some(best);
            }
        }
    }

    /// The turns needed after `salvo`, or any number from `enough` up if they reach that.
    fn after(&mut self, (cases, fired): Position<W>, salvo: Bits<W>, enough: f64) -> Option<f64> {
        self.steps_left = (self.steps_left).checked_sub(2 + cases.count_ones() as usize)?;
        let mut by_answer: Vec<(u64, u64)> = Vec::new();
        for (at, case) in self.members(cases) {
            let answer = self.answer(case, fired, salvo);
            match by_answer.iter_mut().find(|(other, _)| *other == answer) {
                Some((_, alike)) => *alike |= 1 << at,
                None => by_answer.push((answer, 1 << at)),
            }
        }
        let outcomes = by_answer.iter().map(|&(_, cases)| {
            let all = (self.members(cases)).fold(Bits::EMPTY, |all, (_, case)| all | case.cells);
            let position = (cases, (fired | salvo) & all);
            (position, self.at_least(position))
        });
        let outcomes: Vec<_> = outcomes.collect();
        let mut turns: f64 = outcomes.iter().map(|(_, floor)| floor).sum();
        for (position, floor) in outcomes {
            if turns < enough && floor > 0.0 && !position.0.is_power_of_two() {
                turns += self.turns(position)? - floor;
            }
        }
        Some(turns)
    }

    fn turns(&mut self, position: Position<W>) -> Option<f64> {
        if let Some(&turns) = self.solved.get(&position) {
            return Some(turns);
        }
        let (turns, _) = self.solve(position)?;
        self.solved.insert(position, turns);
        Some(turns)
    }

    fn answer(&self, case: &Case<W>, fired: Bits<W>, salvo: Bits<W>) -> u64 {
        let struck = case.ships.iter().filter(|(_, cells)| cells.meets(salvo));
        let tokens = struck.map(|&(model, cells)| {
            let last = token(self.geometry.report(model, !cells.meets(!(fired | salvo))));
            let earlier = (cells & salvo).count() as u64 - 1;
            last.wrapping_add(token(self.geometry.report(model, false)).wrapping_mul(earlier))
        });
        tokens.fold(0, u64::wrapping_add)
    }
}

/// Steps rising `picks` to the next choice among `count` things. False after the last.
fn next_combination(picks: &mut [usize], count: usize) -> bool {
    let spare = count - picks.len();
    let Some(at) = (0..picks.len()).rfind(|&at| picks[at] < at + spare) else {
        return false;
    };
    let first = picks[at] + 1;
    (picks[at..].iter_mut().zip(first..)).for_each(|(pick, next)| *pick = next);
    true
}
