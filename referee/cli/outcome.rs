//! Prints how a run ended.

use broadside_matches::{Result, RunFolder};
use broadside_runs::{Cluster, RunEnd, RunOutcome};
use broadside_text::{shown_path, suggested_command};

use crate::exit::Exit;
use crate::flags::Showing;
use crate::output::{self, standings};
use crate::progress::say_how_to_resume;

/// Prints the standings, and then where the run was saved or how to finish it.
pub fn show(outcome: &RunOutcome, cluster: &Cluster, showing: &Showing) -> Result<Exit> {
    let (plan, folder) = (&outcome.plan, outcome.folder.as_ref());
    let missing = &outcome.missing_shards;
    standings::show(plan, &outcome.tally, folder, missing, showing)?;
    standings::warn_of_missing(missing);
    match (outcome.end, folder.map(RunFolder::path), cluster.slurm) {
        (RunEnd::Finished, None, _) => {}
        (RunEnd::Finished, Some(_), _) if showing.public => output::note("the run is saved"),
        (RunEnd::Finished, Some(folder), _) => {
            let part = plan.shard.map(|shard| format!("shard {shard} "));
            let (part, folder) = (part.unwrap_or_default(), shown_path(folder));
            output::note(format!("{part}saved in {folder}"));
        }
        (_, Some(folder), Some(tasks)) if !showing.public => {
            let logs = shown_path(&folder.join("slurm-*.log"));
            let options = shlex::try_join(cluster.sbatch_options.iter().map(String::as_str));
            let options = options.ok().filter(|options| !options.is_empty());
            let options = options.map(|it| format!(" {}", suggested_command(["--sbatch", &it])));
            output::note(format!(
                "the tasks' logs are {logs}\nfinish the run: {} --slurm {tasks}{}",
                output::command_on("resume", folder),
                options.unwrap_or_default()
            ));
        }
        (_, folder, _) => say_how_to_resume("run", folder, showing.public),
    }
    Ok(match outcome.end {
        RunEnd::Finished => Exit::Done,
        RunEnd::Cancelled => Exit::Interrupted,
        RunEnd::TasksFailed => Exit::RefereeFailed,
    })
}
