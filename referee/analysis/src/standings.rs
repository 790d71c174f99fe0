//! The table of a run. Serialised, it is the output of `--format json`.

use std::cmp::{Ordering, Reverse};
use std::collections::BTreeMap;

use broadside_matches::{
    FaultKind, FaultReport, Finding, Pairing, Plan, Ranking, Results, Shard, Style, SwissScores,
    Tally,
};
use broadside_stats::{Meeting, Ratings};
use serde::Serialize;

use crate::history::{RatedVersion, history};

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
    /// Every version of a ladder, of which `rows` has only the current ones.
    #[serde(skip)]
    pub history: Vec<RatedVersion>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    #[serde(skip)]
    pub entrant: usize,
    /// Bots that are level share a rank.
    pub rank: usize,
    /// No two rows have the same name: an older version that plays on is called like `ada@1`.
    pub name: String,
    #[serde(flatten)]
    pub ladder: Option<LadderPlace>,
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

/// What a row of a ladder has besides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LadderPlace {
    pub version: u32,
    /// Its rating less what luck may have added, which decides its rank.
    pub proven: Option<f64>,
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
        let mut rows = Vec::from_iter(rows.filter(|row| plan.is_current(row.entrant)));
        let (ratings, player) = fit(plan, tally);
        let (mut swiss_rounds, mut bracket) = (Vec::new(), Vec::new());
        let is_drawn = |row: &Row| !plan.not_drawn.contains(&row.entrant);
        match plan.ranking(tally) {
            _ if plan.style.is_ladder() => {
                for row in &mut rows {
                    let version = &plan.versions[row.entrant];
                    let earlier = plan.versions_of(&version.name).map(|(at, _)| at);
                    row.ladder = Some(LadderPlace {
                        version: version.number,
                        proven: ratings.proven(row.entrant, earlier.filter(|&at| at < row.entrant)),
                    });
                }
                rank(&mut rows, |row| row.ladder.map(|it| it.proven));
            }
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
        rate(&ratings, &player, &mut rows);
        let head_to_head = add_meetings(tally, &mut rows);
        let faults = rows.iter().flat_map(|row| {
            let own = tally.bots[row.entrant].faults();
            own.map(|fault| fault.renamed(&row.name))
        });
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
            faults: faults.collect(),
            history: history(plan, tally, &ratings),
            rows,
        }
    }

    /// For the `public`, leaves out the seed and the details of faults and refusals.
    pub fn shown(mut self, public: bool) -> Standings {
        for version in self.history.iter_mut().filter(|_| public) {
            version.reason = None;
        }
        Standings {
            seed: self.seed.filter(|_| !public),
            faults: self.faults.into_iter().map(|it| it.shown(public)).collect(),
            ..self
        }
    }

    /// Calls each row of a ladder by its plain name, for a reader that has the version beside it.
    pub fn with_plain_names(mut self) -> Standings {
        for row in &mut self.rows {
            if let Some(version) = self.history.get(row.entrant) {
                row.name.clone_from(&version.name);
            }
        }
        self
    }
}

/// The ratings, and the player that each entrant is in them.
fn fit(plan: &Plan, tally: &Tally) -> (Ratings, Vec<usize>) {
    let (players, games) = (plan.entrants.len(), plan.game_kind());
    if plan.style.is_ladder() {
        let ratings = Ratings::on_scale(players, tally.rated_meetings(), games, &plan.scale());
        return (ratings, (0..players).collect());
    }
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
    (Ratings::fit(players, meetings, games), player)
}

/// Puts ratings into `rows`, which are in the order of the table.
fn rate(ratings: &Ratings, player: &[usize], rows: &mut [Row]) {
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
    let row_of = BTreeMap::from_iter(rows.iter().map(|row| row.entrant).zip(0..));
    for (&(a, b), &results) in tally.pairs.iter().filter(|(_, it)| it.games() > 0) {
        let (Some(&a), Some(&b)): (Option<&usize>, _) = (row_of.get(&a), row_of.get(&b)) else {
            continue;
        };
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
