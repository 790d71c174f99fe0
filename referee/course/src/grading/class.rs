//! Finds the submissions that a request is about, and whose they are.

use std::path::PathBuf;

use broadside_matches::{Error, Result};
use broadside_runs::{Event, Events};
use jiff::tz::TimeZone;

use crate::intake::open_export;
use crate::roster::Roster;
use crate::{Cutoff, Export, ExportKind, GradingRequest, Holds, Rubric, Selection};

pub(super) fn open_class(
    request: &GradingRequest,
    rubric: &Rubric,
    teachers_files: &[PathBuf],
    events: &dyn Events,
) -> Result<Export> {
    let roster = request.roster.as_deref().map(Roster::read).transpose()?;
    let at = request.at.as_deref().map(str::parse).transpose();
    let at = at.map_err(|why| Error::input(format!("--at: {why}")))?;
    let zone = || (rubric.deadline.as_ref()).map_or_else(TimeZone::system, |it| it.zone.clone());
    let at = at.map(|time| Cutoff::new(time, zone()));
    let selection = Selection {
        left_out: teachers_files,
        at: at.as_ref(),
    };
    let holds = (request.gradescope_results.as_ref().map(|_| Holds::Bot)).or(request.holds);
    let mut export = open_export(&request.submissions, holds, selection, events)?;
    roster.map(|it| it.apply(&mut export)).transpose()?;
    if let Some(at) = &at {
        events.report(Event::Note(format!("work counts up to {at}")));
    }
    if export.kind == ExportKind::Repositories && (at.is_some() || rubric.deadline.is_some()) {
        export.warnings.push(
            "times are those of commits, and a student can set a commit's date; only a clone \
             made at the deadline proves what was there"
                .into(),
        );
    }
    Ok(export)
}
