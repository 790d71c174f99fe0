//! What went wrong with a submission, for the teacher.

use broadside_check::CheckedStep;
use broadside_text::{counted, listed};

use super::marks::{Cause, ItemResult};
use super::performance::Performance;
use super::student::Student;
use crate::readiness::headline;

impl Student<'_> {
    /// All its marked games, added up.
    pub fn marked_games(&self) -> Performance {
        let mut all = Performance::default();
        self.results
            .iter()
            .filter_map(ItemResult::performance)
            .for_each(|side| all.merge(side));
        all
    }

    /// The first step of `check` that it failed.
    pub fn failed_step(&self) -> Option<&CheckedStep> {
        self.results.iter().find_map(|outcome| match outcome {
            ItemResult::Checked(steps, _) => steps.iter().find(|step| !step.passed),
            _ => None,
        })
    }
}

/// One line on what went wrong, for the teacher's table.
pub(super) fn problem(student: &Student) -> Option<String> {
    if let Err(reason) = &student.bot {
        return Some(headline(reason));
    }
    let all = student.marked_games();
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
        true => student
            .failed_step()
            .map(|step| format!("failed the step \"{}\"", step.name)),
        false => Some(problems.join(", and ")),
    }
}

/// The first thing that went wrong, in a form by which the class can be sorted.
pub(super) fn cause(student: &Student) -> Option<Cause> {
    let plain = |title: String, detail: String| Cause {
        likeness: title.clone(),
        title,
        detail,
    };
    if let Err(reason) = &student.bot {
        let detail = headline(reason);
        // What follows a colon, and what is quoted, is particular to one student.
        let general = detail
            .split([':', ';'])
            .next()
            .unwrap_or_default()
            .split('`')
            .step_by(2);
        return Some(plain(
            format!("had no bot to run: {}", Vec::from_iter(general).join("…")),
            detail,
        ));
    }
    let (all, detail) = (student.marked_games(), problem(student)?);
    let in_trials = student
        .trial_games
        .faults
        .first()
        .filter(|_| student.failed_step().is_some());
    Some(match all.faults.first().or(in_trials) {
        Some(fault) => match &fault.library {
            Some(library) => plain(
                format!("imported {library}, which is not installed"),
                detail,
            ),
            None => Cause {
                title: format!("forfeited by {}", fault.cause.title),
                likeness: fault.cause.in_general(),
                detail: format!("{detail}. First: {}", fault.cause.title),
            },
        },
        None => plain(detail, String::new()),
    })
}
