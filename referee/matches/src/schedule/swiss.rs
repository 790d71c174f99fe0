//! A Swiss tournament, as far as its results go.

use std::cmp::Ordering;

use broadside_stats::{Swiss, SwissRound};
use serde::Serialize;

use super::{Pairing, Stages};
use crate::{Fixture, Ledger, Plan, Results};

/// What orders a Swiss table, in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize)]
pub struct SwissScores {
    pub points: f64,
    pub buchholz: f64,
    pub sonneborn_berger: f64,
}

pub(crate) struct SwissStages<'a> {
    plan: &'a Plan,
    round_count: usize,
    /// The entrant that each of the players of `table` is, by lot.
    entrants: Vec<usize>,
    table: Swiss,
    rounds: Vec<SwissRound>,
    rounds_closed: usize,
}

impl<'a> SwissStages<'a> {
    pub fn new(plan: &'a Plan, rounds: u32) -> Self {
        let mut entrants = plan.by_name();
        plan.lots("swiss").shuffle(&mut entrants);
        SwissStages {
            plan,
            round_count: rounds as usize,
            table: Swiss::new(entrants.len()),
            entrants,
            rounds: Vec::new(),
            rounds_closed: 0,
        }
    }

    fn results(&self, ledger: &Ledger, players: [usize; 2], round: usize) -> Option<Results> {
        ledger.match_results(players.map(|player| self.entrants[player]), round as u32)
    }

    fn close_round(&mut self, ledger: &Ledger) -> Option<()> {
        let Some(round) = self.rounds.get(self.rounds_closed) else {
            return Some(());
        };
        let result = |&pair: &[usize; 2]| self.results(ledger, pair, self.rounds.len());
        let results: Vec<Results> = round.pairs.iter().map(result).collect::<Option<_>>()?;
        for (&pair, results) in round.pairs.iter().zip(results) {
            self.table.record(pair, results.lead());
        }
        if let Some(bye) = round.bye {
            self.table.record_bye(bye);
        }
        self.rounds_closed += 1;
        Some(())
    }

    /// By entrant, after the rounds that have been finished.
    pub fn scores(&self) -> Vec<SwissScores> {
        let mut scores = vec![SwissScores::default(); self.entrants.len()];
        for row in self.table.standings() {
            scores[self.entrants[row.player]] = SwissScores {
                points: row.points,
                buchholz: row.buchholz,
                sonneborn_berger: row.sonneborn_berger,
            };
        }
        scores
    }

    pub fn pairings(&self, ledger: &Ledger) -> Vec<Vec<Pairing>> {
        let name = |player: usize| self.plan.entrants[self.entrants[player]].name.clone();
        let lines = |(round, number): (&SwissRound, usize)| {
            let matches = round.pairs.iter().map(|&[a, b]| {
                let results = self.results(ledger, [a, b], number);
                let winner = match results.map(Results::lead) {
                    Some(Ordering::Greater) => Some(name(a)),
                    Some(Ordering::Less) => Some(name(b)),
                    _ => None,
                };
                Pairing {
                    a: name(a),
                    b: Some(name(b)),
                    results,
                    winner,
                }
            });
            let bye = round.bye.map(|player| Pairing {
                a: name(player),
                b: None,
                results: None,
                winner: Some(name(player)),
            });
            matches.chain(bye).collect()
        };
        self.rounds.iter().zip(1..).map(lines).collect()
    }
}

impl Stages for SwissStages<'_> {
    fn advance(&mut self, ledger: &Ledger) -> Option<Vec<Fixture>> {
        self.close_round(ledger)?;
        let round = (self.rounds.len() < self.round_count).then(|| self.table.next_round())?;
        let first = self.plan.first_match + (self.rounds.len() * round.pairs.len()) as u64;
        let matches = round.pairs.iter().flat_map(|pair| {
            let group = pair.map(|player| self.entrants[player]).into();
            self.plan.meeting(group, self.rounds.len() as u32 + 1)
        });
        let numbered = matches.zip(first..);
        let fixtures = numbered.map(|(fixture, number)| Fixture { number, ..fixture });
        let fixtures = fixtures.collect();
        self.rounds.push(round);
        Some(fixtures)
    }
}
