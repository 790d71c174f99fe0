//! Seeing the admiral's own fleet as the enemy does: when would it fire, and at what cost?

use std::cmp::Ordering;

use broadside_protocol::{Cell, Move};
use broadside_rules::Rules;

use super::salvo_worth::hit_worth;
use crate::bots::track::{Fix, Tracks};

/// Replies are foreseen only if that takes no more steps than this for each action.
const FORESIGHT_STEPS: usize = 50_000;

/// The chance of a hit from an enemy in range that has better cells to try.
const STRAY_HIT: f64 = 0.05;
/// The chance that an enemy holds its fire, however good the salvo.
const NEVER_FIRES: f64 = 0.02;
/// Half of all enemies are taken to fire by the time that their chance of a hit is this.
const USUAL_THRESHOLD: f64 = 0.25;
/// The chance that an enemy fires whatever its threshold, and what its latest salvos add to that.
const FIRES_ANYWAY: f64 = 0.03;
const RESTLESS: f64 = 0.5;
/// How much likelier a move is if it closes in on a ship that has been seen.
const LURE: f64 = 0.15;

/// One of the admiral's own ships afloat.
#[derive(Clone, Copy)]
pub struct Afloat {
    pub ship: usize,
    pub cell: Cell,
    pub hull: u8,
}

/// By cell, the chance that a ship is afloat there.
pub fn presence<'a>(rules: &Rules, fixes: impl Iterator<Item = &'a Fix>) -> Vec<f64> {
    let mut chances = vec![0.0; rules.board().area()];
    for fix in fixes.filter(|fix| fix.hull > 0) {
        chances[rules.board().index(fix.cell)] += fix.chance;
    }
    chances
}

/// The enemy's chance of guessing a ship's cell, if it draws its guess from these fixes.
pub fn exposure<'a>(fixes: impl Iterator<Item = &'a Fix>) -> f64 {
    let add = |(sum, squares): (f64, f64), fix: &Fix| {
        (sum + fix.chance, squares + fix.chance * fix.chance)
    };
    let (sum, squares) = fixes.fold((0.0, 0.0), add);
    squares / (sum * sum).max(1e-30)
}

/// Predicts the enemy's fire. Each ship is taken to fire once its chance of a hit passes a threshold,
/// which is unknown. So holding fire tells where a ship is not, and that it will go on holding.
pub struct Lookout {
    range: u8,
    /// From 0 to 1: the share of the enemy's latest turns that were salvos.
    restless: f64,
    /// By enemy ship and cell: the best chance that it has passed up, if it is there now.
    passed_up: Vec<Vec<f64>>,
}

impl Lookout {
    /// `None` if fleets and ranges are too large to look ahead in good time.
    pub fn new(rules: &Rules, range: u8) -> Option<Lookout> {
        let (area, ships) = (rules.board().area(), rules.ships().len());
        let reach = (2 * usize::from(range) + 1).pow(2).min(area);
        let steps = ships * (reach * (reach + ships) + area) + area * (reach + ships);
        (steps <= FORESIGHT_STEPS).then(|| Lookout {
            range,
            restless: 0.0,
            passed_up: vec![vec![0.0; area]; ships],
        })
    }

    /// The chance that an enemy's threshold is above `chance`.
    fn holds_fire(&self, chance: f64) -> f64 {
        let ratio = chance / USUAL_THRESHOLD;
        NEVER_FIRES + (1.0 - NEVER_FIRES) / (1.0 + ratio * ratio * ratio)
    }

    pub fn enemy_fired(&mut self) {
        self.restless += 0.2 * (1.0 - self.restless);
    }

