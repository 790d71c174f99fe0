//! What a grading and a class league both do first: find the submissions, and confine them.

use std::path::{Path, PathBuf};

use broadside_launch::{Options, try_confined_start};
use broadside_matches::{Error, Result, RunFolder};
use broadside_runs::{Cancel, Event, Events, Terms};
use broadside_text::{counted, shown_path};

use crate::{Export, ExportKind, Holds, Selection};

/// Turns the sandbox on, unless the user has said that students' code may run unconfined.
pub(crate) fn confine_unless_told(terms: &mut Terms) -> Result<()> {
    if *terms.sandbox.get_or_insert(true) {
        require_sandbox("To run code that you trust unconfined, add --sandbox off")?;
    }
    Ok(())
}

pub(crate) fn require_sandbox(otherwise: &str) -> Result<()> {
    broadside_process::sandbox_support().map_err(|missing| {
        Error::input(format!(
            "the sandbox is not available here: {missing}.\nRun students' code in a Linux \
             virtual machine. {otherwise}"
        ))
    })
}

/// Stops unless a bot can start confined from `copies`, where the submissions are about to be put.
/// Otherwise every student would seem to have handed in a bot that crashes.
pub(crate) fn require_confined_start(copies: &Path, options: &Options) -> Result<()> {
    if !options.sandbox {
        return Ok(());
    }
    let Some(place) = try_confined_start(copies, options)? else {
        return Ok(());
    };
    let remedy = match place.is_build_cache {
        true => "Set BROADSIDE_CACHE to a folder",
        false => "Give --out, or the ladder, a folder",
    };
    Err(Error::input(format!(
        "the sandbox does not work in {}, so no submission was run. A bot that is known to work \
         could not start there: {}\n{remedy} on one of Linux's own disks. In WSL that means your \
         Linux home folder, and not /mnt/c",
        shown_path(&place.folder),
        place.cause
    )))
}

pub(crate) fn build_options(
    terms: &Terms,
    secrets: impl Iterator<Item = PathBuf>,
    cancel: &Cancel,
) -> Options {
    let secrets = secrets.chain([RunFolder::DEFAULT_PARENT.into()]);
    let secrets = secrets.flat_map(std::path::absolute);
    Options {
        sandbox: terms.sandbox == Some(true),
        memory: terms.memory(),
        hidden: secrets.chain(std::env::home_dir()).collect(),
        user: None,
        cancel: cancel.clone(),
    }
}

/// Opens the submissions at `path`, and reports what they were taken for.
pub(crate) fn open_export(
    path: &Path,
    holds: Option<Holds>,
    selection: Selection,
    events: &dyn Events,
) -> Result<Export> {
    let export = Export::open(path, holds, selection)?;
    let count = counted(export.submissions.len(), "submission");
    let found = match export.kind {
        ExportKind::OneBot if holds.is_none() => {
            "one bot (if it is a class, add --as class)".into()
        }
        ExportKind::OneBot => "one bot".into(),
        ExportKind::Plain if holds.is_none() => format!("{count} (if it is one bot, add --as bot)"),
        ExportKind::Plain => count,
        ExportKind::Repositories => format!("{count} in git repositories"),
        ExportKind::Site(site) => format!("{count} from {site}"),
    };
    events.report(Event::Note(format!("{} holds {found}", shown_path(path))));
    Ok(export)
}
