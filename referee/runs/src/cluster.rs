//! Playing a league on more than one machine.

use broadside_matches::{Error, Result, Shard};
use serde::{Deserialize, Serialize};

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
