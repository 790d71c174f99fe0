//! Whoever fills a seat.

use std::time::Duration;

use broadside_process::Process;
use broadside_protocol::{Expected, Message, Reply};
use broadside_rules::{Action, Answer, Board, Event, Game, Request, Rules, Stage, Violation};

use crate::{Fault, Result, SeatRecord};

/// What came of a question: an action that stood, or a forfeit.
pub type Answered = std::result::Result<Event, Box<Fault>>;

pub trait Player {
    /// Every message that needs no reply, from `start` to `end`.
    fn hear(&mut self, news: &Message);

    /// `idle` are the processes of the other players.
    fn answer(&mut self, question: Question, idle: &mut [&mut Process]) -> Result<Answered>;

    /// It forfeits the coming game once its replies have taken longer than this in all.
    fn set_budget(&mut self, _: Duration) {}

    /// The match is over. Comes just before the last [`Player::close_game`].
    fn dismiss(&mut self) {}

    /// What only the player knows of the game that has ended, such as its times and its log.
    fn close_game(&mut self) -> SeatRecord {
        SeatRecord::default()
    }

    fn process(&mut self) -> Option<&mut Process> {
        None
    }
}

/// A request, and the only way for a player to reach the game.
pub struct Question<'g, 'r> {
    rules: &'g Rules,
    game: &'g mut Game<'r>,
    pub request: Request,
    /// The game did not ask it, and is not told the reply.
    is_mock: bool,
}

impl<'g, 'r> Question<'g, 'r> {
    pub fn new(rules: &'g Rules, game: &'g mut Game<'r>, request: Request) -> Self {
        Question {
            rules,
            game,
            request,
            is_mock: false,
        }
    }

    /// The game with every fleet in view, which only the referee's own players may use.
    pub fn whole_game(&self) -> &Game<'r> {
        self.game
    }

    /// Asks for an identification that the game does not need, and is not told of.
    pub fn mock_identification(&mut self) -> Question<'_, 'r> {
        let mut mock = self.mock();
        mock.request.stage = Stage::Identify;
        mock
    }

    /// Asks the same, but the game is not told the reply. Any fleet will do, even an illegal one.
    pub fn mock(&mut self) -> Question<'_, 'r> {
        Question {
            is_mock: true,
            ..Question::new(self.rules, self.game, self.request)
        }
    }

    pub fn message(&self, ms: u32) -> Message {
        self.game.message(self.request, ms)
    }

    pub(super) fn board(&self) -> Board {
        self.rules.board()
    }

    pub fn expects(&self) -> Expected {
        self.request.expects(self.rules)
    }

    /// A violation changes nothing, so a person may try again.
    pub fn submit(&mut self, reply: &Reply) -> std::result::Result<Event, Violation> {
        let action = match reply {
            Reply::Place { .. } if self.is_mock => Action::Forfeit { stand_in: None },
            _ => Action::from_reply(self.rules, reply)?,
        };
        if !self.is_mock {
            return self.game.play(action);
        }
        Ok(Event {
            seat: self.request.seat,
            turn: self.request.turn,
            action,
            answer: Answer::None,
        })
    }
}
