//! A search for the best point of a noisy aim, with every coordinate from 0 to 1.
//!
//! It is the separable natural evolution strategy (Schaul, Glasmachers and Schmidhuber, 2011), a
//! relative of CMA-ES. Each round tries points around a centre, and then moves the centre and its
//! spread towards those that ranked best. Only ranks count, so a few terrible scores do no harm.

use std::f64::consts::TAU;

const FIRST_SPREAD: f64 = 0.25;
/// Points that are closer together than this differ only by luck, and wider ones leave the range.
const SPREADS: [f64; 2] = [0.04, 0.35];
const CENTRE_RATE: f64 = 0.8;
const SPREAD_RATE: f64 = 0.5;

pub struct Evolution {
    centre: Vec<f64>,
    spread: Vec<f64>,
    least_spread: Vec<f64>,
    /// The centre after each round, and the weight of that round.
    path: Vec<(Vec<f64>, f64)>,
}

impl Evolution {
    /// How many points a round tries.
    pub const POINTS: usize = 16;

    /// `steps` gives for each coordinate the least change that makes a difference, or 0.
    pub fn new(start: Vec<f64>, steps: &[f64]) -> Evolution {
        let least = |step: &f64| (step / 2.0).clamp(SPREADS[0], FIRST_SPREAD);
        Evolution {
            spread: vec![FIRST_SPREAD; start.len()],
            least_spread: steps.iter().map(least).collect(),
            centre: start,
            path: Vec::new(),
        }
    }

    /// The points of the next round, in opposite pairs. A coordinate outside the range stands for
    /// its nearer end. `fraction` draws evenly from 0 up to 1.
    pub fn points(&self, mut fraction: impl FnMut() -> f64) -> Vec<Vec<f64>> {
        let mut normal = || (-2.0 * (1.0 - fraction()).ln()).sqrt() * (TAU * fraction()).cos();
        let pairs = (0..Self::POINTS / 2).flat_map(|_| {
            let offsets = Vec::from_iter(self.spread.iter().map(|spread| spread * normal()));
            [1.0, -1.0].map(|sign| {
                let point = self.centre.iter().zip(&offsets);
                point
                    .map(|(centre, offset)| centre + sign * offset)
                    .collect()
            })
        });
        pairs.collect()
    }

    /// Takes the `scores` of a round's points; higher is better. `weight` is the work behind them.
    pub fn learn(&mut self, points: &[Vec<f64>], scores: &[f64], weight: f64) {
        let pulls = pulls(scores);
        for (axis, (centre, spread)) in self.centre.iter_mut().zip(&mut self.spread).enumerate() {
            let (mut shift, mut growth) = (0.0, 0.0);
            for (point, pull) in points.iter().zip(&pulls) {
                let offset = (point[axis] - *centre) / *spread;
                shift += pull * offset;
                growth += pull * (offset * offset - 1.0);
            }
            *centre = (*centre + CENTRE_RATE * *spread * shift).clamp(0.0, 1.0);
            *spread *= (SPREAD_RATE * growth).exp();
            *spread = spread.clamp(self.least_spread[axis], SPREADS[1]);
        }
        self.path.push((self.centre.clone(), weight));
    }

    /// The mean of the centres of the later half of the rounds, in which their luck evens out.
    pub fn best(&self) -> Vec<f64> {
        let later = &self.path[self.path.len() / 2..];
        let total: f64 = later.iter().map(|(_, weight)| weight).sum();
        let mean = |axis: usize| match later {
            [] => self.centre[axis],
            _ => {
                later
                    .iter()
                    .map(|(at, weight)| at[axis] * weight)
                    .sum::<f64>()
                    / total
            }
        };
        (0..self.centre.len()).map(mean).collect()
    }
}

/// How strongly each point draws the search, by its rank. They add up to 0, and ties share equally.
fn pulls(scores: &[f64]) -> Vec<f64> {
    let count = scores.len() as f64;
    let of_rank = |rank: usize| ((count / 2.0 + 1.0) / (rank + 1) as f64).ln().max(0.0);
    let total: f64 = (0..scores.len()).map(of_rank).sum();
    let pull = |score: &f64| {
        let better = scores.iter().filter(|&other| other > score).count();
        let tied = scores.iter().filter(|&other| other == score).count();
        let shared: f64 = (better..better + tied).map(of_rank).sum();
        shared / tied as f64 / total - 1.0 / count
    };
    scores.iter().map(pull).collect()
}
