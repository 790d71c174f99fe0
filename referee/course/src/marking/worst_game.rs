//! The game that ends a student's feedback, with the lines that replay it.

use std::path::Path;

use broadside_launch::Prepared;
use broadside_matches::{GameId, Rerun, Result, SavedGame, SavedRun};
use broadside_starters::Starter;
use broadside_text::printable;

use super::marker::Marker;
use super::performance::Severity;
use super::student::Student;
use crate::Test;

pub(crate) const INPUT_ON_GRADESCOPE: &str = "input.jsonl";

impl Marker<'_> {
    /// Tells the student's worst game. Among equals, one against a classmate comes last. Also gives
    /// the lines that the bot read, which the student will find at `input_file`.
    pub(super) fn game_to_learn_from(
        &self,
        student: &Student,
        input_file: &Path,
    ) -> Result<Option<(String, String)>> {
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
            return Ok(None);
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
        let file = input_file.file_name().unwrap_or_default().to_string_lossy();
        let (file, found) = match self.tells_at_once {
            true => (INPUT_ON_GRADESCOPE, ". Copy it from the test of that name"),
            false => (&*file, ""),
        };
        let bot = student.bot.as_ref().ok().map(|bot| &bot.ready.prepared);
        let text = format!(
            "\nA game to learn from, in {place}\n{}\n{file} has every line that your bot read in {games}{found}.\n{}",
            indented(&story),
            bot.and_then(|bot| how_to_replay(bot, file))
                .unwrap_or_default()
        );
        Ok(Some((text, earlier + &lines)))
    }
}

/// The commands that give `file` to the bot, in its own language.
fn how_to_replay(bot: &Prepared, file: &str) -> Option<String> {
    let (build, run) = bot.commands_by_hand()?;
    let script = |run: String| {
        indented(&Vec::from_iter(build.iter().chain([&run]).map(|it| printable(it))).join("\n"))
    };
    let on_windows = run
        .strip_prefix("python3 ")
        .map_or(run.clone(), |rest| format!("python {rest}"));
    let mut text = format!(
        "Put it in your bot's folder. To play it again on Linux or macOS:\n{}In PowerShell, on Windows:\n{}",
        script(format!("{run} < {file}")),
        script(format!("Get-Content {file} | {on_windows}"))
    );
    // Only a starter that has `options` can read a file, and so leave the keyboard to a debugger.
    let root = &bot.guesses.as_ref()?.root.chosen;
    let reads_files = |starter: &&Starter| {
        let mut files = starter.files().into_iter().map(|it| it.0);
        files.any(|it| it.to_lowercase().contains("options.") && root.join(it).exists())
    };
    if let Some(starter) = Starter::of_folder(root).filter(reads_files) {
        text += &format!(
            "Under a debugger:\n{}",
            indented(&starter.debugger.replace("input.jsonl", file))
        );
    }
    Some(text)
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

pub(super) fn indented(text: &str) -> String {
    let lines = text.lines().map(|line| format!("  {line}"));
    lines
        .map(|line| line.trim_end().to_owned() + "\n")
        .collect()
}
