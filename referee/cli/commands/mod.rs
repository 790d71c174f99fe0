//! The commands.

mod ask;
mod check;
mod coach;
mod contest;
mod export;
mod games;
mod grade;
mod ladder;
mod league;
mod new;
mod play;
mod replay;
mod report;
mod resume;
mod rules;
mod standings;
#[cfg(test)]
mod tests;
mod tune;
mod verify;

use broadside_matches::Result;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::exit::Exit;
use crate::output;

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
    Match(contest::Match),
    League(Box<league::League>),
    Ladder(ladder::Ladder),
    Compare(contest::Compare),
    Score(contest::Score),
    Coach(coach::Coach),
    Tune(tune::Tune),
    New(new::New),
    Check(check::Check),
    Play(play::Play),
    Grade(Box<grade::Grade>),
    Resume(resume::Resume),
    Standings(standings::Standings),
    Games(games::Games),
    Replay(replay::Replay),
    Ask(ask::Ask),
    Export(export::Export),
    Report(report::Report),
    Verify(verify::Verify),
    Rules(rules::ShowRules),
    /// Print the protocol: all that a bot needs to know
    #[command(after_help = "\
Example:
  broadside protocol
  broadside protocol > protocol.md")]
    Protocol,
    /// Print the JSON Schema of the protocol
    #[command(after_help = "\
#/$defs/Message is a line to a bot, and #/$defs/Reply a line from it.

Example:
  broadside schema > protocol.schema.json")]
    Schema,
    /// Print a script with which a shell completes commands and flags
    #[command(after_help = "\
Example:
  broadside completions bash > ~/.local/share/bash-completion/completions/broadside
  broadside completions fish > ~/.config/fish/completions/broadside.fish")]
    Completions {
        /// The shell that will read it
        #[arg(value_enum, ignore_case = true)]
        shell: Shell,
    },
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Match(command) => command.run(),
            Command::League(command) => command.run(),
            Command::Ladder(command) => command.run(),
            Command::Compare(command) => command.run(),
            Command::Score(command) => command.run(),
            Command::Coach(command) => command.run(),
            Command::Tune(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Resume(command) => command.run(),
            Command::Standings(command) => command.run(),
            Command::Games(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Ask(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Report(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Rules(command) => command.run(),
            Command::Protocol => {
                output::print_raw(include_bytes!("../../../protocol.md")).map(|()| Exit::Done)
            }
            Command::Schema => {
                let schema = serde_json::to_string_pretty(&broadside_protocol::schema());
                output::print(schema.expect("a schema is JSON")).map(|()| Exit::Done)
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "broadside", &mut script);
                output::print_raw(&script).map(|()| Exit::Done)
            }
        }
    }
}
