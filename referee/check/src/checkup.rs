//! Puts one bot through named steps, against an opponent that brings each situation about.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use broadside_launch::Prepared;
use broadside_matches::{Fault, FaultKind, Plan, ReplyTimes, Result, Watch};
use broadside_rules::{Rules, Stage};
use broadside_text::printable;
use serde::Serialize;

use crate::advice;
use crate::checked_bot::{CheckedBot, UNKNOWN_FIELD, UNKNOWN_MESSAGE, UnusualInput};
use crate::opponent::Tactic;
use crate::scenario::{Scenario, Setup};
use crate::steps::{CheckedStep, StepName, StepStatus};
use crate::time_limit::TimeLimit;

/// Games played in the hope of a situation that the bot's own play may avoid.
const ATTEMPTS: u64 = 3;

type Steps = BTreeMap<StepName, CheckedStep>;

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
        let mut checker = Checker {
            setup: &setup,
            steps: BTreeMap::new(),
            situations: BTreeSet::new(),
        };
        let times = checker.check()?;
        bot.require_unchanged()?;
        Ok(Checkup {
            spent: setup.time_limit.spent.get(),
            ..Checkup::new(&plan.rules, checker.steps, times)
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

struct Checker<'a> {
    setup: &'a Setup<'a>,
    steps: Steps,
    /// The situations that have come up so far.
    situations: BTreeSet<StepName>,
}

impl<'a> Checker<'a> {
    fn check(&mut self) -> Result<ReplyTimes> {
        let mut whole = self.play(Scenario::WHOLE_GAMES)?;
        let mut times = ReplyTimes::default();
        whole.games.iter().for_each(|game| times.add_game(game));
        if !self.judge_first_game(&whole) {
            return Ok(times);
        }
        let second_game_stood = self.judge(StepName::SecondGame, &whole);
        if second_game_stood {
            self.advise(StepName::Exits, advice::exit(&mut whole)?);
        }
        self.advise(StepName::CleanStdout, advice::stdout(&whole));
        self.advise(StepName::NoRepeats, advice::repeats(&whole));
        let first_game = whole.actions.swap_remove(0);
        drop(whole);

        if second_game_stood {
            let played = self.play(Scenario::MANY_FLEETS)?;
            self.judge(StepName::PlacesAgain, &played);
        }
        self.try_situations()?;
        self.try_unusual_input(StepName::UnknownMessages, UnusualInput::UnknownMessages)?;
        self.try_unusual_input(StepName::UnknownFields, UnusualInput::UnknownFields)?;
        let again = self.play(Scenario::OPENING)?;
        let advice = advice::chance(&first_game, &again.actions[0]);
        self.advise(StepName::Reproducible, advice);
        if self.setup.time_limit.has_run_out() {
            let advice = "it is so slow that the games of this check were cut short";
            self.advise(StepName::Game, Some(advice.into()));
        }
        Ok(times)
    }

    fn play(&mut self, scenario: Scenario) -> Result<CheckedBot<'a>> {
        let played = scenario.play(self.setup)?;
        self.situations.extend(&played.situations);
        Ok(played)
    }

    /// One game passes several steps, as far as it goes.
    fn judge_first_game(&mut self, played: &CheckedBot) -> bool {
        let fault = played.games[0].fault.as_deref();
        let stop = fault.map_or(StepName::SecondGame, step_of_first_fault);
        let passed = StepName::ALL.iter().take_while(|&&step| step < stop);
        for &step in passed.filter(|&&step| step <= StepName::Game) {
            self.pass(step, "");
        }
        fault.is_none() || self.judge(stop, played)
    }

    fn try_situations(&mut self) -> Result<()> {
        let against = |tactic| Scenario {
            games: 1,
            games_played: 1,
            tactic,
            ..Scenario::WHOLE_GAMES
        };
        let defeat = self.play(Scenario {
            in_last_seat: true,
            ..against(Tactic::Win)
        })?;
        self.judge(StepName::Defeat, &defeat);
        drop(defeat);
        let sunk = Scenario {
            opener: 1,
            ..against(Tactic::SinkOnly)
        };
        let asked_early = Scenario {
            unusual_input: Some(UnusualInput::EarlyIdentification),
            ..Scenario::OPENING
        };
        self.bring_about(StepName::Mines, sunk)?;
        self.bring_about(StepName::MustFire, against(Tactic::KeepAway))?;
        self.bring_about(StepName::Identifies, asked_early)
    }

    /// Plays `scenario` unless `step` has been put to the test already.
    fn bring_about(&mut self, step: StepName, scenario: Scenario) -> Result<()> {
        for chance in 0..ATTEMPTS {
            if !step.applies_to(&self.setup.plan.rules) || self.situations.contains(&step) {
                break;
            }
            let played = self.play(Scenario { chance, ..scenario })?;
            if played.fault().is_some() {
                self.judge(step, &played);
                return Ok(());
            }
            if self.setup.time_limit.has_run_out() {
                break;
            }
        }
        match self.situations.contains(&step) {
            true => self.pass(step, ""),
            false => self.pass(step, "the way that it plays, this never came up"),
        }
        Ok(())
    }

    fn try_unusual_input(&mut self, step: StepName, unusual_input: UnusualInput) -> Result<()> {
        let mut played = self.play(Scenario {
            unusual_input: Some(unusual_input),
            ..Scenario::OPENING
        })?;
        let advice = match unusual_input {
            UnusualInput::UnknownFields => format!(
                "each message had the extra field {UNKNOWN_FIELD}. Later releases may add fields: \
                 take those that the bot needs by name, and leave the rest"
            ),
            _ => format!(
                "it was also sent {UNKNOWN_MESSAGE}. Later releases may add news: when the bot \
                 does not know a type, it must print nothing and read on"
            ),
        };
        if let Some(fault) = played.games.last_mut().and_then(|game| game.fault.as_mut()) {
            fault.advice = vec![advice];
            played.last_situation = None;
        }
        self.judge(step, &played);
        Ok(())
    }

    /// A fault that belongs to another step fails that one, and leaves `step` undecided.
    fn judge(&mut self, step: StepName, played: &CheckedBot) -> bool {
        let (Some(fault), Some(game)) = (played.fault(), played.games.last()) else {
            self.pass(step, "");
            return true;
        };
        let bad_fleet = (fault.kind, fault.stage) == (FaultKind::Illegal, Stage::Place);
        let step = match played.last_situation {
            Some(situation) => situation,
            None if bad_fleet && step > StepName::PlacesAgain => StepName::PlacesAgain,
            None => step,
        };
        let (number, when) = (played.games.len(), fault.when());
        let headline = format!("game {number}, {when}: {}", fault.headline());
        let told = fault.describe(headline, &game.log);
        if self.steps.get(&step).is_none_or(|found| found.passed) {
            let failed = CheckedStep::new(step, StepStatus::Failed, told);
            self.steps.insert(step, failed);
        }
        false
    }

    fn pass(&mut self, step: StepName, remark: &str) {
        let passed = CheckedStep::new(step, StepStatus::Passed, remark);
        self.steps.entry(step).or_insert(passed);
    }

    fn advise(&mut self, step: StepName, advice: Option<String>) {
        let advised = advice.map(|advice| CheckedStep::new(step, StepStatus::Advice, advice));
        self.steps.extend(advised.map(|advised| (step, advised)));
        self.pass(step, "");
    }
}

fn step_of_first_fault(fault: &Fault) -> StepName {
    match (fault.stage, fault.kind) {
        (Stage::Place, FaultKind::Timeout) if fault.reply.is_none() => StepName::Flushes,
        (Stage::Place, FaultKind::Timeout | FaultKind::Malformed) => StepName::Json,
        (Stage::Place, FaultKind::Illegal) => StepName::Places,
        (Stage::Place, _) => StepName::Starts,
        (Stage::Turn, _) if fault.turn == 1 => StepName::Turn,
        _ => StepName::Game,
    }
}
