//! The bot under check, and what has been seen of it.

use std::collections::BTreeSet;

use broadside_matches::{Answered, Bot, Player, Question, Result, SeatRecord};
use broadside_process::Process;
use broadside_protocol::{Cell, Message};
use broadside_rules::{Action, Rules};

use crate::steps::StepName;
use crate::time_limit::TimeLimit;

pub(super) const UNKNOWN_MESSAGE: &str = r#"{"type":"weather","wind":"NNE","knots":12}"#;
pub(super) const UNKNOWN_FIELD: &str = r#""tide":{"rising":true,"metres":[1.5,2]}"#;

/// Something that no game of this release would do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum UnusualInput {
    UnknownMessages,
    UnknownFields,
    /// For a bot too weak to be asked in earnest.
    EarlyIdentification,
}

#[derive(Default)]
pub(super) struct Notes {
    /// The steps that only some requests put to the test, of those that it was asked.
    pub situations: BTreeSet<StepName>,
    /// The same, for the last request.
    pub last_situation: Option<StepName>,
    /// By game.
    pub actions: Vec<Vec<Action>>,
}

pub(super) struct CheckedBot<'a, 'b> {
    pub bot: &'a mut Bot<'b>,
    pub notes: &'a mut Notes,
    pub rules: &'a Rules,
    pub unusual_input: Option<UnusualInput>,
    pub time_limit: &'a TimeLimit,
}

impl CheckedBot<'_, '_> {
    fn ask(&mut self, question: Question) -> Result<Answered> {
        self.notes.last_situation = match question.message(0) {
            Message::Identify { .. } => Some(StepName::Identifies),
            Message::Turn(turn) if turn.mines => Some(StepName::Mines),
            Message::Turn(turn) if turn.must_fire == Some(true) => Some(StepName::MustFire),
            _ => None,
        };
        self.notes.situations.extend(self.notes.last_situation);
        let before = self.bot.time_taken_this_game();
        let answered = self.bot.answer(question, &mut []);
        self.time_limit
            .spend(self.bot.time_taken_this_game() - before);
        answered
    }
}

impl Player for CheckedBot<'_, '_> {
    fn hear(&mut self, news: &Message) {
        if let Message::Start(_) = news {
            self.notes.actions.push(Vec::new());
        }
        self.bot.hear(news);
    }

    fn answer(&mut self, mut question: Question, _: &mut [&mut Process]) -> Result<Answered> {
        let turn = question.request.turn;
        match self.unusual_input {
            Some(UnusualInput::UnknownFields) => self.bot.rewrite_input(with_unknown_field),
            // Not before the first reply, which a bot that chokes may take far longer over.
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
            _ => {}
        }
        let answered = self.ask(question)?;
        if let (Ok(event), Some(actions)) = (&answered, self.notes.actions.last_mut()) {
            actions.push(event.action.clone());
        }
        Ok(answered)
    }

    fn close_game(&mut self) -> SeatRecord {
        self.bot.close_game()
    }

    fn process(&mut self) -> Option<&mut Process> {
        self.bot.process()
    }
}

fn with_unknown_field(line: &str) -> String {
    let open = line.strip_suffix('}').unwrap_or(line);
    format!("{open},{UNKNOWN_FIELD}}}")
}

fn after_unknown_message(line: &str) -> String {
    format!("{UNKNOWN_MESSAGE}\n{line}")
}

/// The first cell fired at again while a whole salvo of others was left, and the turn.
pub(super) fn first_repeat(rules: &Rules, actions: &[Action]) -> Option<(Cell, usize)> {
    let mut tried = BTreeSet::new();
    // The first action is the fleet, so a salvo's position is its turn.
    let turns = actions
        .iter()
        .filter(|action| !matches!(action, Action::Identify(_)));
    turns.enumerate().find_map(|(turn, action)| match action {
        Action::Fire { cells, .. } if tried.len() + cells.len() <= rules.board().area() => {
            let repeat = cells.iter().find(|&&cell| !tried.insert(cell));
            repeat.map(|&cell| (cell, turn))
        }
        _ => None,
    })
}
