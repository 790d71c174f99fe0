//! Turns what a process did into a fault that names the likely mistake.

mod last_words;
mod misprints;
mod silence;

use std::io;

use broadside_launch::{Language, Prepared};
use broadside_process::{Activity, Exit, Failure, Process};
use broadside_protocol::Expected;

pub(crate) use last_words::advice_on_log;

use crate::{Error, Fault, FaultKind, Result};

const KEPT_REPLY_LENGTH: usize = 4096;

const KEPT_STATE: &str = "it got through its first game and failed in its second: was state kept \
                          from the last game? One process plays the whole match, so reset \
                          everything at each `start`";

/// A process that has just forfeited, and will not be asked again.
pub(super) struct Evidence<'a> {
    pub process: Process,
    pub language: Option<Language>,
    /// With its newline.
    pub request: &'a [u8],
    pub expected: Expected,
    pub allowed_ms: u32,
    /// Its log in this game.
    pub log: String,
    /// Output was already waiting when the request went out.
    pub replied_early: bool,
    pub has_replied_before: bool,
    pub in_second_game: bool,
    /// It may be sent lines that belong to no game, to learn more.
    pub may_experiment: bool,
}

pub(super) fn no_start(prepared: &Prepared, cause: &io::Error) -> Fault {
    let program = prepared.launch.program.display();
    Fault::new(
        FaultKind::NoStart,
        format!("cannot launch {program}: {cause}"),
    )
}

impl Evidence<'_> {
    pub fn bad_reply(self, mut fault: Box<Fault>) -> Box<Fault> {
        let reply = self.process.reply();
        if misprints::is_echo(reply) {
            fault.advice = vec![misprints::ECHO.into()];
        } else if self.is_surplus(reply) {
            let advice = "this looks like a surplus reply to an earlier line: did the bot reply \
                          twice, or reply to news? Only `place`, `turn` and `identify` need a \
                          reply, exactly one each";
            fault.advice.insert(0, advice.into());
        } else if self.in_second_game && fault.kind == FaultKind::Illegal && fault.advice.is_empty()
        {
            fault.advice.push(KEPT_STATE.into());
        }
        fault.reply = kept(reply);
        self.with_request(fault)
    }

    fn is_surplus(&self, reply: &[u8]) -> bool {
        use Expected::*;
        let is_turn = |kind| matches!(kind, Salvo | FireOrMove);
        let mut others = [Fleet, Salvo, FireOrMove, Identification]
            .into_iter()
            .filter(|&kind| kind != self.expected && !(is_turn(kind) && is_turn(self.expected)));
        others.any(|kind| kind.parse(reply).is_ok())
            || (self.replied_early && self.expected.parse(reply).is_ok())
            || misprints::is_acknowledgement(reply)
    }

    pub fn no_reply(mut self, failure: Failure) -> Result<Box<Fault>> {
        let stray = self.process.stray_line().map(str::to_owned);
        let unread = kept(self.process.unread());
        let is_busy =
            matches!(failure, Failure::Timeout(stall) if stall.activity == Activity::Computing);
        let misprint = stray
            .as_deref()
            .filter(|_| !is_busy)
            .and_then(misprints::advice_on_line);
        let mut fault = match failure {
            Failure::Interrupted => return Err(Error::Interrupted),
            Failure::Referee(cause) => return Err(Error::referee("talk to a bot")(cause)),
            Failure::Timeout(stall) if misprint.is_some() => self.timeout(&stall),
            Failure::Timeout(stall) => {
                let advice = self.why_silent(&stall);
                self.timeout(&stall).advised(advice)
            }
            Failure::Exited(exit) => self.crash(exit),
            Failure::ClosedStdout => Fault::new(
                FaultKind::Crash,
                "it closed its stdout while it owed a reply",
            )
            .advised(["keep stdout open; closing a writer also closes the stream beneath it"]),
            Failure::LineTooLong => Fault::new(
                FaultKind::Malformed,
                "a line on stdout passed the limit of 64 KiB",
            )
            .advised(["end every line with a newline"]),
            Failure::TooMuchOutput => Fault::new(
                FaultKind::Malformed,
                "stdout passed the limit of 1 MiB before a reply",
            )
            .advised(["is it printing in an endless loop? Debug text belongs on stderr"]),
            Failure::Resources(limit) => Fault::new(FaultKind::Resources, format!("it {limit}")),
        };
        fault.reply = unread;
        match (stray, misprint) {
            (Some(line), Some(advice)) => {
                fault.advice.insert(0, advice.into());
                fault.reply = kept(line.as_bytes());
            }
            (Some(line), None) => fault.advice.push(misprints::no_reply(&line)),
            (None, _) => {}
        }
        Ok(self.with_request(Box::new(fault)))
    }

    fn crash(&self, exit: Exit) -> Fault {
        let fault = Fault::new(FaultKind::Crash, format!("it {exit} while it owed a reply"));
        let named = advice_on_log(&format!("{}\n{exit}", self.log));
        if !exit.success() {
            return fault.advised(named.into_iter().chain(self.kept_state()));
        }
        fault.advised(named.into_iter().chain([match self.has_replied_before {
            true => {
                "keep reading lines in a loop until stdin ends; one process plays the whole match"
            }
            false => {
                "it ended before its first reply: is its main function ever called? Keep reading \
                 lines in a loop until stdin ends, as the first line, `start`, is only news"
            }
        }]))
    }

    fn kept_state(&self) -> Option<&'static str> {
        self.in_second_game.then_some(KEPT_STATE)
    }

    fn with_request(&self, mut fault: Box<Fault>) -> Box<Fault> {
        fault.request = Some(String::from_utf8_lossy(self.request.trim_ascii_end()).into_owned());
        fault
    }
}

fn kept(reply: &[u8]) -> Option<String> {
    let kept = String::from_utf8_lossy(&reply[..reply.len().min(KEPT_REPLY_LENGTH)]);
    let cut = if reply.len() > KEPT_REPLY_LENGTH {
        "…"
    } else {
        ""
    };
    (!reply.is_empty()).then(|| format!("{kept}{cut}"))
}
