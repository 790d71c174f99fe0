use broadside_course::{SavedGrading, SavedRequest};
use broadside_matches::Result;
use broadside_process::catch_interrupts;
use broadside_runs::{ResumeRequest, resume_run};
use clap::Args;

use super::grade::{Grade, grade_and_show};
use crate::exit::Exit;
use crate::flags::{ChangeFlags, ClusterFlags, MachineFlags, Showing, WhichRun};
use crate::outcome;
use crate::progress::Progress;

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
    changes: ChangeFlags,
    #[command(flatten)]
    machine: MachineFlags,
    #[command(flatten)]
    showing: Showing,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Resume {
    pub fn run(self) -> Result<Exit> {
        let request = ResumeRequest {
            folder: self.run.run,
            changes: self.changes.changes(),
            machine: self.machine.machine(),
            cluster: self.cluster.cluster(),
        };
        request.cluster.check()?;
        let watch = self.machine.watch;
        if let Some(grading) = SavedGrading::find(request.folder.as_deref())? {
            let earlier = match grading.request()? {
                SavedRequest::Request(earlier) => *earlier,
                SavedRequest::Arguments(words) => Grade::request_in(&words)?,
            };
            let again = grading.resume(earlier, request.machine)?;
            return grade_and_show(&again, watch, self.showing);
        }
        let outcome = resume_run(&request, &Progress::new(watch), &catch_interrupts())?;
        outcome::show(&outcome, &request.cluster, &self.showing)
    }
}
