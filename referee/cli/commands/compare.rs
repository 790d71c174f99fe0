use broadside_matches::{Comparison, Luck, Result};
use broadside_runs::{Contest, values};
use clap::Args;

use crate::exit::Exit;
use crate::flags::RunFlags;
use crate::outcome::play_and_show;

/// Play until the statistics say whether a new bot is stronger than an old one
#[derive(Args)]
#[command(
    mut_arg("first", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("games", |flag| flag.help("Games in each match; the cap is --max-games [default: 20]")),
    after_help = "\
Narrower bounds find smaller gains, and take more games: half the gap, four times the games.

Example:
  broadside compare new.py old.py
  broadside compare new.py old.py --elo1 10 --max-games 50000"
)]
pub struct Compare {
    /// A file, a folder, a command line in quotes, or builtin:NAME
    new: String,
    /// The bot to measure it against
    old: String,

    /// The gain in Elo that counts as none
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 0.0,
        allow_negative_numbers = true
    )]
    elo0: f64,

    /// The gain in Elo that should not be missed
    #[arg(
        long,
        value_name = "ELO",
        default_value_t = 20.0,
        allow_negative_numbers = true
    )]
    elo1: f64,

    /// The risk of saying "stronger" when the gain is elo0
    #[arg(long, value_name = "RATE", default_value_t = 0.05)]
    alpha: f64,

    /// The risk of saying "not stronger" when the gain is elo1
    #[arg(long, value_name = "RATE", default_value_t = 0.05)]
    beta: f64,

    /// Give up, undecided, after this many games
    #[arg(long, value_name = "N", default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(2..))]
    max_games: u32,

    /// The seeds of a pair's second game; use fresh for a bot that might keep them on disk
    #[arg(long, value_name = "mirrored|fresh", default_value_t = Luck::Mirrored, value_parser = |text: &str| values::word(text, Luck::ALL))]
    luck: Luck,

    #[command(flatten)]
    flags: RunFlags,
}

impl Compare {
    pub fn run(self) -> Result<Exit> {
        let contest = Contest::Compare(Comparison {
            elo0: self.elo0,
            elo1: self.elo1,
            alpha: self.alpha,
            beta: self.beta,
            max_games: self.max_games,
            luck: self.luck,
        });
        play_and_show(contest, &[self.new, self.old], &self.flags)
    }
}
