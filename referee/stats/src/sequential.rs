//! The generalised sequential probability ratio test, with logistic Elo.

use crate::Estimate;
use crate::estimate::{ELO_PER_LOGIT, Z, logistic};

/// Independent trials in which the new player took none, a quarter, half, three quarters or all of
/// the points. Pairs of games fill all five counts, and single games the first, middle and last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trials(pub [u64; 5]);

/// Scores from 0 to 1, each with how often it came.
type Scores = [(f64, f64); 5];

impl Trials {
    fn scores(self) -> Scores {
        std::array::from_fn(|bin| (bin as f64 / 4.0, self.0[bin] as f64))
    }

    /// How much stronger the new player is. `None` without trials.
    ///
    /// Trials that all ended alike show no spread, so half a won and half a lost one are added.
    /// No end of the interval goes past the score of a quarter of a trial.
    pub fn elo(self) -> Option<Estimate> {
        let mut scores = self.scores();
        match self.0.iter().filter(|&&times| times > 0).count() {
            0 => return None,
            1 => [0, 4].into_iter().for_each(|end| scores[end].1 += 0.5),
            _ => {}
        }
        let count: f64 = scores.iter().map(|(_, times)| times).sum();
        let mean = sum(&scores, |score| score) / count;
        let margin = Z * sum(&scores, |score| (score - mean).powi(2)).sqrt() / count;
        let least = 0.25 / (count + 1.0);
        let elo = |score: f64| {
            let score = score.clamp(least, 1.0 - least);
            ELO_PER_LOGIT * (score / (1.0 - score)).ln()
        };
        let [value, low, high] = [mean, mean - margin, mean + margin].map(elo);
        Some(Estimate { value, low, high })
    }
}

fn sum(scores: &Scores, of: impl Fn(f64) -> f64) -> f64 {
    let seen = scores.iter().filter(|(_, times)| *times > 0.0);
    seen.map(|&(score, times)| times * of(score)).sum()
}

/// How much log likelihood is lost by holding the mean score to `mean`.
///
/// The likeliest such distribution divides each observed share by `1 + tilt × (score − mean)`. The
/// loss is concave in the tilt, and peaks at an end of its range when a score that never came has to
/// take some weight.
fn misfit(scores: &Scores, mean: f64) -> f64 {
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let tilt = (low + high) / 2.0;
        match sum(scores, |s| (s - mean) / (1.0 + tilt * (s - mean))) > 0.0 {
            true => low = tilt,
            false => high = tilt,
        }
    }
    let tilt = (low + high) / 2.0;
    sum(scores, |score| (tilt * (score - mean)).ln_1p())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    /// The gain is `elo1` rather than `elo0`.
    Stronger,
    NotStronger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SequentialTestError {
    #[error("the Elo bounds must lie from -1000 to 1000, with the first below the second")]
    Bounds,
    #[error("each error rate must be above 0 and below 0.5")]
    ErrorRate,
}

/// Weighs a gain of `elo0` against a gain of `elo1`. It may be asked as often as one likes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SequentialTest {
    scores: [f64; 2],
    thresholds: (f64, f64),
}

impl SequentialTest {
    /// Nothing is decided on fewer trials, however wide the bounds.
    pub const LEAST_TRIALS: u64 = 10;

    /// `alpha` is the chance of [`Decision::Stronger`] at a true gain of `elo0`, and `beta` that of
    /// [`Decision::NotStronger`] at `elo1`.
    pub fn new(elo0: f64, elo1: f64, alpha: f64, beta: f64) -> Result<Self, SequentialTestError> {
        if !(-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0) {
            return Err(SequentialTestError::Bounds);
        }
        if ![alpha, beta].iter().all(|&rate| rate > 0.0 && rate < 0.5) {
            return Err(SequentialTestError::ErrorRate);
        }
        Ok(SequentialTest {
            scores: [elo0, elo1].map(|elo| logistic(elo / ELO_PER_LOGIT)),
            thresholds: (beta.ln() - (-alpha).ln_1p(), (-beta).ln_1p() - alpha.ln()),
        })
    }

    /// The test stops when [`Self::llr`] falls to the first or rises to the second.
    pub fn thresholds(&self) -> (f64, f64) {
        self.thresholds
    }

    /// The log-likelihood ratio of `elo1` to `elo0`. Always finite; 0 without trials.
    pub fn llr(&self, trials: Trials) -> f64 {
        let [at_elo0, at_elo1] = self.scores.map(|mean| misfit(&trials.scores(), mean));
        at_elo0 - at_elo1
    }

    /// `None` means play on. Nothing but draws, between bounds that are equally far from 0, favours
    /// neither for ever, so the caller needs a cap on games.
    pub fn decide(&self, trials: Trials) -> Option<Decision> {
        match self.llr(trials) {
            _ if trials.0.iter().sum::<u64>() < Self::LEAST_TRIALS => None,
            llr if llr >= self.thresholds.1 => Some(Decision::Stronger),
            llr if llr <= self.thresholds.0 => Some(Decision::NotStronger),
            _ => None,
        }
    }
}
