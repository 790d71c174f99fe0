//! Plays the shards of a saved run as a Slurm job array.

mod job;

use std::path::Path;

use broadside_matches::{
    Error, GameCounter, Plan, Readers, Result, SavedRun, Shard, Tally, Writer, write_whole,
};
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
    let (plan, tally) = (&run.plan, &run.tally);
    let slurm = cluster.slurm.filter(|_| !tally.is_complete(plan));
    let (Some(shard_count), Some(folder)) = (slurm, &run.folder) else {
        return run.play(machine, events, cancel);
    };
    // The job has one task for each unfinished shard.
    let shards = plan.unfinished_shards(tally, shard_count);
    let mut counter = GameCounter::new(folder);
    let path = std::path::absolute(folder.path()).map_err(Error::referee("find the run"))?;
    let script = task_script(&path, shard_count, changes, machine)?;
    let job = Job::submit(sbatch_arguments(&path, &script, &shards, cluster, machine)?)?;
    let (id, tasks) = (job.id.as_str(), shards.len());
    events.report(Event::JobSubmitted { id, tasks });
    events.report(Event::Playing { plan, tally });
    let count_games = || events.report(Event::GamesOnCluster(counter.new_games()));
    job.wait(count_games, cancel)?;
    run.writer.as_ref().map_or(Ok(()), Writer::sync)?;
    let tally = Tally::of(&SavedRun::open(folder)?)?;
    let missing_shards = plan.unfinished_shards(&tally, shard_count);
    Ok(RunOutcome {
        plan: plan.clone(),
        tally,
        folder: Some(folder.clone()),
        end: match (missing_shards.is_empty(), cancel.is_cancelled()) {
            (true, _) => RunEnd::Finished,
            (false, true) => RunEnd::Cancelled,
            (false, false) => RunEnd::TasksFailed,
        },
        missing_shards,
    })
}

/// Writes the tasks' script, and gives the arguments that submit it.
fn sbatch_arguments(
    folder: &Path,
    script: &str,
    shards: &[Shard],
    cluster: &Cluster,
    machine: Machine,
) -> Result<Vec<String>> {
    let path = folder.join("slurm-task.sh");
    write_whole(&path, script.as_bytes(), Readers::Usual)
        .map_err(Error::referee(format!("write {}", path.display())))?;
    let numbers: Vec<String> = shards.iter().map(|s| s.number().to_string()).collect();
    let logs = folder.to_string_lossy().replace('%', "%%");
    // Of two options that clash, sbatch takes the later.
    let mut options = vec!["--job-name=broadside".to_owned()];
    options.push(format!("--output={logs}/slurm-%A-%a.log"));
    options.extend(machine.jobs.map(|jobs| format!("--cpus-per-task={jobs}")));
    options.extend(cluster.sbatch_options.iter().cloned());
    options.push("--parsable".into());
    options.push(format!("--array={}", numbers.join(",")));
    options.push(path.to_string_lossy().into_owned());
    Ok(options)
}

/// Each task reads the saved plan, so editing a league file while tasks queue changes nothing.
fn task_script(folder: &Path, count: u32, changes: &Changes, machine: Machine) -> Result<String> {
    let program = std::env::current_exe().map_err(Error::referee("find this program"))?;
    let (program, folder) = (program.to_string_lossy(), folder.to_string_lossy());
    let mut words: Vec<String> = vec![program.into(), "resume".into(), folder.into()];
    let unchanged = changes.unchanged.iter();
    words.extend(unchanged.map(|name| format!("--unchanged={name}")));
    words.extend((machine.pin == Some(false)).then(|| "--pin=off".into()));
    let command = shlex::try_join(words.iter().map(String::as_str)).map_err(Error::input)?;
    let allotted = "\"${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}\"";
    let jobs = machine.jobs.map_or(allotted.into(), |n| n.to_string());
    Ok(format!(
        "#!/bin/sh\nexec {command} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --jobs {jobs}\n"
    ))
}
