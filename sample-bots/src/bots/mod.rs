//! A bot for the length of a match: it starts a new strategy for each game.

pub(crate) mod admiral;
mod hunter;
pub(crate) mod legal_moves;
mod random;
pub(crate) mod strategy;
pub(crate) mod track;

use std::rc::Rc;

use broadside_protocol::{Message, Reply, Start};
use broadside_rules::{Action, Key, Rules, RulesError};
use broadside_text::{excerpt, listed, nearest};

use strategy::Strategy;

/// The built-in bots, weakest first.
pub const NAMES: &[&str] = &["random", "hunter", "admiral"];

/// Goes up whenever a bot's play changes, so that old and new games are not taken for one bot's.
pub fn revision(name: &str) -> u32 {
    match name {
        "admiral" => 2,
        _ => 1,
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no built-in bot `{name}`; {advice}")]
    Name { name: String, advice: String },
    #[error("`builtin:{name}` {problem}")]
    Arguments { name: String, problem: String },
    #[error("cannot talk to the referee: {0}")]
    Stream(#[from] std::io::Error),
    #[error("a line of input is not a message from the referee: {0}")]
    Message(#[from] serde_json::Error),
    #[error("the rules in `start` cannot be played: {0}")]
    Rules(#[from] RulesError),
    #[error("a request came before any `start`")]
    NoGame,
}

/// Makes the strategy of a game that takes nothing over from the one before.
type NewStrategy = Box<dyn Fn(Rc<Rules>, Key) -> Box<dyn Strategy>>;

pub struct Bot {
    new_strategy: NewStrategy,
    game: Option<(Rc<Rules>, Box<dyn Strategy>)>,
}

impl Bot {
    pub fn new(name: &str, arguments: &[String]) -> Result<Bot, Error> {
        let bot = match name {
            "random" => no_arguments(arguments).map(|()| Bot::playing(random::strategy)),
            "hunter" => no_arguments(arguments).map(|()| Bot::playing(hunter::strategy)),
            "admiral" => admiral::Options::parse(arguments).map(|options| {
                Bot::playing(move |rules, key| admiral::strategy(rules, key, options))
            }),
            _ => return Err(unknown(name)),
        };
        bot.map_err(|problem| Error::Arguments {
            name: name.to_owned(),
            problem,
        })
    }

    pub fn playing(new_strategy: impl Fn(Rc<Rules>, Key) -> Box<dyn Strategy> + 'static) -> Bot {
        Bot {
            new_strategy: Box::new(new_strategy),
            game: None,
        }
    }

    /// The reply to a request, or `None` after news.
    pub fn answer(&mut self, message: &Message) -> Result<Option<Reply>, Error> {
        if let Message::Start(start) = message {
            return self.start(start).map(|()| None);
        }
        let action = match (message, &mut self.game) {
            (Message::Place { .. } | Message::Turn(_) | Message::Identify { .. }, None) => {
                return Err(Error::NoGame);
            }
            (_, None) => None,
            (Message::Place { .. }, Some((_, strategy))) => Some(Action::Place(strategy.place())),
            (Message::Turn(turn), Some((_, strategy))) => Some(strategy.turn(turn)),
            (Message::Identify { .. }, Some((_, strategy))) => {
                Some(Action::Identify(strategy.identify()))
            }
            (news, Some((_, strategy))) => {
                strategy.hear(news);
                None
            }
        };
        let reply = action.zip(self.game.as_ref());
        Ok(reply.and_then(|(action, (rules, _))| action.reply(rules)))
    }

    fn start(&mut self, start: &Start) -> Result<(), Error> {
        let key = Key::from_seed(&start.secret);
        let (rules, successor) = match self.game.take() {
            Some((rules, last)) if *rules.settings() == start.rules => (rules, last.next_game(key)),
            _ => (Rc::new(Rules::try_from(start.rules.clone())?), None),
        };
        let strategy = successor.unwrap_or_else(|| (self.new_strategy)(rules.clone(), key));
        self.game = Some((rules, strategy));
        Ok(())
    }
}

fn no_arguments(arguments: &[String]) -> Result<(), String> {
    match arguments.first() {
        None => Ok(()),
        Some(first) => Err(format!(
            "takes no arguments, but was given `{}`",
            excerpt(first, 40)
        )),
    }
}

fn unknown(name: &str) -> Error {
    Error::Name {
        name: excerpt(name, 40),
        advice: match nearest(name, NAMES.iter().copied()) {
            Some(near) => format!("did you mean `builtin:{near}`?"),
            None => format!("choose {}", listed(NAMES, "or")),
        },
    }
}
