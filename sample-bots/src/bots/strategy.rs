//! What every built-in bot does in a game, and the helpers that they share.

use broadside_protocol::{Cell, Message, Turn};
use broadside_rules::{Action, Fleet, Key, Rules};

/// Plays one game.
pub trait Strategy {
    fn place(&mut self) -> Fleet;
    fn turn(&mut self, turn: &Turn) -> Action;
    fn identify(&mut self) -> Vec<Cell>;
    fn hear(&mut self, _news: &Message) {}

    /// Who plays the next game under the same rules, if this strategy has anything to hand on.
    fn next_game(self: Box<Self>, _key: Key) -> Option<Box<dyn Strategy>> {
        None
    }
}

/// A random fleet. It has dice of its own, so that a rival cannot work it out from the shots.
pub fn secret_fleet(rules: &Rules, key: Key) -> Fleet {
    rules.random_fleet(&mut key.derive("fleet").dice())
}

/// The first of the items with the highest score.
pub fn best_by<T>(
    items: impl IntoIterator<Item = T>,
    mut score: impl FnMut(&T) -> f64,
) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.map(|(_, item)| item)
}
