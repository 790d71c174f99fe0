//! Choosing a salvo, a move or an identification.

use broadside_protocol::{Cell, Move, Reply, Steps};
use broadside_rules::Clue;
use broadside_text::counted;
use ratatui::crossterm::event::KeyCode;

use crate::cursor::Cursor;
use crate::knowledge::Knowledge;

#[derive(Default)]
pub(crate) struct Aiming {
    pub cells: Vec<Cell>,
    /// The moving ship that acts.
    pub ship: Option<usize>,
    pub identifying: bool,
    warned_of_short_salvo: bool,
}

impl Aiming {
    /// Begins a turn with the ship that acted last, if it still can act.
    pub fn turn(known: &Knowledge) -> Aiming {
        let active = known.active_ships();
        let ship = known.last_ship.filter(|ship| active.contains(ship));
        Aiming {
            ship: ship.or(active.first().copied()),
            ..Aiming::default()
        }
    }

    /// Begins an identification from the last attempt, or else from the certain hits.
    pub fn identification(known: &Knowledge) -> Aiming {
        let rules = known.rules;
        let was_hit = |&cell: &Cell| {
            let mark = known.sheet.fired.at(rules, cell);
            mark.is_some_and(|mark| mark.clue == Clue::Hit)
        };
        let last_attempt = known.last_identification.clone();
        Aiming {
            cells: last_attempt.unwrap_or_else(|| rules.board().cells().filter(was_hit).collect()),
            identifying: true,
            ..Aiming::default()
        }
    }

    pub fn shots(&self, known: &Knowledge) -> usize {
        let of_ship = self.ship.map(|ship| known.rules.ships()[ship].shots);
        let shots = of_ship.or(known.rules.settings().shots);
        shots.unwrap_or(1).into()
    }

    /// Gives a reply when the person sends one. The referee has yet to judge it.
    pub fn press(
        &mut self,
        key: KeyCode,
        known: &Knowledge,
        cursor: &mut Cursor,
    ) -> Result<Option<Reply>, String> {
        let was_warned = std::mem::take(&mut self.warned_of_short_salvo);
        let begins_another_cell = matches!(key, KeyCode::Char(letter) if letter.is_ascii_alphabetic())
            && cursor.typed.ends_with(|last: char| last.is_ascii_digit());
        if begins_another_cell {
            self.mark(cursor.take()?);
        }
        if cursor.press(key) {
            return Ok(None);
        }
        match key {
            KeyCode::Char(' ') => self.mark(cursor.take()?),
            KeyCode::Backspace => drop(self.cells.pop()),
            KeyCode::Esc => {
                self.cells.clear();
                cursor.typed.clear();
            }
            KeyCode::Tab => self.take_next_ship(known, cursor),
            KeyCode::Char('>') => {
                return self.ship.map(|it| move_to(cursor, known, it)).transpose();
            }
            KeyCode::Enter => return self.send(known, cursor, was_warned).map(Some),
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

    fn take_next_ship(&mut self, known: &Knowledge, cursor: &mut Cursor) {
        let Some(current) = self.ship else { return };
        let active = known.active_ships();
        let next = active.iter().find(|&&ship| ship > current);
        let next = *next.or(active.first()).unwrap_or(&current);
        self.ship = Some(next);
        self.cells.clear();
        cursor.cell = known.sheet.ships[next].berth.bow;
    }

    fn send(
        &mut self,
        known: &Knowledge,
        cursor: &mut Cursor,
        was_warned: bool,
    ) -> Result<Reply, String> {
        let has_typed = !cursor.typed.is_empty();
        if let (true, Some(ship), Ok(steps)) = (has_typed, self.ship, cursor.typed.parse()) {
            cursor.typed.clear();
            return Ok(move_reply(known, ship, steps));
        }
        if has_typed || (self.cells.is_empty() && !self.identifying) {
            let cell = cursor.take()?;
            if self.ship.is_some() || !self.cells.contains(&cell) {
                self.cells.push(cell);
            }
        }
        let cells = self.cells.iter().map(|&cell| cell.into()).collect();
        if self.identifying {
            return Ok(Reply::Identify { cells });
        }
        let spare = self.shots(known).saturating_sub(self.cells.len());
        if spare > 0 && !was_warned {
            self.warned_of_short_salvo = true;
            let spare = counted(spare, "shot");
            return Err(format!(
                "{spare} left: aim on, or press Enter again to fire a short salvo"
            ));
        }
        self.cells.clear();
        let ship = self.ship.map(|at| known.rules.ships()[at].class.clone());
        Ok(Reply::Fire { ship, fire: cells })
    }
}

fn move_to(cursor: &mut Cursor, known: &Knowledge, ship: usize) -> Result<Reply, String> {
    let (from, to) = (known.sheet.ships[ship].berth.bow, cursor.take()?);
    let south = to.row as i8 - from.row as i8;
    let east = to.column as i8 - from.column as i8;
    Ok(move_reply(known, ship, Move { south, east }.into()))
}

fn move_reply(known: &Knowledge, ship: usize, steps: Steps) -> Reply {
    let ship = known.rules.ships()[ship].class.clone();
    Reply::Move { ship, steps }
}
