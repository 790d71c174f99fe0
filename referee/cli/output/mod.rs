//! Printing. Results go to stdout and all else to stderr, coloured only on a terminal.

pub mod coaching;
pub mod crosstable;
mod document;
mod file;
mod finding;
pub mod ladder;
pub mod one_bot;
mod ranking;
mod reply_times;
mod rounds;
mod scores;
pub mod standings;
mod table;
pub mod tuning;

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use broadside_matches::{Error, FaultReport, Result, RunFolder, Traffic};
use broadside_text::{path_argument, printable, suggested_command};
use serde::Serialize;

pub use broadside_runs::Format;
pub use file::OutputFile;
pub use table::Table;

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();

static READER_HAS_LEFT: AtomicBool = AtomicBool::new(false);

/// The width to lay things out for.
pub fn columns() -> usize {
    terminal_size::terminal_size_of(std::io::stdout())
        .map_or(80, |(width, _)| width.0.max(40).into())
}

/// Prints a result, and a newline.
pub fn print(text: impl Display) -> Result<()> {
    written(writeln!(anstream::stdout(), "{text}"))
}

/// Prints bytes exactly as they are.
pub fn print_raw(bytes: &[u8]) -> Result<()> {
    written(std::io::stdout().write_all(bytes))
}

/// Prints one JSON object, which begins with the version of the output format.
pub fn print_json(body: &impl Serialize) -> Result<()> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        format: u32,
        #[serde(flatten)]
        body: &'a T,
    }
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    written(serde_json::to_writer(&mut out, &Versioned { format: 1, body }).map_err(Into::into))?;
    written(writeln!(out).and_then(|()| out.flush()))
}

/// Checks a write. A reader that has seen enough and left, as `head` does, is no failure.
fn written(result: std::io::Result<()>) -> Result<()> {
    match result {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {
            READER_HAS_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        other => other.map_err(Error::referee("print")),
    }
}

/// Whether there is no point in printing more.
pub fn reader_has_left() -> bool {
    READER_HAS_LEFT.load(Ordering::Relaxed)
}

pub fn note(text: impl Display) {
    // With stderr gone there is nobody left to tell.
    let _ = writeln!(anstream::stderr(), "{text}");
}

pub fn warning(text: impl Display) {
    note(format_args!("{YELLOW}warning:{YELLOW:#} {text}"));
}

pub fn error(text: impl Display) {
    let lines: Vec<String> = text.to_string().lines().map(printable).collect();
    note(format_args!("{RED}error:{RED:#} {}", lines.join("\n")));
}

/// Prints one line to or from a bot, for `--watch`.
pub fn traffic(name: &str, way: Traffic, line: &str) {
    let (mark, style) = match way {
        Traffic::ToBot => ('>', Style::new()),
        Traffic::FromBot => ('<', BOLD),
        Traffic::Log => ('|', AnsiColor::Yellow.on_default()),
    };
    let (name, line) = (printable(name), printable(line));
    note(format!("{style}{name} {mark} {line}{style:#}"));
}

/// `broadside COMMAND PATH`, ready to be pasted.
pub fn command_on(command: &str, path: &std::path::Path) -> String {
    suggested_command(["broadside", command, &path_argument(path)])
}

/// A fault in full, and how to see its game if the run was saved.
pub fn fault(report: &FaultReport, folder: Option<&RunFolder>) -> String {
    let message = &report.message;
    let (headline, details) = message.split_at(message.find('\n').unwrap_or(message.len()));
    let again = folder.map(|folder| {
        let replay = command_on("replay", folder.path());
        format!("\n  see it again: {replay} --game {}\n", report.game)
    });
    let again = again.unwrap_or_default();
    format!("\n{RED}{headline}{RED:#}{details}\n{again}")
}

/// Folds a fault's hint. Its requests and replies stay whole, so that they can be copied.
pub fn folded_if_hint(line: &str) -> String {
    let hint = line.trim_start().strip_prefix("hint:").map(str::trim_start);
    let Some(hint) = hint else {
        return line.to_owned();
    };
    let label = &line[..line.len() - hint.len()];
    let indent = " ".repeat(label.len());
    folded(&format!("{indent}{hint}")).replacen(&indent, label, 1)
}

/// Folds prose at spaces to fit the terminal, keeping its indent.
pub fn folded(text: &str) -> String {
    broadside_analysis::folded(text, columns())
}
