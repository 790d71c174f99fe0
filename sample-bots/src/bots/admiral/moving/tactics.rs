//! Weighing every move and salvo of one turn.

use std::collections::VecDeque;

use broadside_protocol::Move;
use broadside_rules::{Action, Dice, Rules};

use super::danger::{Afloat, Lookout, exposure, presence};
use super::patch::Patch;
use super::salvo_worth::{Shots, refine, ship_worth};
use super::stance::Stance;
use crate::bots::legal_moves::{ActiveShip, NO_ACTION};
use crate::bots::track::{Fix, Tracks};

/// So many ships are considered, and the replies to so many of their most promising actions.
const VESSELS: usize = 6;
const ACTIONS: usize = 16;
/// Salvos are tried in the patch between each two of so many good cells.
const CORNERS: usize = 9;
/// What is left of a salvo's worth after each move on the way to it.
const DELAY: f64 = 0.6;
/// The exposure at which being seen has half its cost.
const HALF_SEEN: f64 = 0.4;
/// How much less a ship that has been seen expects from the salvos that it could sail to.
const SHY: f64 = 0.4;

pub struct Situation<'a> {
    pub rules: &'a Rules,
    pub range: u8,
    pub stance: Stance,
    pub enemy: &'a Tracks,
    /// The admiral's fleet, as the enemy can track it.
    pub seen: &'a Tracks,
    pub afloat: &'a [Afloat],
    pub lookout: Option<&'a Lookout>,
    pub shots: Shots,
}

