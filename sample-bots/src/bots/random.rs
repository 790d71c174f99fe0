//! `builtin:random`: any legal action, but no moored cell twice while an untried one remains.

use std::rc::Rc;

use broadside_protocol::{Cell, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Kind, Rules};

use super::legal_moves;
use super::strategy::{Strategy, secret_fleet};

struct Random {
    rules: Rc<Rules>,
    key: Key,
    dice: Dice,
    untried: Vec<Cell>,
}

pub(super) fn strategy(rules: Rc<Rules>, key: Key) -> Box<dyn Strategy> {
    Box::new(Random {
        rules,
        key,
        dice: key.derive("play").dice(),
        untried: Vec::new(),
    })
}

impl Random {
    fn shuffled_board(&mut self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.rules.board().cells().collect();
        self.dice.shuffle(&mut cells);
        cells
    }

    fn salvo(&mut self, shots: u8) -> Action {
        if self.untried.is_empty() {
            self.untried = self.shuffled_board();
        }
        let kept = self.untried.len().saturating_sub(shots.into());
        let cells = self.untried.split_off(kept);
        Action::Fire { ship: None, cells }
    }

    fn move_or_fire(&mut self, turn: &Turn, range: u8) -> Option<Action> {
        let active_ships = legal_moves::active_ships(&self.rules, turn);
        let active = self.dice.pick(&active_ships)?;
        let ship = active.ship;
        if self.dice.below(2) == 0
            && let Some(&(by, _)) = self.dice.pick(&active.moves)
        {
            return Some(Action::Move { ship, by });
        }
        let reach: Vec<Cell> = self.rules.board().within(active.cell, range).collect();
        let shots = 0..self.rules.ships()[ship].shots;
        Some(Action::Fire {
            ship: Some(ship),
            cells: shots.map(|_| reach[self.dice.below(reach.len())]).collect(),
        })
    }
}

impl Strategy for Random {
    fn place(&mut self) -> Fleet {
        secret_fleet(&self.rules, self.key)
    }

    fn turn(&mut self, turn: &Turn) -> Action {
        match self.rules.kind() {
            Kind::Moored(moored) => self.salvo(moored.shots),
            Kind::Moving(moving) => self
                .move_or_fire(turn, moving.range)
                .unwrap_or(legal_moves::NO_ACTION),
        }
    }

    fn identify(&mut self) -> Vec<Cell> {
        let mut cells = self.shuffled_board();
        let sizes = self.rules.ships().iter().map(|ship| usize::from(ship.size));
        cells.truncate(sizes.sum());
        cells
    }
}
