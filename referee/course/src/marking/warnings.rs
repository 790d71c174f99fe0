//! What the teacher should know about the class as a whole. None of it changes a mark.

use std::collections::BTreeMap;

use broadside_sample_bots::{NAMES, revision};
use broadside_stats::{Moments, Results};
use broadside_text::{counted, some_of};

use super::marker::Marker;
use super::marks::{Baseline, ItemResult, Mark, Marks};
use super::performance::Performance;
use super::student::Student;
use crate::{Item, Test, figure};

/// An item has too few games once chance can move a mark by this share of its points.
const WIDEST_MARGIN: f64 = 0.2;

impl Marker<'_> {
    pub(super) fn with_warnings(
        &self,
        class: &[Student],
        marks: Vec<Vec<Mark>>,
        samples: &[(Baseline, Performance)],
    ) -> Marks {
        let own = class.iter().flat_map(|student| {
            let texts = student.warnings.iter();
            texts.map(|text| format!("{}: {text}", name(student)))
        });
        let mut warnings = self.on_final_marks(class, &marks);
        warnings.extend(own);
        for (index, item) in self.rubric.items.iter().enumerate() {
            let outcomes = class
                .iter()
                .filter_map(|it| Some((it, it.results.get(index)?)));
            let outcomes = Vec::from_iter(outcomes);
            let too_few =
                too_few_games(item, &outcomes).or_else(|| too_few_opponents(item, &outcomes));
            let texts = too_few
                .into_iter()
                .chain(self.on_opponents(item, &outcomes));
            warnings.extend(texts.map(|text| format!("\"{}\": {text}", item.name)));
        }
        let is_absent = |key: &&String| class.iter().all(|it| it.key != **key);
        let absent = self.folder.state.students.iter().filter(is_absent);
        warnings.extend(some_of(absent.cloned().collect()).map(|keys| {
            format!("marked here before, but not among these submissions or in this table: {keys}")
        }));
        let corrected = class
            .iter()
            .filter(|it| self.folder.has_several_versions(&it.key));
        warnings.extend(some_of(corrected.map(name).collect()).map(|names| {
            format!(
                "marked again on the same fleets, which a bot's log in earlier feedback can give \
                 away: {names}"
            )
        }));
        Marks {
            students: marks.concat(),
            identical: identical(class, if self.is_of_one_bot { &[] } else { samples }),
            baselines: samples.iter().map(|it| it.0.clone()).collect(),
            warnings,
        }
    }

    /// Warns where earlier marks came from another revision of a built-in opponent. The new one is
    /// saved once the whole class has met it.
    pub(super) fn note_revisions(&mut self, class: &[Student]) -> Vec<String> {
        let (state, mut warnings) = (&mut self.folder.state, Vec::new());
        let is_present = |key: &String| class.iter().any(|it| it.key == *key);
        for item in &self.rubric.items {
            let Test::Opponent { bot, .. } = &item.test else {
                continue;
            };
            let Some((name, now)) = bot.builtin_revision() else {
                continue;
            };
            let before = state.revisions.get(name).copied().unwrap_or(1);
            if before != now && !state.students.is_empty() {
                warnings.push(format!(
                    "\"{}\": {bot} is at revision {now} in this release, and any earlier marks here \
                     came from revision {before}. All these students have played the new one, so \
                     their marks may have moved; to keep the old marks, use the earlier release",
                    item.name
                ));
            }
        }
        if state.students.iter().all(is_present) {
            state.revisions = NAMES
                .iter()
                .map(|&name| (name.into(), revision(name)))
                .collect();
        }
        warnings
    }

    fn on_opponents(&self, item: &Item, outcomes: &[(&Student, &ItemResult)]) -> Vec<String> {
        let those = |fits: fn(&ItemResult) -> bool| {
            let fitting = outcomes.iter().filter(|(_, outcome)| fits(outcome));
            some_of(fitting.map(|(student, _)| name(student)).collect())
        };
        let free_wins: u64 = outcomes
            .iter()
            .filter_map(|it| Some(it.1.performance()?.free_wins))
            .sum();
        let free_wins = (free_wins > 0).then(|| counted(free_wins, "game"));
        let texts = match item.test {
            Test::Opponent { .. } => vec![free_wins.map(|games| {
                format!("the opponent forfeited {games}, which count as the students' wins")
            })],
            Test::League { .. } if self.field_for(&item.rules).len() < 2 => vec![Some(
                "left out of the marks, as a league needs two working bots".into(),
            )],
            Test::League { .. } => vec![
                (!outcomes.iter().any(|(it, _)| self.was_drawn(it))).then(|| {
                    "these bots met only those that were marked here before; another class or \
                     assignment needs another --out"
                        .into()
                }),
                those(|it| matches!(it, ItemResult::NotInLeague)).map(|names| {
                    format!("no one meets these, who forfeited every trial game: {names}")
                }),
                those(|it| matches!(it, ItemResult::League { is_late: true, .. })).map(|names| {
                    format!(
                        "these came or changed after the draw among {}, so their games count for \
                         them alone: {names}. --redraw plays the league anew",
                        self.folder.state.field.len()
                    )
                }),
                free_wins.map(|games| {
                    format!("{games} went to whoever drew a bot that forfeited or had no time left")
                }),
            ],
            _ => Vec::new(),
        };
        texts.into_iter().flatten().collect()
    }
}

