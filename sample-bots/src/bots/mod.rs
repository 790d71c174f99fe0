//! A bot for the length of a match: it puts a new captain in charge of each game.

mod admiral;
mod helm;
mod hunter;
mod random;
mod track;

use std::rc::Rc;

use broadside_protocol::{Cell, Message, Reply, Start, Turn};
use broadside_rules::{Action, Fleet, Key, Rules, RulesError};
use broadside_text::{excerpt, listed, nearest};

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

/// Plays one game.
trait Captain {
    fn place(&mut self) -> Fleet;
    fn turn(&mut self, turn: &Turn) -> Action;
    fn identify(&mut self) -> Vec<Cell>;
    fn hear(&mut self, _news: &Message) {}

    /// Who plays the next game under the same rules, if this captain has anything to hand on.
    fn next_game(self: Box<Self>, _key: Key) -> Option<Box<dyn Captain>> {
        None
    }
}

enum Style {
    Random,
    Hunter,
    Admiral(admiral::Options),
}

pub struct Bot {
    style: Style,
    game: Option<(Rc<Rules>, Box<dyn Captain>)>,
}

impl Bot {
    pub fn new(name: &str, arguments: &[String]) -> Result<Bot, Error> {
        let style = match name {
            "random" => without_arguments(Style::Random, arguments),
            "hunter" => without_arguments(Style::Hunter, arguments),
            "admiral" => admiral::Options::parse(arguments).map(Style::Admiral),
            _ => return Err(unknown(name)),
        };
        let style = style.map_err(|problem| Error::Arguments {
            name: name.to_owned(),
            problem,
        })?;
        Ok(Bot { style, game: None })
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
            (Message::Place { .. }, Some((_, captain))) => Some(Action::Place(captain.place())),
            (Message::Turn(turn), Some((_, captain))) => Some(captain.turn(turn)),
            (Message::Identify { .. }, Some((_, captain))) => {
                Some(Action::Identify(captain.identify()))
            }
            (news, Some((_, captain))) => {
                captain.hear(news);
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
        let captain = successor.unwrap_or_else(|| match self.style {
            Style::Random => random::captain(rules.clone(), key),
            Style::Hunter => hunter::captain(rules.clone(), key),
            Style::Admiral(options) => admiral::captain(rules.clone(), key, options),
        });
        self.game = Some((rules, captain));
        Ok(())
    }
}

fn without_arguments(style: Style, arguments: &[String]) -> Result<Style, String> {
    match arguments.first() {
        None => Ok(style),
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

/// Fleets have dice of their own, so that a rival cannot work one out from the shots it sees.
fn secret_fleet(rules: &Rules, key: Key) -> Fleet {
    rules.random_fleet(&mut key.derive("fleet").dice())
}

/// The first of the items with the highest score.
fn best_by<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, item)| item)
}
