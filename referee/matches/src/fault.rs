//! Why a bot forfeited a game, and how that is told.

use broadside_protocol::{Malformed, word_enum};
use broadside_rules::{Stage, Violation};
use broadside_text::{excerpt, printable};
use serde::{Deserialize, Serialize};

use crate::{GameId, SeatRecord};

const SHOWN_LINE_LENGTH: usize = 700;
const SHOWN_LOG_LINES: usize = 8;
/// Saved gradings are read by these words.
const OVER_BUDGET: &str = "it was not asked, because it had spent its time budget";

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
    /// 0 at placement.
    pub turn: u16,
    pub problem: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub advice: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub diagram: Vec<String>,
    /// `None` if the bot was not asked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<String>,
    /// Ends in `…` if it was too long to keep.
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

    pub(crate) fn over_budget() -> Fault {
        Fault::new(FaultKind::Timeout, OVER_BUDGET)
    }

    /// Whether it only marks where a time budget cut the game short.
    pub fn is_over_budget(&self) -> bool {
        self.problem == OVER_BUDGET
    }

    pub(crate) fn advised(mut self, advice: impl IntoIterator<Item = impl Into<String>>) -> Fault {
        self.advice.extend(advice.into_iter().map(Into::into));
        self
    }

    pub(crate) fn when(&self) -> String {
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

    /// The whole story under `headline`, with the end of the bot's log. It is safe to print.
    pub(crate) fn told(&self, headline: String, log: &[(u32, String)]) -> String {
        let mut lines = self.details();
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

    /// The rule broken, the exchange and the advice, as lines that are safe to print.
    pub fn details(&self) -> Vec<String> {
        let mut lines = vec![printable(&self.problem)];
        if !self.diagram.is_empty() {
            lines.push(String::new());
            lines.extend(
                self.diagram
                    .iter()
                    .map(|row| format!("  {}", printable(row))),
            );
            lines.push(String::new());
        }
        for (label, line) in [("request:", &self.request), ("reply:  ", &self.reply)] {
            lines.extend(
                line.iter()
                    .map(|line| format!("{label} {}", excerpt(line, SHOWN_LINE_LENGTH))),
            );
        }
        lines.extend(
            self.advice
                .iter()
                .map(|advice| format!("hint:    {}", printable(advice))),
        );
        lines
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

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FaultReport {
    pub bot: String,
    pub kind: FaultKind,
    #[serde(serialize_with = "GameId::as_text")]
    pub game: GameId,
    /// Several lines, safe to print.
    pub message: String,
}

impl FaultReport {
    pub fn of(bot: &str, game: GameId, seat: &SeatRecord) -> Option<FaultReport> {
        let fault = seat.fault.as_deref()?;
        let when = fault.when();
        let (name, headline) = (printable(bot), fault.headline());
        let message = fault.told(
            format!("{name} forfeits game {game} {when}: {headline}"),
            &seat.log,
        );
        Some(FaultReport {
            bot: bot.to_owned(),
            kind: fault.kind,
            game,
            message,
        })
    }
}
