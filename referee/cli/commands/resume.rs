use broadside_matches::{Claim, Error, Plan, Result};
use broadside_text::listed;
use clap::Args;

use crate::exit::Exit;
use crate::flags::{Changes, Cluster, Machine, Showing, WhichRun};
use crate::run::Run;
use crate::slurm;

/// Finish an interrupted run
#[derive(Args)]
#[command(after_help = "\
A match that was cut short is played again from its start. In a folder that holds a single shard, \
only that shard is finished.

Example:
  broadside resume
  broadside resume autumn --jobs 4")]
pub struct Resume {
    #[command(flatten)]
    run: WhichRun,
    #[command(flatten)]
    changes: Changes,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    cluster: Cluster,
}

impl Resume {
    pub fn run(self) -> Result<Exit> {
        self.cluster.check()?;
        if let Some(grading) = super::grade::Grade::saved_in(self.run.named())? {
            return grading.run_again(self.machine, self.showing);
        }
        let folder = self.run.folder()?;
        let lone_shard = folder.lone_shard().filter(|_| self.cluster.slurm.is_none());
        let shard = self.cluster.shard.or(lone_shard);
        let (claim, mut saved) = Claim::take(&folder, shard)?;
        let plan = Plan {
            shard,
            ..saved.plan().clone()
        };
        plan.check()?;
        if self.cluster.slurm.is_some() {
            slurm::check(&plan)?;
        }
        self.refuse_changed_bots(&plan)?;
        saved.adopt(plan);
        Run::resume(folder, claim, &saved)?.play_anywhere(
            &self.cluster,
            &self.changes,
            &self.machine,
            &self.showing,
        )
    }

    fn refuse_changed_bots(&self, plan: &Plan) -> Result<()> {
        self.changes.check(&plan.entrants)?;
        let mut changed = Vec::new();
        for bot in &plan.entrants {
            let ruling = self.changes.ruling(&bot.name);
            if ruling.map_or_else(|| bot.has_changed(), Ok)? {
                changed.push(format!("{} ({})", bot.name, bot.source));
            }
        }
        if changed.is_empty() {
            return Ok(());
        }
        let season = match plan.style.can_grow() {
            true => ". To go on with the new files, run `league` with this folder as --out",
            false => "",
        };
        Err(Error::input(format!(
            "{} {} changed since this run began, so old and new games would not belong in one \
             table. Put the old files back, or use --unchanged NAME if it plays as before{season}",
            listed(&changed, "and"),
            if changed.len() == 1 { "has" } else { "have" },
        )))
    }
}
