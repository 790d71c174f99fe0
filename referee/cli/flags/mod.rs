//! Flags that several commands share.

mod changes;
mod cluster;
pub mod from_file;
mod terms;
pub mod values;

use std::path::PathBuf;

use broadside_matches::{Result, RunFolder, SavedRun};
use clap::Args;

pub use changes::Changes;
pub use cluster::Cluster;
pub use terms::{Terms, random_seed, sources};

use crate::output::Format;

const MAX_JOBS: u16 = 1024;

/// How the machine is used. None of this changes a result.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The machine")]
pub struct Machine {
    /// Matches at once [default: the usable cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=i64::from(MAX_JOBS)))]
    pub jobs: Option<u16>,

    /// Keep each match on one core, which is faster; turn it off for bots with threads [default: on]
    #[arg(long, value_name = "on|off", value_parser = values::switch)]
    pub pin: Option<bool>,

    /// Show every line to and from the bots, and their logs, on stderr; plays one match at a time
    #[arg(long, conflicts_with = "jobs", help_heading = "Output")]
    pub watch: bool,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Saving {
    /// Where to save the run [default: a new folder in broadside-runs/]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Save nothing
    #[arg(long, conflicts_with = "out")]
    pub no_save: bool,
}

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Output")]
pub struct Showing {
    /// How to print the results [default: table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Format>,

    /// Show the whole crosstable, however large; in CSV, instead of the standings
    #[arg(long)]
    pub crosstable: bool,

    /// Also show each bot's median and worst reply time
    #[arg(long)]
    pub times: bool,
}

impl Machine {
    pub fn jobs(&self) -> usize {
        let jobs = self.jobs.or(self.watch.then_some(1));
        jobs.map_or_else(broadside_process::usable_cores, usize::from)
    }
}

impl Showing {
    pub fn format(&self) -> Format {
        self.format.unwrap_or_default()
    }
}

#[derive(Args, Clone, Debug)]
pub struct WhichRun {
    /// The run's folder [default: the newest in broadside-runs/]
    #[arg(value_name = "RUN")]
    run: Option<PathBuf>,
}

impl WhichRun {
    pub fn named(&self) -> Option<&std::path::Path> {
        self.run.as_deref()
    }

    pub fn folder(&self) -> Result<RunFolder> {
        RunFolder::named_or_newest(self.run.as_deref())
    }

    pub fn open(&self) -> Result<SavedRun> {
        SavedRun::open(&self.folder()?)
    }
}
