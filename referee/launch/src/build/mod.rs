//! Builds, each made once in a copy of the bot and kept in the cache.

mod cache;
mod cargo;
mod compiled;
mod custom;
mod java;
mod recipe;
mod workshop;

use std::time::Duration;

use broadside_process::{Failure, Launch, SpawnError};

use crate::Error;
use crate::error::quoted;
use broadside_text::printable;
pub(crate) use cache::cache_folder;
pub(crate) use cargo::cargo;
pub(crate) use compiled::{c_family, go, rust};
pub(crate) use custom::{declared, make, recoded};
pub(crate) use java::java;

pub(crate) struct Ran {
    /// What went wrong, as in "exited with status 1".
    pub failure: Option<String>,
    pub output: String,
}

/// Runs a tool to its end.
pub(crate) fn run(launch: &Launch, limit: Duration) -> Result<Ran, Error> {
    let finished = broadside_process::run(launch, limit).map_err(|error| match error {
        SpawnError::Program(cause) => {
            Error::Toolchain(format!("cannot start {}: {cause}", quoted(&launch.program)))
        }
        SpawnError::Referee(cause) => Error::Referee(cause),
    })?;
    let failure = match finished.outcome {
        Ok(exit) if exit.success() => None,
        Ok(exit) | Err(Failure::Exited(exit)) => Some(exit.to_string()),
        Err(Failure::Timeout(_)) => Some("did not finish within the time limit".to_owned()),
        Err(Failure::Resources(cause)) => Some(cause.to_string()),
        Err(Failure::ClosedStdout | Failure::LineTooLong | Failure::TooMuchOutput) => {
            Some("wrote too much".to_owned())
        }
        Err(Failure::Interrupted) => return Err(Error::Interrupted),
        Err(Failure::Referee(cause)) => return Err(Error::Referee(cause)),
    };
    let lines: Vec<String> = finished.output.lines().map(printable).collect();
    Ok(Ran {
        failure,
        output: lines.join("\n"),
    })
}
