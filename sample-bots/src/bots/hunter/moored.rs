//! Hunt on a pattern, then follow up whatever is found.

use std::rc::Rc;

use broadside_protocol::{Cell, Message, Move, Reports, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use super::deductions::{Content, Deductions, SalvoClue};
use crate::bots::strategy::{Strategy, secret_fleet};

/// What a cell scores for being untried, and for lying on the pattern: less than a lead gives it.
const UNTRIED: f64 = 5e-4;
const ON_PATTERN: f64 = 1e-3;

pub struct Gunner {
    rules: Rc<Rules>,
    shots: usize,
    key: Key,
    dice: Dice,
    known: Deductions,
    /// The board, shuffled, to settle ties.
    order: Vec<Cell>,
    colour: u8,
    all_sunk: bool,
}

impl Gunner {
    pub fn new(rules: Rc<Rules>, shots: u8, key: Key) -> Gunner {
        let mut dice = key.derive("play").dice();
        let mut order: Vec<Cell> = rules.board().cells().collect();
        dice.shuffle(&mut order);
        Gunner {
            known: Deductions::new(rules.clone()),
            colour: dice.below(2) as u8,
            shots: shots.into(),
            all_sunk: false,
            rules,
            key,
            dice,
            order,
        }
    }

    /// By cell, the size of the largest ship afloat that fits there.
    fn room(&self) -> Vec<u8> {
        let (board, ships) = (self.rules.board(), self.rules.ships());
        let mut room = vec![0; board.area()];
        let mut sizes_done = 0u32;
        for ship in (0..ships.len()).filter(|&ship| self.known.afloat[ship]) {
            if sizes_done & (1 << ships[ship].size) != 0 {
                continue;
            }
            sizes_done |= 1 << ships[ship].size;
            for berth in self.rules.berths(ship) {
                if berth.cells().all(|cell| self.known.is_open(cell)) {
                    for at in berth.cells().map(|cell| board.index(cell)) {
                        room[at] = berth.size.max(room[at]);
                    }
                }
            }
        }
        room
    }

    /// A chequerboard meets every ship of two cells or more; sightings allow a wider pattern.
    fn is_on_pattern(&self, cell: Cell, room: u8) -> bool {
        match self.rules.settings().reports {
            Reports::Damage => room > 1 && (cell.column + cell.row) % 2 == self.colour,
            Reports::Proximity => cell.column % 3 == 1 && cell.row % 3 == 1,
        }
    }

    /// Scores the cells next to each possible hit, and most of all those that extend a line.
    fn follow_hits(&self, clue: &SalvoClue, scores: &mut [f64]) {
        let (board, known) = (self.rules.board(), &self.known);
        let wrecked = clue
            .cells
            .iter()
            .filter(|&&c| known.content(c) == Content::Wreck);
        let hits = (clue.wounded.len()).min(clue.struck.saturating_sub(wrecked.count()));
        if hits == 0 {
            return;
        }
        let (unknown, hidden) = known.doubt(clue);
        for &cell in &clue.cells {
            let chance = match known.content(cell) {
                Content::Ship => 1.0,
                Content::Unknown => hidden.min(hits) as f64 / unknown.len() as f64,
                Content::Water | Content::Wreck => continue,
            };
            for by in Move::all(1) {
                let (south, east) = (-by.south, -by.east);
                let behind = board.moved(cell, Move { south, east });
                let in_line = behind.is_some_and(|behind| known.content(behind) == Content::Ship);
                if let Some(next) = board.moved(cell, by) {
                    scores[board.index(next)] += chance * if in_line { 3.0 } else { 1.0 };
                }
            }
        }
    }

    /// Scores the cells around each possible sighting that no known ship explains.
    fn follow_sightings(&self, clue: &SalvoClue, scores: &mut [f64]) {
        let (board, known) = (self.rules.board(), &self.known);
        if clue.sighted == 0 {
            return;
        }
        let cells = clue.cells.iter().filter(|&&cell| !known.is_struck(cell));
        let (explained, open): (Vec<Cell>, Vec<Cell>) =
            cells.partition(|&&c| known.is_near_ship(c));
        let sightings = clue.sighted.saturating_sub(explained.len());
        for &cell in &open {
            let around = board.within(cell, 1);
            let around: Vec<Cell> = around.filter(|&near| self.is_untried(near)).collect();
            for &near in &around {
                scores[board.index(near)] += sightings as f64 / (open.len() * around.len()) as f64;
            }
        }
    }

    fn is_untried(&self, cell: Cell) -> bool {
        self.known.is_open(cell) && !self.known.is_fired(cell)
    }

    fn salvo(&self) -> Vec<Cell> {
        let (board, room) = (self.rules.board(), self.room());
        let pattern = |(cell, &room)| f64::from(self.is_on_pattern(cell, room)) * ON_PATTERN;
        let mut scores: Vec<f64> = board.cells().zip(&room).map(pattern).collect();
        for clue in &self.known.clues {
            self.follow_hits(clue, &mut scores);
            self.follow_sightings(clue, &mut scores);
        }
        let mut cells = self.order.clone();
        cells.retain(|&cell| room[board.index(cell)] > 0 && !self.known.is_fired(cell));
        for &cell in &cells {
            let score = &mut scores[board.index(cell)];
            *score = (*score + UNTRIED) * self.known.clear_of_wrecks(cell);
        }
        cells.sort_by(|&a, &b| scores[board.index(b)].total_cmp(&scores[board.index(a)]));
        cells.truncate(self.shots);
        cells
    }

    /// Once all is sunk: a single shot at a doubtful cell, so that its answer is its own.
    fn probe(&self) -> Option<Cell> {
        let mut clues = self.known.clues.iter();
        clues.find_map(|clue| self.known.doubt(clue).0.first().copied())
    }
}

impl Strategy for Gunner {
    fn place(&mut self) -> Fleet {
        secret_fleet(&self.rules, self.key)
    }

    fn turn(&mut self, _turn: &Turn) -> Action {
        let mut cells = match self.all_sunk {
            true => self.probe().into_iter().collect(),
            false => self.salvo(),
        };
        if cells.is_empty() {
            cells.push(self.order[0]);
        }
        Action::Fire { ship: None, cells }
    }

    /// The cells known to hold a ship, and a guess for each salvo still in doubt.
    fn identify(&mut self) -> Vec<Cell> {
        self.all_sunk = true;
        let mut cells = self.order.clone();
        cells.retain(|&cell| self.known.is_struck(cell));
        for clue in &self.known.clues {
            let (mut unknown, ships) = self.known.doubt(clue);
            self.dice.shuffle(&mut unknown);
            cells.extend(unknown.into_iter().take(ships));
        }
        cells
    }

    fn hear(&mut self, news: &Message) {
        if let Message::Result(salvo) = news {
            self.known.record(salvo);
        }
    }
}