impl Situation<'_> {
    pub fn best_action(&self, active_ships: &[ActiveShip], dice: &mut Dice) -> Action {
        let mut active_ships: Vec<&ActiveShip> = active_ships.iter().collect();
        dice.shuffle(&mut active_ships);
        active_ships.truncate(VESSELS);
        let mut options = Vec::new();
        for active in &active_ships {
            options.extend(self.salvos(active));
            options.extend(self.moves(active));
        }
        dice.shuffle(&mut options);
        options.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Moves are kept beyond the best `ACTIONS`, since the enemy's reply may make every salvo too costly.
        let mut rank = 0..;
        options.retain(|it| rank.next() < Some(ACTIONS) || matches!(it.1, Action::Move { .. }));
        options.truncate(3 * ACTIONS);
        let (gunners, mut best) = (self.gunners(), (f64::NEG_INFINITY, NO_ACTION));
        for (worth, action) in options {
            if worth <= best.0 {
                break;
            }
            let worth = worth - self.stance.threat * self.threat(&action, &gunners);
            if worth > best.0 {
                best = (worth, action);
            }
        }
        if let Action::Fire { ship, cells } = &mut best.1
            && let Some(active) = active_ships.iter().find(|it| Some(it.ship) == *ship)
        {
            let places = Patch::holding(cells.iter().copied()).in_range_of_all(self.range);
            let free = self
                .free_patch(active.ship, places)
                .cells(self.rules.board());
            let free = free.filter(|cell| cell.distance(active.cell) <= self.range);
            refine(self.rules, self.enemy, &Vec::from_iter(free), cells);
        }
        best.1
    }

    /// The cells that a ship can fire at and give away no more than that it is among `places`.
    fn free_patch(&self, ship: usize, places: Patch) -> Patch {
        let cells = self.seen.fixes[ship].iter().map(|fix| fix.cell);
        Patch::holding(cells.filter(|&cell| places.has(cell))).in_range_of_all(self.range)
    }

    /// The cost of an enemy that knows so much of where `ship` is. A little costs next to nothing.
    fn cost_of(&self, ship: usize, exposure: f64) -> f64 {
        let square = exposure * exposure;
        let worth = ship_worth(self.rules, ship);
        self.stance.being_seen * worth * square / (square + HALF_SEEN * HALF_SEEN)
    }

    /// The best salvo in each patch. A small patch finds less, but gives less away.
    fn salvos(&self, active: &ActiveShip) -> Vec<(f64, Action)> {
        let (ship, fixes) = (active.ship, &self.seen.fixes[active.ship]);
        let reach = Patch::holding([active.cell]).in_range_of_all(self.range);
        let (shots, count) = (self.shots.within(reach), self.rules.ships()[ship].shots);
        let (corners, mut patches) = (shots.best_cells(CORNERS), vec![reach]);
        for (at, &corner) in corners.iter().enumerate() {
            patches.extend(
                corners[at..]
                    .iter()
                    .map(|&other| Patch::holding([corner, other])),
            );
        }
        let before = self.cost_of(ship, exposure(fixes.iter())) - self.stance.least_worth;
        let (mut tried, mut salvos) = (Vec::new(), Vec::new());
        for patch in patches {
            let (worth, cells) = shots.salvo(patch, count);
            let places = Patch::holding(cells.iter().copied()).in_range_of_all(self.range);
            if !tried.contains(&places) {
                tried.push(places);
                let after = self.cost_of(
                    ship,
                    exposure(fixes.iter().filter(|it| places.has(it.cell))),
                );
                let ship = Some(ship);
                salvos.push((worth + before - after, Action::Fire { ship, cells }));
            }
        }
        salvos
    }

    fn moves(&self, active: &ActiveShip) -> Vec<(f64, Action)> {
        if active.moves.is_empty() {
            return Vec::new();
        }
        let (board, ship, fixes) = (
            self.rules.board(),
            active.ship,
            &self.seen.fixes[active.ship],
        );
        let (promise, before) = (
            self.promise(active),
            self.cost_of(ship, exposure(fixes.iter())),
        );
        let moves = active.moves.iter().map(|&(by, to)| {
            let on_board = fixes
                .iter()
                .filter(|fix| board.moved(fix.cell, by).is_some());
            let given_away = self.cost_of(ship, exposure(on_board)) - before;
            let worth = DELAY * promise[board.index(to)] - given_away;
            (worth, Action::Move { ship, by })
        });
        moves.collect()
    }

    /// By cell: the best salvo that a ship could sail to from there, worth less for every move.
    fn promise(&self, active: &ActiveShip) -> Vec<f64> {
        let (board, ship) = (self.rules.board(), &self.rules.ships()[active.ship]);
        let now = exposure(self.seen.fixes[active.ship].iter());
        let cost = |after: f64| {
            self.cost_of(active.ship, after.min(1.0)) - self.cost_of(active.ship, now)
                + self.stance.least_worth
        };
        let reach = Patch::holding([active.cell]).in_range_of_all(self.range);
        let free = self.free_patch(active.ship, Patch::holding(board.cells()));
        let [wide, free] =
            [reach, free].map(|it| self.shots.by_place(board, it, active.cell, ship.shots));
        let narrow = self.shots.narrow_by_place(board, self.range, ship.shots);
        let one_cell = (2.0 * now).max(1.0 / reach.cells(board).count().max(9) as f64);
        let costs = [cost(1.0), cost(now), cost(one_cell)];
        // A ship that has been seen is likely to be fired at before it can fire.
        let arrives = (1.0 - SHY * now * self.stance.threat).max(0.05);
        let best = |at: usize| {
            (wide[at] - costs[0])
                .max(free[at] - costs[1])
                .max(narrow[at] - costs[2])
        };
        let mut promise = Vec::from_iter((0..board.area()).map(|at| arrives * best(at).max(0.0)));
        let mut changed: VecDeque<usize> =
            (0..board.area()).filter(|&at| promise[at] > 0.0).collect();
        (changed.make_contiguous()).sort_by(|&a, &b| promise[b].total_cmp(&promise[a]));
        let moves = Vec::from_iter(Move::all(ship.steps));
        // Every move can be made backwards, so promise spreads outwards from the best cells.
        while let Some(at) = changed.pop_front() {
            let (cell, spread) = (board.cell(at), DELAY * promise[at]);
            for from in moves.iter().filter_map(|&by| board.moved(cell, by)) {
                if promise[board.index(from)] < spread {
                    promise[board.index(from)] = spread;
                    changed.push_back(board.index(from));
                }
            }
        }
        promise
    }

    /// By cell, the enemy ships that may be afloat there.
    fn gunners(&self) -> Vec<Vec<(usize, Fix)>> {
        let board = self.rules.board();
        let mut gunners = vec![Vec::new(); board.area()];
        for (ship, fixes) in self.enemy.fixes.iter().enumerate() {
            for &fix in fixes.iter().filter(|fix| fix.hull > 0 && fix.chance > 1e-4) {
                gunners[board.index(fix.cell)].push((ship, fix));
            }
        }
        gunners
    }

    /// What the enemy's reply to `action` should cost.
    fn threat(&self, action: &Action, gunners: &[Vec<(usize, Fix)>]) -> f64 {
        let Some(lookout) = self.lookout.filter(|_| self.stance.threat > 0.0) else {
            return 0.0;
        };
        let (board, mut afloat) = (self.rules.board(), self.afloat.to_vec());
        let (ship, by, salvo) = match *action {
            Action::Move { ship, by } => (ship, by, &[][..]),
            Action::Fire {
                ship: Some(ship),
                ref cells,
            } => (ship, Move { south: 0, east: 0 }, &cells[..]),
            _ => return 0.0,
        };
        for own in afloat.iter_mut().filter(|own| own.ship == ship) {
            own.cell = board.moved(own.cell, by).unwrap_or(own.cell);
        }
        let others = self.seen.fixes.iter().enumerate().filter(|it| it.0 != ship);
        let mut known = presence(self.rules, others.flat_map(|it| it.1));
        let places = Patch::holding(salvo.iter().copied()).in_range_of_all(self.range);
        let fixes = self.seen.fixes[ship]
            .iter()
            .filter(|fix| fix.hull > 0 && places.has(fix.cell));
        let fixes = fixes.filter_map(|fix| Some((board.moved(fix.cell, by)?, fix.chance)));
        let total: f64 = fixes.clone().map(|it| it.1).sum();
        fixes.for_each(|(cell, chance)| known[board.index(cell)] += chance / total);
        lookout.threat(self.rules, &afloat, &known, gunners, salvo)
    }
}
