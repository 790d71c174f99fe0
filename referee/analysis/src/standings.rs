//! The table of a run. Serialised, it is the output of `--format json`.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use broadside_matches::{
    FaultKind, FaultReport, Finding, Pairing, Plan, Ranking, Results, Shard, Style, SwissScores,
    Tally,
};
use broadside_stats::{GameKind, Meeting, Ratings};
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings {
    pub rules: String,
    pub style: Style,
    /// The share of the run that this is the table of, if not the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    pub games: u64,
    /// `None` in a table for the public.
    pub seed: Option<String>,
    /// Whether every match of the plan has been played.
    pub complete: bool,
    /// Where the test stands, if the run is a comparison.
    #[serde(flatten)]
    pub finding: Option<Finding>,
    #[serde(rename = "standings")]
    pub rows: Vec<Row>,
    pub head_to_head: Vec<HeadToHead>,
    /// The rounds played and the one due, each from the top of the table.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub swiss_rounds: Vec<Vec<Pairing>>,
    /// The winners of a round's lines `2n` and `2n + 1` meet in line `n` of the next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub bracket: Vec<Vec<Pairing>>,
    /// The bots that were left out of the draw, because they could not finish a game.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub not_drawn: Vec<String>,
    pub faults: Vec<FaultReport>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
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
    /// The mean turns of the games won by sinking the enemy.
    pub turns_to_win: Option<f64>,
    pub fault_counts: BTreeMap<FaultKind, u64>,
    pub rating: Option<f64>,
    pub rating_low: Option<f64>,
    pub rating_high: Option<f64>,
    /// Groups count from 1. No chain of games joins two, so their ratings cannot be compared.
    pub group: Option<usize>,
    /// The games do not show that the bot in the row above is stronger.
    pub too_close: bool,
    #[serde(flatten)]
    pub swiss: Option<SwissScores>,
    /// Its seed in a knockout, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeded: Option<usize>,
    /// Its results against each bot that it has met, by that bot's position in the table.
    #[serde(skip)]
    pub against: BTreeMap<usize, Results>,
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
    pub fn new(plan: &Plan, tally: &Tally) -> Standings {
        let rows = tally.bots.iter().enumerate().map(|(entrant, bot)| Row {
            entrant,
            name: plan.entrants[entrant].name.clone(),
            games: bot.games(),
            outcomes: bot.outcomes,
            score: bot.by_place.score().unwrap_or(0.0),
            turns_to_win: bot.turns_to_win.moments().mean(),
            fault_counts: bot.fault_counts.clone(),
            ..Row::default()
        });
        let mut rows: Vec<Row> = rows.collect();
        let (mut swiss_rounds, mut bracket) = (Vec::new(), Vec::new());
        let is_drawn = |row: &Row| !plan.not_drawn.contains(&row.entrant);
        match plan.ranking(tally) {
            Ranking::ByScore => rank(&mut rows, |row| (row.score, row.games > 0)),
            Ranking::ByPoints { scores, rounds } => {
                rows.iter_mut()
                    .for_each(|row| row.swiss = Some(scores[row.entrant]));
                rank(&mut rows, |row| (row.swiss, row.score, is_drawn(row)));
                swiss_rounds = rounds;
            }
            Ranking::ByBracket { places, rounds } => {
                rows.iter_mut()
                    .for_each(|row| row.seeded = Some(row.entrant + 1));
                rank(&mut rows, |row| Reverse(places[row.entrant]));
                bracket = rounds;
            }
        }
        rate(plan, tally, &mut rows);
        let head_to_head = add_meetings(tally, &mut rows);
        let faults = rows.iter().flat_map(|row| tally.bots[row.entrant].faults());
        let not_drawn = rows.iter().filter(|row| !is_drawn(row));
        Standings {
            not_drawn: not_drawn.map(|row| row.name.clone()).collect(),
            rules: plan.rules.name().to_owned(),
            games: tally.games(),
            seed: Some(plan.seed.clone()),
            shard: plan.shard,
            style: plan.style.clone(),
            complete: tally.is_complete(plan),
            finding: tally.finding(),
            swiss_rounds,
            bracket,
            head_to_head,
            faults: faults.cloned().collect(),
            rows,
        }
    }

    /// For the `public`, leaves out the seed and the details of faults.
    pub fn shown(self, public: bool) -> Standings {
        Standings {
            seed: self.seed.filter(|_| !public),
            faults: self.faults.into_iter().map(|it| it.shown(public)).collect(),
            ..self
        }
    }
}

/// Puts ratings into `rows`, which are in the order of the table.
fn rate(plan: &Plan, tally: &Tally, rows: &mut [Row]) {
    // Players go by name, so that not even the last digit depends on the order of entry.
    let player = positions(plan.by_name());
    let mut is_rated = Vec::from_iter(tally.bots.iter().map(|bot| !bot.always_forfeits()));
    // A match between two has no other rating to spoil, so its winner and loser keep theirs.
    if matches!(plan.style, Style::Match { .. }) && is_rated.len() == 2 {
        is_rated = vec![is_rated.contains(&true); 2];
    }
    let pairs = tally.pairs.iter();
    let pairs = pairs.filter(|&(&(a, b), _)| is_rated[a] && is_rated[b]);
    let meetings = pairs.map(|(&(a, b), &results)| Meeting {
        a: player[a],
        b: player[b],
        results,
    });
    let games = match plan.rules.players() {
        2 => GameKind::TwoPlayer,
        _ => GameKind::ThreePlayer,
    };
    let ratings = Ratings::fit(rows.len(), meetings, games);
    let (mut above, mut group_numbers) = (None, BTreeMap::new());
    for row in rows {
        let player = player[row.entrant];
        let rating = ratings.rating(player);
        row.rating = rating.map(|rating| rating.value);
        row.rating_low = rating.map(|rating| rating.low);
        row.rating_high = rating.map(|rating| rating.high);
        let next_number = group_numbers.len() + 1;
        let group = ratings.group_of(player);
        row.group = group.map(|group| *group_numbers.entry(group).or_insert(next_number));
        row.too_close =
            rating.is_some() && above.is_some_and(|above| !ratings.is_surely_above(above, player));
        above = rating.map(|_| player).or(above);
    }
}

/// Where each entrant stands in `order`, by entrant.
fn positions(order: Vec<usize>) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (at, entrant) in order.into_iter().enumerate() {
        positions[entrant] = at;
    }
    positions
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

/// Puts each row's results against the others into it, and lists every pair once.
fn add_meetings(tally: &Tally, rows: &mut [Row]) -> Vec<HeadToHead> {
    let row_of = positions(rows.iter().map(|row| row.entrant).collect());
    for (&(a, b), &results) in tally.pairs.iter().filter(|(_, it)| it.games() > 0) {
        let (a, b) = (row_of[a], row_of[b]);
        rows[a].against.insert(b, results);
        rows[b].against.insert(a, results.reversed());
    }
    let mut pairs = Vec::new();
    for (at, row) in rows.iter().enumerate() {
        for (&below, &results) in row.against.range(at..) {
            let (a, b) = (row.name.clone(), rows[below].name.clone());
            pairs.push(HeadToHead { a, b, results });
        }
    }
    pairs
}
