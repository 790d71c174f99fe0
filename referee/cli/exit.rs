//! Exit codes.

use broadside_matches::{Error, Result};

use crate::output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    FoundFailure = 1,
    BadInput = 2,
    RefereeFailed = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn of_test(passed: bool) -> Exit {
        match passed {
            true => Exit::Done,
            false => Exit::FoundFailure,
        }
    }
}

/// Reports an error, if there was one.
pub fn of(result: Result<Exit>) -> Exit {
    result.unwrap_or_else(|error| {
        output::error(&error);
        match error {
            Error::Input(_) | Error::Bot(_) | Error::Damaged(_) => Exit::BadInput,
            Error::Referee { .. } | Error::Changed(_) => Exit::RefereeFailed,
            Error::Interrupted => Exit::Interrupted,
        }
    })
}
