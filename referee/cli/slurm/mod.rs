//! Plays the shards of a saved run as a Slurm job array.

mod job;

use std::path::Path;

use broadside_matches::{Error, GameCounter, Plan, Result, RunFolder, SavedRun, Shard, Tally};
use broadside_text::counted;

use self::job::{Job, call};
use crate::exit::Exit;
use crate::flags::{Changes, Cluster, Machine, Showing};
use crate::output::{self, standings};
use crate::progress::Meter;
use crate::run::Run;

/// Refuses, before anything is saved, what could not be submitted.
pub fn check(plan: &Plan) -> Result<()> {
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

pub struct Array<'a> {
    pub folder: &'a RunFolder,
    /// Of shards. Only the unfinished ones become tasks.
    pub count: u32,
    pub cluster: &'a Cluster,
    pub changes: &'a Changes,
    pub machine: &'a Machine,
}

impl Array<'_> {
    pub fn play_and_show(&self, run: &Run, showing: &Showing) -> Result<Exit> {
        let exit = self.play(run)?;
        let ledger = Tally::of(&SavedRun::open(self.folder)?)?;
        let missing = run.plan.unfinished_shards(&ledger, self.count);
        standings::show(&run.plan, &ledger, Some(self.folder), &missing, showing)?;
        if missing.is_empty() {
            run.say_where_saved();
            return Ok(Exit::Done);
        }
        standings::warn_of_missing(&missing);
        self.say_how_to_resume();
        Ok(match exit {
            Exit::Done => Exit::RefereeFailed,
            interrupted => interrupted,
        })
    }

    fn play(&self, run: &Run) -> Result<Exit> {
        let shards = run.plan.unfinished_shards(&run.ledger, self.count);
        let mut gauge = GameCounter::new(self.folder);
        let job = Job::submit(self.sbatch_arguments(&shards)?)?;
        let tasks = counted(shards.len(), "task");
        output::note(format!("submitted Slurm job {}, of {tasks}", job.id));
        let meter = Meter::start(run);
        let exit = job.wait(&mut gauge, &meter);
        meter.finish();
        exit
    }

    /// Writes the script that they end with.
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
        options.extend(self.cluster.sbatch_options().cloned());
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
        let count = self.count;
        Ok(format!(
            "#!/bin/sh\nexec {command} --shard \"$SLURM_ARRAY_TASK_ID/{count}\" --jobs {jobs}\n"
        ))
    }

    fn say_how_to_resume(&self) {
        let (folder, count) = (self.folder.path(), self.count);
        let logs = output::shown_path(&folder.join("slurm-*.log"));
        let options = shlex::try_join(self.cluster.sbatch_options().map(String::as_str));
        let options = options.ok().filter(|options| !options.is_empty());
        let options =
            options.map(|options| format!(" --sbatch {}", output::quoted_path(options.as_ref())));
        output::note(format!(
            "the tasks' logs are {logs}\nfinish the run: broadside resume {} --slurm {count}{}",
            output::quoted_path(folder),
            options.unwrap_or_default()
        ));
    }
}
