//! Which cells ships take up, as bits, to tell quickly whether one more fits.

use broadside_protocol::Cell;

use crate::{Berth, Board};

/// The cells where no further ship may lie, a row to a word.
#[derive(Clone, Copy, Default)]
pub(crate) struct Taken([u32; Cell::MAX_SIDE as usize + 1]);

impl Taken {
    #[inline]
    pub fn is_free(&self, berth: Berth) -> bool {
        let (bow, stern) = (berth.bow, berth.stern());
        let columns = (2 << stern.column) - (1 << bow.column);
        let rows = &self.0[bow.row.into()..=stern.row.into()];
        rows.iter().all(|row| row & columns == 0)
    }

    #[inline]
    pub fn take(&mut self, berth: Berth, margin: u8) {
        let (bow, stern) = (berth.bow, berth.stern());
        let columns = (2 << (stern.column + margin)) - (1 << bow.column.saturating_sub(margin));
        for row in &mut self.0[bow.row.saturating_sub(margin).into()..=(stern.row + margin).into()]
        {
            *row |= columns;
        }
    }
}

/// A berth as a bit for each cell of the board. A draw takes a fraction of the time with these.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub cells: u128,
    pub with_margin: u128,
}

impl Footprint {
    pub fn of(berth: Berth, board: Board, margin: u8) -> Footprint {
        let (bow, stern) = (berth.bow, berth.stern());
        let grown_by = |margin: u8| {
            let east = (stern.column + margin).min(board.columns - 1);
            let south = (stern.row + margin).min(board.rows - 1);
            let columns: u128 = (2 << east) - (1 << bow.column.saturating_sub(margin));
            let rows = bow.row.saturating_sub(margin)..=south;
            rows.map(|row| columns << (row * board.columns)).sum()
        };
        Footprint {
            cells: grown_by(0),
            with_margin: grown_by(margin),
        }
    }
}
