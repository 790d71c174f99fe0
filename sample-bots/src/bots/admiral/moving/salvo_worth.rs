//! What a salvo from a moving ship is worth. An average enemy ship counts as 1.

use broadside_protocol::{Cell, Reports};
use broadside_rules::{Board, Dice, Rules};

use super::patch::Patch;
use crate::bots::admiral::information::bits;
use crate::bots::strategy::best_by;
use crate::bots::track::{Fix, Tracks};

/// How far a ship's worth follows its hull: at 0 all ships are equal.
const HULL_SHARE: f64 = 0.4;
/// The share of a ship's worth that its first hit earns by stopping it.
const PINNING: f64 = 0.4;
/// What a hit on a damaged ship earns besides, for bringing its sinking nearer.
const SINKING: f64 = 0.1;
/// The worth of a shot that may be answered `sighted`.
const SIGHTING: f64 = 0.05;
/// The worth of sinking a ship on a cell that would not be named first, and of a bit of information.
const UNSURE_SINKING: f64 = 0.6;
const BIT: f64 = 0.1;
/// Only this many of the best shots are weighed in choosing where to move.
const SHOTS_TO_STEER_BY: usize = 400;
/// Salvos are refined only if trying each shot on each cell takes no more steps than this.
const REFINING_STEPS: usize = 200_000;

/// A large ship is worth more, since the turn limit counts hits.
pub fn ship_worth(rules: &Rules, ship: usize) -> f64 {
    let ships = rules.ships();
    let hulls: f64 = ships.iter().map(|it| f64::from(it.hull)).sum();
    let size = f64::from(ships[ship].hull) * ships.len() as f64 / hulls;
    1.0 + HULL_SHARE * (size - 1.0)
}

/// What the next hit is worth on a ship that had `hull` left, and has taken `earlier` of this salvo.
pub fn hit_worth(rules: &Rules, ship: usize, hull: u8, earlier: u8) -> f64 {
    let whole = rules.ships()[ship].hull;
    let share = (1.0 - PINNING) / f64::from(whole);
    ship_worth(rules, ship)
        * match (hull == whole, earlier) {
            _ if earlier >= hull => 0.0,
            // The first hit also pins it down.
            (true, 0) => PINNING + share,
            (true, _) => share,
            (false, _) => share + SINKING / f64::from(hull),
        }
}

/// The shots most worth firing, the best first. A cell comes again for each further shot at it.
pub struct Shots(Vec<(Cell, f64)>);

impl Shots {
    /// Once `all_sunk`, the wrecks are the targets, since they have yet to be named. `extra` is what
    /// a first shot at each cell is worth besides its damage.
    pub fn new(
        rules: &Rules,
        enemy: &Tracks,
        all_sunk: bool,
        mut extra: Vec<f64>,
        dice: &mut Dice,
    ) -> Shots {
        let (board, ships) = (rules.board(), rules.ships());
        let most = ships.iter().map(|ship| ship.shots).max().unwrap_or(1);
        let targets = || {
            let fixes = enemy
                .fixes
                .iter()
                .enumerate()
                .flat_map(|(ship, fixes)| fixes.iter().map(move |fix| (ship, fix)));
            fixes
                .map(|(ship, fix)| (ship, fix, fix.hull.max(all_sunk.into())))
                .filter(|it| it.2 > 0)
        };
        if rules.settings().reports == Reports::Proximity {
            let mut near = vec![0.0; board.area()];
            for (_, fix, _) in targets() {
                board
                    .within(fix.cell, 1)
                    .for_each(|cell| near[board.index(cell)] += fix.chance);
            }
            for (extra, near) in extra.iter_mut().zip(near) {
                *extra += SIGHTING * (near * (1.0 - near)).max(0.0);
            }
        }
        // Chance breaks ties, so that no rival can foresee where it searches.
        let mut worths = Vec::from_iter(
            extra
                .iter()
                .map(|extra| extra + 1e-7 * (1.0 + dice.fraction())),
        );
        worths.resize(board.area() * usize::from(most), 0.0);
        for (ship, fix, hull) in targets() {
            for earlier in 0..hull.min(most) {
                let at = usize::from(earlier) * board.area() + board.index(fix.cell);
                worths[at] += fix.chance * hit_worth(rules, ship, hull, earlier);
            }
        }
        let shots = worths.into_iter().enumerate().filter(|it| it.1 > 1e-8);
        let mut shots =
            Vec::from_iter(shots.map(|(at, worth)| (board.cell(at % board.area()), worth)));
        // Positive floats sort as their bits do.
        shots.sort_by_key(|shot| !shot.1.to_bits());
        Shots(shots)
    }

