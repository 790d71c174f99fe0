//! Finishing a run that was interrupted.

use std::path::PathBuf;

use broadside_matches::{Claim, Error, Plan, Result, RunFolder, Tally};
use broadside_process::Cancel;
use broadside_text::{listed, path_argument, suggested_command};
use serde::{Deserialize, Serialize};

use crate::{Changes, Cluster, Events, Machine, Run, RunEnd, RunOutcome, slurm};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct ResumeRequest {
    /// By default, the newest folder in `broadside-runs/`.
    pub folder: Option<PathBuf>,
    pub changes: Changes,
    pub machine: Machine,
    pub cluster: Cluster,
}

pub fn resume_run(
    request: &ResumeRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<RunOutcome> {
    let (changes, cluster) = (&request.changes, &request.cluster);
    cluster.check()?;
    let folder = RunFolder::named_or_newest(request.folder.as_deref())?;
    if folder.holds_ladder() {
        let more = suggested_command(["broadside", "ladder", "run", &path_argument(folder.path())]);
        return Err(Error::input(format!(
            "a ladder has no end to reach; to play more of it: {more}"
        )));
    }
    let lone_shard = folder.lone_shard().filter(|_| cluster.slurm.is_none());
    let shard = cluster.shard.or(lone_shard);
    let (claim, mut saved) = Claim::take(&folder, shard)?;
    let mut plan = saved.plan().clone();
    plan.shard = shard;
    plan.check()?;
    slurm::check(cluster, &plan)?;
    // A finished run needs no bot, so it does not matter that a built-in one now plays otherwise.
    if plan
        .entrants
        .iter()
        .any(|it| it.note_on_revision().is_some())
    {
        let tally = Tally::of_finished_matches(&saved)?;
        if tally.is_complete(&plan) {
            return Ok(RunOutcome {
                plan,
                tally,
                folder: Some(folder),
                end: RunEnd::Finished,
                missing_shards: Vec::new(),
            });
        }
    }
    refuse_changed_bots(&plan, changes)?;
    saved.adopt(plan);
    let run = Run::reopen(folder, claim, &saved, &changes.unchanged, cancel)?;
    slurm::play_here_or_submit(run, cluster, changes, request.machine, events, cancel)
}

pub(crate) fn refuse_changed_bots(plan: &Plan, changes: &Changes) -> Result<()> {
    changes.check(&plan.entrants)?;
    let mut changed = Vec::new();
    for bot in &plan.entrants {
        let said = changes.says_changed(&bot.name);
        if let Some(note) = bot.note_on_revision().filter(|_| said.is_none()) {
            let way_on = match plan.style.can_grow() {
                true => {
                    "run `league` with this folder as --out, which plays that bot's matches anew"
                }
                false => "start it anew",
            };
            return Err(Error::input(format!(
                "{note}, so old and new games would not belong in one table. Finish the run with \
                 the release that began it, or {way_on}. `--unchanged {}` mixes them all the same",
                bot.name
            )));
        }
        if said.map_or_else(|| bot.has_changed(), Ok)? {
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
