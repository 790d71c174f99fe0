//! The commands, a module each.

mod check;
mod compare;
mod completions;
#[cfg(test)]
mod examples;
mod export;
mod grade;
mod league;
mod r#match;
mod new;
mod play;
mod replay;
mod report;
mod resume;
mod rules;
mod schema;
mod score;
mod standings;
mod verify;

use broadside_matches::Result;
use clap::{Parser, Subcommand};

use crate::exit::Exit;

/// A referee and arena for Battleship bots
#[derive(Parser)]
#[command(
    name = "broadside",
    version,
    max_term_width = 100,
    after_help = "\
Example:
  broadside league
  broadside match my_bot.py builtin:hunter"
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Match(r#match::Match),
    League(Box<league::League>),
    Compare(compare::Compare),
    Score(score::Score),
    New(new::New),
    Check(check::Check),
    Play(play::Play),
    Grade(Box<grade::Grade>),
    Resume(resume::Resume),
    Standings(standings::Standings),
    Replay(replay::Replay),
    Export(export::Export),
    Report(report::Report),
    Verify(verify::Verify),
    Rules(rules::ShowRules),
    Schema(schema::Schema),
    Completions(completions::Completions),
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Match(command) => command.run(),
            Command::League(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Resume(command) => command.run(),
            Command::Standings(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Rules(command) => command.run(),
            Command::Schema(command) => command.run(),
            Command::Completions(command) => command.run(),
        }
    }
}
