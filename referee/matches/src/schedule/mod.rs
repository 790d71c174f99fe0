//! Which matches a plan holds, and in what order.

mod fixture;
mod knockout;
mod match_set;
mod round_robin;
mod shard;
mod stages;
mod swiss;
mod twins;

use std::collections::BTreeSet;

pub use fixture::Fixture;
pub(crate) use knockout::KnockoutStages;
pub(crate) use match_set::{MatchSet, Ring, ring};
pub use shard::{MAX_SHARDS, Shard};
pub use stages::Pairing;
use stages::Staged;
pub(crate) use stages::Stages;
pub use swiss::SwissScores;
pub(crate) use swiss::SwissStages;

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
            Style::RoundRobin { .. } | Style::Gauntlet { .. } => {
                Box::new(Fixed(self.league_fixtures()))
            }
            Style::Swiss { rounds } => Box::new(Staged::new(SwissStages::new(self, rounds))),
            Style::Knockout { rounds } => Box::new(Staged::new(KnockoutStages::new(self, rounds))),
            Style::Compare(ref comparison) => Box::new(twins::Twins {
                plan: self,
                comparison,
                rounds_opened: 0,
            }),
            Style::Score(ref targets) => Box::new(Fixed(targets.fixtures(self))),
        }
    }

    /// For a comparison, the most that it may take.
    pub fn size(&self) -> Size {
        let bots = self.entrants.len() as u64;
        let (matches, rounds) = match self.style {
            Style::Match { rounds } => (1, rounds),
            Style::RoundRobin { rounds, .. } | Style::Gauntlet { rounds } => {
                (round_robin::matches_a_round(self), rounds)
            }
            Style::Swiss { rounds } => (bots / 2, rounds),
            Style::Knockout { rounds } => (bots - 1, rounds),
            Style::Compare(ref comparison) => return twins::size(self, comparison),
            Style::Score(ref targets) => return targets.size(self),
        };
        let matches = matches * u64::from(rounds);
        let matches = self.shard.map_or(matches, |shard| shard.share_of(matches));
        Size {
            matches,
            games: matches.saturating_mul(self.games.into()),
        }
    }

    /// The matches of a round-robin or a gauntlet, or of one shard of it.
    pub(crate) fn league_fixtures(&self) -> impl Iterator<Item = Fixture> {
        let rounds = match self.style {
            Style::RoundRobin { rounds, .. } | Style::Gauntlet { rounds } => rounds,
            _ => 0,
        };
        round_robin::fixtures(self, rounds).filter(|fixture| {
            self.shard
                .is_none_or(|shard| shard == self.shard_of(fixture, shard.count()))
        })
    }

    fn shard_of(&self, fixture: &Fixture, count: u32) -> Shard {
        Shard::holding(fixture.number - self.first_match, count)
    }

    /// Those of `count` shards that have a match left to play.
    pub fn unfinished_shards(&self, ledger: &Ledger, count: u32) -> Vec<Shard> {
        let mut unfinished = BTreeSet::new();
        for fixture in self.league_fixtures() {
            if !ledger.has_finished(&fixture) {
                unfinished.insert(self.shard_of(&fixture, count));
            }
            if unfinished.len() == count as usize {
                break;
            }
        }
        unfinished.into_iter().collect()
    }

    fn in_given_seats(&self, rounds: u32) -> impl Iterator<Item = Fixture> {
        (self.first_match..).zip(1..=rounds).map(|(number, round)| {
            let seats: Vec<usize> = (0..self.entrants.len()).collect();
            let chance = self.chance_of(&seats, round);
            Fixture::new(self, number, round, seats, chance)
        })
    }
}
