//! The bot under check, and what has been seen of it.

use std::collections::BTreeSet;

use broadside_matches::{Answered, Bot, Fault, FaultKind, Player, Question, Result, SeatRecord};
use broadside_process::Process;
use broadside_protocol::Message;
use broadside_rules::{Action, Rules};

use crate::pairing::Shooting;
use crate::steps::StepName;
use crate::time_limit::TimeLimit;

pub(crate) const UNKNOWN_MESSAGE: &str = r#"{"type":"weather","wind":"NNE","knots":12}"#;
pub(crate) const UNKNOWN_FIELD: &str = r#""tide":{"rising":true,"metres":[1.5,2]}"#;

/// Something that no game of this release would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnusualInput {
    UnknownMessages,
    UnknownFields,
    /// An `identify` request, for a bot too weak to be asked in earnest.
    EarlyIdentification,
    /// The game ends once the bot has sent a fleet, which is not judged.
    EndAfterAnyFleet,
}

pub(crate) struct CheckedBot<'a> {
    pub bot: Bot<'a>,
    pub rules: &'a Rules,
    pub unusual_input: Option<UnusualInput>,
    pub time_limit: &'a TimeLimit,
    /// The steps that its requests have tested, of those that only some requests test.
    pub situations: BTreeSet<StepName>,
    /// The step of that kind that its last request tested.
    pub last_situation: Option<StepName>,
    /// Its actions in each game.
    pub actions: Vec<Vec<Action>>,
    pub shooting: Vec<Shooting>,
    /// Its games, up to the one that it forfeited.
    pub games: Vec<SeatRecord>,
}

impl CheckedBot<'_> {
    pub fn fault(&self) -> Option<&Fault> {
        self.games.last()?.fault.as_deref()
    }

    fn ask(&mut self, question: Question) -> Result<Answered> {
        self.last_situation = match question.message(0) {
            Message::Identify { .. } => Some(StepName::Identifies),
            Message::Turn(turn) if turn.mines => Some(StepName::Mines),
            Message::Turn(turn) if turn.must_fire == Some(true) => Some(StepName::MustFire),
            _ => None,
        };
        self.situations.extend(self.last_situation);
        let before = self.bot.time_taken_this_game();
        let answered = self.bot.answer(question, &mut []);
        let took = self.bot.time_taken_this_game() - before;
        self.time_limit.spend(took);
        answered
    }
}

impl Player for &mut CheckedBot<'_> {
    fn hear(&mut self, news: &Message) {
        match (news, self.shooting.last_mut()) {
            (Message::Start(_), _) => {
                self.actions.push(Vec::new());
                self.shooting.push(Shooting::default());
            }
            (Message::Result(salvo), Some(shooting)) => shooting.salvos.push(salvo.clone()),
            _ => {}
        }
        self.bot.hear(news);
    }

    fn answer(&mut self, mut question: Question, _: &mut [&mut Process]) -> Result<Answered> {
        let turn = question.request.turn;
        match self.unusual_input {
            Some(UnusualInput::UnknownFields) => self.bot.rewrite_input(with_unknown_field),
            // None is sent before the first reply, which a bot that chokes may take far longer over.
            Some(UnusualInput::UnknownMessages) if turn > 0 => {
                self.bot.rewrite_input(after_unknown_message)
            }
            Some(UnusualInput::EarlyIdentification)
                if turn == self.rules.settings().max_turns.min(2) =>
            {
                if let Err(fault) = self.ask(question.mock_identification())? {
                    return Ok(Err(fault));
                }
                self.bot.hear(&Message::Verdict { exact: false });
            }
            Some(UnusualInput::EndAfterAnyFleet) => {
                let fault = self.ask(question.mock())?.err();
                let ending = || Box::new(Fault::new(FaultKind::Illegal, "the game was called off"));
                return Ok(Err(fault.unwrap_or_else(ending)));
            }
            _ => {}
        }
        if let Some(shooting) = self.shooting.last_mut().filter(|_| turn == 1) {
            let enemy = self.rules.target_of(question.request.seat);
            let ships = question.whole_game().ships(enemy).iter();
            shooting.fleet = ships.map(|ship| ship.berth).collect();
        }
        let answered = self.ask(question)?;
        if let (Ok(event), Some(actions)) = (&answered, self.actions.last_mut()) {
            actions.push(event.action.clone());
        }
        Ok(answered)
    }

    fn close_game(&mut self) -> SeatRecord {
        self.bot.close_game()
    }
}

fn with_unknown_field(line: &str) -> String {
    let open = line.strip_suffix('}').unwrap_or(line);
    format!("{open},{UNKNOWN_FIELD}}}")
}

fn after_unknown_message(line: &str) -> String {
    format!("{UNKNOWN_MESSAGE}\n{line}")
}
