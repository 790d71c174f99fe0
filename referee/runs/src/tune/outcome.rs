//! How a tuning ended. Serialised, it is the output of `tune --format json`.

use std::path::PathBuf;

use broadside_matches::{Conclusion, Tally};
use broadside_stats::Estimate;
use serde::Serialize;

use super::budget::games_in;
use super::saved::State;
use super::template::{Template, Value};
use crate::{RunEnd, RunOutcome};

#[derive(Debug, Serialize)]
pub struct Tuned {
    /// The best values found, in the order of their ranges, and the bot's command with them.
    pub values: Vec<Value>,
    pub command: String,
    pub numbers: Vec<TunedNumber>,
    /// `Stronger` if the test showed a gain over the starting values; `Undecided` until its end.
    pub verdict: Conclusion,
    /// The games of the search and of the test.
    pub games: u64,
    pub test: Option<TuningTest>,
    pub against: Option<String>,
    pub rules: String,
    pub seed: String,
    pub run: Option<PathBuf>,
    /// Whether any two points of a round scored differently.
    #[serde(skip)]
    pub made_a_difference: bool,
    #[serde(skip)]
    pub end: RunEnd,
}

#[derive(Debug, Serialize)]
pub struct TunedNumber {
    pub name: String,
    pub start: Value,
}

/// Figures are mean turns, or with an opponent shares of the points. A gain is above 0 in both.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TuningTest {
    pub games: u64,
    pub tuned: f64,
    pub start: f64,
    pub gain: f64,
    pub gain_low: f64,
    pub gain_high: f64,
    /// The games that the tuned bot forfeited.
    pub forfeits: u64,
}

impl Tuned {
    /// `played` is the last test, if it has begun.
    pub(super) fn new(state: &State, template: &Template, played: Option<&RunOutcome>) -> Tuned {
        let values = template.values_at(&state.evolution(template).best());
        let end = played.map_or(RunEnd::Cancelled, |played| played.end);
        let finished = played.filter(|_| end == RunEnd::Finished);
        let test = finished.and_then(|played| TuningTest::of(&played.tally));
        let numbers = template.start().into_iter().enumerate();
        let numbers = numbers.map(|(index, start)| TunedNumber {
            name: template.label(index),
            start,
        });
        Tuned {
            command: template.command(&values),
            numbers: numbers.collect(),
            verdict: match test {
                None => Conclusion::Undecided,
                Some(it) if it.gain_low > 0.0 && values != template.start() => Conclusion::Stronger,
                Some(_) => Conclusion::NotStronger,
            },
            values,
            games: games_in(&state.rounds) + played.map_or(0, |played| played.tally.games()),
            test,
            against: state.plan.entrants.get(1).map(|bot| bot.name.clone()),
            rules: state.plan.rules.name().to_owned(),
            seed: state.plan.seed.clone(),
            run: None,
            made_a_difference: (state.rounds.iter())
                .any(|it| it.scores.windows(2).any(|two| two[0] != two[1])),
            end,
        }
    }
}

impl TuningTest {
    fn of(tally: &Tally) -> Option<TuningTest> {
        let (means, gain, forfeits) = match &tally.bots[..] {
            [start, tuned] => {
                let mean = [tuned, start].map(|bot| bot.practice.turns.moments().mean());
                let saved = tally.differences().get(&(0, 1))?.turns.moments();
                (mean, saved.estimate()?, tuned.forfeits())
            }
            [_, start, tuned] => {
                let [after, before] = [tuned, start].map(|bot| bot.by_place.estimate());
                let scores = [after, before].map(|score| Some(score?.value));
                (scores, Estimate::minus(after?, before?), tuned.forfeits())
            }
            _ => return None,
        };
        Some(TuningTest {
            games: tally.games(),
            tuned: means[0]?,
            start: means[1]?,
            gain: gain.value,
            gain_low: gain.low,
            gain_high: gain.high,
            forfeits,
        })
    }
}
