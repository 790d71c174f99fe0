use broadside_matches::{MAX_ROUNDS, Result, Style};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Machine, Saving, Showing, Terms, sources};
use crate::run::Run;

const USUAL_GAMES: u32 = 10;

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
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_ROUNDS)))]
    rounds: u32,

    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    showing: Showing,
}

impl Match {
    pub fn run(self) -> Result<Exit> {
        let entrants = self.terms.entrants(sources(&self.bots)?)?;
        let plan = self.terms.plan(
            Style::Match {
                rounds: self.rounds,
            },
            USUAL_GAMES,
            entrants,
        )?;
        Run::start(plan, &self.saving)?.play_and_show(&self.machine, &self.showing)
    }
}
