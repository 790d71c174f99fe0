//! A bot for the length of a match: it starts a new strategy for each game.

pub(crate) mod admiral;
mod hunter;
mod legal_moves;
mod random;
mod strategy;
mod track;

use std::rc::Rc;

use broadside_protocol::{Message, Reply, Start};
use broadside_rules::{Action, Key, Rules, RulesError};
use broadside_text::{excerpt, listed, nearest};

use strategy::Strategy;

/// The built-in bots, weakest first.
pub const NAMES: &[&str] = &["random", "hunter", "admiral"];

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

enum BuiltIn {
    Random,
    Hunter,
    Admiral(admiral::Options),
}

pub struct Bot {
    built_in: BuiltIn,
    game: Option<(Rc<Rules>, Box<dyn Strategy>)>,
}

impl Bot {
    pub fn new(name: &str, arguments: &[String]) -> Result<Bot, Error> {
        let built_in = match name {
            "random" => without_arguments(BuiltIn::Random, arguments),
            "hunter" => without_arguments(BuiltIn::Hunter, arguments),
            "admiral" => admiral::Options::parse(arguments).map(BuiltIn::Admiral),
            _ => return Err(unknown(name)),
        };
        let built_in = built_in.map_err(|problem| Error::Arguments {
            name: name.to_owned(),
            problem,
        })?;
        Ok(Bot {
            built_in,
            game: None,
        })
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
        let strategy = successor.unwrap_or_else(|| match self.built_in {
            BuiltIn::Random => random::strategy(rules.clone(), key),
            BuiltIn::Hunter => hunter::strategy(rules.clone(), key),
            BuiltIn::Admiral(options) => admiral::strategy(rules.clone(), key, options),
        });
        self.game = Some((rules, strategy));
        Ok(())
    }
}

fn without_arguments(built_in: BuiltIn, arguments: &[String]) -> Result<BuiltIn, String> {
    match arguments.first() {
        None => Ok(built_in),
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
