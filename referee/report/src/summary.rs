//! What a page shows first: the tables of the run.
//!
//! Every field is named here, rather than taken whole from the standings, so that nothing new
//! reaches a public page unnoticed.

use broadside_analysis::{BotScore, Difference, RatedVersion, Row, Scores};
use broadside_matches::{Finding, Pairing, Results, Status};
use serde::Serialize;

use crate::lesson::OwnPage;
use crate::profile::Opponent;
use crate::scan::{CROSSTABLE_BOTS, Listing};
use crate::snapshot::Snapshot;
use crate::{Options, json};

const MOST_DIFFERENCES: usize = 100;
const ROUNDS_BYTES: usize = 1_500_000;

#[derive(Default, Serialize)]
pub(crate) struct Summary<'a> {
    title: Option<&'a str>,
    rules: &'a str,
    columns: u8,
    players: usize,
    max_turns: u16,
    style: String,
    games: u64,
    planned_games: u64,
    complete: bool,
    public: bool,
    seed: Option<&'a str>,
    folder: Option<String>,
    pub rows: &'a [Row],
    /// Every version of a ladder, in the order of entry.
    pub history: Option<Vec<RatedVersion>>,
    /// Whether the ratings are measured from built-in bots.
    has_marks: bool,
    /// Only on an entrant's private page.
    pub own: Option<OwnPage>,
    finding: Option<&'a Finding>,
    /// The new bot of a comparison, and the two differences in Elo that it decides between.
    challenge: Option<(&'a str, f64, f64)>,
    practice: Option<Practice>,
    /// For each of the first rows, its results against the others of them.
    crosstable: Vec<Vec<Opponent<'a>>>,
    swiss: Rounds<'a>,
    bracket: Rounds<'a>,
    pub listings: Vec<&'a Listing>,
    /// Only a served page has a version and an activity.
    pub version: Option<u64>,
    pub activity: Option<Activity>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Activity {
    /// The run has not begun, or was deleted.
    Waiting,
    Live,
    Stopped,
    Finished,
}

impl Summary<'_> {
    pub fn of_no_run(options: &Options) -> Summary<'_> {
        Summary {
            title: options.title.as_deref().or(Some("Broadside")),
            public: options.public,
            ..Summary::default()
        }
    }
}

#[derive(Serialize)]
struct Practice {
    fleets_from: Option<String>,
    /// The bots, the quickest first.
    bots: Vec<BotScore>,
    differences: Vec<Difference>,
}

/// The latest rounds, as many as fit.
#[derive(Default, Serialize)]
struct Rounds<'a> {
    left_out: usize,
    rounds: Vec<Vec<ScoredPairing<'a>>>,
}

#[derive(Serialize)]
struct ScoredPairing<'a> {
    #[serde(flatten)]
    pairing: &'a Pairing,
    /// The games that each side won, a draw counting half.
    points: Option<[f64; 2]>,
}

impl Snapshot {
    /// What is true of the run however it goes on.
    pub fn bare_summary(&self) -> Summary<'_> {
        let plan = self.saved.plan();
        Summary {
            title: self.options.title.as_deref(),
            rules: plan.rules.name(),
            columns: plan.rules.board().columns,
            players: plan.rules.players(),
            max_turns: plan.rules.settings().max_turns,
            style: plan.style.to_string(),
            has_marks: !plan.scale().marks.is_empty(),
            ..Summary::default()
        }
    }

    /// The summary with no games listed yet, since a file lists only those that fit.
    pub fn summary(&self) -> Summary<'_> {
        let (plan, standings, options) = (self.saved.plan(), &self.standings, &self.options);
        let leaders = standings.rows.iter().take(CROSSTABLE_BOTS);
        let against_leaders = |row: &Row| {
            let leaders = row.against.range(..CROSSTABLE_BOTS);
            leaders.map(|met| self.opponent(met)).collect()
        };
        let finding = standings.finding.as_ref();
        let history = standings
            .history
            .iter()
            .filter(|it| !options.public || it.status != Status::Refused);
        Summary {
            history: plan.style.is_ladder().then(|| history.cloned().collect()),
            games: standings.games,
            planned_games: plan.size().games,
            complete: standings.complete,
            public: options.public,
            seed: (!options.public).then_some(&plan.seed),
            folder: (!options.public).then(|| self.folder.path().display().to_string()),
            rows: &standings.rows,
            finding,
            challenge: finding
                .map(|found| (&*plan.entrants[0].name, found.test.elo0, found.test.elo1)),
            practice: Scores::new(plan, &self.tally).map(Practice::new),
            crosstable: leaders.map(against_leaders).collect(),
            swiss: Rounds::latest(&standings.swiss_rounds),
            bracket: Rounds::latest(&standings.bracket),
            ..self.bare_summary()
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
        let points = |side: Results| side.score().unwrap_or_default() * side.games() as f64;
        let scored = |pairing: &'a Pairing| ScoredPairing {
            pairing,
            points: pairing.results.map(|a| [a, a.reversed()].map(points)),
        };
        let (mut rounds, mut bytes) = (Vec::new(), 0);
        for round in all.iter().rev() {
            let round: Vec<_> = round.iter().map(scored).collect();
            bytes += json(&round).len();
            if bytes > ROUNDS_BYTES {
                break;
            }
            rounds.insert(0, round);
        }
        Rounds {
            left_out: all.len() - rounds.len(),
            rounds,
        }
    }
}
