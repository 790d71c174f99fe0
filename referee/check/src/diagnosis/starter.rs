//! Advice for a bot that was made from a starter. Its author wrote a strategy, and never saw the
//! code that reads and writes the lines.

use broadside_launch::Language;
use broadside_matches::{Fault, FaultContext, FaultKind};
use broadside_process::{Activity, Failure};
use broadside_protocol::Cell;
use broadside_starters::Starter;
use serde_json::Value;

use super::runtime_errors::{
    BAD_INDEX, BAD_MEMORY, MISSING_KEY, MISSING_VALUE, Signs, advice_on_crash,
};
use super::stray_output;

const SIGNS: Signs = &[
    (
        &["EOFError", "BdbQuit", "No line found"],
        "a strategy has no keyboard in a game, since stdin belongs to the referee",
    ),
    (
        MISSING_KEY,
        "it looked up a key that is not there: a neighbour of a cell on the edge may be off the \
         board, and a cell is not the same key as its name",
    ),
    (
        MISSING_VALUE,
        "it used a value that is missing: the result of a function that returned nothing, or the \
         ship of a report that names none",
    ),
    (
        BAD_INDEX,
        "an index was out of range: columns and rows count from 0, a neighbour of a cell on the \
         edge may be off the board, and a list of cells may have run out",
    ),
    (
        &["NoSuchElementException"],
        "it took from a collection that was empty",
    ),
    (
        BAD_MEMORY,
        "it used memory that is not its own: check indices at the edge of the board. A stack \
         overflow ends in the same way: make a very large local array static, and check that \
         recursion ends",
    ),
];

const KEPT_STATE: &str = "it got through its first game and failed in its second: global and static \
                          variables last from game to game, so reset them as each begins";
const OFF_THE_BOARD: &str = "a cell's column and row count from 0, and one of these is off the \
                             board, perhaps as the neighbour of a cell on the edge: the starter's \
                             `around` gives only cells on the board";

/// The starter that the bot was made from, unless it starts from a file of its author's own.
pub(super) fn of(context: &FaultContext) -> Option<&'static Starter> {
    let folder = &context.bot.launch.dir;
    let is_source = |file: &&std::path::PathBuf| Language::of_file(file).is_some();
    let Some(entry) = context.bot.file.as_ref().filter(is_source) else {
        return Starter::of_folder(folder);
    };
    let stem = entry.file_stem()?.to_str()?.to_lowercase();
    let entry = folder.join(entry);
    let mut folders = [entry.parent()?, folder].into_iter();
    let starter = folders.find_map(Starter::of_folder);
    starter.filter(|_| stem == "main" || stem == "program")
}

/// Gives false for a fault on which such a bot needs the same advice as any other.
pub(super) fn advise(fault: &mut Fault, context: &FaultContext, starter: &Starter) -> bool {
    let strategy = starter.strategy;
    let kept_state = context.in_second_game.then_some(KEPT_STATE);
    let advice = match &context.failure {
        None if names_no_cell(context.process.reply()) => vec![OFF_THE_BOARD.into()],
        None if fault.kind == FaultKind::Illegal => {
            let own = std::mem::take(&mut fault.advice);
            let kept_state = kept_state.filter(|_| own.is_empty());
            own.into_iter()
                .chain(kept_state.map(String::from))
                .collect()
        }
        Some(Failure::Exited(exit)) if exit.success() => vec![format!(
            "it ended in the middle of a match: `{strategy}` must return its answers, and never exit"
        )],
        Some(Failure::Exited(exit)) => {
            let named = advice_on_crash(SIGNS, &format!("{}\n{exit}", context.log));
            Vec::from_iter(named.into_iter().chain(kept_state).map(String::from))
        }
        Some(Failure::Timeout(_)) if stray_output::shows_debugger(context.process.unread()) => {
            return false;
        }
        Some(Failure::Timeout(stall)) => {
            let cause = match stall.activity {
                Activity::Computing => {
                    "an endless loop, such as a search for a free cell when none is left"
                }
                Activity::Unknown => "an endless loop, a sleep, or a read from the keyboard",
                _ => "a sleep, or a read from the keyboard, which a game does not have",
            };
            let advice = format!(
                "`{strategy}` gave no answer in time: look for {cause}. If it is only slow, allow \
                 it more with --turn-time"
            );
            Vec::from_iter([advice].into_iter().chain(kept_state.map(String::from)))
        }
        _ => return false,
    };
    fault.advice = advice;
    true
}

/// Whether a reply has a name such as `a0`, which a starter makes of a column or row below 0.
fn names_no_cell(reply: &[u8]) -> bool {
    let reply: Value = serde_json::from_slice(reply).unwrap_or_default();
    let ships = reply["ships"].as_array().into_iter().flatten();
    let lists = ships.map(|ship| &ship["cells"]);
    let lists = lists.chain([&reply["fire"], &reply["cells"]]);
    let mut names = lists.filter_map(Value::as_array).flatten();
    names.any(|name| name.as_str().is_some_and(|it| it.parse::<Cell>().is_err()))
}
