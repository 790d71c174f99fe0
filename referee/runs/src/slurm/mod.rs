//! Plays the shards of a saved run as a Slurm job array.

mod job;

use std::path::Path;

use broadside_matches::{Error, GameCounter, Plan, Result, RunFolder, SavedRun, Shard, Tally};
use broadside_process::Cancel;

use self::job::{Job, call};
use crate::{Changes, Cluster, Event, Events, Machine, Run, RunEnd, RunOutcome};

/// Refuses, before anything is saved, a job that could not be submitted.
pub(crate) fn check(cluster: &Cluster, plan: &Plan) -> Result<()> {
    if cluster.slurm.is_none() {
        return Ok(());
    }
    if !plan.style.can_be_sharded() {
        return Err(Error::input(format!(
            "--slurm is for a round-robin or a gauntlet, and this is a {}",
            plan.style
        )));
    }
    call("sbatch", ["--usage"]).map(drop).map_err(|cause| {
        Error::input(format!(
            "cannot run sbatch: {cause}; use --slurm on the login node of a Slurm cluster"
        ))
    })
}

/// Plays `run` on Slurm if that was asked for and anything is left to play, and otherwise here.
pub(crate) fn play_here_or_submit(
    run: Run,
    cluster: &Cluster,
    changes: &Changes,
    machine: Machine,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<RunOutcome> {
    match (cluster.slurm, &run.folder) {
        (Some(shard_count), Some(folder)) if !run.tally.is_complete(&run.plan) => {
            let array = JobArray {
                folder,
                shard_count,
                cluster,
                changes,
                machine,
            };
            array.play(&run, events, cancel)
        }
        _ => run.play(machine, events, cancel),
    }
}

/// A job with one task for each unfinished shard.
struct JobArray<'a> {
    folder: &'a RunFolder,
    shard_count: u32,
    cluster: &'a Cluster,
    changes: &'a Changes,
    machine: Machine,
}

impl JobArray<'_> {
    fn play(
        &self,
        Run { plan, tally, .. }: &Run,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<RunOutcome> {
        let shards = plan.unfinished_shards(tally, self.shard_count);
        let mut counter = GameCounter::new(self.folder);
        let job = Job::submit(self.sbatch_arguments(&shards)?)?;
        events.report(Event::JobSubmitted {
            id: &job.id,
            tasks: shards.len(),
        });
        events.report(Event::Playing { plan, tally });
        job.wait(
            || events.report(Event::GamesOnCluster(counter.new_games())),
            cancel,
        )?;
        let tally = Tally::of(&SavedRun::open(self.folder)?)?;
        let missing_shards = plan.unfinished_shards(&tally, self.shard_count);
        Ok(RunOutcome {
            plan: plan.clone(),
            tally,
            folder: Some(self.folder.clone()),
            end: match (missing_shards.is_empty(), cancel.is_cancelled()) {
                (true, _) => RunEnd::Finished,
                (false, true) => RunEnd::Cancelled,
                (false, false) => RunEnd::TasksFailed,
            },
            missing_shards,
        })
    }

    /// Writes the tasks' script, and gives the arguments that submit it.
    fn sbatch_arguments(&self, shards: &[Shard]) -> Result<Vec<String>> {
        let folder =
            std::path::absolute(self.folder.path()).map_err(Error::referee("find the run"))?;
        let script = folder.join("slurm-task.sh");
        std::fs::write(&script, self.task_script(&folder)?)
            .map_err(Error::referee(format!("write {}", script.display())))?;
        let numbers: Vec<String> = shards.iter().map(|s| s.number().to_string()).collect();
        let logs = folder.to_string_lossy().replace('%', "%%");
        // Of two options that clash, sbatch takes the later.
        let mut options = vec![
            "--job-name=broadside".to_owned(),
            format!("--output={logs}/slurm-%A-%a.log"),
        ];
        options.extend(
            self.machine
                .jobs
                .map(|jobs| format!("--cpus-per-task={jobs}")),
        );
        options.extend(self.cluster.sbatch_options.iter().cloned());
        options.extend([
            "--parsable".into(),
            format!("--array={}", numbers.join(",")),
        ]);
        options.push(script.to_string_lossy().into_owned());
        Ok(options)
    }

    /// Each task reads the saved plan, so editing a league file while tasks queue changes nothing.
    fn task_script(&self, folder: &Path) -> Result<String> {
        let program = std::env::current_exe().map_err(Error::referee("find this program"))?;
        let mut words = vec![
            program.to_string_lossy().into_owned(),
            "resume".into(),
            folder.to_string_lossy().into_owned(),
        ];
        let unchanged = self.changes.unchanged.iter();
        words.extend(unchanged.map(|name| format!("--unchanged={name}")));
        words.extend((self.machine.pin == Some(false)).then(|| "--pin=off".into()));
        let command = shlex::try_join(words.iter().map(String::as_str)).map_err(Error::input)?;
        let allotted = "\"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\"";
        let jobs = self.machine.jobs.map_or(allotted.into(), |n| n.to_string());
        let count = self.shard_count;
        Ok(format!(
            "#!/bin/sh\nexec {command} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --jobs {jobs}\n"
        ))
    }
}
