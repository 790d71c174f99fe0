//! The file that a student gets back. It names no classmate, and holds no log but the student's.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use broadside_analysis::folded;
use broadside_check::StepStatus;
use broadside_launch::{Prepared, Source};
use broadside_matches::{Clock, Result};
use broadside_text::{counted, excerpt, listed, quoted_path, shown_path, some_of};

use super::cause::{cause, problem};
use super::marker::Marker;
use super::marks::{Cause, ItemMark, ItemResult, Mark};
use super::performance::Performance;
use super::student::Student;
use super::worst_game::indented;
use crate::files::{without_folder, write_whole};
use crate::{Item, Test, figure};

const WIDTH: usize = 80;

impl Marker<'_> {
    /// Writes a student's feedback, and gives a mark for each of the submission's people.
    pub(super) fn mark_and_tell(&self, student: &Student) -> Result<Vec<Mark>> {
        let source = student.bot.as_ref().map(|bot| &bot.ready.entrant.source);
        let tidied = |text: String| match source {
            Ok(Source::Path(folder)) => without_folder(&text, folder),
            _ => text,
        };
        let mut told_faults = HashSet::new();
        let mark_item = |(index, item): (usize, &Item)| {
            let outcome = student.results.get(index).unwrap_or(match item.test {
                Test::League { .. } if self.field_for(&item.rules).len() < 2 => {
                    &ItemResult::NoClassmates
                }
                Test::Manual => &ItemResult::ByHand,
                _ => &ItemResult::NoBot,
            });
            let mark = ItemMark::new(item, outcome);
            let told = tidied(self.tell_item(item, outcome, &mark, &mut told_faults));
            ItemMark { told, ..mark }
        };
        let items = Vec::from_iter(self.rubric.items.iter().enumerate().map(mark_item));
        let Student { submission, .. } = student;
        let marks = submission
            .people
            .iter()
            .map(|it| self.final_mark(student, it, items.clone()));
        let marks: Vec<Mark> = marks.collect();
        let steps = Vec::from_iter(self.next_steps(student)?.into_iter().map(tidied));
        let summary = self.tell(student, &marks[0], &steps) + &tidied(self.trial_faults(student));
        let (path, input_path) = (
            self.folder.feedback(&submission.key),
            self.folder.input(&submission.key),
        );
        let (game, input) = self
            .game_to_learn_from(student, &input_path)?
            .unwrap_or_default();
        let game = tidied(game);
        // Earlier files may bear the student's former name, or be of a game that is no longer told.
        for earlier in [
            self.folder.input(&student.key),
            self.folder.feedback(&student.key),
        ] {
            if student.key != submission.key || (input.is_empty() && earlier == input_path) {
                let _ = std::fs::remove_file(earlier);
            }
        }
        write_whole(&path, format!("{summary}{game}").as_bytes())?;
        if !input.is_empty() {
            write_whole(&input_path, input.as_bytes())?;
        }
        let completed = marks.into_iter().map(|mark| Mark {
            feedback: Some(path.clone()),
            input: (!input.is_empty()).then(|| input_path.clone()),
            input_lines: if self.tells_at_once {
                input.clone()
            } else {
                String::new()
            },
            comment: comment(&mark, &steps),
            own_files: student.own_files.clone(),
            cause: cause(student).map(|it| Cause {
                detail: tidied(it.detail),
                title: tidied(it.title),
                ..it
            }),
            feedback_summary: summary.clone(),
            feedback_game: game.clone(),
            problem: problem(student),
            ..mark
        });
        Ok(completed.collect())
    }

    fn tell(&self, student: &Student, mark: &Mark, steps: &[String]) -> String {
        let played = self
            .rubric
            .items
            .iter()
            .filter(|it| !matches!(it.test, Test::Manual));
        let rules = BTreeSet::from_iter(played.map(|it| format!("`{}`", it.rules.name())));
        let (people, rules) = (
            &student.submission.people,
            (!rules.is_empty()).then(|| format!(", under the rules {}", listed(rules, "and"))),
        );
        let mut total = points(Some(mark.points_so_far), mark.max_points, Some(mark.margin));
        if mark.points.is_none() {
            total += " so far, without what is marked by hand";
        }
        let mut text = format!("Feedback for {}\n\n", listed(people, "and"));
        text += &format!("{total}{}\n", rules.unwrap_or_default());
        if mark.margin > 0.0 {
            text += "A ± is how far chance may have moved a mark, 19 times in 20.\n";
        }
        if let changes @ [_, ..] = &mark.changes()[..] {
            let computed = figure(mark.computed);
            text += &format!("The computed mark is {computed}, and then:\n");
            text += &indented(&changes.join("\n"));
        }
        if let Ok(bot) = &student.bot {
            text += &what_was_run(&bot.ready.prepared);
        }
        if let Err(reason) = &student.bot {
            text += &format!("\nWhy there is no bot to run\n{}", indented(reason));
            let flags = self.flags_at_home(&self.rubric.items[0]);
            text += &format!("  At home: broadside check YOUR_BOT {flags}\n");
        }
        if student.bot.is_ok() && !steps.is_empty() {
            text += "\nWhat to do next\n";
            for (number, step) in (1..).zip(steps) {
                text += &folded(&format!("     {step}"), WIDTH).replacen(
                    "    ",
                    &format!("  {number}."),
                    1,
                );
                text += "\n";
            }
        }
        if self.builder.supplied.is_some() {
            text += "\nAt home, YOUR_BOT is a folder with your files and the supplied ones.\n";
        }
        if !student.notes.is_empty() {
            text += &format!(
                "\nAbout your files\n{}",
                indented(&student.notes.join("\n"))
            );
        }
        for item in &mark.items {
            let earned = points(item.points, item.max_points, item.margin);
            text += &format!("\n{}: {earned}\n{}", item.name, indented(&item.told));
        }
        text
    }

    /// A fault is told in full only if its cause is not among those `told`.
    fn tell_item(
        &self,
        item: &Item,
        outcome: &ItemResult,
        mark: &ItemMark,
        told: &mut HashSet<String>,
    ) -> String {
        let mut lines = vec![mark.summary.clone()];
        if let ItemResult::Checked(steps, _) = outcome {
            let (untried, tried): (Vec<_>, Vec<_>) = steps
                .iter()
                .partition(|it| it.status == StepStatus::NotReached);
            for step in tried.iter().filter(|step| !step.message.is_empty()) {
                let verdict = if step.passed { "passed" } else { "FAILED" };
                lines.push(format!(
                    "{verdict}: {}\n{}",
                    step.name,
                    indented(&step.message)
                ));
            }
            let untried = some_of(
                untried
                    .iter()
                    .map(|it| format!("\"{}\"", it.name))
                    .collect(),
            );
            lines.extend(untried.map(|names| format!("not reached: {names}")));
        }
        if let Some(side) = outcome.performance() {
            let (zero, full) = (item.zero, item.full);
            lines.push(format!("{zero} earns nothing, and {full} earns all."));
            lines.extend(setbacks(side));
            if !self.tells_at_once {
                let new = side
                    .faults
                    .iter()
                    .filter(|it| told.insert(it.cause.likeness.clone()));
                lines.extend(new.map(|it| it.message.clone()));
            }
        }
        let was_slow = outcome.performance().is_some_and(|side| side.unplayed > 0);
        if was_slow || matches!(outcome, ItemResult::NoClassmates) {
            lines.push(self.time_allowed(&item.test));
        }
        if let ItemResult::League { total, .. } = outcome
            && total.free_wins > 0
        {
            let games = counted(total.free_wins, "game");
            lines.push(format!(
                "In {games} a classmate forfeited or had no time left."
            ));
        }
        if let Some(command) = command_for(&item.test).filter(|_| mark.result.is_some()) {
            lines.push(format!(
                "At home: broadside {command} {}",
                self.flags_at_home(item)
            ));
        }
        Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
    }

    /// The faults of the trial games, for feedback that may not quote those of marked games.
    fn trial_faults(&self, student: &Student) -> String {
        match &student.trial_games.faults {
            faults if self.tells_at_once && !faults.is_empty() => {
                format!(
                    "\nIn trial games, for no points\n{}",
                    indented(&Vec::from_iter(faults.iter().map(|it| &*it.message)).join("\n"))
                )
            }
            _ => String::new(),
        }
    }

    /// The flags that give this grading's terms to a student's own commands.
    fn flags_at_home(&self, item: &Item) -> String {
        let file = item
            .rules_file
            .as_deref()
            .or(self.rules_file.filter(|_| item.rules == self.terms.rules));
        let rules = file.and_then(Path::file_name).map(Path::new);
        let rules = rules.map_or(item.rules.name().into(), quoted_path);
        let (clock, usual) = (self.terms.clock, Clock::default());
        let turn = clock.turn_ms.map_or("off".into(), |ms| format!("{ms}ms"));
        let flags = [
            Some(format!("--rules {rules}")),
            (clock.turn_ms != usual.turn_ms).then(|| format!("--turn-time {turn}")),
            (clock.bank_ms != usual.bank_ms).then(|| format!("--time-bank {}ms", clock.bank_ms)),
            (clock.start_ms != usual.start_ms)
                .then(|| format!("--start-time {}ms", clock.start_ms)),
            self.terms
                .memory
                .map(|bytes| format!("--memory {}MiB", bytes >> 20)),
        ];
        Vec::from_iter(flags.into_iter().flatten()).join(" ")
    }

    fn time_allowed(&self, test: &Test) -> String {
        let seconds = |time: Duration| figure(time.as_secs_f64());
        match *test {
            Test::League { opponents, games } => format!(
                "Its replies may take {} s in all, for the {} against each classmate.",
                seconds(self.time_for_a_match(opponents)),
                counted(games, "game")
            ),
            _ => format!(
                "Its replies may take {} s in all.",
                seconds(self.rubric.time_for_an_item())
            ),
        }
    }
}

