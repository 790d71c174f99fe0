//! Flags that several commands share, and the parts of a request that they become.

use std::fmt::Display;
use std::path::PathBuf;

use broadside_launch::{Source, clean_name};
use broadside_matches::{
    Error, First, Logs, MAX_GAMES, MAX_SHARDS, Result, RunFolder, SavedRun, Shard,
};
use broadside_runs::values::{self, TurnTime};
use broadside_runs::{
    Changes, Cluster, Entry, Format, MAX_JOBS, Machine, RunOptions, Saving, Terms,
};
use clap::Args;
use clap::builder::{PossibleValuesParser, RangedI64ValueParser, TypedValueParser};

/// The flags of every command that plays a run.
#[derive(Args)]
pub struct RunFlags {
    #[command(flatten)]
    terms: TermFlags,
    #[command(flatten)]
    pub machine: MachineFlags,
    #[command(flatten)]
    saving: SavingFlags,
    #[command(flatten)]
    pub showing: Showing,

    /// How much to save of each bot's log and `debug`; `all` is for bots of your own [default: capped]
    #[arg(long, value_parser = one_of(Logs::ALL), ignore_case = true, help_heading = "Output")]
    logs: Option<Logs>,
}

impl RunFlags {
    pub fn options(&self) -> RunOptions {
        RunOptions {
            terms: Terms {
                logs: self.logs,
                ..self.terms.terms()
            },
            machine: self.machine.machine(),
            saving: self.saving.saving(),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The games")]
pub struct TermFlags {
    /// A rule set (see `broadside rules`) or a file of house rules [default: salvo]
    #[arg(long, value_name = "NAME|FILE")]
    rules: Option<String>,

    /// Games in a match [default: 100 for `league`, else 10]
    #[arg(long, value_name = "N", value_parser = up_to(MAX_GAMES))]
    games: Option<u32>,

    /// Who starts the next game [default: loser]
    #[arg(long, value_name = "loser|alternate", value_parser = |text: &str| values::word(text, First::ALL))]
    first: Option<First>,

    /// The same seed gives the same games [default: random]
    #[arg(long, value_name = "TEXT", value_parser = values::seed, allow_negative_numbers = true)]
    seed: Option<String>,

    /// What every reply may take, or `off` for no clock [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = values::turn_time)]
    turn_time: Option<TurnTime>,

    /// Pays for slower replies, in each game [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time_bank: Option<u32>,

    /// Extra time for the first reply of a process [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    start_time: Option<u32>,

    /// For each bot and all that it starts [default: none; 1GiB in the sandbox]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    memory: Option<u64>,

    /// Confine the bots, on Linux [default: off]
    #[arg(long, value_name = "on|off", value_parser = values::switch)]
    sandbox: Option<bool>,
}

impl TermFlags {
    pub fn terms(&self) -> Terms {
        Terms {
            rules: self.rules.clone(),
            known_rules: None,
            games: self.games,
            first: self.first,
            seed: self.seed.clone(),
            turn_time: self.turn_time,
            time_bank_ms: self.time_bank,
            start_time_ms: self.start_time,
            memory_bytes: self.memory,
            sandbox: self.sandbox,
            logs: None,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "The machine")]
pub struct MachineFlags {
    /// Matches at once [default: the usable cores]
    #[arg(long, short, value_name = "N", value_parser = up_to(MAX_JOBS))]
    jobs: Option<u16>,

    /// Keep each match on one core, which is faster; turn it off for bots with threads [default: on]
    #[arg(long, value_name = "on|off", value_parser = values::switch)]
    pin: Option<bool>,

    /// Show every line to and from the bots, and their logs, on stderr; plays one match at a time
    #[arg(long, conflicts_with = "jobs", help_heading = "Output")]
    pub watch: bool,
}

impl MachineFlags {
    pub fn machine(&self) -> Machine {
        let (jobs, pin) = (self.jobs, self.pin);
        Machine { jobs, pin }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct SavingFlags {
    /// Where to save the run [default: a new folder in broadside-runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Save nothing
    #[arg(long, conflicts_with = "out")]
    no_save: bool,
}

impl SavingFlags {
    pub fn saving(&self) -> Saving {
        match &self.out {
            Some(folder) => Saving::In(folder.clone()),
            None if self.no_save => Saving::Nowhere,
            None => Saving::NewFolder,
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Output")]
pub struct Showing {
    /// How to print the results [default: table]
    #[arg(long, value_parser = one_of(Format::ALL), ignore_case = true)]
    pub format: Option<Format>,

    /// Show the whole crosstable, however large; in CSV, instead of the standings
    #[arg(long)]
    pub crosstable: bool,

    /// Also show each bot's median and worst reply time
    #[arg(long)]
    pub times: bool,

    /// Set by `standings --history`.
    #[arg(skip)]
    pub history: bool,

    /// Set from [`PublicFlag`], which only some commands take.
    #[arg(skip)]
    pub public: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct PublicFlag {
    /// Leave out logs, paths and seeds, for a table that others will see
    #[arg(long)]
    pub public: bool,
}

impl Showing {
    pub fn format(&self) -> Format {
        self.format.unwrap_or(Format::Table)
    }
}

#[derive(Args)]
#[command(next_help_heading = "A saved run")]
pub struct ChangeFlags {
    /// Treat this bot as changed, whatever its files say
    #[arg(long, value_name = "NAME")]
    changed: Vec<String>,

    /// Treat this bot as unchanged, whatever its files say
    #[arg(long, value_name = "NAME")]
    unchanged: Vec<String>,
}

impl ChangeFlags {
    pub fn changes(self) -> Changes {
        let ChangeFlags { changed, unchanged } = self;
        Changes { changed, unchanged }
    }
}

#[derive(Args)]
#[command(next_help_heading = "More than one machine")]
pub struct ClusterFlags {
    /// Play only the Kth of N shares of a round-robin or gauntlet; `standings` merges them
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    /// Play as a Slurm job array of N tasks, and wait for it
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = up_to(MAX_SHARDS))]
    slurm: Option<u32>,

    /// Options for sbatch, such as --time=30 --partition=short
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, value_parser = values::words)]
    sbatch: Vec<Words>,
}

/// The words of one value. Under this name clap does not take them for several values.
type Words = Vec<String>;

impl ClusterFlags {
    pub fn cluster(self) -> Cluster {
        Cluster {
            shard: self.shard,
            slurm: self.slurm,
            sbatch_options: self.sbatch.concat(),
        }
    }
}

#[derive(Args)]
pub struct WhichRun {
    /// The run's folder [default: the newest in broadside-runs/]
    #[arg(value_name = "RUN")]
    pub run: Option<PathBuf>,
}

impl WhichRun {
    pub fn folder(&self) -> Result<RunFolder> {
        RunFolder::named_or_newest(self.run.as_deref())
    }

    pub fn open(&self) -> Result<SavedRun> {
        SavedRun::open(&self.folder()?)
    }
}

/// Parses a whole number from 1 to `most`.
pub fn up_to<T: Into<i64> + TryFrom<i64> + Clone + Send + Sync>(
    most: T,
) -> RangedI64ValueParser<T> {
    RangedI64ValueParser::new().range(1..=most.into())
}

/// Parses one of `words`, and lists them in the help.
pub fn one_of<T: Copy + Display + Send + Sync>(
    words: &'static [T],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(words.iter().map(T::to_string))
        .try_map(|text| values::word(&text, words))
}

/// Reads a bot as it is named on the command line.
pub fn source(bot: &str) -> Result<Source> {
    Ok(entry(bot)?.source)
}

/// Reads a bot on the command line, and the name that `NAME=BOT` gives it.
pub fn entry(bot: &str) -> Result<Entry> {
    let (name, source) = Source::parse_named(bot, &here()?)?;
    Ok(Entry::new(name.as_deref().map(clean_name), source))
}

/// The folder in which the paths on the command line begin.
pub fn here() -> Result<PathBuf> {
    std::env::current_dir().map_err(Error::at_path("read the current folder"))
}
