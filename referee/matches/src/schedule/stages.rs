//! Tournaments in which each round is paired from the results of those before it.

use std::collections::VecDeque;

use serde::Serialize;

use super::{Next, Schedule};
use crate::{Fixture, Ledger, Results};

pub(crate) trait Stages: Send {
    /// Closes the round under way and opens the next, whose matches it returns. `None` while a
    /// result is missing, and after the last round.
    fn advance(&mut self, ledger: &Ledger) -> Option<Vec<Fixture>>;

    fn catch_up(&mut self, ledger: &Ledger) {
        while self.advance(ledger).is_some() {}
    }
}

/// One line of a Swiss round or of a bracket.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Pairing {
    pub a: String,
    /// `None` for a bye.
    pub b: Option<String>,
    /// From `a`'s side, once they have played.
    #[serde(flatten)]
    pub results: Option<Results>,
    /// `None` until they have played, and for a drawn Swiss match.
    pub winner: Option<String>,
}

pub(super) struct Staged<S> {
    stages: S,
    due: VecDeque<Fixture>,
}

impl<S> Staged<S> {
    pub fn new(stages: S) -> Self {
        let due = VecDeque::new();
        Staged { stages, due }
    }
}

impl<S: Stages> Schedule for Staged<S> {
    fn next(&mut self, ledger: &Ledger) -> Next {
        if self.due.is_empty() {
            self.due = self.stages.advance(ledger).unwrap_or_default().into();
        }
        self.due.pop_front().map_or(Next::Nothing, Next::Play)
    }
}
