//! The result of target practice. Serialised, it is the output of `score --format json`.

use std::collections::BTreeMap;

use broadside_stats::Histogram;
use serde::Serialize;

use crate::{FaultKind, FaultReport, Ledger, Plan, Style};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scores {
    pub rules: String,
    pub seed: String,
    /// Whether every match of the plan has been played.
    pub complete: bool,
    /// The bot that laid the fleets, unless they were uniformly random.
    pub fleets_from: Option<String>,
    /// In the order of the plan's entrants.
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
    /// Over all of an entrant's games of target practice, in a run of any style.
    pub fn new(plan: &Plan, ledger: &Ledger, entrant: usize) -> BotScore {
        let spread = ledger.scores.bots.get(&entrant).cloned();
        let spread = spread.unwrap_or_default();
        BotScore {
            name: plan.entrants[entrant].name.clone(),
            fleets: spread.all.turns.count(),
            finished: spread.finished_turns.count(),
            turns: Figures::of(&spread.all.turns),
            shots: Figures::of(&spread.all.shots),
            histogram: spread.finished_turns.bars().collect(),
            fault_counts: ledger.bots[entrant].fault_counts.clone(),
        }
    }
}

impl Scores {
    /// `None` for a run of another style.
    pub fn new(plan: &Plan, ledger: &Ledger) -> Option<Scores> {
        let Style::Score(targets) = &plan.style else {
            return None;
        };
        let differences = ledger.scores.differences.iter();
        let differences = differences.map(|(&(a, b), spread)| Difference {
            a: plan.entrants[a].name.clone(),
            b: plan.entrants[b].name.clone(),
            fleets: spread.turns.count(),
            turns: Figures::of(&spread.turns),
            shots: Figures::of(&spread.shots),
        });
        let faults = ledger.bots.iter().flat_map(|bot| bot.first_faults.values());
        Some(Scores {
            rules: plan.rules.name().to_owned(),
            seed: plan.seed.clone(),
            complete: ledger.done().matches >= plan.size().matches,
            fleets_from: targets.laid().map(|laid| laid.by.clone()),
            bots: (0..plan.entrants.len())
                .map(|entrant| BotScore::new(plan, ledger, entrant))
                .collect(),
            differences: differences.collect(),
            faults: faults.flatten().cloned().collect(),
        })
    }
}
