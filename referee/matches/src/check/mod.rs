//! Puts one bot through named steps, against an opponent that brings each situation about.

mod candidate;
mod habits;
mod patience;
mod sparring;
mod steps;
mod trial;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use broadside_launch::Prepared;
use broadside_rules::{Rules, Stage};
use broadside_text::printable;
use serde::Serialize;

use candidate::{Oddity, UNKNOWN_FIELD, UNKNOWN_MESSAGE};
use patience::Patience;
use sparring::Temper;
use steps::Step;
pub use steps::{CheckedStep, StepStatus};
use trial::{Played, Trial};

use crate::{Fault, FaultKind, Plan, ReplyTimes, Result, Watch};

const FLEETS_ASKED_FOR: u32 = 15;
/// Games played in the hope of a situation that the bot's own play may avoid.
const ATTEMPTS: u64 = 3;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Checkup {
    pub passed: bool,
    /// The same steps for every bot under the same rules.
    pub steps: Vec<CheckedStep>,
    /// In its whole games.
    #[serde(skip)]
    pub times: ReplyTimes,
}

impl Checkup {
    /// Checks `bot`, an entrant of `plan`. Only the plan's rules and seed and that entrant's clock
    /// matter, so equal bots get equal results. It takes one thread, and saves nothing.
    pub fn of(
        plan: &Plan,
        entrant: usize,
        bot: &Prepared,
        watch: Option<Watch>,
    ) -> Result<Checkup> {
        Checkup::hurried_after(Duration::MAX, plan, entrant, bot, watch)
    }

    /// The same, but once the bot's replies have taken `time`, its games last only a few turns.
    pub fn hurried_after(
        time: Duration,
        plan: &Plan,
        entrant: usize,
        bot: &Prepared,
        watch: Option<Watch>,
    ) -> Result<Checkup> {
        let mut examiner = Examiner {
            plan,
            entrant,
            bot,
            watch,
            patience: Patience::new(time),
            findings: BTreeMap::new(),
            situations: BTreeSet::new(),
        };
        let times = examiner.examine()?;
        Ok(Checkup::new(&plan.rules, examiner.findings, times))
    }

    /// For a bot that cannot be built or launched.
    pub fn of_unready(rules: &Rules, reason: &str) -> Checkup {
        let reason: Vec<String> = reason.lines().map(printable).collect();
        let failed = CheckedStep::new(Step::Starts, StepStatus::Failed, reason.join("\n"));
        Checkup::new(
            rules,
            [(Step::Starts, failed)].into(),
            ReplyTimes::default(),
        )
    }

    fn new(rules: &Rules, mut findings: BTreeMap<Step, CheckedStep>, times: ReplyTimes) -> Checkup {
        let steps = Step::ALL.iter().filter(|step| step.applies_to(rules));
        let steps = steps.map(|&step| {
            findings.remove(&step).unwrap_or_else(|| {
                CheckedStep::new(
                    step,
                    StepStatus::NotReached,
                    "not reached, as another step failed",
                )
            })
        });
        let steps: Vec<CheckedStep> = steps.collect();
        Checkup {
            passed: steps.iter().all(|step| step.passed),
            steps,
            times,
        }
    }

    /// From 0 to 1.
    pub fn share_passed(&self) -> f64 {
        self.steps.iter().filter(|step| step.passed).count() as f64 / self.steps.len() as f64
    }
}

struct Examiner<'a> {
    plan: &'a Plan,
    entrant: usize,
    bot: &'a Prepared,
    watch: Option<Watch>,
    patience: Patience,
    findings: BTreeMap<Step, CheckedStep>,
    /// Those that have come up so far.
    situations: BTreeSet<Step>,
}

impl<'a> Examiner<'a> {
    fn examine(&mut self) -> Result<ReplyTimes> {
        let mut whole = self.play(Trial::WHOLE_GAMES)?;
        let mut times = ReplyTimes::default();
        whole.games.iter().for_each(|game| times.add_game(game));
        if !self.judge_first_game(&whole) {
            return Ok(times);
        }
        let second_game_stood = self.judge(Step::SecondGame, &whole);
        if second_game_stood {
            self.advise(Step::Exits, habits::exit(&mut whole)?);
        }
        self.advise(Step::CleanStdout, habits::stdout(&whole));
        self.advise(Step::NoRepeats, habits::repeats(&self.plan.rules, &whole));
        let first_game = whole.notes.actions.swap_remove(0);
        drop(whole);

        if second_game_stood {
            self.try_many_fleets()?;
        }
        self.try_situations()?;
        self.try_oddity(Step::UnknownMessages, Oddity::UnknownMessages)?;
        self.try_oddity(Step::UnknownFields, Oddity::UnknownFields)?;
        let again = self.play(Trial::OPENING)?;
        let advice = habits::chance(&first_game, &again.notes.actions[0]);
        self.advise(Step::Reproducible, advice);
        if self.patience.has_run_out() {
            let advice = "it is so slow that the games of this check were cut short";
            self.advise(Step::Game, Some(advice.into()));
        }
        Ok(times)
    }

