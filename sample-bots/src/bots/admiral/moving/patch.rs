//! Rectangles of cells. A salvo gives away no more than the smallest one that holds its shots.

use broadside_protocol::Cell;
use broadside_rules::Board;

/// Its edges belong to it. It may be empty, or reach beyond the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch {
    west: i16,
    east: i16,
    north: i16,
    south: i16,
}

impl Patch {
    /// The smallest patch that holds all the `cells`.
    pub fn holding(cells: impl IntoIterator<Item = Cell>) -> Patch {
        let empty = Patch {
            west: 1000,
            east: -1000,
            north: 1000,
            south: -1000,
        };
        cells.into_iter().fold(empty, |patch, cell| Patch {
            west: patch.west.min(cell.column.into()),
            east: patch.east.max(cell.column.into()),
            north: patch.north.min(cell.row.into()),
            south: patch.south.max(cell.row.into()),
        })
    }

    /// The cells that are within `range` of every cell of this patch.
    pub fn in_range_of_all(self, range: u8) -> Patch {
        let range = i16::from(range);
        Patch {
            west: self.east - range,
            east: self.west + range,
            north: self.south - range,
            south: self.north + range,
        }
    }

    /// A ship at `ship` fires into this patch. Where would it have to be, to reach `target` with
    /// shots in the same directions?
    pub fn places_to_reach(self, ship: Cell, target: Cell) -> Patch {
        let columns = i16::from(ship.column) + i16::from(target.column);
        let rows = i16::from(ship.row) + i16::from(target.row);
        Patch {
            west: columns - self.east,
            east: columns - self.west,
            north: rows - self.south,
            south: rows - self.north,
        }
    }

    pub fn has(self, cell: Cell) -> bool {
        (self.west..=self.east).contains(&cell.column.into())
            && (self.north..=self.south).contains(&cell.row.into())
    }

    pub fn cells(self, board: Board) -> impl Iterator<Item = Cell> {
        let columns = self.west.max(0)..self.east.min(i16::from(board.columns) - 1) + 1;
        let rows = self.north.max(0)..self.south.min(i16::from(board.rows) - 1) + 1;
        rows.flat_map(move |row| (columns.clone()).map(move |at| Cell::new(at as u8, row as u8)))
    }
}
