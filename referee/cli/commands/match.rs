use broadside_matches::{MAX_ROUNDS, Result};
use broadside_runs::Contest;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{RunFlags, up_to};
use crate::outcome::play_and_show;

/// Play one match between two bots, or three in a ring
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside match my_bot.py builtin:hunter --games 100
  broadside match \"python3 my_bot.py --depth 3\" builtin:random --rules duel")]
pub struct Match {
    /// In seat order: a file, a folder, a command line in quotes, or builtin:NAME
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,

    /// Play the match this many times, each with new processes
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = up_to(MAX_ROUNDS))]
    rounds: u32,

    #[command(flatten)]
    flags: RunFlags,
}

impl Match {
    pub fn run(self) -> Result<Exit> {
        let rounds = self.rounds;
        play_and_show(Contest::Match { rounds }, &self.bots, &self.flags)
    }
}
