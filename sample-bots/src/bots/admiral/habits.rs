//! What a match teaches about the cells that the opponent likes.

use broadside_protocol::Cell;
use broadside_rules::Board;

/// Chance alone gives a scatter of about 1, and all but never as much as this.
const BEYOND_CHANCE: f64 = 2.0;

/// Where the opponent has laid its ships.
pub struct Favourites {
    games: f64,
    /// By cell: the games in which it held a ship, and the number that chance would give.
    seen: Vec<f64>,
    expected: Vec<f64>,
}

impl Favourites {
    pub fn new(board: Board) -> Favourites {
        Favourites {
            games: 0.0,
            seen: vec![0.0; board.area()],
            expected: vec![0.0; board.area()],
        }
    }

    /// Takes each cell's chance of holding a ship, before a game and with hindsight.
    pub fn learn(&mut self, before: &[f64], after: &[f64]) {
        self.games += 1.0;
        for cell in 0..self.seen.len() {
            self.expected[cell] += before[cell];
            self.seen[cell] += after[cell];
        }
    }

    /// By cell, how many times likelier a ship is than by chance. `None` until that is proven.
    pub fn liking(&self) -> Option<Vec<f64>> {
        let cells = self.seen.iter().zip(&self.expected);
        let (mut squares, mut by_chance) = (0.0, 0.0);
        for (seen, expected) in cells.clone() {
            squares += (seen - expected) * (seen - expected);
            by_chance += expected * (1.0 - expected / self.games);
        }
        (by_chance > 0.0 && squares > BEYOND_CHANCE * by_chance).then(|| {
            let trust = 1.0 - by_chance / squares;
            let liking = |(seen, expected): (&f64, &f64)| seen / expected.max(1e-9);
            cells.map(|c| 1.0 - trust + trust * liking(c)).collect()
        })
    }
}

/// How soon the opponent fires at each cell.
pub struct Exposure {
    board: Board,
    this_game: Vec<Cell>,
    /// By cell: the sum of how late it was fired at, from 0 to 1, and the games that count.
    lateness: Vec<(f64, f64)>,
}

impl Exposure {
    pub fn new(board: Board) -> Exposure {
        Exposure {
            board,
            this_game: Vec::new(),
            // As if seen in a few games already, so that the first ones prove little.
            lateness: vec![(2.0, 4.0); board.area()],
        }
    }

    pub fn record(&mut self, salvo: &[Cell]) {
        self.this_game.extend(salvo);
    }

    /// Shots at the `own` cells of the game's fleet show no habit: the ships drew them.
    pub fn end_game(&mut self, own: &[Cell]) {
        let shots = std::mem::take(&mut self.this_game);
        for cell in self.board.cells().filter(|cell| !own.contains(cell)) {
            let first = shots.iter().position(|&shot| shot == cell);
            let (sum, games) = &mut self.lateness[self.board.index(cell)];
            *sum += first.map_or(1.0, |first| first as f64 / shots.len() as f64);
            *games += 1.0;
        }
    }

    /// How late a cell is fired at: from 0 for the first shot of every game to 1 for never.
    pub fn lateness(&self, cell: usize) -> f64 {
        self.lateness[cell].0 / self.lateness[cell].1
    }
}
