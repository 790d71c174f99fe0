//! Estimates with intervals, and the Elo scale.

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

    /// The difference from an independent estimate, by Newcombe's method.
    pub fn minus(self, other: Estimate) -> Estimate {
        let value = self.value - other.value;
        let low = value - f64::hypot(self.value - self.low, other.high - other.value);
        let high = value + f64::hypot(self.high - self.value, other.value - other.low);
        Estimate { value, low, high }
    }

    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }
}
