//! What a page shows first: the tables of the run.
//!
//! Every field is named here, rather than taken whole from the standings, so that nothing new
//! reaches a public page unnoticed.

use std::collections::HashSet;

use broadside_matches::{BotScore, Difference, Finding, HeadToHead, Pairing, Row, Scores};
use serde::Serialize;

use crate::census::Listing;
use crate::json;
use crate::snapshot::Snapshot;

const CROSSTABLE_BOTS: usize = 40;
const MOST_DIFFERENCES: usize = 100;
const ROUNDS_BYTES: usize = 1_500_000;

#[derive(Serialize)]
pub(crate) struct Summary<'a> {
    title: Option<&'a str>,
    rules: &'a str,
    columns: u8,
    style: String,
    games: u64,
    planned_games: u64,
    complete: bool,
    public: bool,
    seed: Option<&'a str>,
    folder: Option<String>,
    rows: &'a [Row],
    finding: Option<&'a Finding>,
    /// The new bot of a comparison, and the two differences in Elo that it decides between.
    challenge: Option<(&'a str, f64, f64)>,
    practice: Option<Practice>,
    crosstable_bots: usize,
    head_to_head: Vec<&'a HeadToHead>,
    swiss: Rounds<'a>,
    bracket: Rounds<'a>,
    pub listings: Vec<&'a Listing>,
    /// From a server: it changes whenever the run has.
    pub version: Option<u64>,
}

#[derive(Serialize)]
struct Practice {
    fleets_from: Option<String>,
    /// The quickest first.
    bots: Vec<BotScore>,
    differences: Vec<Difference>,
}

/// The latest rounds, as many as fit.
#[derive(Serialize)]
struct Rounds<'a> {
    left_out: usize,
    rounds: &'a [Vec<Pairing>],
}

impl Snapshot {
    /// It lists no game yet.
    pub fn summary(&self) -> Summary<'_> {
        let (plan, standings, options) = (self.saved.plan(), &self.standings, &self.options);
        let leaders = standings.rows.iter().take(CROSSTABLE_BOTS);
        let leaders: HashSet<&String> = leaders.map(|row| &row.name).collect();
        let pairs = standings.head_to_head.iter();
        Summary {
            title: options.title.as_deref(),
            rules: plan.rules.name(),
            columns: plan.rules.board().columns,
            style: plan.style.to_string(),
            games: standings.games,
            planned_games: plan.size().games,
            complete: standings.complete,
            public: options.public,
            seed: (!options.public).then_some(&plan.seed),
            folder: (!options.public).then(|| options.folder.path().display().to_string()),
            rows: &standings.rows,
            finding: standings.finding.as_ref(),
            challenge: standings.finding.as_ref().map(|finding| {
                (
                    &*plan.entrants[0].name,
                    finding.test.elo0,
                    finding.test.elo1,
                )
            }),
            practice: Scores::new(plan, &self.ledger).map(Practice::new),
            crosstable_bots: leaders.len(),
            head_to_head: pairs.filter(|pair| leaders.contains(&pair.b)).collect(),
            swiss: Rounds::latest(&standings.swiss_rounds),
            bracket: Rounds::latest(&standings.bracket),
            listings: Vec::new(),
            version: None,
        }
    }
}

impl Practice {
    fn new(mut scores: Scores) -> Practice {
        let mean = |bot: &BotScore| bot.turns.mean.unwrap_or(f64::INFINITY);
        scores.bots.sort_by(|a, b| mean(a).total_cmp(&mean(b)));
        // Each bot's own part holds its histogram.
        scores.bots.iter_mut().for_each(|bot| bot.histogram.clear());
        scores.differences.truncate(MOST_DIFFERENCES);
        Practice {
            fleets_from: scores.fleets_from,
            bots: scores.bots,
            differences: scores.differences,
        }
    }
}

impl<'a> Rounds<'a> {
    fn latest(all: &'a [Vec<Pairing>]) -> Rounds<'a> {
        let mut bytes = 0;
        let too_many = all.iter().rposition(|round| {
            bytes += json(round).len();
            bytes > ROUNDS_BYTES
        });
        let left_out = too_many.map_or(0, |last| last + 1);
        Rounds {
            left_out,
            rounds: &all[left_out..],
        }
    }
}
