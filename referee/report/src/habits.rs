//! Where one bot lays its ships and fires.

use broadside_protocol::Cell;
use broadside_rules::{Action, Board};
use serde::Serialize;

/// How many of a game's shots make its opening.
const OPENING_SHOTS: usize = 12;

#[derive(Clone, Default, Serialize)]
pub(crate) struct Habits {
    /// How many games the maps are drawn from.
    pub sampled: u32,
    /// Each map counts the games that used each cell, in reading order. It is empty if none did.
    placed: Vec<u32>,
    fired_first: Vec<u32>,
    fired: Vec<u32>,
}

impl Habits {
    pub fn add_game<'a>(&mut self, board: Board, actions: impl Iterator<Item = &'a Action>) {
        let (mut placed, mut fired) = (Vec::new(), Vec::new());
        for action in actions {
            match action {
                Action::Place(fleet) => placed.extend(fleet.cells()),
                Action::Fire { cells, .. } => fired.extend(cells),
                _ => {}
            }
        }
        self.sampled += 1;
        count(&mut self.placed, board, &placed);
        let opening = &fired[..fired.len().min(OPENING_SHOTS)];
        count(&mut self.fired_first, board, opening);
        count(&mut self.fired, board, &fired);
    }
}

fn count(map: &mut Vec<u32>, board: Board, cells: &[Cell]) {
    let mut seen = vec![false; board.area()];
    for at in cells.iter().map(|&cell| board.index(cell)) {
        map.resize(board.area(), 0);
        map[at] += u32::from(!std::mem::replace(&mut seen[at], true));
    }
}
