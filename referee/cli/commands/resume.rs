use broadside_course::{SavedGrading, SavedRequest};
use broadside_matches::{Error, Result};
use broadside_process::catch_interrupts;
use broadside_runs::{ResumeRequest, SavedTuning, resume_run};
use clap::Args;

use super::grade::{Grade, grade_and_show};
use crate::exit::Exit;
use crate::flags::{ChangeFlags, ClusterFlags, MachineFlags, PublicFlag, Showing, WhichRun};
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
    audience: PublicFlag,
    #[command(flatten)]
    cluster: ClusterFlags,
}

impl Resume {
    pub fn run(mut self) -> Result<Exit> {
        let request = ResumeRequest {
            folder: self.run.run,
            changes: self.changes.changes(),
            machine: self.machine.machine(),
            cluster: self.cluster.cluster(),
        };
        request.cluster.check()?;
        let watch = self.machine.watch;
        self.showing.public = self.audience.public;
        if let Some(grading) = SavedGrading::find(request.folder.as_deref())? {
            if self.showing.public {
                return Err(Error::input(
                    "this is a grading, and marks are private; leave out --public",
                ));
            }
            let earlier = match grading.request()? {
                SavedRequest::Request(earlier) => *earlier,
                SavedRequest::Arguments(words) => Grade::request_in(&words)?,
            };
            let again = grading.resume(earlier, request.machine)?;
            return grade_and_show(&again, watch, self.showing);
        }
        if let Some(tuning) = SavedTuning::find(request.folder.as_deref()) {
            if self.showing.public {
                return Err(Error::input(
                    "this is a tuning, which has no public form; leave out --public",
                ));
            }
            let tuned = tuning.resume(&request, &Progress::new(watch), &catch_interrupts())?;
            return super::tune::show(&tuned, &self.showing);
        }
        let progress = Progress::for_audience(watch, self.showing.public)?;
        let outcome = resume_run(&request, &progress, &catch_interrupts())?;
        drop(progress);
        outcome::show(&outcome, &request.cluster, &self.showing)
    }
}
