//! The steps of a check, and how each went.

use broadside_protocol::{Reports, word_enum};
use broadside_rules::Rules;
use serde::{Deserialize, Serialize};

word_enum! {
    /// The steps, in the order that they are listed.
    StepName {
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

impl StepName {
    pub fn applies_to(self, rules: &Rules) -> bool {
        let settings = rules.settings();
        match self {
            StepName::Identifies | StepName::Mines => settings.identify,
            StepName::MustFire => settings.max_quiet.is_some(),
            StepName::NoRepeats => !settings.moving && settings.reports == Reports::Damage,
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

/// How one step went, as `check --format json` prints it and as a grading saves it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "SavedStep")]
pub struct CheckedStep {
    pub name: String,
    pub passed: bool,
    pub status: StepStatus,
    /// The fault, advice or remark: any number of lines, safe to print.
    pub message: String,
}

impl CheckedStep {
    /// Whether this step says that the check's games were cut short for lack of time.
    pub fn shows_hurry(&self) -> bool {
        self.name == StepName::Game.word() && self.status == StepStatus::Advice
    }

    pub(super) fn new(step: StepName, status: StepStatus, message: impl Into<String>) -> Self {
        CheckedStep {
            name: step.word().into(),
            passed: matches!(status, StepStatus::Passed | StepStatus::Advice),
            status,
            message: message.into(),
        }
    }
}

#[derive(Deserialize)]
struct SavedStep {
    name: String,
    passed: bool,
    status: Option<StepStatus>,
    message: String,
}

impl From<SavedStep> for CheckedStep {
    /// Release 0.1.0 saved no status, so there it is told from that release's wording.
    fn from(saved: SavedStep) -> CheckedStep {
        let old_status = match (saved.passed, saved.message.as_str()) {
            (true, "" | "the way that it plays, this never came up") => StepStatus::Passed,
            (true, _) => StepStatus::Advice,
            (false, "not reached, as another step failed") => StepStatus::NotReached,
            (false, _) => StepStatus::Failed,
        };
        CheckedStep {
            name: saved.name,
            passed: saved.passed,
            status: saved.status.unwrap_or(old_status),
            message: saved.message,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_step_has_its_status_or_else_the_one_that_its_wording_shows() {
        use StepStatus::*;
        for (status, message, is_told_by_wording) in [
            (Passed, "", true),
            (Passed, "the way that it plays, this never came up", true),
            (Advice, "it fired at a1 again", true),
            (Failed, "game 1, on turn 2: crash", true),
            (NotReached, "not reached, as another step failed", true),
            (NotReached, "in other words", false),
        ] {
            let step = CheckedStep::new(StepName::Turn, status, message);
            let mut saved = serde_json::to_value(&step).unwrap();
            assert_eq!(CheckedStep::deserialize(&saved).unwrap(), step);
            saved.as_object_mut().unwrap().remove("status");
            let old = CheckedStep::deserialize(&saved).unwrap();
            assert_eq!(old == step, is_told_by_wording, "{message}");
        }
    }
}
