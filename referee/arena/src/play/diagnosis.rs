//! Turns what a process did into a fault that names the likely mistake.

use std::io;

use broadside_launch::{Language, Prepared};
use broadside_process::{Activity, Failure, Process, Stall};
use broadside_protocol::Expected;
use broadside_text::excerpt;

use crate::{Error, Fault, FaultKind, Result};

const KEPT_REPLY_LENGTH: usize = 4096;

pub(super) struct Evidence<'a> {
    pub process: &'a Process,
    pub language: Option<Language>,
    pub request: &'a [u8],
    pub expected: Expected,
    pub allowed_ms: u32,
    /// Output was already waiting when the request went out.
    pub replied_early: bool,
}

pub(super) fn no_start(prepared: &Prepared, cause: &io::Error) -> Fault {
    let program = prepared.launch.program.display();
    Fault::new(
        FaultKind::NoStart,
        format!("cannot launch {program}: {cause}"),
    )
}

impl Evidence<'_> {
    pub fn bad_reply(&self, mut fault: Box<Fault>) -> Box<Fault> {
        let reply = self.process.reply();
        let kinds = [
            Expected::Fleet,
            Expected::Salvo,
            Expected::FireOrMove,
            Expected::Identification,
        ];
        let is_turn = |kind| matches!(kind, Expected::Salvo | Expected::FireOrMove);
        let mut others = kinds
            .into_iter()
            .filter(|&kind| kind != self.expected && !(is_turn(kind) && is_turn(self.expected)));
        if others.any(|kind| kind.parse(reply).is_ok())
            || (self.replied_early && self.expected.parse(reply).is_ok())
        {
            let advice = "this looks like a surplus reply to an earlier line: did the bot reply \
                          twice, or reply to news? Only `place`, `turn` and `identify` need a \
                          reply, exactly one each";
            fault.advice.insert(0, advice.into());
        }
        self.complete(fault, reply)
    }

    pub fn no_reply(&self, failure: Failure) -> Result<Box<Fault>> {
        let mut fault = match failure {
            Failure::Interrupted => return Err(Error::Interrupted),
            Failure::Referee(cause) => return Err(Error::referee("talk to a bot")(cause)),
            Failure::Timeout(stall) => self.timeout(&stall),
            Failure::Exited(exit) if exit.success() => advised(
                Fault::new(FaultKind::Crash, format!("it {exit} while it owed a reply")),
                "keep reading lines in a loop until stdin ends; one process plays the whole match",
            ),
            Failure::Exited(exit) => {
                Fault::new(FaultKind::Crash, format!("it {exit} while it owed a reply"))
            }
            Failure::ClosedStdout => Fault::new(
                FaultKind::Crash,
                "it closed its stdout while it owed a reply",
            ),
            Failure::LineTooLong => advised(
                Fault::new(
                    FaultKind::Malformed,
                    "a line on stdout passed the limit of 64 KiB",
                ),
                "end every line with a newline",
            ),
            Failure::TooMuchOutput => advised(
                Fault::new(
                    FaultKind::Malformed,
                    "stdout passed the limit of 1 MiB before a reply",
                ),
                "is it printing in an endless loop? Debug text belongs on stderr",
            ),
            Failure::Resources(limit) => Fault::new(FaultKind::Resources, format!("it {limit}")),
        };
        if let Some(line) = self.process.stray_line() {
            let line = excerpt(line, 120);
            let advice = format!("it printed `{line}`, which is no reply: a reply starts with {{");
            fault.advice.insert(0, advice);
        }
        Ok(self.complete(Box::new(fault), self.process.unread()))
    }

    fn timeout(&self, stall: &Stall) -> Fault {
        let allowed = self.allowed_ms;
        let problem = match stall {
            Stall {
                unread_input: true, ..
            } => {
                format!("it stopped reading its input, and its {allowed} ms ran out")
            }
            Stall { ceiling: true, .. } => {
                format!("no reply came before the wall-clock ceiling for its {allowed} ms")
            }
            _ => format!("no reply came within {allowed} ms"),
        };
        let advice = match stall.activity {
            _ if stall.unread_input => {
                "read every line that the referee sends, news included".into()
            }
            _ if !self.process.unread().is_empty() => {
                "the reply was begun but not ended: finish it with a newline, then flush".into()
            }
            Activity::Computing => "it was still computing: look for an endless loop, or allow it \
                                    more with --turn-time"
                .into(),
            Activity::Stopped => "it had stopped itself with a signal".into(),
            _ => format!(
                "did it flush stdout after the reply? {}",
                how_to_flush(self.language)
            ),
        };
        advised(Fault::new(FaultKind::Timeout, problem), advice)
    }

    fn complete(&self, mut fault: Box<Fault>, reply: &[u8]) -> Box<Fault> {
        fault.request = Some(String::from_utf8_lossy(self.request.trim_ascii_end()).into_owned());
        let kept = String::from_utf8_lossy(&reply[..reply.len().min(KEPT_REPLY_LENGTH)]);
        let cut = if reply.len() > KEPT_REPLY_LENGTH {
            "…"
        } else {
            ""
        };
        fault.reply = (!reply.is_empty()).then(|| format!("{kept}{cut}"));
        fault
    }
}

fn advised(mut fault: Fault, advice: impl Into<String>) -> Fault {
    fault.advice.push(advice.into());
    fault
}

fn how_to_flush(language: Option<Language>) -> &'static str {
    match language {
        Some(Language::Python) => "Use print(reply, flush=True)",
        Some(Language::Java) => "Call flush() on the stream or writer",
        Some(Language::C) => "Call fflush(stdout)",
        Some(Language::Cpp) => "End the line with std::endl",
        Some(Language::Rust) => "Call flush() on the writer",
        Some(Language::Go) => "Call Flush() on the bufio.Writer",
        _ => "Output to a pipe waits in a buffer until it is flushed",
    }
}
