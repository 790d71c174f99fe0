//! Pointing at a cell, with the arrows or by typing its name.

use broadside_protocol::{Cell, Move, Target};
use broadside_rules::Board;
use ratatui::crossterm::event::KeyCode;

/// Typing stops at this length, which is more than any move needs.
const MOST_TYPED: usize = 60;

pub(crate) struct Cursor {
    board: Board,
    pub cell: Cell,
    pub typed: String,
}

impl Cursor {
    pub fn new(board: Board) -> Cursor {
        Cursor {
            board,
            cell: Cell::new(1, 1),
            typed: String::new(),
        }
    }

    /// Tells whether the key was one for pointing.
    pub fn press(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::Up => self.step(-1, 0),
            KeyCode::Down => self.step(1, 0),
            KeyCode::Left => self.step(0, -1),
            KeyCode::Right => self.step(0, 1),
            KeyCode::Backspace if self.typed.pop().is_some() => {}
            KeyCode::Char(letter) if letter.is_ascii_alphanumeric() => {
                if self.typed.len() < MOST_TYPED {
                    self.typed.push(letter.to_ascii_lowercase());
                }
            }
            _ => return false,
        }
        self.cell = self.meant().unwrap_or(self.cell);
        true
    }

    fn step(&mut self, south: i8, east: i8) {
        self.typed.clear();
        let moved = self.board.moved(self.cell, Move { south, east });
        self.cell = moved.unwrap_or(self.cell);
    }

    /// The typed cell, which is then forgotten, or else the one under the cursor.
    pub fn take(&mut self) -> Result<Cell, String> {
        let meant = self.meant();
        self.typed.clear();
        meant
    }

    fn meant(&self) -> Result<Cell, String> {
        let (typed, board) = (&self.typed, self.board);
        if typed.is_empty() {
            return Ok(self.cell);
        }
        let target: Target = typed
            .parse()
            .map_err(|()| format!("{typed} is no cell: type a letter and a number, such as b2"))?;
        let last = board.cell(board.area() - 1);
        let cell = target.cell().filter(|&cell| board.contains(cell));
        cell.ok_or_else(|| format!("{typed} is off the board, which runs from a1 to {last}"))
    }
}
