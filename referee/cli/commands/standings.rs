use std::path::PathBuf;

use broadside_analysis::BotFigures;
use broadside_matches::{Error, Result, RunFolder, SavedRun, Tally};
use clap::Args;

use crate::exit::Exit;
use crate::flags::{PublicFlag, Showing};
use crate::output::{self, Format};

/// Print the tables of a saved run, or merge the shards of one
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside standings
  broadside standings autumn --public --format csv > autumn.csv
  broadside standings shard-1 shard-2 shard-3")]
pub struct Standings {
    /// The run's folder, or those of its shards [default: the newest in broadside-runs/]
    #[arg(value_name = "RUN")]
    runs: Vec<PathBuf>,

    /// Also explain the first few faults of each kind for each bot
    #[arg(long)]
    faults: bool,

    /// Show only this bot's results against each opponent, and the means of its `debug` figures
    #[arg(long, value_name = "NAME", conflicts_with_all = ["faults", "crosstable", "times"])]
    bot: Option<String>,

    /// Also list every version that a ladder was handed, with its rating
    #[arg(long, conflicts_with_all = ["bot", "crosstable"])]
    history: bool,

    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    audience: PublicFlag,
}

impl Standings {
    pub fn run(mut self) -> Result<Exit> {
        let public = self.audience.public;
        (self.showing.public, self.showing.history) = (public, self.history);
        let mut paths = self.runs.iter().map(PathBuf::as_path);
        let first = RunFolder::named_or_newest(paths.next())?;
        let others: Vec<RunFolder> = paths.map(RunFolder::at).collect();
        let saved = SavedRun::merge(&first, &others)?;
        let plan = saved.plan();
        if self.history && !plan.style.is_ladder() {
            return Err(Error::input(format!(
                "--history is for a ladder, and this is a {}",
                plan.style
            )));
        }
        let tally = Tally::of(&saved)?;
        let table = || broadside_analysis::Standings::new(plan, &tally).shown(public);
        let unfinished = |count| plan.unfinished_shards(&tally, count);
        let missing = saved.shard_count().map_or(Vec::new(), unfinished);
        match &self.bot {
            Some(name) => {
                let bot = plan.entrant_named(name);
                let name = bot.map_or(name, |bot| &plan.entrants[bot].name);
                if bot.is_some_and(|bot| !plan.is_current(bot)) {
                    return Err(Error::input(format!(
                        "{name} is not playing; --history gives its rating, and `broadside games` its games"
                    )));
                }
                let bot = bot.filter(|&bot| tally.bots[bot].sends_figures && !public);
                let figures = bot.map(|bot| BotFigures::of(&saved, bot)).transpose()?;
                output::one_bot::show(&table(), name, figures.as_ref(), self.showing.format())?;
            }
            None => output::standings::show(plan, &tally, Some(&first), &missing, &self.showing)?,
        }
        output::standings::warn_of_missing(&missing);
        let faults = self.faults.then(|| table().faults);
        for report in faults.unwrap_or_default() {
            // Among several folders, the first need not be the one that holds the game.
            let folder = Some(&first).filter(|_| others.is_empty() && !public);
            let explained = output::fault(&report, folder);
            match self.showing.format() {
                Format::Table => output::print(explained)?,
                _ => output::note(explained),
            }
        }
        Ok(Exit::Done)
    }
}
