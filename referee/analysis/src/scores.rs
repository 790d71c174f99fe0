//! The result of target practice. Serialised, it is the output of `score --format json`.

use std::collections::BTreeMap;

use broadside_matches::{EarlierGames, FaultKind, FaultReport, Plan, Style, Tally};
use broadside_stats::Histogram;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scores {
    pub rules: String,
    /// `None` in a table for the public.
    pub seed: Option<String>,
    /// Whether every match of the plan has been played.
    pub complete: bool,
    /// The bot that laid the fleets, unless they were uniformly random.
    pub fleets_from: Option<String>,
    /// The games of an earlier run that the fleets were taken from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earlier: Option<EarlierGames>,
    /// The bots, in the order of the plan's entrants.
    pub bots: Vec<BotScore>,
    pub differences: Vec<Difference>,
    pub faults: Vec<FaultReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BotScore {
    pub name: String,
    pub fleets: u64,
    pub finished: u64,
    pub turns: Figures,
    pub shots: Figures,
    /// Each number of turns in which it finished a fleet, and how often.
    pub histogram: Vec<(i64, u64)>,
    pub fault_counts: BTreeMap<FaultKind, u64>,
}

/// What `a` needed minus what `b` needed, fleet by fleet. Below zero, `a` is quicker.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Difference {
    pub a: String,
    pub b: String,
    pub fleets: u64,
    pub turns: Figures,
    pub shots: Figures,
}

/// A mean with its 95% interval, and a median. The interval needs two fleets, the others one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Figures {
    pub mean: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    #[serde(serialize_with = "whole_if_whole")]
    pub median: Option<f64>,
}

impl Figures {
    fn of(values: &Histogram) -> Figures {
        let moments = values.moments();
        Figures {
            mean: moments.mean(),
            low: moments.estimate().map(|estimate| estimate.low),
            high: moments.estimate().map(|estimate| estimate.high),
            median: values.median(),
        }
    }
}

fn whole_if_whole<S: serde::Serializer>(value: &Option<f64>, to: S) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) if value.fract() == 0.0 => to.serialize_i64(*value as i64),
        _ => value.serialize(to),
    }
}

impl BotScore {
    /// Sums up an entrant's games of target practice, in a run of any style.
    pub fn new(plan: &Plan, tally: &Tally, entrant: usize) -> BotScore {
        let bot = &tally.bots[entrant];
        BotScore {
            name: plan.entrants[entrant].name.clone(),
            fleets: bot.practice.turns.count(),
            finished: bot.turns_to_win.count(),
            turns: Figures::of(&bot.practice.turns),
            shots: Figures::of(&bot.practice.shots),
            histogram: bot.turns_to_win.bars().collect(),
            fault_counts: bot.fault_counts.clone(),
        }
    }
}

impl Scores {
    /// Sums up target practice, or gives `None` for a run of another style.
    pub fn new(plan: &Plan, tally: &Tally) -> Option<Scores> {
        let Style::Score(targets) = &plan.style else {
            return None;
        };
        let differences = tally.differences().iter();
        let differences = differences.map(|(&(a, b), costs)| Difference {
            a: plan.entrants[a].name.clone(),
            b: plan.entrants[b].name.clone(),
            fleets: costs.turns.count(),
            turns: Figures::of(&costs.turns),
            shots: Figures::of(&costs.shots),
        });
        let bots = (0..plan.entrants.len()).map(|entrant| BotScore::new(plan, tally, entrant));
        let faults = tally.bots.iter().flat_map(|bot| bot.faults());
        Some(Scores {
            rules: plan.rules.name().to_owned(),
            seed: Some(plan.seed.clone()),
            complete: tally.is_complete(plan),
            fleets_from: targets.fleets_from().map(str::to_owned),
            earlier: targets.earlier().cloned(),
            bots: bots.collect(),
            differences: differences.collect(),
            faults: faults.cloned().collect(),
        })
    }

    /// For the `public`, leaves out the seed and the details of faults.
    pub fn shown(self, public: bool) -> Scores {
        Scores {
            seed: self.seed.filter(|_| !public),
            faults: self.faults.into_iter().map(|it| it.shown(public)).collect(),
            ..self
        }
    }
}
