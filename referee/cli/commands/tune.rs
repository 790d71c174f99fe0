use broadside_matches::{Error, Result};
use broadside_process::catch_interrupts;
use broadside_runs::{Budget, RunEnd, TuneRequest, Tuned, tune, values};
use broadside_text::shown_path;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{RunFlags, Showing, here};
use crate::output;
use crate::progress::{Progress, say_how_to_resume};

const USUAL_GAMES: u32 = 6_000;

/// Search for the numbers with which a bot plays best
#[derive(Args)]
#[command(
    mut_arg("games", |flag| flag.help("Games in all, with the last test [default: 6000]")),
    mut_arg("first", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    mut_arg("times", |flag| flag.hide(true)),
    after_help = "\
{1..8} is a whole number and {0.0..1.0} a real one. The search starts from the middle of each \
range, or from 3 with {1..8=3}. It ends by testing what it found against those starting values.

Example:
  broadside tune \"ada --spread {0.0..1.0} --depth {1..8}\"
  broadside tune \"ada.py --caution {0..100=20}\" --rules duel --against builtin:hunter --for 10m"
)]
pub struct Tune {
    /// The bot and its arguments in one pair of quotes, with a range for each number to tune
    #[arg(value_name = "BOT")]
    bot: String,

    /// Aim for the score against this bot [default: aim for fewer turns, as in `score`]
    #[arg(long, value_name = "BOT")]
    against: Option<String>,

    /// Take about this long, in place of --games
    #[arg(long = "for", value_name = "TIME", value_parser = values::time, conflicts_with = "games")]
    time: Option<u32>,

    #[command(flatten)]
    flags: RunFlags,
}

impl Tune {
    pub fn run(self) -> Result<Exit> {
        let mut options = self.flags.options();
        let games = u64::from(options.terms.games.take().unwrap_or(USUAL_GAMES));
        let budget = match self.time {
            Some(0) => return Err(Error::input("--for needs some time, such as 10m")),
            Some(time) => Budget::Milliseconds(time.into()),
            None if games >= Budget::FEWEST_GAMES => Budget::Games(games),
            None => {
                return Err(Error::input(format!(
                    "a tuning needs at least {} --games, and as a rule thousands",
                    Budget::FEWEST_GAMES
                )));
            }
        };
        let request = TuneRequest {
            bot: self.bot,
            against: self.against,
            directory: here()?,
            budget,
            options,
        };
        let watch = self.flags.machine.watch;
        let tuned = tune(&request, &Progress::new(watch), &catch_interrupts())?;
        show(&tuned, &self.flags.showing)
    }
}

/// Prints the result, and then where the tuning was saved or how to finish it.
pub fn show(tuned: &Tuned, showing: &Showing) -> Result<Exit> {
    output::tuning::show(tuned, showing.format())?;
    if tuned.end != RunEnd::Finished {
        say_how_to_resume("tuning", tuned.run.as_deref(), false);
        return Ok(Exit::Interrupted);
    }
    if let Some(folder) = &tuned.run {
        output::note(format!("saved in {}", shown_path(folder)));
    }
    Ok(Exit::Done)
}
