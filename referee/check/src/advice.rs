//! The steps that give advice and never fail. Each gives `None` where it has none to give.

use std::collections::BTreeSet;
use std::time::Duration;

use broadside_matches::{Error, Result, Warning};
use broadside_process::Failure;
use broadside_protocol::Cell;
use broadside_rules::{Action, Rules};

use crate::checked_bot::CheckedBot;
use crate::diagnosis::advice_on_log;

const TIME_TO_EXIT: Duration = Duration::from_secs(1);

fn warnings<'a>(played: &'a CheckedBot) -> impl Iterator<Item = &'a Warning> {
    played.games.iter().flat_map(|game| &game.warnings)
}

pub(super) fn stdout(played: &CheckedBot) -> Option<String> {
    let warning = warnings(played).find(|warning| **warning == Warning::PrintsToStdout);
    warning.map(|warning| format!("it {warning}"))
}

pub(super) fn repeats(played: &CheckedBot) -> Option<String> {
    let mut games = played.actions.iter();
    let (cell, turn) = games.find_map(|actions| first_repeat(played.rules, actions))?;
    Some(format!(
        "on turn {turn} it fired at {cell} again, which is legal but wastes the shot: remember the \
         cells that it has tried"
    ))
}

pub(super) fn exit(played: &mut CheckedBot) -> Result<Option<String>> {
    if let Some(warning) = warnings(played).find(|warning| **warning != Warning::PrintsToStdout) {
        return Ok(Some(format!("it {warning}")));
    }
    let (parting, log) = played.bot.wait_for_exit(TIME_TO_EXIT);
    Ok(match parting {
        Some(Failure::Interrupted) => return Err(Error::Interrupted),
        Some(Failure::Referee(cause)) => return Err(Error::referee("talk to a bot")(cause)),
        Some(Failure::Exited(exit)) if exit.success() => None,
        Some(Failure::ClosedStdout) => None,
        Some(Failure::Exited(exit)) => Some(format!(
            "it {exit} after the match, which costs nothing; {}",
            advice_on_log(&log).unwrap_or("leave the loop quietly when there is no more input")
        )),
        _ => Some(
            "it ran on after its stdin was closed, so it had to be killed: leave the loop when \
             there is no more input"
                .into(),
        ),
    })
}

/// `again` is the opening of the game `first`, played by a new process.
pub(super) fn chance(first: &[Action], again: &[Action]) -> Option<String> {
    Some(match first.iter().zip(again).position(|(a, b)| a != b)? {
        0 => on_another_fleet(),
        _ => on_chance("played other turns"),
    })
}

pub(super) fn on_another_fleet() -> String {
    on_chance("placed another fleet")
}

fn on_chance(what: &str) -> String {
    format!(
        "given the same `start` again, it {what}. That is legal, but a game can then not be \
         repeated with --seed or under a debugger: at each `start`, seed the random generator \
         from `secret` or `seed`, and do not depend on the order of a hash set"
    )
}

/// The first cell fired at again while a whole salvo of others was left, and the turn.
fn first_repeat(rules: &Rules, actions: &[Action]) -> Option<(Cell, usize)> {
    let mut tried = BTreeSet::new();
    // The first action is the fleet, so a salvo's position is its turn.
    let turns = actions
        .iter()
        .filter(|action| !matches!(action, Action::Identify(_)));
    turns.enumerate().find_map(|(turn, action)| match action {
        Action::Fire { cells, .. } if tried.len() + cells.len() <= rules.board().area() => {
            let repeat = cells.iter().find(|&&cell| !tried.insert(cell));
            repeat.map(|&cell| (cell, turn))
        }
        _ => None,
    })
}
