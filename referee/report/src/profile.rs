//! The part of a page that is about one bot.

use std::collections::BTreeMap;
use std::time::Duration;

use broadside_analysis::{FigureSummary, Row};
use broadside_matches::{GameId, Histogram, Results};
use serde::Serialize;

use crate::causes::Causes;
use crate::habits::Habits;
use crate::snapshot::Snapshot;

const MOST_OPPONENTS: usize = 300;

#[derive(Serialize)]
pub(crate) struct Profile<'a> {
    pub source: Option<String>,
    #[serde(flatten)]
    habits: &'a Habits,
    turns_to_win: &'a Histogram,
    median_micros: Option<u64>,
    worst_micros: Option<u64>,
    /// How many replies there were, by the binary logarithm of their microseconds.
    reply_times: BTreeMap<u32, u64>,
    figures: Vec<FigureSummary>,
    games_with_figures: u64,
    figure_caveats: Vec<String>,
    opponents: Vec<Opponent<'a>>,
    opponents_left_out: usize,
    faults: Vec<ShownCause<'a>>,
}

#[derive(Serialize)]
pub(crate) struct ShownCause<'a> {
    count: u64,
    title: &'a str,
    /// The first of these faults, in full.
    message: &'a str,
    /// Some that can be replayed.
    games: Vec<String>,
}

impl<'a> ShownCause<'a> {
    pub fn list<G>(causes: &'a Causes<G>, is_held: impl Fn(GameId) -> bool) -> Vec<Self> {
        let shown = causes.commonest_first().into_iter().map(|cause| {
            let games = cause.examples.keys().filter(|&&game| is_held(game));
            ShownCause {
                count: cause.count,
                title: &cause.title,
                message: &cause.first.message,
                games: games.map(GameId::to_string).collect(),
            }
        });
        shown.collect()
    }
}

#[derive(Serialize)]
pub(crate) struct Opponent<'a> {
    name: &'a str,
    #[serde(flatten)]
    results: Results,
    score: f64,
}

impl Snapshot {
    /// A profile links only to the games that are held.
    pub fn profile(&self, row: &Row, is_held: impl Fn(GameId) -> bool) -> Profile<'_> {
        let (public, times) = (self.options.public, self.tally.reply_times(row.entrant));
        let micros = |time: Duration| time.as_micros() as u64;
        let mut reply_times = BTreeMap::new();
        for (time, replies) in times.bars() {
            *reply_times.entry(micros(time).max(1).ilog2()).or_default() += replies;
        }
        let opponents = row.against.iter().take(MOST_OPPONENTS);
        let figures = &self.scan.figures[row.entrant];
        Profile {
            source: (!public).then(|| self.saved.plan().entrants[row.entrant].source.to_string()),
            habits: &self.scan.habits[row.entrant],
            turns_to_win: &self.tally.bots[row.entrant].turns_to_win,
            median_micros: times.median().map(micros),
            worst_micros: times.worst().map(micros),
            reply_times,
            figures: figures.summaries(true),
            games_with_figures: figures.games,
            figure_caveats: figures.caveats(),
            opponents: opponents.map(|met| self.opponent(met)).collect(),
            opponents_left_out: row.against.len().saturating_sub(MOST_OPPONENTS),
            faults: ShownCause::list(&self.scan.causes[row.entrant], is_held),
        }
    }

    pub fn opponent(&self, (&row, &results): (&usize, &Results)) -> Opponent<'_> {
        Opponent {
            name: &self.standings.rows[row].name,
            results,
            score: results.score().unwrap_or_default(),
        }
    }
}
