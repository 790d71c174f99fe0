//! Sail towards the likeliest cells of the enemy, and fire as soon as one is in range.

use std::rc::Rc;

use broadside_protocol::{Cell, Message, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use crate::bots::legal_moves::{self, ActiveShip};
use crate::bots::strategy::{Strategy, best_by, secret_fleet};
use crate::bots::track::Tracks;

pub struct Chaser {
    rules: Rc<Rules>,
    range: u8,
    key: Key,
    dice: Dice,
    enemy: Tracks,
    named: Vec<Cell>,
}

/// By cell, the hull and the chance of each enemy ship that may be afloat there.
struct Targets(Vec<Vec<(u8, f64)>>);

impl Targets {
    /// The chance that one more shot at a cell does damage, after `earlier` shots at it.
    fn gain(&self, cell: usize, earlier: u8) -> f64 {
        let alive = self.0[cell].iter().filter(|&&(hull, _)| hull > earlier);
        alive.map(|&(_, chance)| chance).sum()
    }
}

impl Chaser {
    pub fn new(rules: Rc<Rules>, range: u8, key: Key) -> Chaser {
        Chaser {
            enemy: Tracks::new(rules.clone(), range),
            dice: key.derive("play").dice(),
            named: Vec::new(),
            rules,
            range,
            key,
        }
    }

    fn targets(&self) -> Targets {
        let board = self.rules.board();
        let mut targets = vec![Vec::new(); board.area()];
        for fix in self.enemy.fixes.iter().flatten().filter(|fix| fix.hull > 0) {
            targets[board.index(fix.cell)].push((fix.hull, fix.chance));
        }
        Targets(targets)
    }

    /// The salvo of `active` that should do most damage, and that damage.
    fn salvo(&mut self, active: &ActiveShip, targets: &Targets) -> (f64, Action) {
        let board = self.rules.board();
        let reach = board.within(active.cell, self.range);
        let mut reach: Vec<(Cell, u8)> = reach.map(|cell| (cell, 0)).collect();
        self.dice.shuffle(&mut reach);
        let (mut damage, mut cells) = (0.0, Vec::new());
        for _ in 0..self.rules.ships()[active.ship].shots {
            let gain = |(cell, earlier): (Cell, u8)| targets.gain(board.index(cell), earlier);
            // Shots to spare are spread out, since distinct cells break a tie.
            let merit = |aim: &&mut (Cell, u8)| gain(**aim) - 1e-9 * f64::from(aim.1);
            if let Some(aim) = best_by(&mut reach, merit) {
                damage += gain(*aim);
                cells.push(aim.0);
                aim.1 += 1;
            }
        }
        let ship = Some(active.ship);
        (damage, Action::Fire { ship, cells })
    }

    /// The move that ends nearest to one of `goals`.
    fn approach(&mut self, active_ships: &[ActiveShip], goals: &[Cell]) -> Option<Action> {
        let moves = active_ships.iter().flat_map(|active| {
            let moves = active.moves.iter();
            moves.map(|&(by, to)| (active.ship, by, to))
        });
        let steps = |a: Cell, b: Cell| {
            let beyond = |apart: u8| apart.saturating_sub(self.range);
            beyond(a.column.abs_diff(b.column)) + beyond(a.row.abs_diff(b.row))
        };
        let (ship, by, _) = best_by(moves, |&(_, _, to)| {
            let nearest = goals.iter().map(|&goal| steps(to, goal)).min();
            self.dice.fraction() - f64::from(nearest.unwrap_or(0))
        })?;
        Some(Action::Move { ship, by })
    }
}

impl Strategy for Chaser {
    fn place(&mut self) -> Fleet {
        secret_fleet(&self.rules, self.key)
    }

    fn turn(&mut self, turn: &Turn) -> Action {
        let (board, targets) = (self.rules.board(), self.targets());
        let chance = |cell: Cell| targets.gain(board.index(cell), 0);
        let peak = board.cells().map(chance).fold(0.0, f64::max);
        let goals: Vec<Cell> = board.cells().filter(|&c| chance(c) >= peak / 2.0).collect();
        let active_ships = legal_moves::active_ships(&self.rules, turn);
        let in_range =
            |v: &ActiveShip| goals.iter().any(|goal| goal.distance(v.cell) <= self.range);
        if !active_ships.iter().any(in_range)
            && let Some(approach) = self.approach(&active_ships, &goals)
        {
            return approach;
        }
        let salvos = active_ships
            .iter()
            .map(|active| self.salvo(active, &targets));
        best_by(salvos, |&(damage, _)| damage).map_or(legal_moves::NO_ACTION, |(_, salvo)| salvo)
    }

    fn identify(&mut self) -> Vec<Cell> {
        self.enemy.all_are_sunk();
        let guesses = self.enemy.fixes.iter().filter_map(|f| self.dice.pick(f));
        self.named = guesses.map(|fix| fix.cell).collect();
        self.named.clone()
    }

    fn hear(&mut self, news: &Message) {
        self.enemy.hear(news);
        if let (Message::Verdict { exact: false }, &[wrong]) = (news, &self.named[..]) {
            (self.enemy).revise(0, |fix| (fix.cell != wrong).then_some(fix));
        }
    }
}
