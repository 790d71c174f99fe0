//! The parts that every request to play shares.

use std::path::PathBuf;

use broadside_matches::{Error, Result, Shard};
use broadside_protocol::word_enum;
use serde::{Deserialize, Serialize};

use crate::Terms;

pub const MAX_JOBS: u16 = 1024;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct RunOptions {
    pub terms: Terms,
    pub machine: Machine,
    pub saving: Saving,
}

/// How the machine is used. None of this changes a result.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Machine {
    /// Matches at once; by default one for each usable core.
    pub jobs: Option<u16>,
    /// Whether each match keeps to one core, as it does by default.
    pub pin: Option<bool>,
}

impl Machine {
    pub fn jobs(self) -> usize {
        self.jobs
            .map_or_else(broadside_process::usable_cores, usize::from)
    }
}

/// Where a run is saved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Saving {
    /// In a new folder under `broadside-runs/`.
    #[default]
    NewFolder,
    In(PathBuf),
    Nowhere,
}

impl Saving {
    pub fn named_folder(&self) -> Option<&PathBuf> {
        match self {
            Saving::In(folder) => Some(folder),
            _ => None,
        }
    }
}

word_enum! {
    /// How results are printed. A settings file may choose it for the caller.
    Format {
        Table = "table",
        Json = "json",
        Csv = "csv",
        Markdown = "markdown",
    }
}

/// Playing a league on more than one machine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Cluster {
    /// The one share of the league to play here.
    pub shard: Option<Shard>,
    /// The number of shards to play as a Slurm job array.
    pub slurm: Option<u32>,
    pub sbatch_options: Vec<String>,
}

impl Cluster {
    /// Refuses options for sbatch without Slurm, which would play the league on a login node.
    pub fn check(&self) -> Result<()> {
        match self.slurm.is_none() && !self.sbatch_options.is_empty() {
            true => Err(Error::input("--sbatch does nothing without --slurm N")),
            false => Ok(()),
        }
    }
}
