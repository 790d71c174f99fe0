//! A knockout, as far as its results go. The entrants are in the order of their seeds.

use broadside_stats::{Knockout, Tie};

use super::{Pairing, Stages};
use crate::{Fixture, Ledger, Plan, Results};

pub(crate) struct KnockoutStages<'a> {
    plan: &'a Plan,
    /// The matches in each tie.
    legs: u32,
    bracket: Knockout,
    matches_opened: u64,
}

impl<'a> KnockoutStages<'a> {
    pub fn new(plan: &'a Plan, legs: u32) -> Self {
        KnockoutStages {
            plan,
            legs,
            bracket: Knockout::new(plan.entrants.len()),
            matches_opened: 0,
        }
    }

    /// Over all legs, once all are played.
    fn results(&self, ledger: &Ledger, pair: [usize; 2]) -> Option<Results> {
        (1..=self.legs).try_fold(Results::default(), |mut sum, leg| {
            sum += ledger.match_results(pair, leg)?;
            Some(sum)
        })
    }

    /// By entrant.
    pub fn places(&self) -> Vec<usize> {
        self.bracket.places()
    }

    pub fn pairings(&self, ledger: &Ledger) -> Vec<Vec<Pairing>> {
        let name = |entrant: usize| self.plan.entrants[entrant].name.clone();
        let line = |tie: &Tie| {
            let results = tie
                .challenger
                .and_then(|challenger| self.results(ledger, [tie.favourite, challenger]));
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

impl Stages for KnockoutStages<'_> {
    fn advance(&mut self, ledger: &Ledger) -> Option<Vec<Fixture>> {
        if self.matches_opened > 0 {
            let pairs = self.bracket.next_pairs().into_iter();
            let results = pairs.map(|pair| self.results(ledger, pair));
            let mut results = results.collect::<Option<Vec<_>>>()?.into_iter();
            self.bracket
                .advance(|_| results.next().is_some_and(favourite_goes_on));
        }
        let (plan, legs) = (self.plan, self.legs);
        let pairs = self.bracket.next_pairs().into_iter();
        let matches =
            pairs.flat_map(|pair| (1..=legs).flat_map(move |leg| plan.meeting(pair.into(), leg)));
        let fixtures: Vec<Fixture> = matches
            .zip(plan.first_match + self.matches_opened..)
            .map(|(fixture, number)| Fixture { number, ..fixture })
            .collect();
        self.matches_opened += fixtures.len() as u64;
        Some(fixtures).filter(|fixtures| !fixtures.is_empty())
    }
}
