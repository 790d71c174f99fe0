//! From results to points. Serialised, these are the output of `grade --format json`.

use std::path::{Path, PathBuf};

use broadside_check::CheckedStep;
use broadside_stats::{Estimate, Moments, Results};
use broadside_text::{counted, excerpt};
use serde::Serialize;

use super::performance::Performance;
use crate::adjustments::Subject;
use crate::{Item, Lateness, Person, figure, rounded};

/// What came of one item for one bot.
#[derive(Clone)]
pub(super) enum ItemResult {
    Checked(Vec<CheckedStep>, PathBuf),
    Practised(Performance),
    Faced(Performance),
    League {
        total: Performance,
        by_match: Moments,
        /// Whether lots decided who it met.
        is_drawn: bool,
        is_late: bool,
    },
    NotInLeague,
    NoBot,
    ByHand,
    /// The item is left out.
    NoClassmates,
}

#[derive(Serialize)]
pub struct Marks {
    pub students: Vec<Mark>,
    /// Students, and sample bots, that played the same games.
    pub identical: Vec<Vec<String>>,
    pub warnings: Vec<String>,
    pub baselines: Vec<Baseline>,
}

/// How a built-in bot or an untouched starter does on the items.
#[derive(Clone, Serialize)]
pub struct Baseline {
    pub name: String,
    /// Its result on each item; `None` for a league, or an item that is marked by hand.
    pub results: Vec<Option<f64>>,
}

/// Why a submission lost points other than by playing weakly.
#[derive(Clone)]
pub struct Cause {
    /// Completes a number of students, as in "imported numpy, which is not installed".
    pub title: String,
    /// This is the same for all submissions with this cause.
    pub likeness: String,
    /// The cause in this student's own case.
    pub detail: String,
}

#[derive(Clone, Serialize)]
pub struct Mark {
    #[serde(skip)]
    pub person: Person,
    pub name: String,
    pub id: Option<String>,
    /// The final mark; `None` while an item's mark is missing.
    pub points: Option<f64>,
    /// The final mark without the items that are missing. It is not for a gradebook.
    pub points_so_far: f64,
    /// What the games alone earn, before marks by hand, adjustments and any late penalty.
    pub computed: f64,
    pub max_points: f64,
    /// How far chance may have moved the points, 19 times in 20.
    pub margin: f64,
    /// The path of the file to hand back.
    pub feedback: Option<PathBuf>,
    /// The path of the lines that replay the game in the feedback, and those lines.
    #[serde(skip)]
    pub input: Option<PathBuf>,
    #[serde(skip)]
    pub input_lines: String,
    /// The feedback in a sentence or two, for a gradebook.
    #[serde(skip)]
    pub comment: String,
    /// The unpacked copy of what was handed in.
    #[serde(skip)]
    pub own_files: Option<PathBuf>,
    #[serde(skip)]
    pub cause: Option<Cause>,
    /// The feedback up to the game that ends it, and that game.
    #[serde(skip)]
    pub feedback_summary: String,
    #[serde(skip)]
    pub feedback_game: String,
    /// Whether it is late by the rubric's deadline, or else by the site; `None` if that is unknown.
    pub late: Option<bool>,
    /// How it stands to the rubric's deadline, if there is one.
    pub lateness: Option<Lateness>,
    /// The adjustments of its times, its late penalty and its total.
    pub adjustments: Vec<Adjustment>,
    /// One line on what went wrong, if anything did.
    pub problem: Option<String>,
    pub items: Vec<ItemMark>,
}

#[derive(Clone, Serialize)]
pub struct ItemMark {
    pub name: String,
    /// The final points; `None` while a mark by hand is missing.
    pub points: Option<f64>,
    /// The points before any adjustment; `None` for an item that is marked by hand.
    pub computed: Option<f64>,
    /// A mark by hand is one of these too.
    pub adjustments: Vec<Adjustment>,
    /// The maximum is 0 for an item that was left out.
    pub max_points: f64,
    /// The margin is `None` where no chance is measured.
    pub margin: Option<f64>,
    /// The share of steps, the score or the mean turns, with its 95% interval.
    pub result: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
    pub summary: String,
    /// The record that the mark was read from.
    pub record: Option<PathBuf>,
    /// The item's part of the feedback.
    #[serde(skip)]
    pub told: String,
}

