//! Prints how a run ended.

use broadside_matches::{Result, RunFolder};
use broadside_process::catch_interrupts;
use broadside_runs::{Cluster, Contest, ContestRequest, RunEnd, RunOutcome, play_contest};
use broadside_text::{quoted_path, shown_path};

use crate::exit::Exit;
use crate::flags::{RunFlags, Showing, sources};
use crate::output::{self, standings};
use crate::progress::{Progress, say_how_to_resume};

/// All that `match`, `compare` and `score` do.
pub fn play_and_show(contest: Contest, bots: &[String], flags: &RunFlags) -> Result<Exit> {
    let request = ContestRequest {
        contest,
        bots: sources(bots)?,
        options: flags.options(),
    };
    let outcome = play_contest(
        &request,
        &Progress::new(flags.machine.watch),
        &catch_interrupts(),
    )?;
    show(&outcome, &Cluster::default(), &flags.showing)
}

/// Prints the standings, and then where the run was saved or how to finish it.
pub fn show(outcome: &RunOutcome, cluster: &Cluster, showing: &Showing) -> Result<Exit> {
    let RunOutcome {
        plan,
        tally,
        folder,
        end,
        missing_shards,
    } = outcome;
    standings::show(plan, tally, folder.as_ref(), missing_shards, showing)?;
    standings::warn_of_missing(missing_shards);
    match (end, folder.as_ref().map(RunFolder::path), cluster.slurm) {
        (RunEnd::Finished, None, _) => {}
        (RunEnd::Finished, Some(folder), _) => {
            let part = plan.shard.map(|shard| format!("shard {shard} "));
            output::note(format!(
                "{}saved in {}",
                part.unwrap_or_default(),
                shown_path(folder)
            ));
        }
        (_, Some(folder), Some(tasks)) => {
            let logs = shown_path(&folder.join("slurm-*.log"));
            let options = shlex::try_join(cluster.sbatch_options.iter().map(String::as_str));
            let options = options.ok().filter(|options| !options.is_empty());
            let options = options.map(|it| format!(" --sbatch {}", quoted_path(it.as_ref())));
            output::note(format!(
                "the tasks' logs are {logs}\nfinish the run: broadside resume {} --slurm {tasks}{}",
                quoted_path(folder),
                options.unwrap_or_default()
            ));
        }
        (_, folder, _) => say_how_to_resume("run", folder),
    }
    Ok(match end {
        RunEnd::Finished => Exit::Done,
        RunEnd::Cancelled => Exit::Interrupted,
        RunEnd::TasksFailed => Exit::RefereeFailed,
    })
}
