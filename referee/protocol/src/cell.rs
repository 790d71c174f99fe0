//! Cell names, such as `b6`.

use std::fmt;
use std::str::FromStr;

/// A cell of the largest board, 26 by 26. Both numbers count from 0 in the north-west.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub column: u8,
    pub row: u8,
}

impl Cell {
    pub const MAX_SIDE: u8 = 26;

    pub const fn new(column: u8, row: u8) -> Cell {
        Cell { column, row }
    }

    /// Steps to `other` when diagonals are allowed, so 1 for the eight cells around.
    pub fn distance(self, other: Cell) -> u8 {
        let across = self.column.abs_diff(other.column);
        across.max(self.row.abs_diff(other.row))
    }

    pub fn column_letter(self) -> char {
        char::from(b'a' + self.column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        Target::from(*self).fmt(f)
    }
}

impl FromStr for Cell {
    type Err = ();

    fn from_str(text: &str) -> Result<Cell, ()> {
        text.parse::<Target>()?.cell().ok_or(())
    }
}

serde_as_text!(
    Cell,
    "a cell such as b6",
    "^[a-z]([1-9]|1[0-9]|2[0-6])$",
    "A column letter and a row number from 1, such as b6."
);

/// A well-formed cell name from a bot, which may lie off any board: `a0`, `z999`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    column: u8,
    /// The row as it was written, or the largest number there is.
    row_number: u32,
}

impl Target {
    pub fn cell(self) -> Option<Cell> {
        let row = u8::try_from(self.row_number).ok()?.checked_sub(1)?;
        (row < Cell::MAX_SIDE).then_some(Cell::new(self.column, row))
    }

    pub fn row_number(self) -> u32 {
        self.row_number
    }

    pub(crate) fn from_bytes(name: &[u8]) -> Option<Target> {
        let (letter, digits) = name.split_first()?;
        if !letter.is_ascii_alphabetic() || digits.is_empty() {
            return None;
        }
        let row_number = digits.iter().try_fold(0u32, |number, &digit| {
            let digit = char::from(digit).to_digit(10)?;
            Some(number.saturating_mul(10).saturating_add(digit))
        })?;
        let column = letter.to_ascii_lowercase() - b'a';
        Some(Target { column, row_number })
    }
}

impl From<Cell> for Target {
    fn from(cell: Cell) -> Target {
        Target {
            column: cell.column,
            row_number: u32::from(cell.row) + 1,
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letter = char::from(b'a' + self.column);
        match self.row_number {
            u32::MAX => write!(f, "{letter}… (ten digits or more)"),
            number => write!(f, "{letter}{number}"),
        }
    }
}

impl FromStr for Target {
    type Err = ();

    fn from_str(text: &str) -> Result<Target, ()> {
        Target::from_bytes(text.as_bytes()).ok_or(())
    }
}

serde_as_text!(
    Target,
    "a cell such as b6",
    "^[A-Za-z][0-9]+$",
    "A cell as a bot may write it, in either case."
);