/// One row of `--adjust`, as it was applied. It has one of `set`, `add` and `time`.
#[derive(Clone, Default, Serialize)]
pub struct Adjustment {
    /// What it changes: `item`, `total`, `deadline`, `handed in` or `late penalty`.
    pub of: &'static str,
    pub set: Option<f64>,
    pub add: Option<f64>,
    pub time: Option<String>,
    /// The points that it was applied to; `None` for a time, or a mark by hand.
    pub before: Option<f64>,
    /// The reason is one line, and is safe to print. It may be empty.
    pub reason: String,
}

/// Continues the name of what was changed, as in `set to 8 in place of 5: REASON`.
impl std::fmt::Display for Adjustment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.set.map(figure), self.add, self.before.map(figure)) {
            (Some(set), _, Some(before)) => write!(f, "set to {set} in place of {before}"),
            (Some(set), _, None) => write!(f, "marked by hand as {set}"),
            (_, Some(add), Some(before)) => write!(f, "changed by {add:+} from {before}"),
            _ => write!(f, "set to {}", self.time.as_deref().unwrap_or_default()),
        }?;
        match self.reason.is_empty() {
            true => Ok(()),
            false => write!(f, ": {}", self.reason),
        }
    }
}

impl ItemResult {
    pub fn performance(&self) -> Option<&Performance> {
        match self {
            ItemResult::Practised(side) | ItemResult::Faced(side) => Some(side),
            ItemResult::League { total, .. } => Some(total),
            _ => None,
        }
    }

    pub fn result(&self) -> Option<f64> {
        match self {
            ItemResult::Checked(steps, _) => Some(passed(steps) as f64 / steps.len().max(1) as f64),
            ItemResult::Practised(side) => side.tally.practice.turns.moments().mean(),
            _ => self.performance()?.tally.by_place.score(),
        }
    }

    fn interval(&self) -> Option<Estimate> {
        match self {
            // Forfeiting every game is no bad luck.
            _ if !self.performance()?.finished_a_game() => None,
            ItemResult::Practised(side) => side.tally.practice.turns.moments().estimate(),
            // Who was drawn is chance too, and shows in how much the matches differ.
            ItemResult::League {
                total,
                by_match,
                is_drawn: true,
                ..
            } => {
                let (games, matches) = (total.tally.by_place.estimate()?, by_match.estimate());
                Some(matches.map_or(games, |matches| Estimate {
                    low: games.low.min(matches.low).max(0.0),
                    high: games.high.max(matches.high).min(1.0),
                    ..games
                }))
            }
            _ => self.performance()?.tally.by_place.estimate(),
        }
    }

    fn summary(&self) -> String {
        let result = self.result().unwrap_or_default();
        let results = |results: Results| {
            let Results {
                wins,
                draws,
                losses,
            } = results;
            format!("score {result:.3}: {wins} won, {draws} drawn, {losses} lost")
        };
        match self {
            ItemResult::Checked(steps, _) => format!("{} of {} steps", passed(steps), steps.len()),
            ItemResult::Practised(side) => format!(
                "mean of {} turns; sank {} of {}",
                figure(result),
                side.tally.turns_to_win.count(),
                counted(side.tally.practice.turns.count(), "fleet")
            ),
            ItemResult::Faced(side) => results(side.tally.by_place),
            ItemResult::League {
                total, by_match, ..
            } => {
                let classmates = counted(by_match.count(), "classmate");
                format!("{}, against {classmates}", results(total.tally.by_place))
            }
            ItemResult::NotInLeague => "not in the league, as it forfeited every trial game".into(),
            ItemResult::NoBot => "there is no bot to run".into(),
            ItemResult::ByHand => "this item is marked by hand".into(),
            ItemResult::NoClassmates => "left out, as it needs classmates".into(),
        }
    }

