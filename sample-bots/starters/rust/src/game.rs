//! The things that a game is made of.

// Some fields wait for a better strategy than the one that you start with.
#![allow(dead_code)]

use std::fmt;
use std::sync::Mutex;

/// Counted from 0: column 0, row 0 is a1, in the north-west, and column 1, row 5 is b6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub column: usize,
    pub row: usize,
}

impl Cell {
    pub fn named(name: &str) -> Self {
        let row: usize = name[1..].parse().expect("a cell ends in its row");
        Self {
            column: usize::from(name.as_bytes()[0] - b'a'),
            row: row - 1,
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}{}",
            char::from(b'a' + self.column as u8),
            self.row + 1
        )
    }
}

/// The request that is being answered.
#[derive(Clone, Copy, Debug)]
pub struct Turn {
    /// From 1 to `rules.max_turns`, and 0 while placing.
    pub number: usize,
    /// The most milliseconds that this reply may take, using up the bank.
    pub ms: usize,
    /// What every reply may take without drawing on the bank.
    pub free_ms: usize,
}

static CURRENT_TURN: Mutex<Turn> = Mutex::new(Turn {
    number: 0,
    ms: 0,
    free_ms: 0,
});

impl Turn {
    pub fn current() -> Self {
        *CURRENT_TURN.lock().unwrap()
    }

    /// `main.rs` calls this.
    pub fn begin(self) {
        *CURRENT_TURN.lock().unwrap() = self;
    }
}

/// One ship of the fleet. Only moving ships have `steps`, `shots` and `hull`.
#[derive(Clone, Debug)]
pub struct Ship {
    pub class: String,
    pub size: usize,
    pub steps: usize,
    pub shots: usize,
    pub hull: usize,
}

/// One of our moving ships, as it is now.
#[derive(Clone, Debug)]
pub struct OwnShip {
    pub kind: Ship,
    pub cell: Cell,
    pub hits: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Sunk,
    Hit,
    Sighted,
    Miss,
    Repeat,
}

#[derive(Clone, Debug)]
pub struct Report {
    pub result: Effect,
    /// The class that was struck, if the rules tell it.
    pub class: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Salvo {
    pub cells: Vec<Cell>,
    /// Sorted, so NOT in the order of the cells.
    pub reports: Vec<Report>,
    /// The class that fired, if fleets move.
    pub ship: Option<String>,
}

/// What a moving ship does on its turn.
#[derive(Clone, Debug)]
pub enum Order {
    Move(String),
    Fire(Vec<Cell>),
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub columns: usize,
    pub rows: usize,
    pub fleet: Vec<Ship>,
    /// Whether ships may touch.
    pub touching: bool,
    /// Whether a ship may meet the frame with one side of one cell only.
    pub end_on: bool,
    /// Whether the winner must also say where the enemy fleet is.
    pub identify: bool,
    /// How far a moving ship fires.
    pub range: usize,
    /// The game ends after this many turns each.
    pub max_turns: usize,
}

impl Rules {
    pub fn contains(&self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    pub fn cells(&self) -> Vec<Cell> {
        self.around(Cell { column: 0, row: 0 }, self.columns + self.rows)
    }

    /// `cell` and those within `distance` of it, diagonals included.
    pub fn around(&self, cell: Cell, distance: usize) -> Vec<Cell> {
        let span = |at: usize, end: usize| at.saturating_sub(distance)..end.min(at + distance + 1);
        span(cell.row, self.rows)
            .flat_map(|row| span(cell.column, self.columns).map(move |column| Cell { column, row }))
            .collect()
    }

    /// The cells that a moving ship can fire at.
    pub fn targets(&self, ship: &OwnShip) -> Vec<Cell> {
        self.around(ship.cell, self.range)
    }

    /// The legal moves of `ship`, one of our `ships`. A damaged ship has none.
    pub fn moves(&self, ship: &OwnShip, ships: &[OwnShip]) -> Vec<String> {
        let from = ship.cell;
        let steps = |to: Cell| {
            let down = if to.row < from.row { "N" } else { "S" };
            let across = if to.column < from.column { "W" } else { "E" };
            down.repeat(to.row.abs_diff(from.row)) + &across.repeat(to.column.abs_diff(from.column))
        };
        self.around(from, ship.kind.steps)
            .into_iter()
            .filter(|&cell| ship.hits == 0 && ships.iter().all(|other| other.cell != cell))
            .map(steps)
            .filter(|steps| steps.len() == ship.kind.steps)
            .collect()
    }
}
