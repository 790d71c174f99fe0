//! Which matches a plan holds, and in what order.

mod comparison;
mod fixed_league;
mod fixture;
mod match_set;
mod practice;
mod shard;

use fixed_league::FixedLeague;
pub use fixture::Fixture;
pub(crate) use fixture::numbered;
pub(crate) use match_set::{MatchSet, Ring, ring};
pub use shard::{MAX_SHARDS, Shard};

use crate::league::Matchmaking;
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
            (Style::Ladder { .. }, _) => fixed(std::iter::empty()),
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
            (Style::League(_), _) => {
                let league = FixedLeague::of(self).expect("it is not paired by results");
                let positions = league.positions(self.shard);
                fixed(positions.map(move |position| league.fixture(position)))
            }
        }
    }

    /// How much the plan holds; for a comparison, the most that it may take. A ladder plans nothing.
    pub fn size(&self) -> Size {
        let bots = self.drawn_count();
        let (matches, rounds) = match &self.style {
            Style::Match { rounds } => (1, *rounds),
            Style::League(league) => match league.opponents {
                Some(each) => (
                    (bots * each.min(bots.saturating_sub(1)) / 2) as u64,
                    league.rounds,
                ),
                None => ((league.name.format().matches_a_round)(self), league.rounds),
            },
            Style::Compare(comparison) => return comparison.size(self),
            Style::Ladder { .. } => return Size::default(),
            Style::Score(targets) => return targets.size(self),
        };
        let matches = matches * u64::from(rounds);
        let matches = self.shard.map_or(matches, |shard| shard.share_of(matches));
        Size {
            matches,
            games: matches.saturating_mul(self.games.into()),
        }
    }

    /// Tells by its seats and round whether a match is for this plan's shard, if it has one.
    pub(crate) fn own_matches(&self) -> impl Fn(&[usize], u32) -> bool {
        let share = self.shard.and_then(|it| Some((it, FixedLeague::of(self)?)));
        move |seats, round| {
            (share.as_ref()).is_none_or(|(shard, league)| league.is_in_shard(*shard, seats, round))
        }
    }

    /// Those of `count` shards that have a match left to play.
    pub fn unfinished_shards(&self, tally: &Tally, count: u32) -> Vec<Shard> {
        let Some(league) = FixedLeague::of(self) else {
            return Vec::new();
        };
        let is_unfinished = |&shard: &Shard| {
            let mut positions = league.positions(Some(shard));
            positions.any(|position| !tally.has_finished(&league.fixture(position)))
        };
        let shards = (0..count).map(|first| Shard::holding(first.into(), count));
        shards.filter(is_unfinished).collect()
    }

    fn in_given_seats(&self, rounds: u32) -> impl Iterator<Item = Fixture> {
        (self.first_match..).zip(1..=rounds).map(|(number, round)| {
            let seats: Vec<usize> = (0..self.entrants.len()).collect();
            let chance = self.chance_of(&seats, round);
            Fixture::new(self, number, round, seats, chance)
        })
    }
}