    fn play(&mut self, trial: Trial) -> Result<Played<'a>> {
        let played = trial.play(
            self.plan,
            self.entrant,
            self.bot,
            self.watch,
            &self.patience,
        )?;
        self.situations.extend(&played.notes.situations);
        Ok(played)
    }

    /// One game passes several steps, as far as it goes.
    fn judge_first_game(&mut self, played: &Played) -> bool {
        let fault = played.games[0].fault.as_deref();
        let stop = fault.map_or(Step::SecondGame, step_of_first_fault);
        for &step in Step::ALL
            .iter()
            .filter(|&&step| step < stop && step <= Step::Game)
        {
            self.pass(step, "");
        }
        fault.is_none() || self.judge(stop, played)
    }

    fn try_many_fleets(&mut self) -> Result<()> {
        let played = self.play(Trial {
            games: FLEETS_ASKED_FOR,
            games_played: FLEETS_ASKED_FOR,
            last_turn: 0,
            chance: 1,
            ..Trial::WHOLE_GAMES
        })?;
        self.judge(Step::PlacesAgain, &played);
        Ok(())
    }

    fn try_situations(&mut self) -> Result<()> {
        let against = |temper| Trial {
            games: 1,
            games_played: 1,
            temper,
            ..Trial::WHOLE_GAMES
        };
        let defeat = self.play(Trial {
            in_last_seat: true,
            ..against(Temper::Ruthless)
        })?;
        self.judge(Step::Defeat, &defeat);
        drop(defeat);
        let teased = Trial {
            opener: 1,
            ..against(Temper::Teasing)
        };
        let asked_early = Trial {
            oddity: Some(Oddity::EarlyIdentification),
            ..Trial::OPENING
        };
        self.bring_about(Step::Mines, teased)?;
        self.bring_about(Step::MustFire, against(Temper::Shy))?;
        self.bring_about(Step::Identifies, asked_early)
    }

    /// Plays `trial` unless `step` has been put to the test already.
    fn bring_about(&mut self, step: Step, trial: Trial) -> Result<()> {
        for chance in 0..ATTEMPTS {
            if !step.applies_to(&self.plan.rules) || self.situations.contains(&step) {
                break;
            }
            let played = self.play(Trial { chance, ..trial })?;
            if played.fault().is_some() {
                self.judge(step, &played);
                return Ok(());
            }
            if self.patience.has_run_out() {
                break;
            }
        }
        match self.situations.contains(&step) {
            true => self.pass(step, ""),
            false => self.pass(step, "the way that it plays, this never came up"),
        }
        Ok(())
    }

    fn try_oddity(&mut self, step: Step, oddity: Oddity) -> Result<()> {
        let mut played = self.play(Trial {
            oddity: Some(oddity),
            ..Trial::OPENING
        })?;
        let advice = match oddity {
            Oddity::UnknownFields => format!(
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
            played.notes.last_situation = None;
        }
        self.judge(step, &played);
        Ok(())
    }

    /// A fault that belongs to another step fails that one, and leaves `step` undecided.
    fn judge(&mut self, step: Step, played: &Played) -> bool {
        let (Some(fault), Some(game)) = (played.fault(), played.games.last()) else {
            self.pass(step, "");
            return true;
        };
        let bad_fleet = (fault.kind, fault.stage) == (FaultKind::Illegal, Stage::Place);
        let step = match played.notes.last_situation {
            Some(situation) => situation,
            None if bad_fleet && step > Step::PlacesAgain => Step::PlacesAgain,
            None => step,
        };
        let (number, when) = (played.games.len(), fault.when());
        let told = fault.told(
            format!("game {number}, {when}: {}", fault.headline()),
            &game.log,
        );
        if self.findings.get(&step).is_none_or(|found| found.passed) {
            let failed = CheckedStep::new(step, StepStatus::Failed, told);
            self.findings.insert(step, failed);
        }
        false
    }

    fn pass(&mut self, step: Step, remark: &str) {
        let passed = CheckedStep::new(step, StepStatus::Passed, remark);
        self.findings.entry(step).or_insert(passed);
    }

    fn advise(&mut self, step: Step, advice: Option<String>) {
        let advised = advice.map(|advice| CheckedStep::new(step, StepStatus::Advice, advice));
        self.findings.extend(advised.map(|advised| (step, advised)));
        self.pass(step, "");
    }
}

fn step_of_first_fault(fault: &Fault) -> Step {
    match (fault.stage, fault.kind) {
        (Stage::Place, FaultKind::Timeout) if fault.reply.is_none() => Step::Flushes,
        (Stage::Place, FaultKind::Timeout | FaultKind::Malformed) => Step::Json,
        (Stage::Place, FaultKind::Illegal) => Step::Places,
        (Stage::Place, _) => Step::Starts,
        (Stage::Turn, _) if fault.turn == 1 => Step::Turn,
        _ => Step::Game,
    }
}
