//! From results to points. Serialised, these are the output of `grade --format json`.

use std::path::{Path, PathBuf};

use broadside_check::CheckedStep;
use broadside_stats::{Estimate, Moments, Results};
use broadside_text::counted;
use serde::Serialize;

use super::performance::Performance;
use crate::{Item, Person, figure, rounded};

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
    /// The item is left out.
    NoClassmates,
}

#[derive(Serialize)]
pub struct Marks {
    pub students: Vec<Mark>,
    /// Students, and sample bots, that played the same games.
    pub identical: Vec<Vec<String>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Serialize)]
pub struct Mark {
    #[serde(skip)]
    pub person: Person,
    pub name: String,
    pub id: Option<String>,
    pub points: f64,
    pub max_points: f64,
    /// How far chance may have moved the points, 19 times in 20.
    pub margin: f64,
    /// The path of the file to hand back.
    pub feedback: Option<PathBuf>,
    /// The feedback up to the game that ends it, and that game.
    #[serde(skip)]
    pub feedback_summary: String,
    #[serde(skip)]
    pub feedback_game: String,
    /// Whether the course site calls it late. That costs nothing here.
    pub late: bool,
    /// One line on what went wrong, if anything did.
    pub problem: Option<String>,
    pub items: Vec<ItemMark>,
}

#[derive(Clone, Serialize)]
pub struct ItemMark {
    pub name: String,
    pub points: f64,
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

impl ItemResult {
    pub fn performance(&self) -> Option<&Performance> {
        match self {
            ItemResult::Practised(side) | ItemResult::Faced(side) => Some(side),
            ItemResult::League { total, .. } => Some(total),
            _ => None,
        }
    }

    fn result(&self) -> Option<f64> {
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
        ItemMark {
            name: item.name.clone(),
            points,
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
        Mark {
            person: person.clone(),
            name: person.name.clone(),
            id: person.id.text().map(str::to_owned),
            points: rounded(sum(|item| item.points)),
            max_points: rounded(sum(|item| item.max_points)),
            // The items' chances are independent.
            margin: rounded(sum(|item| item.margin.unwrap_or(0.0).powi(2)).sqrt()),
            feedback: None,
            feedback_summary: String::new(),
            feedback_game: String::new(),
            late: false,
            problem: None,
            items,
        }
    }
}
