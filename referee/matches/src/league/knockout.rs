//! A knockout: the loser of each tie is out. The entrants are in the order of their seeds.

use broadside_stats::{Knockout, Tie};

use super::format::{LeagueFormat, Matchmaking, Pairing, Ranking, Tournament};
use crate::schedule::numbered;
use crate::{Fixture, Plan, Results, Tally};

pub(super) const FORMAT: LeagueFormat = LeagueFormat {
    title: "knockout",
    round: "leg",
    usual_rounds: |_| 1,
    matches_a_round: |plan| plan.entrants.len() as u64 - 1,
    matchmaking: Matchmaking::ByResults(|plan, legs| {
        Box::new(KnockoutTournament {
            plan,
            legs,
            bracket: Knockout::new(plan.entrants.len()),
            matches_opened: 0,
        })
    }),
};

struct KnockoutTournament<'a> {
    plan: &'a Plan,
    /// The matches in each tie.
    legs: u32,
    bracket: Knockout,
    matches_opened: u64,
}

impl KnockoutTournament<'_> {
    /// The results of a tie over all its legs, once all are played.
    fn results(&self, tally: &Tally, pair: [usize; 2]) -> Option<Results> {
        (1..=self.legs).try_fold(Results::default(), |mut sum, leg| {
            sum += tally.match_results(pair, leg)?;
            Some(sum)
        })
    }

    fn pairings(&self, tally: &Tally) -> Vec<Vec<Pairing>> {
        let name = |entrant: usize| self.plan.entrants[entrant].name.clone();
        let line = |tie: &Tie| {
            let pair = tie.challenger.map(|challenger| [tie.favourite, challenger]);
            let results = pair.and_then(|pair| self.results(tally, pair));
            let winner = match results {
                None if tie.challenger.is_some() => None,
                Some(results) if !favourite_goes_on(results) => tie.challenger,
                _ => Some(tie.favourite),
            };
            Pairing {
                a: name(tie.favourite),
                b: tie.challenger.map(name),
                results,
                winner: winner.map(name),
            }
        };
        let rounds = self.bracket.rounds().iter();
        rounds.map(|ties| ties.iter().map(line).collect()).collect()
    }
}

/// A drawn tie goes to the better seed.
fn favourite_goes_on(results: Results) -> bool {
    results.lead().is_ge()
}

impl Tournament for KnockoutTournament<'_> {
    fn advance(&mut self, tally: &Tally) -> Option<Vec<Fixture>> {
        if self.matches_opened > 0 {
            let pairs = self.bracket.next_pairs().into_iter();
            let results = pairs.map(|pair| self.results(tally, pair));
            let mut results = results.collect::<Option<Vec<_>>>()?.into_iter();
            self.bracket
                .advance(|_| results.next().is_some_and(favourite_goes_on));
        }
        let (plan, legs) = (self.plan, self.legs);
        let pairs = self.bracket.next_pairs().into_iter();
        let matches =
            pairs.flat_map(|pair| (1..=legs).flat_map(move |leg| plan.meeting(pair.into(), leg)));
        let fixtures = Vec::from_iter(numbered(matches, plan.first_match + self.matches_opened));
        self.matches_opened += fixtures.len() as u64;
        Some(fixtures).filter(|fixtures| !fixtures.is_empty())
    }

    fn ranking(&self, tally: &Tally) -> Ranking {
        let (places, rounds) = (self.bracket.places(), self.pairings(tally));
        Ranking::ByBracket { places, rounds }
    }
}
