//! The geometry of boards and ships.

use broadside_protocol::{Cell, Move};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub columns: u8,
    pub rows: u8,
}

impl Board {
    #[inline]
    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// The position of `cell` in reading order.
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let columns = usize::from(self.columns);
        Cell::new((index % columns) as u8, (index / columns) as u8)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |c| Cell::new(c, row)))
    }

    /// `centre` and every cell up to `range` from it.
    pub fn within(self, centre: Cell, range: u8) -> impl Iterator<Item = Cell> {
        let span = move |middle: u8, length: u8| {
            middle.saturating_sub(range)..=middle.saturating_add(range).min(length - 1)
        };
        span(centre.row, self.rows).flat_map(move |row| {
            span(centre.column, self.columns).map(move |column| Cell::new(column, row))
        })
    }

    /// Where a move ends, unless that is off the board.
    pub fn moved(self, from: Cell, by: Move) -> Option<Cell> {
        let column = from.column.checked_add_signed(by.east)?;
        let cell = Cell::new(column, from.row.checked_add_signed(by.south)?);
        self.contains(cell).then_some(cell)
    }

    /// How many sides of `cell` lie on the frame.
    pub(crate) fn frame_sides(self, cell: Cell) -> usize {
        let ends = |at: u8, length: u8| usize::from(at == 0) + usize::from(at + 1 == length);
        ends(cell.column, self.columns) + ends(cell.row, self.rows)
    }
}

/// Where one ship lies: `size` cells from its north-west end, across or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Berth {
    pub bow: Cell,
    /// False for a ship of one cell.
    pub down: bool,
    pub size: u8,
}

impl Berth {
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.size).map(move |along| self.cell(along))
    }

    #[inline]
    pub fn stern(self) -> Cell {
        self.cell(self.size - 1)
    }

    #[inline]
    fn cell(self, along: u8) -> Cell {
        match self.down {
            true => Cell::new(self.bow.column, self.bow.row + along),
            false => Cell::new(self.bow.column + along, self.bow.row),
        }
    }

    /// 0 if the two share a cell, 1 if they touch.
    #[inline]
    pub fn distance(self, other: Berth) -> u8 {
        let gap = |a: Berth, b: Berth| {
            let across = b.bow.column.saturating_sub(a.stern().column);
            across.max(b.bow.row.saturating_sub(a.stern().row))
        };
        gap(self, other).max(gap(other, self))
    }

    /// The berth that is exactly `cells`, given in any order.
    pub fn from_cells(cells: &[Cell]) -> Option<Berth> {
        let mut sorted = cells.to_vec();
        sorted.sort_unstable();
        let (bow, stern) = (*sorted.first()?, *sorted.last()?);
        let size = u8::try_from(cells.len()).ok()?;
        let down = bow.row != stern.row;
        let berth = Berth { bow, down, size };
        (size <= Cell::MAX_SIDE && berth.cells().eq(sorted)).then_some(berth)
    }
}
