//! A Swiss tournament: in each round, bots with like points meet.

use std::cmp::Ordering;

use broadside_stats::{Swiss, SwissRound};

use super::format::{LeagueFormat, Matchmaking, Pairing, Ranking, Tournament};
use crate::schedule::numbered;
use crate::{Fixture, Plan, Results, Tally};

pub(super) const FORMAT: LeagueFormat = LeagueFormat {
    title: "Swiss tournament",
    round: "round",
    usual_rounds: |bots| Swiss::default_rounds(bots).max(1) as u32,
    matches_a_round: |plan| plan.drawn_count() as u64 / 2,
    matchmaking: Matchmaking::ByResults(start),
};

struct SwissTournament<'a> {
    plan: &'a Plan,
    round_count: usize,
    /// The entrant that each of the players of `table` is, by lot.
    entrants: Vec<usize>,
    table: Swiss,
    rounds: Vec<SwissRound>,
    rounds_closed: usize,
}

fn start(plan: &Plan, rounds: u32) -> Box<dyn Tournament + '_> {
    let mut entrants = plan.drawn();
    plan.lots("swiss").shuffle(&mut entrants);
    Box::new(SwissTournament {
        plan,
        round_count: if entrants.len() < 2 {
            0
        } else {
            rounds as usize
        },
        table: Swiss::new(entrants.len()),
        entrants,
        rounds: Vec::new(),
        rounds_closed: 0,
    })
}

impl SwissTournament<'_> {
    fn results(&self, tally: &Tally, players: [usize; 2], round: usize) -> Option<Results> {
        tally.match_results(players.map(|player| self.entrants[player]), round as u32)
    }

    fn close_round(&mut self, tally: &Tally) -> Option<()> {
        let Some(round) = self.rounds.get(self.rounds_closed) else {
            return Some(());
        };
        let result = |&pair: &[usize; 2]| self.results(tally, pair, self.rounds.len());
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

    fn pairings(&self, tally: &Tally) -> Vec<Vec<Pairing>> {
        let name = |player: usize| self.plan.entrants[self.entrants[player]].name.clone();
        let lines = |(round, number): (&SwissRound, usize)| {
            let matches = round.pairs.iter().map(|&[a, b]| {
                let results = self.results(tally, [a, b], number);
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

impl Tournament for SwissTournament<'_> {
    fn advance(&mut self, tally: &Tally) -> Option<Vec<Fixture>> {
        self.close_round(tally)?;
        let round = (self.rounds.len() < self.round_count).then(|| self.table.next_round())?;
        let first = self.plan.first_match + (self.rounds.len() * round.pairs.len()) as u64;
        let matches = round.pairs.iter().flat_map(|pair| {
            let group = pair.map(|player| self.entrants[player]).into();
            self.plan.meeting(group, self.rounds.len() as u32 + 1)
        });
        let fixtures = numbered(matches, first).collect();
        self.rounds.push(round);
        Some(fixtures)
    }

    fn ranking(&self, tally: &Tally) -> Ranking {
        let mut scores = Swiss::new(self.plan.entrants.len()).scores();
        for (&entrant, own) in self.entrants.iter().zip(self.table.scores()) {
            scores[entrant] = own;
        }
        let rounds = self.pairings(tally);
        Ranking::ByPoints { scores, rounds }
    }
}
