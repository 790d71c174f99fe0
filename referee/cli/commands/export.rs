use broadside_analysis::{ExportedGame, Extras};
use broadside_matches::Result;
use clap::Args;

use crate::exit::Exit;
use crate::flags::WhichRun;
use crate::output;

/// Print the games of a saved run as JSON Lines, one game a line
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside export > games.jsonl
  broadside export autumn --times --logs > autumn.jsonl")]
pub struct Export {
    #[command(flatten)]
    run: WhichRun,

    /// Add the time that each reply took
    #[arg(long)]
    times: bool,

    /// Add what each bot logged before each reply, and the reply's `debug`
    #[arg(long)]
    logs: bool,
}

impl Export {
    pub fn run(self) -> Result<Exit> {
        let (times, logs) = (self.times, self.logs);
        self.run.open()?.for_each_game(|game| {
            match game.status.counts() && !output::reader_has_left() {
                true => output::print_json(&ExportedGame::of(game, Extras { times, logs })?),
                false => Ok(()),
            }
        })?;
        Ok(Exit::Done)
    }
}
