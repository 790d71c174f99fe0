//! Puts one bot through named steps, against an opponent that brings each situation about.

use std::collections::{BTreeMap, BTreeSet};

use broadside_matches::{Fault, FaultKind, Player, ReplyTimes, Result};
use broadside_rules::{Action, Kind, Stage};

use crate::advice;
use crate::checked_bot::{CheckedBot, UNKNOWN_FIELD, UNKNOWN_MESSAGE, UnusualInput};
use crate::opponent::Tactic;
use crate::pairing::{Evidence, Shooting};
use crate::scenario::{Scenario, Setup};
use crate::steps::{CheckedStep, StepName, StepStatus};

/// Games played in the hope of a situation that the bot's own play may avoid.
const ATTEMPTS: u64 = 3;
/// The further games for a bot that may pair cells with reports come in rounds.
const ROUNDS_FOR_PAIRING: u64 = 5;
const GAMES_IN_A_ROUND: u32 = 4;

pub(crate) type Steps = BTreeMap<StepName, CheckedStep>;

/// The steps that could be tried, and the bot's reply times in its whole games.
pub(crate) fn try_steps(setup: &Setup) -> Result<(Steps, ReplyTimes)> {
    let mut checker = Checker {
        setup,
        steps: BTreeMap::new(),
        situations: BTreeSet::new(),
    };
    let times = checker.check()?;
    Ok((checker.steps, times))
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
        self.judge_first_game(&whole);
        // Every other step needs a bot that can send a well-formed reply.
        if !self.has_passed(StepName::Json) {
            return Ok(times);
        }
        if whole.games[0].fault.is_none() && self.judge(StepName::SecondGame, &whole) {
            self.advise(StepName::Exits, advice::exit(&mut whole)?);
        }
        self.advise(StepName::CleanStdout, advice::stdout(&whole));
        if self.has_passed(StepName::Turn) {
            self.advise(StepName::NoRepeats, advice::repeats(&whole));
        }
        let places_in_each_game = whole.fault().is_none_or(|it| it.stage != Stage::Place);
        let first_fault = whole.games[0].fault.clone();
        let first_game = whole.actions.swap_remove(0);
        let shooting = std::mem::take(&mut whole.shooting);
        drop(whole);

        if places_in_each_game {
            let played = self.play(Scenario::MANY_FLEETS)?;
            self.judge(StepName::PlacesAgain, &played);
        }
        if self.has_passed(StepName::Turn) && !self.has_failed(StepName::Game) {
            self.try_situations()?;
        }
        match first_fault {
            Some(fault) if fault.stage == Stage::Place => self.try_without_a_fleet(&fault)?,
            fault => self.try_openings(&first_game, fault.map(|it| it.turn))?,
        }
        if self.setup.time_limit.has_run_out() && self.has_passed(StepName::Game) {
            let advice = "it is so slow that the games of this check were cut short";
            self.advise(StepName::Game, Some(advice.into()));
        }
        if self.has_passed(StepName::Game) {
            let advice = self.look_for_pairing(&shooting)?;
            self.advise(StepName::Turn, advice);
        }
        Ok(times)
    }

    fn has_passed(&self, step: StepName) -> bool {
        self.steps.get(&step).is_some_and(|it| it.passed)
    }

    fn has_failed(&self, step: StepName) -> bool {
        self.steps.get(&step).is_some_and(|it| !it.passed)
    }

    /// The steps that are left for a bot whose first fleet was illegal.
    fn try_without_a_fleet(&mut self, first: &Fault) -> Result<()> {
        let again = self.play(Scenario::OPENING)?;
        let is_same = again.fault().is_some_and(|it| it.reply == first.reply);
        self.advise(
            StepName::Reproducible,
            (!is_same).then(advice::on_another_fleet),
        );
        drop(again);
        let mut played = self.play(Scenario {
            unusual_input: Some(UnusualInput::EndAfterAnyFleet),
            ..Scenario::OPENING
        })?;
        if played.bot.process().is_some() {
            self.advise(StepName::Exits, advice::exit(&mut played)?);
        }
        Ok(())
    }

    /// Plays the opening of the first game again, stopping before any turn that it forfeited on.
    fn try_openings(&mut self, first_game: &[Action], fatal_turn: Option<u16>) -> Result<()> {
        let mut opening = Scenario::OPENING;
        if let Some(turn) = fatal_turn {
            opening.last_turn = opening.last_turn.min(turn - 1);
        }
        let mut again = self.play(opening)?;
        let chance = advice::chance(first_game, &again.actions[0]);
        // A bot that is known to forfeit, and plays differently each time, may do so in any game.
        let can_blame = fatal_turn.is_none() || (chance.is_none() && again.fault().is_none());
        self.advise(StepName::Reproducible, chance);
        if !self.has_passed(StepName::Exits) && again.fault().is_none() {
            self.advise(StepName::Exits, advice::exit(&mut again)?);
        }
        drop(again);
        if opening.last_turn == 0 {
            return Ok(());
        }
        for (step, input) in [
            (StepName::UnknownMessages, UnusualInput::UnknownMessages),
            (StepName::UnknownFields, UnusualInput::UnknownFields),
        ] {
            let played = self.play_with_unknown(input, opening)?;
            if can_blame || played.fault().is_none() {
                self.judge(step, &played);
            }
        }
        Ok(())
    }

    /// Plays more games while the bot is under suspicion. They can fail no step.
    fn look_for_pairing(&mut self, played: &[Shooting]) -> Result<Option<String>> {
        let rules = &self.setup.plan.rules;
        let Kind::Moored(moored) = rules.kind() else {
            return Ok(None);
        };
        let (board, mut evidence) = (rules.board(), Evidence::default());
        played.iter().for_each(|it| evidence.add_game(board, it));
        for chance in ATTEMPTS..ATTEMPTS + ROUNDS_FOR_PAIRING {
            if !evidence.needs_more() || !self.setup.time_limit.is_far_off() {
                break;
            }
            let more = self.play(Scenario {
                games: GAMES_IN_A_ROUND,
                games_played: GAMES_IN_A_ROUND,
                last_turn: Evidence::turns_needed(board, moored.shots.into()),
                chance,
                ..Scenario::WHOLE_GAMES
            })?;
            more.shooting
                .iter()
                .for_each(|it| evidence.add_game(board, it));
            if more.fault().is_some() {
                break;
            }
        }
        Ok(evidence.advice())
    }

    fn play(&mut self, scenario: Scenario) -> Result<CheckedBot<'a>> {
        let played = scenario.play(self.setup)?;
        self.situations.extend(&played.situations);
        Ok(played)
    }

    /// One game passes several steps, as far as it goes.
    fn judge_first_game(&mut self, played: &CheckedBot) {
        let fault = played.games[0].fault.as_deref();
        let stop = fault.map_or(StepName::SecondGame, step_of_first_fault);
        let passed = StepName::ALL.iter().take_while(|&&step| step < stop);
        for &step in passed.filter(|&&step| step <= StepName::Game) {
            self.pass(step, "");
        }
        if fault.is_some() {
            self.judge(stop, played);
        }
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

    fn play_with_unknown(
        &mut self,
        unusual_input: UnusualInput,
        opening: Scenario,
    ) -> Result<CheckedBot<'a>> {
        let mut played = self.play(Scenario {
            unusual_input: Some(unusual_input),
            ..opening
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
        Ok(played)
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
