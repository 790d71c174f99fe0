//! The table of a run. Serialised, it is the output of `--format json`.

mod ratings;

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use serde::Serialize;

use crate::comparison::Evidence;
use crate::schedule::{KnockoutStages, Stages, SwissStages};
use crate::{
    FaultKind, FaultReport, Finding, Ledger, Pairing, Plan, Results, Shard, Style, SwissScores,
};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    pub rules: String,
    pub style: Style,
    /// The share of the run that this is the table of, if not the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub games: u64,
    pub seed: String,
    /// Whether every match of the plan has been played.
    pub complete: bool,
    /// Of a comparison.
    #[serde(flatten)]
    pub finding: Option<Finding>,
    #[serde(rename = "standings")]
    pub rows: Vec<Row>,
    pub head_to_head: Vec<HeadToHead>,
    /// Those played and the one due, each from the top of the table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swiss_rounds: Vec<Vec<Pairing>>,
    /// The winners of a round's lines `2n` and `2n + 1` meet in line `n` of the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bracket: Vec<Vec<Pairing>>,
    pub faults: Vec<FaultReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    #[serde(skip)]
    pub entrant: usize,
    /// Bots that are level share a rank.
    pub rank: usize,
    pub name: String,
    pub games: u64,
    #[serde(flatten)]
    pub outcomes: Results,
    pub score: f64,
    /// The mean, over games won by sinking the enemy.
    pub turns_to_win: Option<f64>,
    pub fault_counts: BTreeMap<FaultKind, u64>,
    pub rating: Option<f64>,
    pub rating_low: Option<f64>,
    pub rating_high: Option<f64>,
    /// From 1. No chain of games joins two groups, so their ratings cannot be compared.
    pub group: Option<usize>,
    /// The games do not show that the bot in the row above is stronger.
    pub too_close: bool,
    #[serde(flatten)]
    pub swiss: Option<SwissScores>,
    /// In a knockout, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeded: Option<usize>,
}

/// `a` is the higher in the table, and the results are its own.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeadToHead {
    pub a: String,
    pub b: String,
    #[serde(flatten)]
    pub results: Results,
}

impl Standings {
    pub fn new(plan: &Plan, ledger: &Ledger) -> Standings {
        let mut rows = unranked_rows(plan, ledger);
        let (mut swiss_rounds, mut bracket) = (Vec::new(), Vec::new());
        match plan.style {
            Style::Swiss { rounds } => {
                swiss_rounds = rank_swiss(SwissStages::new(plan, rounds), ledger, &mut rows);
            }
            Style::Knockout { rounds } => {
                bracket = rank_knockout(KnockoutStages::new(plan, rounds), ledger, &mut rows);
            }
            _ => rank(&mut rows, |row| (row.score, row.games > 0)),
        }
        ratings::rate(plan, ledger, &mut rows);
        let faults = rows
            .iter()
            .flat_map(|row| ledger.bots[row.entrant].first_faults.values());
        Standings {
            rules: plan.rules.name().to_owned(),
            games: ledger.games(),
            seed: plan.seed.clone(),
            shard: plan.shard,
            style: plan.style.clone(),
            complete: ledger.is_complete(plan),
            finding: ledger.evidence.as_ref().map(Evidence::finding),
            swiss_rounds,
            bracket,
            head_to_head: head_to_head(&rows, ledger),
            faults: faults.flatten().cloned().collect(),
            rows,
        }
    }
}

fn unranked_rows(plan: &Plan, ledger: &Ledger) -> Vec<Row> {
    let mut pairwise = vec![Results::default(); plan.entrants.len()];
    for (&(a, b), &results) in &ledger.pairs {
        pairwise[a] += results;
        pairwise[b] += results.reversed();
    }
    let rows = ledger.bots.iter().enumerate().map(|(entrant, bot)| Row {
        entrant,
        rank: 0,
        name: plan.entrants[entrant].name.clone(),
        games: bot.outcomes.games(),
        outcomes: bot.outcomes,
        score: pairwise[entrant].score().unwrap_or(0.0),
        turns_to_win: (bot.clean_wins > 0)
            .then(|| bot.turns_in_clean_wins as f64 / bot.clean_wins as f64),
        fault_counts: bot.fault_counts.clone(),
        rating: None,
        rating_low: None,
        rating_high: None,
        group: None,
        too_close: false,
        swiss: None,
        seeded: None,
    });
    rows.collect()
}

fn rank_swiss(mut stages: SwissStages, ledger: &Ledger, rows: &mut [Row]) -> Vec<Vec<Pairing>> {
    stages.catch_up(ledger);
    for (row, scores) in rows.iter_mut().zip(stages.scores()) {
        row.swiss = Some(scores);
    }
    rank(rows, |row| (row.swiss, row.score));
    stages.pairings(ledger)
}

fn rank_knockout(
    mut stages: KnockoutStages,
    ledger: &Ledger,
    rows: &mut [Row],
) -> Vec<Vec<Pairing>> {
    stages.catch_up(ledger);
    let places = stages.places();
    for row in rows.iter_mut() {
        row.seeded = Some(row.entrant + 1);
    }
    rank(rows, |row| Reverse(places[row.entrant]));
    stages.pairings(ledger)
}

/// Sorts the rows, the most merit first.
fn rank<M: PartialOrd>(rows: &mut [Row], merit: impl Fn(&Row) -> M) {
    rows.sort_by(|a, b| {
        let by_merit = merit(b).partial_cmp(&merit(a)).unwrap_or(Ordering::Equal);
        let by_score = b.score.total_cmp(&a.score);
        by_merit.then(by_score).then_with(|| a.name.cmp(&b.name))
    });
    for at in 0..rows.len() {
        let level = at > 0 && merit(&rows[at]) == merit(&rows[at - 1]);
        rows[at].rank = if level { rows[at - 1].rank } else { at + 1 };
    }
}

fn head_to_head(rows: &[Row], ledger: &Ledger) -> Vec<HeadToHead> {
    let mut row_of = vec![0; rows.len()];
    rows.iter()
        .enumerate()
        .for_each(|(at, row)| row_of[row.entrant] = at);
    let met = ledger
        .pairs
        .iter()
        .filter(|(_, results)| results.games() > 0);
    let by_row: BTreeMap<_, _> = met
        .map(|(&(a, b), &results)| match (row_of[a], row_of[b]) {
            (a, b) if a < b => ((a, b), results),
            (a, b) => ((b, a), results.reversed()),
        })
        .collect();
    let named = by_row.into_iter().map(|((a, b), results)| HeadToHead {
        a: rows[a].name.clone(),
        b: rows[b].name.clone(),
        results,
    });
    named.collect()
}
