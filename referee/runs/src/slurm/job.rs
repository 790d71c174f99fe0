//! A job in Slurm's queue.

use std::ffi::OsStr;
use std::io;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use broadside_matches::{Error, Result};
use broadside_process::Cancel;

/// The controller serves a whole university, so it is asked less and less often.
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// How long the controller may fail to answer.
const LONGEST_OUTAGE: Duration = Duration::from_secs(600);

pub struct Job {
    pub id: String,
    /// The flag that names its cluster, if that is not the local one.
    cluster: Option<String>,
}

impl Job {
    pub fn submit(arguments: Vec<String>) -> Result<Job> {
        let answer = call("sbatch", arguments).map_err(Error::referee("run sbatch"))?;
        Job::named_in(&answer).ok_or_else(|| {
            let complaint = String::from_utf8_lossy(&answer.stderr);
            Error::input(format!("sbatch took no job:\n{}", complaint.trim()))
        })
    }

    /// Reads the line `ID` or `ID;CLUSTER`, which a site's own notices may surround.
    fn named_in(answer: &Output) -> Option<Job> {
        let printed = String::from_utf8_lossy(&answer.stdout);
        let job = printed.lines().rev().find_map(|line| {
            let mut fields = line.trim().split(';');
            Some(Job {
                id: fields.next()?.parse::<u64>().ok()?.to_string(),
                cluster: fields.next().map(|name| format!("--clusters={name}")),
            })
        });
        job.filter(|_| answer.status.success())
    }

    /// Waits until no task is queued or running, and calls `tick` meanwhile.
    pub fn wait(&self, mut tick: impl FnMut(), cancel: &Cancel) -> Result<()> {
        let (mut is_cancelled, mut pause, mut answered) = (false, FIRST_PAUSE, Instant::now());
        loop {
            let until = Instant::now() + pause;
            while Instant::now() < until {
                std::thread::sleep(FIRST_PAUSE / 2);
                tick();
                if cancel.is_cancelled() && !is_cancelled {
                    self.cancel()?;
                    (is_cancelled, pause) = (true, FIRST_PAUSE);
                    break;
                }
            }
            match self.is_alive() {
                Ok(false) => return Ok(()),
                Ok(true) => answered = Instant::now(),
                Err(_) if answered.elapsed() < LONGEST_OUTAGE && !is_cancelled => {}
                Err(cause) => {
                    let doing = format!("follow Slurm job {}, which may still be running", self.id);
                    return Err(Error::referee(doing)(cause));
                }
            }
            pause = pause.mul_f32(1.1).min(LONGEST_PAUSE);
        }
    }

    fn is_alive(&self) -> io::Result<bool> {
        let asked = ["--all", "--noheader", "--format=%F", "--jobs", &self.id];
        let answer = call("squeue", self.cluster.as_deref().into_iter().chain(asked))?;
        let [listed, complaint] =
            [&answer.stdout, &answer.stderr].map(|b| String::from_utf8_lossy(b));
        match answer.status.success() {
            true => Ok(listed.lines().any(|line| line.trim() == self.id)),
            // The controller forgets a job some minutes after its end.
            false if complaint.contains("Invalid job id") => Ok(false),
            false => Err(io::Error::other(complaint.trim().to_owned())),
        }
    }

    fn cancel(&self) -> Result<()> {
        let cancelled = call("scancel", self.cluster.iter().chain([&self.id]));
        let doing = format!("cancel Slurm job {}", self.id);
        cancelled.map(drop).map_err(Error::referee(doing))
    }
}

pub fn call(
    program: &str,
    words: impl IntoIterator<Item = impl AsRef<OsStr>>,
) -> io::Result<Output> {
    let mut command = Command::new(program);
    // A user's own filters could hide the job, or list it after its end.
    for (name, _) in std::env::vars_os() {
        let is_filter = |prefix| name.to_string_lossy().starts_with(prefix);
        if is_filter("SQUEUE_") || is_filter("SCANCEL_") {
            command.env_remove(name);
        }
    }
    command.args(words).stdin(Stdio::null()).output()
}