/// Warns of a wide margin for a bot halfway between the thresholds or, with fleets, for the
/// class's middle bot.
fn too_few_games(item: &Item, outcomes: &[(&Student, &ItemResult)]) -> Option<String> {
    let sides = outcomes
        .iter()
        .filter_map(|(_, outcome)| outcome.performance());
    let (count, unit, margin) = match item.test {
        Test::Fleets(fleets) => {
            let turns = sides
                .filter(|it| it.tally.turns_to_win.count() > 0)
                .map(|it| it.tally.practice.turns.moments());
            (fleets.into(), "fleet", middle_margin(turns)?)
        }
        _ => {
            let games = sides.map(|side| side.tally.games() + side.unplayed).max()?;
            let wins = (games as f64 * (item.zero + item.full) / 2.0).round() as u64;
            let middling = Results {
                wins,
                draws: 0,
                losses: games - wins,
            };
            (games, "game", middling.estimate()?.margin())
        }
    };
    too_few(item, count, unit, margin)
}

/// Warns of a wide margin for the class's middle bot, since classmates differ more than games do.
fn too_few_opponents(item: &Item, outcomes: &[(&Student, &ItemResult)]) -> Option<String> {
    let drawn = outcomes.iter().filter_map(|(_, outcome)| match outcome {
        ItemResult::League {
            by_match,
            is_drawn: true,
            ..
        } => Some(*by_match),
        _ => None,
    });
    let count = drawn.clone().map(|it| it.count()).max()?;
    too_few(item, count, "opponent", middle_margin(drawn)?)
}

fn middle_margin(samples: impl Iterator<Item = Moments>) -> Option<f64> {
    let margins = samples.map(|it| it.estimate().map_or(f64::MAX, |it| it.margin()));
    let mut margins: Vec<f64> = margins.collect();
    margins.sort_by(f64::total_cmp);
    margins.get(margins.len() / 2).copied()
}

fn too_few(item: &Item, count: u64, unit: &str, margin: f64) -> Option<String> {
    let share = margin / (item.full - item.zero).abs();
    (share > WIDEST_MARGIN && item.points > 0.0).then(|| {
        format!(
            "too few {unit}s for its thresholds. With {count}, chance can move a mark by {} of its \
             {} points; play more, or set `zero` and `full` further apart",
            figure(item.points * share.min(1.0)),
            figure(item.points)
        )
    })
}

fn identical(class: &[Student], samples: &[(Baseline, Performance)]) -> Vec<Vec<String>> {
    let mut groups: BTreeMap<[u8; 32], Vec<String>> = BTreeMap::new();
    for student in class {
        if let Some(signature) = student.trial_games.signature {
            groups
                .entry(signature.into())
                .or_default()
                .push(name(student));
        }
    }
    for (sample, side) in samples {
        if let Some(group) = side.signature.and_then(|it| groups.get_mut(it.as_bytes())) {
            group.push(sample.name.clone());
        }
    }
    let mut groups = Vec::from_iter(groups.into_values().filter(|group| group.len() > 1));
    groups.sort();
    groups
}

fn name(student: &Student) -> String {
    student.submission.people[0].to_string()
}
