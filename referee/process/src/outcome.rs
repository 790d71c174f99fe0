//! The ways in which a child fails to answer.

use std::process::ExitStatus;
use std::{fmt, io};

/// Why a reply did not come. All but `Interrupted` and `Referee` are the child's own doing.
#[derive(Debug)]
pub enum Failure {
    Exited(Exit),
    ClosedStdout,
    Timeout(Stall),
    LineTooLong,
    TooMuchOutput,
    /// Such as "used 600 MiB of memory; the limit is 512 MiB".
    Resources(String),
    Interrupted,
    Referee(io::Error),
}

/// What a child was doing when its time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stall {
    /// It had not read all its input.
    pub unread_input: bool,
    pub activity: Activity,
    /// The wall-clock ceiling ended the wait, before the fair clock did.
    pub ceiling: bool,
}

/// A best guess, fit for hints only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Computing,
    WaitingForInput,
    Sleeping,
    Stopped,
    Unknown,
}

/// How a child ended. Displays as "exited with status 3" or "was killed by SIGSEGV".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(ExitStatus);

impl Exit {
    pub fn success(&self) -> bool {
        self.0.success()
    }

    /// The exit status, unless a signal ended the child.
    pub fn code(&self) -> Option<i32> {
        self.0.code()
    }

    /// By SIGTERM, which Java and shells pass on as status 143.
    pub(crate) fn was_terminated(&self) -> bool {
        self.code() == Some(143) || crate::sys::killer(self.0).is_some_and(|by| by == "SIGTERM")
    }
}

impl From<ExitStatus> for Exit {
    fn from(status: ExitStatus) -> Self {
        Self(status)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match crate::sys::killer(self.0) {
            Some(cause) => write!(f, "was killed by {cause}"),
            None => write!(f, "exited with status {}", self.code().unwrap_or(-1)),
        }
    }
}
