//! Counts of results, estimates with intervals, and the Elo scale.

/// The normal quantile that leaves 2.5% in each tail.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// Elo points for each unit of log odds.
pub(crate) const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

pub(crate) fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// A finite value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(crate) fn around(value: f64, margin: f64) -> Estimate {
        let (low, high) = (value - margin, value + margin);
        Estimate { value, low, high }
    }

    /// Half the width of the interval: what follows a ±.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}

/// Results from one player's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Tally {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw counts half.
    pub fn points(self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The same results from the other side.
    pub fn reversed(self) -> Tally {
        Tally {
            wins: self.losses,
            draws: self.draws,
            losses: self.wins,
        }
    }

    /// The share of the points, with Wilson's interval, which stays between 0 and 1 and is never
    /// empty. Draws make it err on the wide side. `None` without games.
    pub fn score(self) -> Option<Estimate> {
        let games = (self.games() > 0).then_some(self.games() as f64)?;
        let value = self.points() / games;
        let centre = (self.points() + Z * Z / 2.0) / (games + Z * Z);
        let margin = Z * (games * value * (1.0 - value) + Z * Z / 4.0).sqrt() / (games + Z * Z);
        Some(Estimate {
            value,
            low: (centre - margin).clamp(0.0, value),
            high: (centre + margin).clamp(value, 1.0),
        })
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, more: Tally) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
    }
}
