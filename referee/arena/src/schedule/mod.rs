//! Which matches a plan holds, and in what order.

mod fixture;
mod match_set;
mod round_robin;

pub use fixture::Fixture;
pub(crate) use match_set::MatchSet;

use crate::{Ledger, Plan, Style};

pub(crate) enum Next {
    Play(Fixture),
    /// Nothing more for now. Once every match under way has ended, that means never.
    Nothing,
}

/// Hands out each match of a plan once, finished ones too. It may look at results so far.
pub(crate) trait Schedule: Send {
    fn next(&mut self, ledger: &Ledger) -> Next;
}

/// A schedule that results cannot change.
struct Fixed<I>(I);

impl<I: Iterator<Item = Fixture> + Send> Schedule for Fixed<I> {
    fn next(&mut self, _: &Ledger) -> Next {
        self.0.next().map_or(Next::Nothing, Next::Play)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub matches: u64,
    pub games: u64,
}

impl Plan {
    pub(crate) fn schedule(&self) -> Box<dyn Schedule + '_> {
        match self.style {
            Style::Match { rounds } => Box::new(Fixed(self.in_given_seats(rounds))),
            Style::RoundRobin { rounds } => Box::new(Fixed(round_robin::fixtures(self, rounds))),
            Style::Score(ref targets) => Box::new(Fixed(targets.fixtures(self))),
        }
    }

    pub fn size(&self) -> Size {
        let matches = match self.style {
            Style::Match { rounds } => rounds.into(),
            Style::RoundRobin { rounds } => round_robin::matches_a_round(self) * u64::from(rounds),
            Style::Score(ref targets) => return targets.size(self),
        };
        Size {
            matches,
            games: matches.saturating_mul(self.games.into()),
        }
    }

    fn in_given_seats(&self, rounds: u32) -> impl Iterator<Item = Fixture> {
        (self.first_match..).zip(1..=rounds).map(|(number, round)| {
            let seats: Vec<usize> = (0..self.entrants.len()).collect();
            let chance = self.chance_of(&seats, round);
            Fixture::new(self, number, round, seats, chance)
        })
    }
}
