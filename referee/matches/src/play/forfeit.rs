//! Turns what a process did wrong into a fault. Advice on it comes from outside this crate.

use broadside_launch::Prepared;
use broadside_process::{Failure, Process};
use broadside_protocol::Expected;

use crate::{Error, Fault, FaultKind, Result};

/// Adds advice to a fault whose kind and problem are settled.
pub type Diagnose = fn(&mut Fault, FaultContext);

/// What is known of a process that has just forfeited, and will not be asked again.
pub struct FaultContext<'a> {
    pub process: Process,
    /// `None` if a reply came.
    pub failure: Option<Failure>,
    pub bot: &'a Prepared,
    /// The request as it was sent, with its newline.
    pub request: &'a [u8],
    pub expected: Expected,
    /// The bot's log in this game.
    pub log: String,
    /// Output was already waiting when the request went out.
    pub replied_early: bool,
    pub has_replied_before: bool,
    pub in_second_game: bool,
}

/// The fault of a bot that gave no reply. A failure that is not the bot's doing is an error.
pub(super) fn no_reply(failure: Failure, allowed_ms: u32) -> Result<(Fault, Failure)> {
    use FaultKind::*;
    let fault = match failure {
        Failure::Interrupted => return Err(Error::Interrupted),
        Failure::Referee(cause) => return Err(Error::referee("talk to a bot")(cause)),
        Failure::Timeout(stall) if stall.unread_input => Fault::new(
            Timeout,
            format!("it stopped reading its input, and its {allowed_ms} ms ran out"),
        ),
        Failure::Timeout(stall) if stall.ceiling => Fault::new(
            Timeout,
            format!("no reply came before the wall-clock ceiling for its {allowed_ms} ms"),
        ),
        Failure::Timeout(_) => Fault::new(Timeout, format!("no reply came within {allowed_ms} ms")),
        Failure::Exited(ref exit) => Fault::new(Crash, format!("it {exit} while it owed a reply")),
        Failure::ClosedStdout => Fault::new(Crash, "it closed its stdout while it owed a reply"),
        Failure::LineTooLong => {
            Fault::new(Malformed, "a line on stdout passed the limit of 64 KiB")
        }
        Failure::TooMuchOutput => {
            Fault::new(Malformed, "stdout passed the limit of 1 MiB before a reply")
        }
        Failure::Resources(ref limit) => Fault::new(Resources, format!("it {limit}")),
    };
    Ok((fault, failure))
}
