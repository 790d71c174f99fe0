//! The file that a student gets back. It names no classmate, and holds no log but the student's.

use std::time::Duration;

use broadside_check::StepStatus;
use broadside_launch::Source;
use broadside_matches::Result;
use broadside_text::{counted, listed};

use super::marks::{ItemMark, Mark, Outcome};
use super::series::Performance;
use super::{Candidate, Marker};
use crate::folder::write_whole;
use crate::readiness::{headline, without_folder};
use crate::{Item, Test, figure};

impl Marker<'_> {
    /// A mark for each of the submission's people.
    pub(super) fn mark_and_tell(&self, student: &Candidate) -> Result<Vec<Mark>> {
        let source = student.bot.as_ref().map(|bot| &bot.player.entrant.source);
        let tidied = |text: String| match source {
            Ok(Source::Path(folder)) => without_folder(&text, folder),
            _ => text,
        };
        let mark_item = |(index, item): (usize, &Item)| {
            let outcome = student.outcomes.get(index).unwrap_or(match item.test {
                Test::League { .. } if self.folder.memory.field.len() < 2 => &Outcome::NoClassmates,
                _ => &Outcome::NoBot,
            });
            let mark = ItemMark::new(item, outcome);
            let told = tidied(self.tell_item(item, outcome, &mark));
            ItemMark { told, ..mark }
        };
        let items = Vec::from_iter(self.rubric.items.iter().enumerate().map(mark_item));
        let Candidate { submission, .. } = student;
        let marks = submission
            .people
            .iter()
            .map(|it| Mark::new(it, items.clone()));
        let marks: Vec<Mark> = marks.collect();
        let lessons = self.trial_faults(student) + &self.game_to_learn_from(student)?;
        let text = self.tell(student, &marks[0]) + &tidied(lessons);
        let path = self.folder.feedback(&submission.key);
        write_whole(&path, text.as_bytes())?;
        if student.key != submission.key {
            // It bears the student's former name, if it is still there.
            let _ = std::fs::remove_file(self.folder.feedback(&student.key));
        }
        let completed = marks.into_iter().map(|mark| Mark {
            feedback: Some(path.clone()),
            feedback_text: text.clone(),
            late: submission.late,
            problem: problem(student),
            ..mark
        });
        Ok(completed.collect())
    }

    fn tell(&self, student: &Candidate, mark: &Mark) -> String {
        let (people, rules) = (&student.submission.people, self.terms.rules.name());
        let total = points(mark.points, mark.max_points, Some(mark.margin));
        let mut text = format!("Feedback for {}\n\n", listed(people, "and"));
        text += &format!("{total}, under the rules `{rules}`\n");
        if mark.margin > 0.0 {
            text += "A ± is how far chance may have moved a mark, 19 times in 20.\n";
        }
        if let Err(reason) = &student.bot {
            text += &format!("\nWhy there is no bot to run\n{}", indented(reason));
            let flags = &self.flags_at_home;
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

    fn tell_item(&self, item: &Item, outcome: &Outcome, mark: &ItemMark) -> String {
        let mut lines = vec![mark.summary.clone()];
        if let Outcome::Checked(steps, _) = outcome {
            for step in steps.iter().filter(|step| !step.message.is_empty()) {
                let verdict = if step.passed { "passed" } else { "FAILED" };
                lines.push(match step.status == StepStatus::NotReached {
                    true => format!("not reached: {}", step.name),
                    false => format!("{verdict}: {}\n{}", step.name, indented(&step.message)),
                });
            }
        }
        if let Some(side) = outcome.side() {
            let (zero, full) = (item.zero, item.full);
            lines.push(format!("{zero} earns nothing, and {full} earns all."));
            lines.extend(setbacks(side));
            if !self.tells_at_once {
                lines.extend(side.faults.iter().cloned());
            }
        }
        let was_slow = outcome.side().is_some_and(|side| side.unplayed > 0);
        if was_slow || matches!(outcome, Outcome::NoClassmates) {
            lines.push(self.time_allowed(&item.test));
        }
        if let Outcome::League { total, .. } = outcome
            && total.gifts > 0
        {
            let games = counted(total.gifts, "game");
            lines.push(format!(
                "In {games} a classmate forfeited or had no time left."
            ));
        }
        if let Some(command) = command_for(&item.test).filter(|_| mark.result.is_some()) {
            lines.push(format!(
                "At home: broadside {command} {}",
                self.flags_at_home
            ));
        }
        Vec::from_iter(lines.iter().map(|line| line.trim_end())).join("\n")
    }

    /// Where those of the marked games are not told.
    fn trial_faults(&self, student: &Candidate) -> String {
        match &student.audition.faults {
            faults if self.tells_at_once && !faults.is_empty() => {
                format!(
                    "\nIn trial games, for no points\n{}",
                    indented(&faults.join("\n"))
                )
            }
            _ => String::new(),
        }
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
        Test::League { .. } => return None,
    })
}

/// For the teacher's table.
fn problem(student: &Candidate) -> Option<String> {
    if let Err(reason) = &student.bot {
        return Some(headline(reason));
    }
    let mut all = Performance::default();
    let sides = student.outcomes.iter().filter_map(Outcome::side);
    sides.for_each(|side| all.merge(side));
    let failed_step = student.outcomes.iter().find_map(|outcome| match outcome {
        Outcome::Checked(steps, _) => steps.iter().find(|step| !step.passed),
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

fn points(earned: f64, most: f64, margin: Option<f64>) -> String {
    let margin = margin.filter(|&margin| margin > 0.0);
    let margin = margin.map(|margin| format!(" (± {})", figure(margin)));
    let (earned, most) = (figure(earned), figure(most));
    format!("{earned} of {most} points{}", margin.unwrap_or_default())
}

/// So no line but those of the game to replay begins with a brace.
pub(super) fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("  {line}"));
    lines
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}