    pub fn within(&self, patch: Patch) -> Shots {
        Shots(
            self.0
                .iter()
                .copied()
                .filter(|it| patch.has(it.0))
                .collect(),
        )
    }

    pub fn best_cells(&self, count: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &(cell, _) in &self.0 {
            if cells.len() < count && !cells.contains(&cell) {
                cells.push(cell);
            }
        }
        cells
    }

    /// The best `count` shots in `patch`, and their worth. Spare ones go to the same cells again.
    pub fn salvo(&self, patch: Patch, count: u8) -> (f64, Vec<Cell>) {
        let aimed = self
            .0
            .iter()
            .filter(|it| patch.has(it.0))
            .take(count.into());
        let cells = aimed.clone().map(|it| it.0).cycle().take(count.into());
        (aimed.map(|it| it.1).sum(), cells.collect())
    }

    /// A ship at `ship` fires `count` shots into `patch`. By cell: the worth of its best salvo, if it
    /// were there and the patch had moved with it.
    pub fn by_place(&self, board: Board, patch: Patch, ship: Cell, count: u8) -> Vec<f64> {
        let (mut worths, mut left) = (vec![0.0; board.area()], vec![count; board.area()]);
        for &(target, worth) in self.0.iter().take(SHOTS_TO_STEER_BY) {
            patch
                .places_to_reach(ship, target)
                .cells(board)
                .for_each(|place| {
                    let at = board.index(place);
                    if left[at] > 0 {
                        (worths[at], left[at]) = (worths[at] + worth, left[at] - 1);
                    }
                });
        }
        worths
    }

    /// By cell: the worth of the best salvo from there that has all its shots on one cell.
    pub fn narrow_by_place(&self, board: Board, range: u8, count: u8) -> Vec<f64> {
        let corner = Cell::new(0, 0);
        let own_cell = self.by_place(board, Patch::holding([corner]), corner, count);
        let best = |place| {
            board
                .within(place, range)
                .map(|it| own_cell[board.index(it)])
                .fold(0.0, f64::max)
        };
        board.cells().map(best).collect()
    }
}

/// Where near misses are reported, shifts each shot to where the answer will tell most.
pub fn refine(rules: &Rules, enemy: &Tracks, reach: &[Cell], salvo: &mut [Cell]) {
    if rules.settings().reports == Reports::Damage {
        return;
    }
    let is_near = |fix: &&Fix| reach.iter().any(|cell| cell.distance(fix.cell) <= 1);
    let near = |fixes: &Vec<Fix>| fixes.iter().filter(is_near).copied().collect();
    let most_fixes = 4 * reach.len() * enemy.fixes.len();
    if reach.len() * salvo.len() * salvo.len() * most_fixes > REFINING_STEPS {
        return;
    }
    let ships: Vec<Vec<Fix>> = enemy.fixes.iter().map(near).collect();
    for shot in (0..salvo.len()).rev().cycle().take(2 * salvo.len()) {
        let cells = [salvo[shot]].into_iter().chain(reach.iter().copied());
        let best = best_by(cells, |&cell| {
            salvo[shot] = cell;
            ships.iter().map(|fixes| outcome_worth(fixes, salvo)).sum()
        });
        salvo[shot] = best.unwrap_or(reach[0]);
    }
}

/// A sinking is worth most if the answer also tells where it happened.
fn outcome_worth(fixes: &[Fix], salvo: &[Cell]) -> f64 {
    // For each answer: its chance, and that of its likeliest cell.
    let mut answers: Vec<((bool, [usize; 2]), f64, f64)> = Vec::new();
    for fix in fixes {
        let at = |distance| {
            salvo
                .iter()
                .filter(|c| c.distance(fix.cell) == distance)
                .count()
        };
        let answer = (fix.hull == 0 || at(0) > 0, [at(0), at(1)]);
        match answers.iter_mut().find(|(other, ..)| *other == answer) {
            Some((_, all, top)) => (*all, *top) = (*all + fix.chance, top.max(fix.chance)),
            None => answers.push((answer, fix.chance, fix.chance)),
        }
    }
    let worths = answers.iter().map(|&(answer, all, top)| match answer {
        (true, _) => top + UNSURE_SINKING * (all - top),
        (false, [0, 0]) => 0.0,
        (false, _) => BIT * bits(all),
    });
    worths.sum()
}
