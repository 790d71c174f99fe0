//! Why a bot forfeited a game, and how that is told.

use broadside_protocol::{Malformed, word_enum};
use broadside_rules::{Stage, Violation};
use broadside_text::{excerpt, printable};
use serde::{Deserialize, Serialize};

const SHOWN_LINE_LENGTH: usize = 700;
const SHOWN_LOG_LINES: usize = 8;
const KEPT_REPLY_BYTES: usize = 4096;

word_enum! {
    FaultKind {
        NoStart = "no_start",
        Crash = "crash",
        Timeout = "timeout",
        Malformed = "malformed",
        Illegal = "illegal",
        Resources = "resources",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub stage: Stage,
    /// The turn, which is 0 at placement.
    pub turn: u16,
    pub problem: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagram: Vec<String>,
    /// The request that it failed, or `None` if the bot was not asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    /// What the bot printed, ending in `…` if it was too long to keep.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
}

impl Fault {
    /// A fault at placement, until the caller says otherwise.
    pub fn new(kind: FaultKind, problem: impl Into<String>) -> Fault {
        Fault {
            kind,
            stage: Stage::Place,
            turn: 0,
            problem: problem.into(),
            advice: Vec::new(),
            diagram: Vec::new(),
            request: None,
            reply: None,
        }
    }

    /// Keeps what the bot printed in place of a good reply, or the start of that.
    pub fn keep_reply(&mut self, reply: &[u8]) {
        let (kept, rest) = reply.split_at(reply.len().min(KEPT_REPLY_BYTES));
        let kept = String::from_utf8_lossy(kept);
        let cut = if rest.is_empty() { "" } else { "…" };
        self.reply = (!reply.is_empty()).then(|| format!("{kept}{cut}"));
    }

    /// The reply, if it was kept byte for byte: it was short enough, and valid text.
    pub fn exact_reply(&self) -> Option<&str> {
        let reply = self.reply.as_deref()?;
        let is_whole = reply.len() <= KEPT_REPLY_BYTES;
        (is_whole && !reply.contains(char::REPLACEMENT_CHARACTER)).then_some(reply)
    }

    pub fn when(&self) -> String {
        match self.stage {
            Stage::Place => "at placement".into(),
            Stage::Turn => format!("on turn {}", self.turn),
            Stage::Identify => format!("identifying on turn {}", self.turn),
        }
    }

    pub fn headline(&self) -> &'static str {
        match (self.kind, self.stage) {
            (FaultKind::NoStart, _) => "it did not start",
            (FaultKind::Crash, _) => "crash",
            (FaultKind::Timeout, _) => "timeout",
            (FaultKind::Malformed, _) => "malformed reply",
            (FaultKind::Illegal, Stage::Place) => "illegal fleet",
            (FaultKind::Illegal, Stage::Turn) => "illegal action",
            (FaultKind::Illegal, Stage::Identify) => "illegal identification",
            (FaultKind::Resources, _) => "out of resources",
        }
    }

    /// Describes the fault under `headline`, with the end of the bot's log. It is safe to print.
    pub fn describe(&self, headline: String, log: &[(u32, String)]) -> String {
        let mut lines = vec![printable(&self.problem)];
        if !self.diagram.is_empty() {
            let rows = self.diagram.iter();
            lines.push(String::new());
            lines.extend(rows.map(|row| format!("  {}", printable(row))));
            lines.push(String::new());
        }
        for (label, line) in [("request:", &self.request), ("reply:  ", &self.reply)] {
            if let Some(line) = line {
                lines.push(format!("{label} {}", excerpt(line, SHOWN_LINE_LENGTH)));
            }
        }
        for advice in &self.advice {
            lines.push(format!("hint:    {}", printable(advice)));
        }
        let log: String = log.iter().map(|(_, text)| text.as_str()).collect();
        let log: Vec<&str> = log.trim_end().lines().collect();
        if !log.is_empty() {
            lines.push("its log ends:".into());
            let end = &log[log.len().saturating_sub(SHOWN_LOG_LINES)..];
            lines.extend(end.iter().map(|line| format!("  | {}", excerpt(line, 200))));
        }
        lines.iter().fold(headline, |told, line| {
            told + if line.is_empty() { "\n" } else { "\n  " } + line
        })
    }
}

impl From<Malformed> for Box<Fault> {
    fn from(malformed: Malformed) -> Box<Fault> {
        Box::new(Fault {
            advice: vec![malformed.advice],
            ..Fault::new(FaultKind::Malformed, malformed.problem)
        })
    }
}

impl From<Violation> for Box<Fault> {
    fn from(violation: Violation) -> Box<Fault> {
        Box::new(Fault {
            advice: violation.advice.into_iter().collect(),
            diagram: violation.diagram,
            ..Fault::new(FaultKind::Illegal, violation.problem)
        })
    }
}

/// Something that a bot's author should know, though it costs no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error(
        "prints lines to stdout that are not replies; they go to its log, but stderr is the place \
         for them"
    )]
    PrintsToStdout,
    /// How it ended, such as "exited with status 1".
    #[error("{0} between games; it was started again, with no penalty")]
    FailsBetweenGames(String),
}
