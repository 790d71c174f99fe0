//! The table of a run. Serialised, it is the output of `--format json`.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::{FaultKind, FaultReport, Ledger, Plan, Results};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    pub rules: String,
    pub games: u64,
    pub seed: String,
    /// Whether every match of the plan has been played.
    pub complete: bool,
    #[serde(rename = "standings")]
    pub rows: Vec<Row>,
    pub head_to_head: Vec<HeadToHead>,
    pub faults: Vec<FaultReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    #[serde(skip)]
    pub entrant: usize,
    /// Bots with the same score share a rank.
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
        let rows = ranked(unranked_rows(plan, ledger));
        let faults = rows
            .iter()
            .flat_map(|row| ledger.bots[row.entrant].first_faults.values());
        Standings {
            rules: plan.rules.name().to_owned(),
            games: ledger.games(),
            seed: plan.seed.clone(),
            complete: ledger.done().matches >= plan.size().matches,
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
    });
    rows.collect()
}

fn ranked(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by(|a, b| {
        b.score
            .total_cmp(&a.score)
            .then_with(|| a.name.cmp(&b.name))
    });
    for at in 0..rows.len() {
        let level = at > 0 && rows[at].score == rows[at - 1].score;
        rows[at].rank = if level { rows[at - 1].rank } else { at + 1 };
    }
    rows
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
