//! The result of a check: how each of its steps went.

use std::time::Duration;

use broadside_launch::Prepared;
use broadside_matches::{Plan, ReplyTimes, Result, Watch};
use broadside_rules::Rules;
use broadside_text::printable;
use serde::Serialize;

use crate::checker::{Steps, try_steps};
use crate::scenario::Setup;
use crate::steps::{CheckedStep, StepName, StepStatus};
use crate::time_limit::TimeLimit;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checkup {
    pub passed: bool,
    /// The same steps for every bot under the same rules.
    pub steps: Vec<CheckedStep>,
    /// The bot's reply times in its whole games.
    #[serde(skip)]
    pub times: ReplyTimes,
    /// The time that all its replies took.
    #[serde(skip)]
    pub spent: Duration,
}

impl Checkup {
    /// Checks `bot`, an entrant of `plan`. Only the plan's rules and seed and that entrant's clock
    /// matter, so equal bots get equal results. It takes one thread, and saves nothing. The games
    /// last only a few turns once the bot's replies have taken `time`.
    pub fn hurried_after(
        time: Duration,
        plan: &Plan,
        entrant: usize,
        bot: &Prepared,
        watch: Option<Watch>,
    ) -> Result<Checkup> {
        let setup = Setup {
            plan,
            entrant,
            bot,
            watch,
            time_limit: TimeLimit::new(time),
        };
        let (steps, times) = try_steps(&setup)?;
        bot.require_unchanged()?;
        Ok(Checkup {
            spent: setup.time_limit.spent.get(),
            ..Checkup::new(&plan.rules, steps, times)
        })
    }

    /// The result for a bot that cannot be built or launched.
    pub fn of_unready(rules: &Rules, reason: &str) -> Checkup {
        let reason: Vec<String> = reason.lines().map(printable).collect();
        let failed = CheckedStep::new(StepName::Starts, StepStatus::Failed, reason.join("\n"));
        let judged = [(StepName::Starts, failed)].into();
        Checkup::new(rules, judged, ReplyTimes::default())
    }

    fn new(rules: &Rules, mut judged: Steps, times: ReplyTimes) -> Checkup {
        let steps = StepName::ALL.iter().filter(|step| step.applies_to(rules));
        let why = "not reached, as another step failed";
        let not_reached = |step| CheckedStep::new(step, StepStatus::NotReached, why);
        let steps = steps.map(|&step| judged.remove(&step).unwrap_or_else(|| not_reached(step)));
        let steps: Vec<CheckedStep> = steps.collect();
        Checkup {
            passed: steps.iter().all(|step| step.passed),
            steps,
            times,
            spent: Duration::ZERO,
        }
    }
}
