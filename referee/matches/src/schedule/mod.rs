//! Which matches a plan holds, and in what order.

mod comparison;
mod fixture;
mod match_set;
mod practice;
mod shard;

use std::collections::BTreeSet;

use broadside_stats::drawn_pairs;

pub use fixture::Fixture;
pub(crate) use fixture::numbered;
pub(crate) use match_set::{MatchSet, Ring, ring};
pub use shard::{MAX_SHARDS, Shard};

use crate::league::{Groups, Matchmaking};
use crate::{Plan, Size, Style, Tally};

/// Hands out each match of a plan once, finished ones too, given the results so far. `None` means
/// that no match is due: for good, once every match under way has ended.
pub(crate) type Schedule<'a> = Box<dyn FnMut(&Tally) -> Option<Fixture> + Send + 'a>;

/// A schedule that results cannot change.
fn fixed<'a>(mut fixtures: impl Iterator<Item = Fixture> + Send + 'a) -> Schedule<'a> {
    Box::new(move |_| fixtures.next())
}

impl Plan {
    pub(crate) fn schedule(&self) -> Schedule<'_> {
        match (&self.style, self.style.matchmaking()) {
            (Style::Match { rounds }, _) => fixed(self.in_given_seats(*rounds)),
            (Style::Compare(comparison), _) => Box::new(comparison.schedule(self)),
            (Style::Score(targets), _) => fixed(targets.fixtures(self)),
            (Style::League(_), Some((Matchmaking::ByResults(start), rounds))) => {
                let (mut tournament, mut due) = (start(self, rounds), Vec::new().into_iter());
                Box::new(move |tally| {
                    if due.len() == 0 {
                        due = tournament.advance(tally)?.into_iter();
                    }
                    due.next()
                })
            }
            (Style::League(_), _) => fixed(self.league_fixtures()),
        }
    }

    /// How much the plan holds; for a comparison, the most that it may take.
    pub fn size(&self) -> Size {
        let bots = self.entrants.len();
        let (matches, rounds) = match &self.style {
            Style::Match { rounds } => (1, *rounds),
            Style::League(league) => match league.opponents {
                Some(each) => ((bots * each.min(bots - 1) / 2) as u64, league.rounds),
                None => ((league.name.format().matches_a_round)(self), league.rounds),
            },
            Style::Compare(comparison) => return comparison.size(self),
            Style::Score(targets) => return targets.size(self),
        };
        let matches = matches * u64::from(rounds);
        let matches = self.shard.map_or(matches, |shard| shard.share_of(matches));
        Size {
            matches,
            games: matches.saturating_mul(self.games.into()),
        }
    }

    /// The matches of a league with a fixed draw, or of one shard of it. Other runs have none.
    pub(crate) fn league_fixtures(&self) -> impl Iterator<Item = Fixture> {
        let (groups, rounds): (fn(&Plan) -> Groups, u32) = match self.style.matchmaking() {
            Some((Matchmaking::Fixed { groups, .. }, rounds)) => (groups, rounds),
            _ => (|_| Box::new(std::iter::empty()), 0),
        };
        let drawn = self.style.opponents().map(|each| self.draw_opponents(each));
        let matches = (1..=rounds).flat_map(move |round| {
            let groups = match drawn.clone() {
                Some(pairs) => Box::new(pairs.into_iter().map(Vec::from)),
                None => groups(self),
            };
            groups.flat_map(move |group| self.meeting(group, round))
        });
        numbered(matches, self.first_match).filter(|fixture| {
            self.shard
                .is_none_or(|shard| shard == self.shard_of(fixture, shard.count()))
        })
    }

    fn draw_opponents(&self, each: usize) -> Vec<[usize; 2]> {
        let (by_name, mut dice) = (self.by_name(), self.lots("opponents"));
        let drawn = drawn_pairs(by_name.len(), each, |bound| dice.below(bound));
        let entrants = |pair: [usize; 2]| pair.map(|at| by_name[at]);
        drawn.into_iter().map(entrants).collect()
    }

    fn shard_of(&self, fixture: &Fixture, count: u32) -> Shard {
        Shard::holding(fixture.number - self.first_match, count)
    }

    /// Those of `count` shards that have a match left to play.
    pub fn unfinished_shards(&self, tally: &Tally, count: u32) -> Vec<Shard> {
        let mut unfinished = BTreeSet::new();
        for fixture in self.league_fixtures() {
            if !tally.has_finished(&fixture) {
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
