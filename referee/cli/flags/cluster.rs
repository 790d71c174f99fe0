//! Flags for playing a league on more than one machine.

use broadside_matches::{Error, MAX_SHARDS, Result, Shard};
use broadside_text::settings_file::Section;
use clap::Args;

use super::from_file::like_flag;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "More than one machine")]
pub struct Cluster {
    /// Play only the Kth of N shares of a round-robin or gauntlet; `standings` merges them
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,

    /// Play as a Slurm job array of N tasks, and wait for it
    #[arg(long, value_name = "N", conflicts_with = "shard", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_SHARDS)))]
    pub slurm: Option<u32>,

    /// Options for sbatch, such as --time=30 --partition=short
    #[arg(long, value_name = "OPTIONS", allow_hyphen_values = true, value_parser = words)]
    sbatch: Vec<Words>,
}

#[derive(Clone, Debug)]
struct Words(Vec<String>);

fn words(text: &str) -> std::result::Result<Words, String> {
    let words = shlex::split(text).map(Words);
    words.ok_or_else(|| "a quotation mark is not closed".into())
}

impl Cluster {
    pub const KEYS: &[&str] = &["shard", "slurm", "sbatch"];

    pub fn fill_from(&mut self, section: &Section) -> Result<()> {
        let shard = section.optional("shard", like_flag(str::parse))?;
        let slurm = section.optional("slurm", |tasks| tasks.integer(1..=MAX_SHARDS))?;
        let options = section.optional("sbatch", like_flag(words))?;
        if shard.is_some() && slurm.is_some() {
            let both = section.require("slurm")?;
            return Err(both.error("this contradicts `shard`").into());
        }
        if self.shard.is_none() && self.slurm.is_none() {
            (self.shard, self.slurm) = (shard, slurm);
        }
        // Of two that clash, sbatch takes the later.
        self.sbatch
            .splice(..0, options.filter(|_| self.slurm.is_some()));
        Ok(())
    }

    /// A forgotten --slurm would otherwise play the whole league on a login node.
    pub fn check(&self) -> Result<()> {
        match self.slurm.is_none() && !self.sbatch.is_empty() {
            true => Err(Error::input("--sbatch does nothing without --slurm N")),
            false => Ok(()),
        }
    }

    pub fn sbatch_options(&self) -> impl Iterator<Item = &String> {
        self.sbatch.iter().flat_map(|words| &words.0)
    }
}
