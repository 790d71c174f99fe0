//! The game that ends a student's feedback, with the lines that replay it.

use broadside_matches::{GameId, Rerun, Result, SavedGame, SavedRun};

use super::feedback::indented;
use super::marker::Marker;
use super::performance::Severity;
use super::student::Student;
use crate::Test;

impl Marker<'_> {
    /// Tells the student's worst game. Among equals, one against a classmate comes last.
    pub(super) fn game_to_learn_from(&self, student: &Student) -> Result<String> {
        let items = self.rubric.items.iter().zip(&student.results).rev();
        let marked = items.filter_map(|(item, outcome)| {
            let is_own = !matches!(item.test, Test::League { .. });
            Some((format!("\"{}\"", item.name), is_own, outcome.performance()?))
        });
        let sides = match self.tells_at_once {
            true => vec![("the trial games".into(), true, &student.trial_games)],
            false => marked.collect(),
        };
        let games = sides.into_iter().filter_map(|(place, is_own, side)| {
            let (severity, id) = side.worst?;
            Some((
                (severity, is_own),
                place,
                side.record.as_ref()?,
                side.seat,
                id,
            ))
        });
        let Some(((severity, _), place, record, seat, id)) = games.max_by_key(|game| game.0) else {
            return Ok(String::new());
        };
        let run = SavedRun::open(record)?;
        let (story, lines, is_fresh) = run.with_game(id, |game| {
            let (lines, is_fresh) = input(game, seat)?;
            Ok((
                broadside_analysis::game_for_feedback(game, seat)?,
                lines,
                is_fresh,
            ))
        })?;
        // A bot often fails over what it kept from the game before.
        let (earlier, games) = match severity == Severity::Forfeit && !is_fresh && id.1 > 1 {
            true => {
                let (lines, _) = run.with_game(GameId(id.0, id.1 - 1), |game| input(game, seat))?;
                (lines, "that game and the one before it")
            }
            false => (String::new(), "that game"),
        };
        Ok(format!(
            "\nA game to learn from, in {place}\n{}\n\
             Every line that your bot read in {games} follows. To replay it, start your bot with \
             them, as in\n  grep '^{{' THIS_FILE | python3 main.py\nor, in PowerShell,\n  \
             (Get-Content THIS_FILE) -match '^{{' | python main.py\n\n{earlier}{lines}",
            indented(&story)
        ))
    }
}

/// The lines that a seat read, and whether a new process read them.
fn input(game: &SavedGame, seat: usize) -> Result<(String, bool)> {
    let record = game.record()?;
    let lines = Rerun::new(game.plan, game.fixture, &record).input_for(seat, None)?;
    Ok((
        String::from_utf8_lossy(&lines).into(),
        record.seats[seat].fresh,
    ))
}
