//! The cause of a fault in one line, so that faults that are alike can be counted together.

use std::collections::BTreeSet;

use broadside_text::excerpt;

use crate::{Fault, FaultKind};

/// Only the end of a log is about the crash.
const LINES_READ: usize = 60;
const ERROR_WORDS: [&str; 5] = ["Error", "Exception", "error", "panic", "Assertion"];

#[derive(Clone, Debug)]
pub struct FaultCause {
    /// It is safe to print, but may quote the bot's log.
    pub title: String,
    /// This is the same for all of one bot's faults that have this cause.
    pub likeness: String,
}

impl FaultCause {
    /// A text that is the same for this cause in any bot.
    pub fn in_general(&self) -> String {
        without_values(&self.title)
    }
}

impl Fault {
    pub fn cause(&self, log: &[(u32, String)]) -> FaultCause {
        let (title, likeness) = title_and_likeness(self, log.last().map_or("", |(_, text)| text));
        FaultCause { title, likeness }
    }
}

fn title_and_likeness(fault: &Fault, log: &str) -> (String, String) {
    let titled = |text: &str| format!("{}: {}", fault.headline(), excerpt(text.trim(), 160));
    if fault.kind != FaultKind::Crash {
        let likeness = fault.headline().to_owned() + &without_values(&fault.problem);
        return (titled(&fault.problem), likeness);
    }
    let lines = log.lines().rev().filter(|line| !line.trim().is_empty());
    let lines = lines.take(LINES_READ);
    let is_error = |line: &&str| {
        !line.starts_with([' ', '\t']) && ERROR_WORDS.iter().any(|word| line.contains(word))
    };
    let error = lines.clone().find(is_error);
    let said = error.or(lines.clone().next()).unwrap_or_default();
    let places = BTreeSet::from_iter(lines.filter_map(line_number));
    let likeness = format!("{} {} {places:?}", fault.problem, without_values(said));
    let title = if said.is_empty() {
        &fault.problem
    } else {
        said
    };
    (titled(title), likeness)
}

/// The number in a line of a stack trace, which has `line 12` or `bot.rs:12`.
fn line_number(line: &str) -> Option<u32> {
    let number = |text: &str| {
        text.split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    };
    let after_file = line.match_indices(':').find_map(|(at, _)| {
        let (_, extension) = line[..at].rsplit_once('.')?;
        let is_extension = !extension.is_empty() && extension.chars().all(char::is_alphabetic);
        number(&line[at + 1..]).filter(|_| is_extension)
    });
    after_file.or_else(|| number(line.split_once("line ")?.1))
}

/// The words of a message, without those that are quoted or hold a digit, such as cells.
fn without_values(message: &str) -> String {
    let unquoted = message.split(['"', '\'', '`']).step_by(2);
    let words = unquoted.flat_map(|text| text.split(|c: char| !c.is_alphanumeric()));
    let words = words.filter(|word| !word.is_empty() && !word.contains(char::is_numeric));
    Vec::from_iter(words.take(40)).join(" ")
}
