//! The games of a comparison, added up in pairs until the test is decided.

use std::collections::HashMap;

use broadside_protocol::word_enum;
use broadside_stats::{Decision, SequentialTest, Trials};
use serde::Serialize;

use super::one_match::MatchTally;
use crate::{Comparison, Error, Result};

word_enum! {
    Conclusion {
        Stronger = "stronger",
        NotStronger = "not_stronger",
        Undecided = "undecided",
    }
}

impl Comparison {
    pub(crate) fn test(&self) -> Result<SequentialTest> {
        SequentialTest::new(self.elo0, self.elo1, self.alpha, self.beta).map_err(Error::input)
    }
}

/// Where a comparison stands.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub verdict: Conclusion,
    pub elo: Option<f64>,
    pub elo_low: Option<f64>,
    pub elo_high: Option<f64>,
    pub llr: f64,
    pub llr_bounds: [f64; 2],
    /// Pairs of games in which the new bot scored 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    #[serde(skip)]
    pub test: Comparison,
}

/// Weighs matches in the order of the schedule, in whatever order they end.
pub(crate) struct ComparisonTally {
    comparison: Comparison,
    test: SequentialTest,
    pairs: [u64; 5],
    decision: Option<Decision>,
    rounds_weighed: u32,
    waiting: HashMap<u32, MatchTally>,
}

impl ComparisonTally {
    pub fn new(comparison: Comparison) -> ComparisonTally {
        ComparisonTally {
            comparison,
            test: comparison.test().expect("the plan was checked"),
            pairs: [0; 5],
            decision: None,
            rounds_weighed: 0,
            waiting: HashMap::new(),
        }
    }

    pub fn is_decided(&self) -> bool {
        self.decision.is_some()
    }

    /// Takes a finished match, and gives back those that count from now on.
    pub fn weigh(&mut self, tally: MatchTally) -> Vec<MatchTally> {
        if !self.is_decided() {
            self.waiting.insert(tally.round, tally);
        }
        let mut counted = Vec::new();
        while let Some([first, second]) = self.next_twins() {
            for (one, other) in first.half_points.iter().zip(&second.half_points) {
                self.pairs[usize::from(one + other)] += 1;
            }
            self.decision = self.test.decide(Trials(self.pairs));
            counted.extend([first, second]);
        }
        counted
    }

    fn next_twins(&mut self) -> Option<[MatchTally; 2]> {
        let [first, second] = [1, 2].map(|ahead| self.rounds_weighed + ahead);
        if self.is_decided() || !self.waiting.contains_key(&second) {
            return None;
        }
        let twins = [self.waiting.remove(&first)?, self.waiting.remove(&second)?];
        self.rounds_weighed = second;
        Some(twins)
    }

    pub fn finding(&self) -> Finding {
        let trials = Trials(self.pairs);
        let elo = trials.elo();
        Finding {
            verdict: match self.decision {
                Some(Decision::Stronger) => Conclusion::Stronger,
                Some(Decision::NotStronger) => Conclusion::NotStronger,
                None => Conclusion::Undecided,
            },
            elo: elo.map(|elo| elo.value),
            elo_low: elo.map(|elo| elo.low),
            elo_high: elo.map(|elo| elo.high),
            llr: self.test.llr(trials),
            llr_bounds: self.test.thresholds().into(),
            pairs: self.pairs,
            test: self.comparison,
        }
    }
}
