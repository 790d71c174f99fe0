//! `match`, `compare` and `score`, whose bots play in fixed roles.

use std::path::PathBuf;

use broadside_launch::Source;
use broadside_matches::{Comparison, Luck, MAX_ROUNDS, Result, Style, Targets};
use broadside_process::catch_interrupts;
use broadside_runs::{
    Cluster, Contest, ContestRequest, Format, RunEnd, RunOutcome, play_contest, values,
};
use broadside_text::{path_argument, suggested_command};
use clap::Args;

use super::games::WhichGames;
use crate::exit::Exit;
use crate::flags::{RunFlags, entry, source, up_to};
use crate::progress::Progress;
use crate::{outcome, output};

fn play_and_show(contest: Contest, bots: &[String], flags: &RunFlags) -> Result<Exit> {
    let request = ContestRequest {
        contest,
        bots: bots.iter().map(|bot| entry(bot)).collect::<Result<_>>()?,
        options: flags.options(),
    };
    let watch = flags.machine.watch;
    let outcome = play_contest(&request, &Progress::new(watch), &catch_interrupts())?;
    let exit = outcome::show(&outcome, &Cluster::default(), &flags.showing)?;
    if flags.showing.format() == Format::Table {
        suggest_coaching(&outcome);
    }
    Ok(exit)
}

/// After target practice, points the author of the first bot that is not built in to `coach`.
fn suggest_coaching(outcome: &RunOutcome) {
    let is_scored =
        matches!(outcome.plan.style, Style::Score(_)) && outcome.end == RunEnd::Finished;
    let mut bots = outcome.plan.entrants.iter().zip(&outcome.tally.bots);
    let own = bots
        .find(|(bot, games)| !matches!(bot.source, Source::Builtin(_)) && !games.always_forfeits());
    if let (true, Some(folder), Some((bot, _))) = (is_scored, &outcome.folder, own) {
        let run = path_argument(folder.path());
        let command = suggested_command(["broadside", "coach", &run, "--bot", &bot.name]);
        output::note(format!("see what to improve: {command}"));
    }
}

/// Play one match between two bots, or three in a ring
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside match my_bot.py builtin:hunter --games 100
  broadside match \"python3 my_bot.py --depth 3\" builtin:random --rules duel
  broadside match \"deep=my-bot --depth 3\" \"my-bot --depth 1\"")]
pub struct Match {
    /// In seat order: a file, a folder, a command line in quotes, or builtin:NAME. Any may have
    /// arguments, and NAME= in front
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
    #[arg(long, value_name = "ELO", default_value_t = 0.0)]
    #[arg(allow_negative_numbers = true)]
    elo0: f64,

    /// The gain in Elo that should not be missed
    #[arg(long, value_name = "ELO", default_value_t = 20.0)]
    #[arg(allow_negative_numbers = true)]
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

/// Count the turns and shots that bots need to sink the same fleets
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("first", |flag| flag.hide(true)),
    mut_group("WhichGames", |flags| flags.requires("again")),
    after_help = "\
Each bot plays ordinary games against an opponent who never fires. A game that it does not win \
counts as max_turns full salvos.

Example:
  broadside score my_bot.py builtin:hunter --rules classic
  broadside score builtin:hunter --fleets-from my_bot.py
  broadside score my_bot.py --again autumn --worst 20"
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

    /// Fire at the fleets that a bot met in this saved run, with the seeds that it had then
    #[arg(long, value_name = "RUN", conflicts_with_all = ["fleets", "fleets_from"])]
    again: Option<PathBuf>,

    #[command(flatten, next_help_heading = "Which games, with --again")]
    which: WhichGames,
    #[command(flatten)]
    flags: RunFlags,
}

impl Score {
    pub fn run(self) -> Result<Exit> {
        let games = self.which.choice();
        let contest = match self.again {
            Some(run) => Contest::ScoreAgain { run, games },
            None => Contest::Score {
                fleets: self.fleets,
                laid_by: self.fleets_from.as_deref().map(source).transpose()?,
            },
        };
        play_and_show(contest, &self.bots, &self.flags)
    }
}
