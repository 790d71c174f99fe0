//! The file that a student gets back. It names no classmate, and holds no log but the student's.

use std::path::{Path, PathBuf};
use std::time::Duration;

use broadside_check::StepStatus;
use broadside_launch::{Prepared, Source};
use broadside_matches::{Clock, Result};
use broadside_text::{counted, listed, quoted_path, shown_path, some_of};

use super::marker::Marker;
use super::marks::{ItemMark, ItemResult, Mark};
use super::performance::Performance;
use super::student::Student;
use crate::files::write_whole;
use crate::readiness::{headline, without_folder};
use crate::{Item, Test, figure};

impl Marker<'_> {
    /// Writes a student's feedback, and gives a mark for each of the submission's people.
    pub(super) fn mark_and_tell(&self, student: &Student) -> Result<Vec<Mark>> {
        let source = student.bot.as_ref().map(|bot| &bot.ready.entrant.source);
        let tidied = |text: String| match source {
            Ok(Source::Path(folder)) => without_folder(&text, folder),
            _ => text,
        };
        let mark_item = |(index, item): (usize, &Item)| {
            let outcome = student.results.get(index).unwrap_or(match item.test {
                Test::League { .. } if self.folder.state.field.len() < 2 => {
                    &ItemResult::NoClassmates
                }
                Test::Manual => &ItemResult::ByHand,
                _ => &ItemResult::NoBot,
            });
            let mark = ItemMark::new(item, outcome);
            let told = tidied(self.tell_item(item, outcome, &mark));
            ItemMark { told, ..mark }
        };
        let items = Vec::from_iter(self.rubric.items.iter().enumerate().map(mark_item));
        let Student { submission, .. } = student;
        let marks = submission
            .people
            .iter()
            .map(|it| self.final_mark(student, it, items.clone()));
        let marks: Vec<Mark> = marks.collect();
        let summary = self.tell(student, &marks[0]) + &tidied(self.trial_faults(student));
        let game = tidied(self.game_to_learn_from(student)?);
        let path = self.folder.feedback(&submission.key);
        write_whole(&path, format!("{summary}{game}").as_bytes())?;
        if student.key != submission.key {
            // The earlier file, if it is still there, bears the student's former name.
            let _ = std::fs::remove_file(self.folder.feedback(&student.key));
        }
        let completed = marks.into_iter().map(|mark| Mark {
            feedback: Some(path.clone()),
            feedback_summary: summary.clone(),
            feedback_game: game.clone(),
            problem: problem(student),
            ..mark
        });
        Ok(completed.collect())
    }

    fn tell(&self, student: &Student, mark: &Mark) -> String {
        let (people, rules) = (&student.submission.people, self.terms.rules.name());
        let mut total = points(Some(mark.points_so_far), mark.max_points, Some(mark.margin));
        if mark.points.is_none() {
            total += " so far, without what is marked by hand";
        }
        let mut text = format!("Feedback for {}\n\n", listed(people, "and"));
        text += &format!("{total}, under the rules `{rules}`\n");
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
            let flags = self.flags_at_home();
            text += &format!("  At home: broadside check YOUR_BOT {flags}\n");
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

    fn tell_item(&self, item: &Item, outcome: &ItemResult, mark: &ItemMark) -> String {
        let mut lines = vec![mark.summary.clone()];
        if let ItemResult::Checked(steps, _) = outcome {
            for step in steps.iter().filter(|step| !step.message.is_empty()) {
                let verdict = if step.passed { "passed" } else { "FAILED" };
                lines.push(match step.status == StepStatus::NotReached {
                    true => format!("not reached: {}", step.name),
                    false => format!("{verdict}: {}\n{}", step.name, indented(&step.message)),
                });
            }
        }
        if let Some(side) = outcome.performance() {
            let (zero, full) = (item.zero, item.full);
            lines.push(format!("{zero} earns nothing, and {full} earns all."));
            lines.extend(setbacks(side));
            if !self.tells_at_once {
                lines.extend(side.faults.iter().cloned());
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
                self.flags_at_home()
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
                    indented(&faults.join("\n"))
                )
            }
            _ => String::new(),
        }
    }

    /// The flags that give this grading's terms to a student's own commands.
    fn flags_at_home(&self) -> String {
        let rules = self.rules_file.and_then(Path::file_name).map(Path::new);
        let rules = rules.map_or(self.terms.rules.name().into(), quoted_path);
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

/// One line on what went wrong, for the teacher's table.
fn problem(student: &Student) -> Option<String> {
    if let Err(reason) = &student.bot {
        return Some(headline(reason));
    }
    let mut all = Performance::default();
    let sides = student.results.iter().filter_map(ItemResult::performance);
    sides.for_each(|side| all.merge(side));
    let failed_step = student.results.iter().find_map(|outcome| match outcome {
        ItemResult::Checked(steps, _) => steps.iter().find(|step| !step.passed),
        _ => None,
    });
    let (games, kinds) = (
        counted(all.tally.forfeits(), "game"),
        all.tally.fault_counts.keys(),
    );
    let problems = [
        (all.tally.forfeits() > 0).then(|| format!("forfeited {games}: {}", listed(kinds, "and"))),
        (all.unplayed > 0).then(|| "spent its time budget".into()),
    ];
    let problems: Vec<String> = problems.into_iter().flatten().collect();
    match problems.is_empty() {
        true => failed_step.map(|step| format!("failed the step \"{}\"", step.name)),
        false => Some(problems.join(", and ")),
    }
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

/// Indents `text`, so that no line but those of the game to replay begins with a brace.
pub(super) fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("  {line}"));
    lines
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}