    /// A league has a record for each match, so it names none.
    fn record(&self) -> Option<&Path> {
        match self {
            ItemResult::Checked(_, path) => Some(path),
            ItemResult::Practised(side) | ItemResult::Faced(side) => {
                Some(side.record.as_ref()?.path())
            }
            _ => None,
        }
    }
}

fn passed(steps: &[CheckedStep]) -> usize {
    steps.iter().filter(|step| step.passed).count()
}

impl ItemMark {
    pub(super) fn new(item: &Item, outcome: &ItemResult) -> ItemMark {
        let (result, interval) = (outcome.result(), outcome.interval());
        let points = result.map_or(0.0, |result| item.points_for(result));
        let reach = |end: f64| rounded((item.points_for(end) - points).abs());
        let computed = (!matches!(outcome, ItemResult::ByHand)).then_some(points);
        ItemMark {
            name: item.name.clone(),
            points: computed,
            computed,
            adjustments: Vec::new(),
            max_points: match outcome {
                ItemResult::NoClassmates => 0.0,
                _ => item.points,
            },
            margin: interval.map(|it| reach(it.low).max(reach(it.high))),
            result,
            low: interval.map(|it| it.low),
            high: interval.map(|it| it.high),
            summary: outcome.summary(),
            record: outcome.record().map(Path::to_owned),
            told: String::new(),
        }
    }
}

impl Mark {
    pub(super) fn new(person: &Person, items: Vec<ItemMark>) -> Mark {
        let sum = |part: fn(&ItemMark) -> f64| items.iter().map(part).sum::<f64>();
        let points = rounded(sum(|item| item.points.unwrap_or(0.0)));
        Mark {
            person: person.clone(),
            name: person.name.clone(),
            id: person.id.text().map(str::to_owned),
            points: items.iter().all(|it| it.points.is_some()).then_some(points),
            points_so_far: points,
            computed: rounded(sum(|item| item.computed.unwrap_or(0.0))),
            max_points: rounded(sum(|item| item.max_points)),
            // The items' chances are independent.
            margin: rounded(sum(|item| item.margin.unwrap_or(0.0).powi(2)).sqrt()),
            feedback: None,
            input: None,
            input_lines: String::new(),
            comment: String::new(),
            own_files: None,
            cause: None,
            feedback_summary: String::new(),
            feedback_game: String::new(),
            late: None,
            lateness: None,
            adjustments: Vec::new(),
            problem: None,
            items,
        }
    }

    /// All that the teacher's table says beside the points.
    pub fn remarks(&self) -> Vec<String> {
        let changes = self.changes();
        let is_changed = !changes.is_empty() || self.points.is_none();
        let computed = is_changed.then(|| format!("computed {}", figure(self.computed)));
        let is_timed = self.lateness.as_ref().map(|it| it.minutes.is_some());
        let time = match (self.late, is_timed) {
            (Some(true), None) => Some("late"),
            (Some(true), Some(false)) => Some("late, time unknown"),
            (None, Some(false)) => Some("time unknown"),
            _ => None,
        };
        let changes = changes.iter().map(|change| excerpt(change, 160));
        let first = time
            .map(String::from)
            .into_iter()
            .chain(self.problem.clone());
        first.chain(computed).chain(changes).collect()
    }

    /// A line for each step from the computed mark to the final one, in the order of the steps.
    pub fn changes(&self) -> Vec<String> {
        let items = self.items.iter().flat_map(|item| {
            let adjustments = item.adjustments.iter();
            adjustments.map(|it| format!("\"{}\" {it}", item.name))
        });
        let (totals, of_lateness): (Vec<_>, Vec<_>) =
            (self.adjustments.iter()).partition(|it| it.of == Subject::Total.word());
        let told = |it: &Adjustment| format!("{} {it}", it.of);
        let lateness = self.lateness.as_ref().and_then(Lateness::remark);
        let steps = items.chain(of_lateness.into_iter().map(told));
        Vec::from_iter(steps.chain(lateness).chain(totals.into_iter().map(told)))
    }
}