/// The feedback in a sentence or two.
fn comment(mark: &Mark, steps: &[String]) -> String {
    let changes = mark
        .changes()
        .into_iter()
        .map(|it| format!(" {}.", excerpt(&it, 120)));
    let next = steps
        .first()
        .map(|it| format!(" Next: {}", excerpt(it, 300)));
    let total = points(mark.points, mark.max_points, None);
    format!("{total}.{}", String::from_iter(changes.take(3).chain(next)))
}

fn what_was_run(bot: &Prepared) -> String {
    let quoted = |path: &PathBuf| format!("`{}`", shown_path(path));
    let file = bot
        .file
        .as_ref()
        .map_or("the command in `bot.toml`".into(), quoted);
    match some_of(bot.rivals.iter().map(quoted).collect()) {
        Some(others) => format!("The bot that was run is {file}, and not {others}.\n"),
        None => format!("The bot that was run is {file}.\n"),
    }
}

fn setbacks(side: &Performance) -> Vec<String> {
    let mut lines = Vec::new();
    if side.unplayed > 0 {
        lines.push(format!(
            "It spent its budget of time for this item, so {} could not be finished, and count as \
             lost.",
            counted(side.unplayed, "game")
        ));
    }
    if side.tally.forfeits() > 0 {
        let (forfeited, games) = (side.tally.forfeits(), counted(side.tally.games(), "game"));
        let kinds = listed(side.tally.fault_counts.keys(), "and");
        lines.push(format!("It forfeited {forfeited} of {games}: {kinds}."));
    }
    lines
}

fn command_for(test: &Test) -> Option<String> {
    Some(match test {
        Test::Check => "check YOUR_BOT".into(),
        Test::Fleets(fleets) => format!("score YOUR_BOT --fleets {fleets}"),
        Test::Opponent {
            bot: bot @ Source::Builtin(_),
            games,
        } => format!("match YOUR_BOT \"{bot}\" --games {games}"),
        Test::Opponent { games, .. } => format!("match YOUR_BOT OPPONENT --games {games}"),
        Test::League { .. } | Test::Manual => return None,
    })
}

fn points(earned: Option<f64>, most: f64, margin: Option<f64>) -> String {
    let Some(earned) = earned else {
        return format!("not yet marked, out of {} points", figure(most));
    };
    let margin = margin.filter(|&margin| margin > 0.0);
    let margin = margin.map(|margin| format!(" (± {})", figure(margin)));
    let (earned, most) = (figure(earned), figure(most));
    format!("{earned} of {most} points{}", margin.unwrap_or_default())
}
