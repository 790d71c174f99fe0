//! Seeing the admiral's own fleet as the enemy does.

use broadside_protocol::Cell;
use broadside_rules::Rules;

use super::salvo_worth::hit_worth;
use crate::bots::track::Tracks;

/// Replies are foreseen only if that takes no more steps than this for each action.
const FORESIGHT_STEPS: usize = 50_000;

/// The chance of a hit from an enemy in range that has better cells to try.
const STRAY_HIT: f64 = 0.05;

/// One of the admiral's own ships afloat.
#[derive(Clone, Copy)]
pub struct Afloat {
    pub ship: usize,
    pub cell: Cell,
    pub hull: u8,
}

/// By cell, the chance that a ship is afloat there.
fn presence(rules: &Rules, tracks: &Tracks, ships: std::ops::Range<usize>) -> Vec<f64> {
    let mut chances = vec![0.0; rules.board().area()];
    for fix in tracks.fixes[ships]
        .iter()
        .flatten()
        .filter(|fix| fix.hull > 0)
    {
        chances[rules.board().index(fix.cell)] += fix.chance;
    }
    chances
}

pub struct Lookout<'r> {
    rules: &'r Rules,
    range: u8,
    /// From 0 to 1: how ready the enemy seems to fire on a mere guess.
    restless: f64,
    /// For each enemy ship, the chance that it is afloat on each cell.
    gunners: Vec<Vec<f64>>,
}

impl<'r> Lookout<'r> {
    /// Prepares to look ahead, unless fleets and ranges are too large to do so in good time.
    pub fn new(rules: &'r Rules, range: u8, enemy: &Tracks, restless: f64) -> Option<Self> {
        let (board, ships) = (rules.board(), rules.ships().len());
        let reach = (2 * usize::from(range) + 1).pow(2).min(board.area());
        (ships * (reach * (reach + ships) + 10 * board.area()) <= FORESIGHT_STEPS).then(|| {
            Lookout {
                rules,
                range,
                restless,
                gunners: (0..ships)
                    .map(|ship| presence(rules, enemy, ship..ship + 1))
                    .collect(),
            }
        })
    }

    /// What the enemy's next salvo should cost, if it fires at the likeliest cells of what it has
    /// `seen`. Enemy ships on the cells of `salvo` may be sunk before they can.
    pub fn threat(&self, own: &[Afloat], seen: &Tracks, salvo: &[Cell]) -> f64 {
        let (rules, board) = (self.rules, self.rules.board());
        let known = presence(rules, seen, 0..rules.ships().len());
        let peak = known
            .iter()
            .fold(1e-9, |peak, &chance| f64::max(peak, chance));
        let mut threat = 0.0;
        for &target in own {
            for from in board.within(target.cell, self.range) {
                let at = board.index(from);
                if self.gunners.iter().all(|chances| chances[at] == 0.0) {
                    continue;
                }
                let aim = Aim::new(self, &known, from, target.cell);
                let guessing = self.restless * (2.0 * aim.best / peak).min(1.0);
                let eager = (3.0 * aim.best).clamp(guessing, 1.0);
                let shots_at_it = salvo.iter().filter(|&&cell| cell == from).count();
                for (gunner, chances) in rules.ships().iter().zip(&self.gunners) {
                    if shots_at_it < gunner.hull.into() {
                        let cost = aim.cost(rules, target, gunner.shots);
                        threat += chances[at] * eager * eager * cost;
                    }
                }
            }
        }
        threat
    }
}

/// How one cell ranks among those that a gunner can reach.
struct Aim {
    chance: f64,
    best: f64,
    better: f64,
    /// Counting itself.
    level: f64,
}

impl Aim {
    fn new(lookout: &Lookout, known: &[f64], from: Cell, target: Cell) -> Aim {
        let board = lookout.rules.board();
        let chance = known[board.index(target)];
        let (mut best, mut better, mut level) = (0.0, 0.0, 0.0);
        for other in board
            .within(from, lookout.range)
            .map(|cell| known[board.index(cell)])
        {
            best = other.max(best);
            better += f64::from(other > 1.001 * chance);
            level += f64::from(other <= 1.001 * chance && other >= 0.999 * chance);
        }
        Aim {
            chance,
            best,
            better,
            level,
        }
    }

    fn cost(&self, rules: &Rules, target: Afloat, shots: u8) -> f64 {
        // Spare shots go to the same cells again if those are likely enough.
        let spare = (f64::from(shots) - self.better) / self.level;
        let hits = spare.min(if self.chance > 0.2 { shots.into() } else { 1.0 });
        let hits = hits.max(STRAY_HIT);
        let worth = |earlier| hit_worth(&rules.ships()[target.ship], target.hull, earlier);
        (0..shots)
            .map(|n| (hits - f64::from(n)).clamp(0.0, 1.0) * worth(n))
            .sum()
    }
}

/// How exposed a ship is: from near 0 if it could be anywhere to 1 if its cell is known.
pub fn exposure(seen: &Tracks, ship: usize) -> f64 {
    let squares = seen.fixes[ship].iter().map(|fix| fix.chance * fix.chance);
    squares.sum::<f64>().sqrt()
}
