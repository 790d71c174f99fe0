//! The `broadside` command.

mod commands;
mod exit;
mod flags;
mod outcome;
mod output;
mod progress;

use std::process::ExitCode;

use broadside_matches::Error;
use clap::Parser;

use crate::exit::Exit;

fn main() -> ExitCode {
    // Built-in bots are this same program, and need none of a referee's set-up.
    let arguments = std::env::args_os().skip(1);
    let mut words = arguments.map(|word| word.to_string_lossy().into_owned());
    if words.next().is_some_and(|first| first == "bot") {
        let name = words.next().unwrap_or_default();
        let served = broadside_sample_bots::serve(&name, &Vec::from_iter(words));
        let exit = exit::of(served.map(|()| Exit::Done).map_err(Error::input));
        return ExitCode::from(exit as u8);
    }
    broadside_process::init();
    // No shell on Windows expands `bots/*`, so `wild` does it there.
    let exit = exit::of(commands::Cli::parse_from(wild::args_os()).run());
    for warning in broadside_process::take_file_system_warnings() {
        output::warning(warning);
    }
    broadside_process::shutdown();
    ExitCode::from(exit as u8)
}
