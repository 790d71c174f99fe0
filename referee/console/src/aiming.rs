//! Choosing a salvo, a move or an identification.

use broadside_protocol::{Cell, Move, Reply, Steps};
use broadside_rules::Clue;
use broadside_text::counted;
use ratatui::crossterm::event::KeyCode;

use crate::paper::Paper;
use crate::pointer::Pointer;

pub(crate) struct Aiming {
    pub cells: Vec<Cell>,
    /// The moving ship that acts.
    pub ship: Option<usize>,
    pub identifying: bool,
    warned_of_short_salvo: bool,
}

impl Aiming {
    /// With the ship that acted last, if it still can.
    pub fn turn(paper: &Paper, last_ship: Option<usize>) -> Aiming {
        let active = paper.active_ships();
        let ship = last_ship.filter(|ship| active.contains(ship));
        Aiming {
            cells: Vec::new(),
            ship: ship.or(active.first().copied()),
            identifying: false,
            warned_of_short_salvo: false,
        }
    }

    /// Starts from the last attempt, or else from the certain hits.
    pub fn identification(paper: &Paper, last_attempt: Option<Vec<Cell>>) -> Aiming {
        let rules = paper.rules;
        let was_hit = |&cell: &Cell| {
            let mark = paper.sheet.fired.at(rules, cell);
            mark.is_some_and(|mark| mark.clue == Clue::Hit)
        };
        Aiming {
            cells: last_attempt.unwrap_or_else(|| rules.board().cells().filter(was_hit).collect()),
            ship: None,
            identifying: true,
            warned_of_short_salvo: false,
        }
    }

    pub fn shots(&self, paper: &Paper) -> usize {
        let of_ship = self.ship.map(|ship| paper.rules.ships()[ship].shots);
        let shots = of_ship.or(paper.rules.settings().shots);
        shots.unwrap_or(1).into()
    }

    /// Gives a reply when the person sends one. The referee has yet to judge it.
    pub fn press(
        &mut self,
        key: KeyCode,
        paper: &Paper,
        pointer: &mut Pointer,
    ) -> Result<Option<Reply>, String> {
        let was_warned = std::mem::take(&mut self.warned_of_short_salvo);
        let begins_another_cell = matches!(key, KeyCode::Char(letter) if letter.is_ascii_alphabetic())
            && pointer.typed.ends_with(|last: char| last.is_ascii_digit());
        if begins_another_cell {
            self.mark(pointer.take()?);
        }
        if pointer.press(key) {
            return Ok(None);
        }
        match key {
            KeyCode::Char(' ') => self.mark(pointer.take()?),
            KeyCode::Backspace => drop(self.cells.pop()),
            KeyCode::Esc => {
                self.cells.clear();
                pointer.typed.clear();
            }
            KeyCode::Tab => self.take_next_ship(paper, pointer),
            KeyCode::Char('>') => return self.sail_to_pointer(paper, pointer),
            KeyCode::Enter => return self.send(paper, pointer, was_warned).map(Some),
            _ => {}
        }
        Ok(None)
    }

    /// A moving ship may put several shots on a cell; otherwise a second mark undoes the first.
    fn mark(&mut self, cell: Cell) {
        match self.cells.iter().position(|&marked| marked == cell) {
            Some(at) if self.ship.is_none() => drop(self.cells.remove(at)),
            _ => self.cells.push(cell),
        }
    }

    fn take_next_ship(&mut self, paper: &Paper, pointer: &mut Pointer) {
        let Some(current) = self.ship else { return };
        let active = paper.active_ships();
        let next = active.iter().find(|&&ship| ship > current);
        let next = *next.or(active.first()).unwrap_or(&current);
        self.ship = Some(next);
        self.cells.clear();
        pointer.cell = paper.sheet.ships[next].berth.bow;
    }

    fn sail_to_pointer(
        &self,
        paper: &Paper,
        pointer: &mut Pointer,
    ) -> Result<Option<Reply>, String> {
        let Some(ship) = self.ship else {
            return Ok(None);
        };
        let (from, to) = (paper.sheet.ships[ship].berth.bow, pointer.take()?);
        let by = Move {
            south: to.row as i8 - from.row as i8,
            east: to.column as i8 - from.column as i8,
        };
        Ok(Some(sail(paper, ship, by.into())))
    }

    fn send(
        &mut self,
        paper: &Paper,
        pointer: &mut Pointer,
        was_warned: bool,
    ) -> Result<Reply, String> {
        let has_typed = !pointer.typed.is_empty();
        if let (true, Some(ship), Ok(steps)) = (has_typed, self.ship, pointer.typed.parse()) {
            pointer.typed.clear();
            return Ok(sail(paper, ship, steps));
        }
        if has_typed || (self.cells.is_empty() && !self.identifying) {
            let cell = pointer.take()?;
            if self.ship.is_some() || !self.cells.contains(&cell) {
                self.cells.push(cell);
            }
        }
        let cells = self.cells.iter().map(|&cell| cell.into()).collect();
        if self.identifying {
            return Ok(Reply::Identify { cells });
        }
        let spare = self.shots(paper).saturating_sub(self.cells.len());
        if spare > 0 && !was_warned {
            self.warned_of_short_salvo = true;
            let spare = counted(spare, "shot");
            return Err(format!(
                "{spare} left: aim on, or press Enter again to fire a short salvo"
            ));
        }
        self.cells.clear();
        let ship = self
            .ship
            .map(|ship| paper.rules.ships()[ship].class.clone());
        Ok(Reply::Fire { ship, fire: cells })
    }
}

fn sail(paper: &Paper, ship: usize, steps: Steps) -> Reply {
    let ship = paper.rules.ships()[ship].class.clone();
    Reply::Move { ship, steps }
}
