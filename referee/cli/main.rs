//! The `broadside` command.

mod commands;
mod exit;
mod flags;
mod outcome;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    // Built-in bots are this same program, and need none of a referee's set-up.
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next().is_some_and(|first| first == "bot") {
        return serve_builtin(
            arguments
                .map(|word| word.to_string_lossy().into_owned())
                .collect(),
        );
    }
    broadside_process::init();
    let exit = exit::of(commands::Cli::parse().run());
    broadside_process::shutdown();
    exit.into()
}

fn serve_builtin(words: Vec<String>) -> ExitCode {
    let (name, arguments) = words
        .split_first()
        .map_or(("", &[][..]), |(name, rest)| (name, rest));
    let served = broadside_sample_bots::serve(name, arguments);
    exit::of(
        served
            .map(|()| exit::Exit::Done)
            .map_err(broadside_matches::Error::input),
    )
    .into()
}
