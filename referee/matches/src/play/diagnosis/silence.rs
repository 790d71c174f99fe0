//! Why no reply came. What a silent bot does next, when prodded, tells the causes apart.

use std::time::Duration;

use broadside_launch::Language;
use broadside_process::{Activity, Failure, Stall};

use super::{Evidence, misprints};
use crate::{Fault, FaultKind};

/// How long a prod is given to work.
const PATIENCE: Duration = Duration::from_millis(300);
/// A bot that is hard at work on a prod is given this many times as long.
const WAITS_WHILE_BUSY: usize = 5;
/// Enough replies to fill the output buffer of any usual language.
const FLOOD: usize = 1000;

const READS_ALL: &str = "it reads all of stdin before it answers, but stdin stays open until the \
                         match is over: read one line, handle it, and only then read the next";

impl Evidence<'_> {
    pub(super) fn timeout(&self, stall: &Stall) -> Fault {
        let allowed = self.allowed_ms;
        let problem = if stall.unread_input {
            format!("it stopped reading its input, and its {allowed} ms ran out")
        } else if stall.ceiling {
            format!("no reply came before the wall-clock ceiling for its {allowed} ms")
        } else {
            format!("no reply came within {allowed} ms")
        };
        Fault::new(FaultKind::Timeout, problem)
    }

    pub(super) fn why_silent(&mut self, stall: &Stall) -> Vec<String> {
        let is_reply = |line: &str| self.expected.parse(line.trim().as_bytes()).is_ok();
        let advice = match stall.activity {
            _ if !self.process.unread().is_empty() => {
                misprints::advice_on_unended(self.process.unread())
            }
            Activity::Computing => {
                let advice = "it was still computing: look for an endless loop, such as a search \
                              for a free cell when none is left, or allow it more with --turn-time";
                let advice = [advice].into_iter().chain(self.kept_state());
                return advice.map(String::from).collect();
            }
            Activity::Stopped => "it had stopped itself with a signal",
            _ if stall.unread_input => {
                "read every line that the referee sends, news included; they come on stdin, not \
                 from a file, a window or the arguments"
            }
            _ if self.log.lines().next_back().is_some_and(is_reply) => {
                "the last line of its log is a reply: if that went only to stderr, print it to \
                 stdout, and flush"
            }
            activity => return self.prod(activity),
        };
        vec![advice.into()]
    }

    fn prod(&mut self, activity: Activity) -> Vec<String> {
        let flush = format!("flush stdout after every reply. {}", self.how_to_flush());
        if activity != Activity::WaitingForInput && self.speaks_after(&[]) {
            return vec![
                "its reply came, but too late: take out any sleep or pause, or allow it more with \
                 --turn-time"
                    .into(),
            ];
        }
        let experiments = self.may_experiment && !self.has_replied_before;
        if experiments && self.speaks_after(self.request) {
            return vec![
                "it replied only once it was sent one more line: it reads a line too many, perhaps \
                 by reading twice in one pass of its loop"
                    .into(),
            ];
        }
        if experiments && self.speaks_after(&self.request.repeat(FLOOD)) {
            return vec![format!("its reply was held back in a buffer: {flush}")];
        }
        self.process.hang_up(&[]);
        if !self.speaks_after(&[]) {
            return self.unanswered(activity, &flush);
        }
        let held_back = format!("its reply came only once its stdin was closed: {flush}");
        match (self.has_replied_before, experiments) {
            (true, _) => vec![held_back],
            (false, true) => vec![READS_ALL.into()],
            (false, false) => vec![
                held_back,
                format!("if it does flush, then {READS_ALL}. `broadside check` tells which it is"),
            ],
        }
    }

    fn speaks_after(&mut self, mut input: &[u8]) -> bool {
        for _ in 0..WAITS_WHILE_BUSY {
            let asked = self
                .process
                .ask(std::mem::take(&mut input), Some(PATIENCE), &mut []);
            let is_busy = matches!(asked, Err(Failure::Timeout(stall)) if stall.activity == Activity::Computing);
            if !is_busy || !self.process.reply().is_empty() {
                break;
            }
        }
        !self.process.reply().is_empty()
    }

    fn unanswered(&self, activity: Activity, flush: &str) -> Vec<String> {
        let request: serde_json::Value = serde_json::from_slice(self.request).unwrap_or_default();
        let kind = request["type"].as_str().unwrap_or_default();
        let mut advice = vec![
            format!(
                "it read `{kind}` but never answered it: handle a message whose \"type\" is \
                 \"{kind}\", and print the reply rather than return it"
            ),
            format!("if it does print one, {flush}"),
        ];
        if activity == Activity::Sleeping {
            advice.push("it may also be asleep, or waiting for something other than stdin".into());
        }
        if self.language == Some(Language::Java) {
            advice.push(
                "compare strings with equals, not ==, and make only one Scanner or reader: a \
                 second one loses the lines that the first has taken in"
                    .into(),
            );
        }
        advice
    }

    fn how_to_flush(&self) -> &'static str {
        match self.language {
            Some(Language::Python) => "Use print(reply, flush=True)",
            Some(Language::JavaScript) => "Use console.log(reply)",
            Some(Language::Java) => "Call flush() on the stream or writer",
            Some(Language::C) => "Call fflush(stdout)",
            Some(Language::Cpp) => "End the line with std::endl",
            Some(Language::Rust) => "Call flush() on the writer",
            Some(Language::Go) => "Call Flush() on the bufio.Writer",
            Some(Language::Perl) => "Put $|=1; at the top",
            Some(Language::Ruby) => "Set $stdout.sync = true at the top",
            Some(Language::Php) => "Call fflush(STDOUT)",
            Some(Language::Lua) => "Call io.stdout:flush()",
            Some(Language::Shell) | None => "Output to a pipe waits in a buffer until then",
        }
    }
}
