//! Weighing every move and salvo of one turn.

use std::collections::VecDeque;

use broadside_protocol::{Cell, Move, Salvo};
use broadside_rules::{Action, Dice, Rules};

use super::danger::{Afloat, Lookout, exposure};
use super::salvo_worth::{Shots, refine};
use crate::bots::legal_moves::{ActiveShip, NO_ACTION};
use crate::bots::strategy::best_by;
use crate::bots::track::Tracks;

/// The most promising ships are considered, and the replies to their most promising actions.
const VESSELS: usize = 6;
const ACTIONS: usize = 32;

/// What is left of a salvo's worth for each move needed to reach it.
const DELAY: f64 = 0.6;
/// The cost of losing a ship, and of showing just where one is. Sinking one is worth 1.
const THREAT: f64 = 1.5;
const BEING_SEEN: f64 = 0.45;

pub struct Situation<'a> {
    pub rules: &'a Rules,
    pub range: u8,
    pub enemy: &'a Tracks,
    /// The admiral's fleet, as the enemy can track it.
    pub seen: &'a Tracks,
    pub afloat: Vec<Afloat>,
    pub all_sunk: bool,
    /// Whether each cell has been fired at.
    pub fired_at: &'a [bool],
    /// From 0 to 1: how much it minds being shot at, and being seen.
    pub caution: f64,
    pub patience: f64,
}

impl Situation<'_> {
    pub fn best_action(&self, active_ships: &[ActiveShip], dice: &mut Dice) -> Action {
        let shots = Shots::new(self.rules, self.enemy, self.all_sunk);
        let (best_shots, mut options) = (shots.best_only(), Vec::new());
        let mut active_ships: Vec<&ActiveShip> = active_ships.iter().collect();
        dice.shuffle(&mut active_ships);
        for active in active_ships.into_iter().take(VESSELS) {
            options.extend(self.salvos(active, &shots, dice));
            if !active.moves.is_empty() {
                let promise = self.promise(active.ship, &best_shots);
                options.extend(active.moves.iter().map(|&(by, to)| {
                    let (ship, at) = (active.ship, self.rules.board().index(to));
                    (DELAY * promise[at], Action::Move { ship, by })
                }));
            }
        }
        dice.shuffle(&mut options);
        options.sort_by(|a, b| b.0.total_cmp(&a.0));
        options.truncate(ACTIONS);
        let lookout = Lookout::new(self.rules, self.range, self.enemy, self.patience);
        let best = best_by(options, |(worth, action)| {
            worth - (lookout.as_ref()).map_or(0.0, |lookout| self.cost(action, lookout))
        });
        best.map_or(NO_ACTION, |(_, action)| action)
    }

    /// A full salvo, and a single shot, which gives less away.
    fn salvos(&self, active: &ActiveShip, shots: &Shots, dice: &mut Dice) -> [(f64, Action); 2] {
        let (board, count) = (self.rules.board(), self.rules.ships()[active.ship].shots);
        let mut reach: Vec<Cell> = board.within(active.cell, self.range).collect();
        dice.shuffle(&mut reach);
        // Distinct cells fired at break a tie at the turn limit.
        reach.sort_by_key(|&cell| self.fired_at[board.index(cell)]);
        [count, 1].map(|count| {
            let aimed = shots.from(active.cell, self.range, count);
            let (mut cells, worths): (Vec<Cell>, Vec<f64>) = aimed.copied().unzip();
            let spare = usize::from(count) - cells.len();
            cells.extend(reach.iter().cycle().take(spare));
            refine(self.rules, self.enemy, &reach, &mut cells);
            let new = cells.iter().filter(|&&c| !self.fired_at[board.index(c)]);
            let worth = worths.iter().sum::<f64>() + 1e-4 * new.count() as f64;
            let ship = Some(active.ship);
            (worth, Action::Fire { ship, cells })
        })
    }

    /// By cell: the best salvo that `ship` could sail to from there, worth less for every move.
    fn promise(&self, ship: usize, shots: &Shots) -> Vec<f64> {
        let (board, ship) = (self.rules.board(), &self.rules.ships()[ship]);
        let salvo = |cell| {
            shots
                .from(cell, self.range, ship.shots)
                .map(|shot| shot.1)
                .sum()
        };
        let mut promise: Vec<f64> = board.cells().map(salvo).collect();
        let mut changed: VecDeque<usize> = (0..board.area()).collect();
        (changed.make_contiguous()).sort_by(|&a, &b| promise[b].total_cmp(&promise[a]));
        // Every move can be made backwards, so promise spreads outwards from the best cells.
        while let Some(at) = changed.pop_front() {
            let (cell, spread) = (board.cell(at), DELAY * promise[at]);
            for from in Move::all(ship.steps).filter_map(|by| board.moved(cell, by)) {
                if promise[board.index(from)] < spread {
                    promise[board.index(from)] = spread;
                    changed.push_back(board.index(from));
                }
            }
        }
        promise
    }

    /// What the enemy's reply should cost, and what the action gives away for later.
    fn cost(&self, action: &Action, lookout: &Lookout) -> f64 {
        let (mut seen, mut afloat) = (self.seen.clone(), self.afloat.clone());
        let (ship, salvo) = match *action {
            Action::Move { ship, by } => {
                seen.has_moved(ship, by);
                for own in afloat.iter_mut().filter(|own| own.ship == ship) {
                    own.cell = self.rules.board().moved(own.cell, by).unwrap_or(own.cell);
                }
                (ship, &[][..])
            }
            Action::Fire {
                ship: Some(ship),
                ref cells,
            } => {
                seen.has_fired(&Salvo {
                    ship: Some(self.rules.ships()[ship].class.clone()),
                    cells: cells.clone(),
                    reports: Vec::new(),
                });
                (ship, &cells[..])
            }
            _ => return 0.0,
        };
        let given_away = exposure(&seen, ship) - exposure(self.seen, ship);
        let threat = lookout.threat(&afloat, &seen, salvo);
        self.caution * (THREAT * threat + self.patience * BEING_SEEN * given_away)
    }
}
