//! The one or two things that a student would gain most from doing next.

use std::path::Path;

use broadside_analysis::coach::{Coaching, can_coach, coach_game};
use broadside_matches::{Result, RunFolder, SavedRun};

use super::league::key_of;
use super::marker::Marker;
use super::student::Student;
use crate::files::write_whole;
use crate::readiness::headline;

const MOST_STEPS: usize = 2;
/// Each takes some 50 ms, and a habit that matters shows in a few.
const COACHED_GAMES: usize = 4;
const LONGEST_COACHED_GAME: u16 = 700;

impl Marker<'_> {
    /// Faults come before habits. The habits are those of the trial games, which earn no points.
    pub(super) fn next_steps(&self, student: &Student) -> Result<Vec<String>> {
        if let Err(reason) = &student.bot {
            return Ok(vec![format!(
                "Hand in a bot that runs: {}.",
                headline(reason)
            )]);
        }
        let marked = student.marked_games();
        let in_marked_games = marked.faults.first().filter(|_| !self.tells_at_once);
        let mut steps = Vec::new();
        if let Some(fault) = in_marked_games.or(student.trial_games.faults.first()) {
            let hint = fault.hint.as_ref().map(|hint| format!(" Hint: {hint}."));
            steps.push(format!(
                "Mend what forfeits its games ({}).{}",
                fault.cause.title,
                hint.unwrap_or_default()
            ));
        } else if let Some(step) = student.failed_step() {
            steps.push(format!(
                "Pass the step \"{}\" of `broadside check`; what went wrong is told below.",
                step.name
            ));
        } else if marked.tally.forfeits() > 0 {
            steps.push(
                "Find why it forfeits some games: play a few hundred at home, as shown below."
                    .into(),
            );
        }
        if marked.unplayed > 0 {
            steps.push(
                "Make it faster: it spent its budget of time, and the games left were lost.".into(),
            );
        }
        if let (Some(trials), Some(play)) =
            (&student.trial_games.record, student.trial_games.signature)
        {
            let name = format!(
                "{}-{}",
                key_of(self.rubric.trial_rules()),
                &play.to_hex()[..32]
            );
            steps.extend(habits(trials, &self.folder.advice(&name))?);
        }
        steps.truncate(MOST_STEPS);
        Ok(steps)
    }
}

/// Advice on the costliest habits of the first seat in the run `trials`. It is kept in `file`, so
/// that marking again is quick.
fn habits(trials: &RunFolder, file: &Path) -> Result<Vec<String>> {
    if let Ok(saved) = serde_json::from_slice(&std::fs::read(file).unwrap_or_default()) {
        return Ok(saved);
    }
    let (run, mut games) = (SavedRun::open(trials)?, Vec::new());
    let rules = &run.plan().rules;
    run.for_each_game(|game| {
        let record = game.record()?;
        let own = &record.seats[0];
        let is_wanted =
            games.len() < COACHED_GAMES && own.fault.is_none() && own.turns <= LONGEST_COACHED_GAME;
        if is_wanted && can_coach(rules).is_ok() {
            games.push(coach_game(game.plan, game.fixture, &record, 0)?);
        }
        Ok(())
    })?;
    let habits = Coaching::of_run("", rules, &games, 0)
        .habits
        .into_iter()
        .take(MOST_STEPS);
    let advice = Vec::from_iter(habits.map(|it| {
        let each = it.count as f64 / games.len() as f64;
        format!(
            "{} ({each:.1} times a game). {}",
            it.habit.title(),
            it.advice
        )
    }));
    write_whole(
        file,
        &serde_json::to_vec(&advice).expect("JSON can hold text"),
    )
    .map(|()| advice)
}
