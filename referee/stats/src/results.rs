//! Wins, draws and losses.

use std::cmp::Ordering;

use crate::estimate::{Estimate, Z};

/// Results from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    /// Counts one game, in which `Greater` is a win.
    pub fn count(&mut self, result: Ordering) {
        match result {
            Ordering::Greater => self.wins += 1,
            Ordering::Equal => self.draws += 1,
            Ordering::Less => self.losses += 1,
        }
    }

    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A point for a win, and half a point for a draw.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same results from the other side.
    pub fn reversed(self) -> Results {
        Results {
            wins: self.losses,
            draws: self.draws,
            losses: self.wins,
        }
    }

    /// `Greater` if more games were won than lost.
    pub fn lead(self) -> Ordering {
        self.wins.cmp(&self.losses)
    }

    /// The share of the points, or `None` without games.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| self.points() / self.games() as f64)
    }

    /// The score with Wilson's interval, which stays between 0 and 1 and is never empty. Draws make
    /// it err on the wide side.
    pub fn estimate(self) -> Option<Estimate> {
        let (value, games) = (self.score()?, self.games() as f64);
        let centre = (self.points() + Z * Z / 2.0) / (games + Z * Z);
        let margin = Z * (games * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (games + Z * Z);
        let low = (centre - margin).clamp(0.0, value);
        let high = (centre + margin).clamp(value, 1.0);
        Some(Estimate { value, low, high })
    }
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, more: Results) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
    }
}
