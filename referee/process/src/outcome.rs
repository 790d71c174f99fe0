//! The ways in which a child fails to answer.

use std::process::ExitStatus;
use std::time::Duration;
use std::{fmt, io};

use crate::{Cancel, Excess};

/// Why a reply did not come. All but `Interrupted` and `Referee` are the child's own doing.
#[derive(Debug)]
pub enum Failure {
    Exited(Exit),
    ClosedStdout,
    Timeout(Stall),
    LineTooLong,
    TooMuchOutput,
    Resources(Excess),
    Interrupted,
    Referee(io::Error),
}

impl Failure {
    /// Whatever told the referee to stop may have hit its children too, so then none is blamed.
    pub(crate) fn unless_interrupted(
        self,
        cancel: &Cancel,
        mut sleep: impl FnMut(Duration),
    ) -> Self {
        // Slurm signals a job's processes one by one, so the referee waits half a second for its own.
        if matches!(&self, Self::Exited(exit) if exit.was_terminated()) {
            for _ in (0..50).take_while(|_| !cancel.is_cancelled()) {
                sleep(Duration::from_millis(10));
            }
        }
        match cancel.is_cancelled() {
            true => Self::Interrupted,
            false => self,
        }
    }
}

/// What a child was doing when its time ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stall {
    /// The child had not read all its input.
    pub unread_input: bool,
    pub activity: Activity,
    /// The wall-clock ceiling ended the wait, before the fair clock did.
    pub ceiling: bool,
}

/// What a child's threads were doing. It is a guess, fit for hints only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Computing,
    WaitingForInput,
    Sleeping,
    /// Sleeping, perhaps in a call that only the sandbox kept SIGALRM from ending.
    SleepingPastAlarm,
    Stopped,
    Unknown,
}

/// How a child ended. Displays as "exited with status 3" or "was killed by SIGSEGV".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exit(pub(crate) ExitStatus);

impl Exit {
    pub fn success(&self) -> bool {
        self.0.success()
    }

    /// The exit status, unless a signal ended the child.
    pub fn code(&self) -> Option<i32> {
        self.0.code()
    }

    /// Whether SIGTERM ended the child, which Java and shells pass on as status 143.
    fn was_terminated(&self) -> bool {
        self.code() == Some(143)
            || crate::sys::cause_of_death(self.0).is_some_and(|by| by == "SIGTERM")
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match crate::sys::cause_of_death(self.0) {
            Some(cause) => write!(f, "was killed by {cause}"),
            None => write!(f, "exited with status {}", self.code().unwrap_or(-1)),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::process::ExitStatusExt;

    use super::*;

    #[test]
    fn a_terminated_child_is_not_blamed_if_the_referees_signal_follows_soon() {
        let (sigterm, status_143, status_1) = (15, 143 << 8, 1 << 8);
        for (status, signal_after_ms, blamed) in [
            (sigterm, 30, false),
            (status_143, 500, false),
            (sigterm, 510, true),
            (status_1, 30, true),
        ] {
            let (cancel, mut slept) = (Cancel::default(), 0);
            let sleep = |time: Duration| {
                slept += time.as_millis();
                if slept >= signal_after_ms {
                    cancel.cancel();
                }
            };
            let exit = Failure::Exited(Exit(ExitStatus::from_raw(status)));
            let failure = exit.unless_interrupted(&cancel, sleep);
            assert_eq!(matches!(failure, Failure::Exited(_)), blamed, "{status}");
        }
    }
}
