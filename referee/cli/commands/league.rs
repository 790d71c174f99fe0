use broadside_launch::Source;
use broadside_matches::{MAX_ROUNDS, Result, Style};
use broadside_sample_bots::NAMES;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Machine, Saving, Showing, Terms, sources};
use crate::run::Run;

const USUAL_GAMES: u32 = 100;

/// Play a tournament
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside league
  broadside league bots/*.py builtin:hunter --rules classic --games 200")]
pub struct League {
    /// Files, folders, command lines in quotes, or builtin:NAME [default: the built-in bots]
    #[arg(value_name = "BOT")]
    bots: Vec<String>,

    /// Matches for each pairing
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

impl League {
    pub fn run(self) -> Result<Exit> {
        let sources = match self.bots.is_empty() {
            true => builtins(self.terms.rules()?.players()),
            false => sources(&self.bots)?,
        };
        let style = Style::RoundRobin {
            rounds: self.rounds,
        };
        let plan = self
            .terms
            .plan(style, USUAL_GAMES, self.terms.entrants(sources)?)?;
        Run::start(plan, &self.saving)?.play_and_show(&self.machine, &self.showing)
    }
}

/// Each once, or as often as it takes to fill the seats.
fn builtins(seats: usize) -> Vec<Source> {
    let names = NAMES.iter().cycle().take(NAMES.len().max(seats));
    names.map(|&name| Source::Builtin(name.into())).collect()
}
