//! Means and medians of values that arrive one at a time.

use std::collections::BTreeMap;

use crate::Estimate;
use crate::estimate::Z;

/// A running mean and spread, in constant memory.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moments {
    count: u64,
    mean: f64,
    squared_deviations: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.add_many(value, 1);
    }

    /// Welford's update, which large values with a small spread do not upset.
    fn add_many(&mut self, value: f64, times: u64) {
        self.count += times;
        let deviation = (value - self.mean) * times as f64;
        self.mean += deviation / self.count as f64;
        self.squared_deviations += deviation * (value - self.mean);
    }

    pub fn count(&self) -> u64 {
        self.count
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then_some(self.mean)
    }

    /// The mean with Student's interval. `None` below two values.
    pub fn estimate(&self) -> Option<Estimate> {
        let freedom = self.count.checked_sub(1).filter(|&freedom| freedom > 0)?;
        let variance = self.squared_deviations.max(0.0) / freedom as f64;
        let error = (variance / self.count as f64).sqrt();
        Some(Estimate::around(self.mean, student(freedom) * error))
    }
}

/// The 97.5% quantile of Student's t: from a table, then by its series in 1 / `freedom`.
fn student(freedom: u64) -> f64 {
    const FIRST: [f64; 7] = [12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646];
    if freedom <= FIRST.len() as u64 {
        return FIRST[freedom as usize - 1];
    }
    let terms = [
        (Z.powi(3) + Z) / 4.0,
        (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / 96.0,
        (3.0 * Z.powi(7) + 19.0 * Z.powi(5) + 17.0 * Z.powi(3) - 15.0 * Z) / 384.0,
    ];
    let add_term = |sum: f64, term: f64| (sum + term) / freedom as f64;
    Z + terms.into_iter().rfold(0.0, add_term)
}

/// How often each whole number came. Its answers do not depend on the order of the values.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Histogram(BTreeMap<i64, u64>);

impl Histogram {
    pub fn add(&mut self, value: i64) {
        *self.0.entry(value).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Histogram) {
        for (value, times) in other.bars() {
            *self.0.entry(value).or_default() += times;
        }
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// Each value that came, from the least, and how often.
    pub fn bars(&self) -> impl Iterator<Item = (i64, u64)> {
        self.0.iter().map(|(&value, &times)| (value, times))
    }

    pub fn moments(&self) -> Moments {
        let mut moments = Moments::default();
        // An exact sum, so that a mean that just meets a threshold is not rounded past it.
        let mut total = 0;
        for (value, times) in self.bars() {
            moments.add_many(value as f64, times);
            total += i128::from(value) * i128::from(times);
        }
        moments.mean = total as f64 / moments.count.max(1) as f64;
        moments
    }

    /// The median of an even number of values is halfway between the middle two.
    pub fn median(&self) -> Option<f64> {
        let count = self.count();
        let lower = self.nth(count.checked_sub(1)? / 2)?;
        Some((lower as f64 + self.nth(count / 2)? as f64) / 2.0)
    }

    fn nth(&self, position: u64) -> Option<i64> {
        let mut passed = 0;
        self.bars().find_map(|(value, times)| {
            passed += times;
            (passed > position).then_some(value)
        })
    }
}