    /// Makes the cells less likely from which the enemy had a good salvo, since it moved instead.
    /// Call it before `enemy` hears of the move.
    pub fn enemy_moved(
        &mut self,
        rules: &Rules,
        (moved, by): (usize, Move),
        enemy: &mut Tracks,
        (seen, own): (&Tracks, &[Afloat]),
    ) {
        self.restless *= 0.8;
        let (board, known) = (rules.board(), presence(rules, seen.fixes.iter().flatten()));
        let mut likelihoods = vec![vec![1.0; board.area()]; rules.ships().len()];
        let mut view = View::default();
        for from in board.cells() {
            let at = board.index(from);
            view.look(rules, &known, from, self.range);
            for (ship, gunner) in rules.ships().iter().enumerate() {
                let (chance, before) =
                    (view.chance_of_a_hit(gunner.shots), self.passed_up[ship][at]);
                if chance > before {
                    likelihoods[ship][at] = self.holds_fire(chance) / self.holds_fire(before);
                    self.passed_up[ship][at] = chance;
                }
            }
        }
        // A ship that moves is likelier to be closing in on one that it has seen than leaving it.
        let exposed = own
            .iter()
            .map(|it| (it.cell, exposure(seen.fixes[it.ship].iter())));
        let lure = exposed.max_by(|a, b| a.1.total_cmp(&b.1));
        let mut passed_up = vec![0.0; board.area()];
        for (from, to) in board
            .cells()
            .filter_map(|from| Some((from, board.moved(from, by)?)))
        {
            passed_up[board.index(to)] = self.passed_up[moved][board.index(from)];
            if let Some((lure, exposure)) = lure {
                let pull = 1.0 + LURE * (9.0 * exposure).min(1.0);
                likelihoods[moved][board.index(from)] *=
                    match to.distance(lure).cmp(&from.distance(lure)) {
                        Ordering::Less => pull,
                        Ordering::Equal => 1.0,
                        Ordering::Greater => 1.0 / pull,
                    };
            }
        }
        self.passed_up[moved] = passed_up;
        for (ship, likelihoods) in likelihoods.iter().enumerate() {
            enemy.revise(ship, |mut fix| {
                if fix.hull > 0 {
                    fix.chance *= likelihoods[board.index(fix.cell)];
                }
                Some(fix)
            });
        }
    }

    /// What the enemy's next salvo should cost, if it fires at the likeliest cells of what is
    /// `known` to it. Enemy ships on the cells of `salvo` may be sunk before they can.
    pub fn threat(
        &self,
        rules: &Rules,
        own: &[Afloat],
        known: &[f64],
        gunners: &[Vec<(usize, Fix)>],
        salvo: &[Cell],
    ) -> f64 {
        let (board, mut view, mut threat) = (rules.board(), View::default(), 0.0);
        for &target in own {
            for from in board.within(target.cell, self.range) {
                let at = board.index(from);
                if gunners[at].is_empty() {
                    continue;
                }
                view.look(rules, known, from, self.range);
                let shots_at_it = salvo.iter().filter(|&&cell| cell == from).count();
                for &(ship, fix) in gunners[at]
                    .iter()
                    .filter(|it| shots_at_it < it.1.hull.into())
                {
                    let shots = rules.ships()[ship].shots;
                    let holds = self.holds_fire(view.chance_of_a_hit(shots))
                        / self.holds_fire(self.passed_up[ship][at]);
                    let anyway = FIRES_ANYWAY + RESTLESS * self.restless;
                    let fires = 1.0 - holds.min(1.0) * (1.0 - anyway).max(0.0);
                    let hits = view.hits_on(known[board.index(target.cell)], shots);
                    let worth = |earlier| hit_worth(rules, target.ship, target.hull, earlier);
                    let cost = (0..shots.min(target.hull))
                        .map(|n| (hits - f64::from(n)).clamp(0.0, 1.0) * worth(n));
                    threat += fix.chance * fires * cost.sum::<f64>();
                }
            }
        }
        threat
    }
}

/// The chances of a ship on the cells that a gunner can reach, the best first.
#[derive(Default)]
struct View(Vec<f64>);

impl View {
    fn look(&mut self, rules: &Rules, known: &[f64], from: Cell, range: u8) {
        let board = rules.board();
        self.0.clear();
        board
            .within(from, range)
            .for_each(|cell| self.0.push(known[board.index(cell)]));
        // Positive floats sort as their bits do.
        self.0.sort_unstable_by_key(|chance| !chance.to_bits());
    }

    fn chance_of_a_hit(&self, shots: u8) -> f64 {
        self.0.iter().take(shots.into()).sum()
    }

    /// The shots to expect at a cell that has this `chance`.
    fn hits_on(&self, chance: f64, shots: u8) -> f64 {
        let better = self.0.iter().filter(|&&it| it > 1.05 * chance).count();
        let level = self.0.iter().filter(|&&it| it >= 0.95 * chance).count() - better;
        // Spare shots go to the same cells again if those are likely enough.
        let spare = (f64::from(shots) - better as f64) / level.max(1) as f64;
        spare.clamp(STRAY_HIT, if chance > 0.2 { shots.into() } else { 1.0 })
    }
}
