//! What every command does that takes a class's submissions.

use std::path::{Path, PathBuf};

use broadside_course::{Export, Holds, Layout};
use broadside_launch::Options;
use broadside_matches::{Error, Result, RunFolder};
use broadside_text::counted;

use crate::flags::Terms;
use crate::output;

/// Students' code runs unconfined only where the user has said so.
pub fn confine_unless_told(terms: &mut Terms) -> Result<()> {
    if *terms.sandbox.get_or_insert(true) {
        broadside_process::sandbox_support().map_err(|missing| {
            Error::input(format!(
                "the sandbox is not available here: {missing}.\nRun students' code in a Linux \
                 virtual machine. To run code that you trust unconfined, add --sandbox off"
            ))
        })?;
    }
    Ok(())
}

pub fn build_options(terms: &Terms, secrets: impl Iterator<Item = PathBuf>) -> Options {
    let secrets = secrets.chain([RunFolder::DEFAULT_PARENT.into()]);
    let secrets = secrets.flat_map(std::path::absolute);
    Options {
        sandbox: terms.sandbox == Some(true),
        memory: terms.memory(),
        hidden: secrets.chain(std::env::home_dir()).collect(),
        user: None,
        cancel: broadside_process::catch_interrupts(),
    }
}

/// Says what `path` was taken for.
pub fn open_export(path: &Path, holds: Option<Holds>, own_files: &[PathBuf]) -> Result<Export> {
    let export = Export::open(path, holds, own_files)?;
    let count = counted(export.submissions.len(), "submission");
    let found = match export.layout {
        Layout::OneBot if holds.is_none() => "one bot (if it is a class, add --as class)".into(),
        Layout::OneBot => "one bot".into(),
        Layout::Plain if holds.is_none() => format!("{count} (if it is one bot, add --as bot)"),
        Layout::Plain => count,
        site => format!("{count} from {site:?}"),
    };
    output::note(format!("{} holds {found}", output::shown_path(path)));
    Ok(export)
}
