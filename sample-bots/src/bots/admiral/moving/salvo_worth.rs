//! What a salvo from a moving ship is worth. A whole enemy ship counts as 1.

use broadside_protocol::{Cell, Reports};
use broadside_rules::{Rules, Ship};

use crate::bots::admiral::information::bits;
use crate::bots::strategy::best_by;
use crate::bots::track::{Fix, Tracks};

/// The worth of sinking a ship on a cell that would not be named first, and of a bit of information.
const UNSURE_SINKING: f64 = 0.6;
const BIT: f64 = 0.1;
const SHOTS_KEPT: usize = 400;
/// Salvos are refined only if trying each shot on each cell takes no more steps than this.
const REFINING_STEPS: usize = 200_000;

/// What the next hit is worth on a ship that had `hull` left, and has taken `earlier` of this salvo.
pub fn hit_worth(ship: &Ship, hull: u8, earlier: u8) -> f64 {
    match (hull == ship.hull, earlier) {
        _ if earlier >= hull => 0.0,
        // The first hit also pins it down.
        (true, 0) => 0.4 + 0.6 / f64::from(hull),
        (true, _) => 0.6 / f64::from(hull),
        (false, _) => 1.0 / f64::from(hull),
    }
}

/// The shots most worth firing, the best first. A cell comes again for each further shot at it.
pub struct Shots(Vec<(Cell, f64)>);

impl Shots {
    /// Once `all_sunk`, the wrecks are the targets, since they have yet to be named.
    pub fn new(rules: &Rules, enemy: &Tracks, all_sunk: bool) -> Shots {
        let board = rules.board();
        let most = rules
            .ships()
            .iter()
            .map(|ship| ship.shots)
            .max()
            .unwrap_or(1);
        let mut worths = vec![0.0; board.area() * usize::from(most)];
        for (ship, fixes) in rules.ships().iter().zip(&enemy.fixes) {
            for fix in fixes {
                let hull = fix.hull.max(all_sunk.into());
                for earlier in 0..hull.min(most) {
                    let at = usize::from(earlier) * board.area() + board.index(fix.cell);
                    worths[at] += fix.chance * hit_worth(ship, hull, earlier);
                }
            }
        }
        let shots = worths
            .into_iter()
            .enumerate()
            .filter(|&(_, worth)| worth > 0.0);
        let shots = shots.map(|(at, worth)| (board.cell(at % board.area()), worth));
        let mut shots: Vec<(Cell, f64)> = shots.collect();
        shots.sort_by(|a, b| b.1.total_cmp(&a.1));
        Shots(shots)
    }

    /// The best `count` within `range` of a cell.
    pub fn from(&self, cell: Cell, range: u8, count: u8) -> impl Iterator<Item = &(Cell, f64)> {
        let in_range = self
            .0
            .iter()
            .filter(move |shot| shot.0.distance(cell) <= range);
        in_range.take(count.into())
    }

    /// Forgets all but the best, which is enough to steer by.
    pub fn best_only(&self) -> Shots {
        Shots(self.0.iter().take(SHOTS_KEPT).copied().collect())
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
