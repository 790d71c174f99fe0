//! The steps of a check, and how each went.

use broadside_protocol::{Reports, word_enum};
use broadside_rules::Rules;
use serde::Serialize;

word_enum! {
    /// In the order that they are listed.
    Step {
        Starts = "starts",
        Flushes = "flushes",
        Json = "replies with a line of JSON",
        Places = "places a legal fleet",
        Turn = "takes a legal turn",
        Game = "plays a whole game",
        Identifies = "answers `identify`",
        SecondGame = "plays a second game",
        PlacesAgain = "places a legal fleet every time",
        Defeat = "plays from the last seat, under fire",
        Mines = "lays mines once it is sunk",
        MustFire = "fires when it must",
        UnknownMessages = "ignores unknown messages",
        UnknownFields = "ignores unknown fields",
        CleanStdout = "keeps stdout for replies",
        NoRepeats = "fires at no cell twice",
        Exits = "exits when its input ends",
        Reproducible = "is reproducible from its seed",
    }
}

impl Step {
    pub fn applies_to(self, rules: &Rules) -> bool {
        let settings = rules.settings();
        match self {
            Step::Identifies | Step::Mines => settings.identify,
            Step::MustFire => settings.max_quiet.is_some(),
            Step::NoRepeats => !settings.moving && settings.reports == Reports::Damage,
            _ => true,
        }
    }
}

word_enum! {
    StepStatus {
        Passed = "passed",
        /// Passed, though the bot could do better.
        Advice = "advice",
        Failed = "failed",
        NotReached = "not_reached",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct CheckedStep {
    pub name: &'static str,
    pub passed: bool,
    pub status: StepStatus,
    /// Any number of lines, safe to print.
    pub message: String,
}

impl CheckedStep {
    pub(super) fn new(step: Step, status: StepStatus, message: impl Into<String>) -> CheckedStep {
        CheckedStep {
            name: step.word(),
            passed: matches!(status, StepStatus::Passed | StepStatus::Advice),
            status,
            message: message.into(),
        }
    }
}
