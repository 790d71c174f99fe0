use broadside_matches::{Result, Targets};
use broadside_runs::Contest;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{RunFlags, source, up_to};
use crate::outcome::play_and_show;

/// Count the turns and shots that bots need to sink the same fleets
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("first", |flag| flag.hide(true)),
    after_help = "\
Each bot plays ordinary games against an opponent who never fires. A game that it does not win \
counts as max_turns full salvos.

Example:
  broadside score my_bot.py builtin:hunter --rules classic
  broadside score builtin:hunter --fleets-from my_bot.py"
)]
pub struct Score {
    /// Files, folders, command lines in quotes, or builtin:NAME
    #[arg(value_name = "BOT", required = true)]
    bots: Vec<String>,

    /// Fleets for each bot to sink
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = up_to(Targets::MAX_FLEETS))]
    fleets: u32,

    /// Fire at the fleets that this bot lays [default: uniformly random fleets]
    #[arg(long, value_name = "BOT")]
    fleets_from: Option<String>,

    #[command(flatten)]
    flags: RunFlags,
}

impl Score {
    pub fn run(self) -> Result<Exit> {
        let contest = Contest::Score {
            fleets: self.fleets,
            laid_by: self.fleets_from.as_deref().map(source).transpose()?,
        };
        play_and_show(contest, &self.bots, &self.flags)
    }
}
