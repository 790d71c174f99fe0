//! The games of one match, added up.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use broadside_protocol::Outcome;

use crate::score::Cost;
use crate::{FaultKind, FaultReport, Fixture, GameRecord, Plan, ReplyTimes, Style};

/// For each bot and kind of fault.
const FAULTS_LISTED: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// A draw counts half.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (2 * self.wins + self.draws) as f64 / (2 * self.games()) as f64)
    }

    pub fn reversed(self) -> Results {
        Results {
            wins: self.losses,
            losses: self.wins,
            ..self
        }
    }

    /// Whether more games were won than lost.
    pub fn lead(self) -> Ordering {
        self.wins.cmp(&self.losses)
    }

    pub fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win => self.wins += 1,
            Outcome::Draw => self.draws += 1,
            Outcome::Loss => self.losses += 1,
        }
    }
}

impl std::ops::AddAssign for Results {
    fn add_assign(&mut self, more: Results) {
        self.wins += more.wins;
        self.draws += more.draws;
        self.losses += more.losses;
    }
}

/// One bot's games, in one match or in all.
#[derive(Clone, Debug, Default)]
pub(crate) struct BotTally {
    pub outcomes: Results,
    /// Wins by sinking the enemy. Those by forfeit or at the turn limit say nothing of speed.
    pub clean_wins: u64,
    pub turns_in_clean_wins: u64,
    pub fault_counts: BTreeMap<FaultKind, u64>,
    pub first_faults: BTreeMap<FaultKind, Vec<FaultReport>>,
    pub times: ReplyTimes,
}

impl BotTally {
    pub fn merge(&mut self, other: BotTally) {
        self.outcomes += other.outcomes;
        self.clean_wins += other.clean_wins;
        self.turns_in_clean_wins += other.turns_in_clean_wins;
        self.times.merge(&other.times);
        for (kind, count) in other.fault_counts {
            *self.fault_counts.entry(kind).or_default() += count;
        }
        for (kind, more) in other.first_faults {
            // By game, not by arrival, so that the list is the same at any `--jobs`.
            let listed = self.first_faults.entry(kind).or_default();
            listed.extend(more);
            listed.sort_by_key(|report| report.game);
            listed.truncate(FAULTS_LISTED);
        }
    }
}

/// The games of one match so far.
pub(crate) struct MatchTally {
    pub entrants: Vec<usize>,
    pub round: u32,
    pub games: u32,
    games_planned: u32,
    pub seats: Vec<BotTally>,
    /// Each seat against each later one, by place.
    pub pairs: [[Results; 3]; 2],
    pub costs: Vec<Cost>,
    /// In a comparison, what the new bot took from each game.
    pub half_points: Vec<u8>,
}

impl MatchTally {
    pub fn new(fixture: &Fixture, entrants: &[usize]) -> MatchTally {
        MatchTally {
            entrants: entrants.to_vec(),
            round: fixture.round,
            games: 0,
            games_planned: fixture.games,
            seats: vec![BotTally::default(); entrants.len()],
            pairs: Default::default(),
            costs: Vec::new(),
            half_points: Vec::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.games == self.games_planned
    }

    pub fn add(&mut self, plan: &Plan, game: &GameRecord) {
        self.games += 1;
        if let [alone] = &game.seats[..] {
            self.costs.push(Cost::of(&plan.rules, alone));
        }
        let ending = game.ending();
        if let (Style::Compare(_), &[seated_first, _]) = (&plan.style, &self.entrants[..]) {
            let [new, old] = [seated_first, 1 - seated_first].map(|seat| game.seats[seat].place);
            self.half_points.push((old.cmp(&new) as i8 + 1) as u8);
        }
        for (seat, (tally, record)) in self.seats.iter_mut().zip(&game.seats).enumerate() {
            tally.outcomes.count(ending.outcome(seat));
            tally.times.add_game(record);
            if record.finished && record.place == 1 {
                tally.clean_wins += 1;
                tally.turns_in_clean_wins += u64::from(record.turns);
            }
            if let Some(fault) = &record.fault {
                *tally.fault_counts.entry(fault.kind).or_default() += 1;
                let listed = tally.first_faults.entry(fault.kind).or_default();
                if listed.len() < FAULTS_LISTED {
                    let name = &plan.entrants[self.entrants[seat]].name;
                    listed.extend(FaultReport::of(name, game.id, record));
                }
            }
            for (later, other) in game.seats.iter().enumerate().skip(seat + 1) {
                self.pairs[seat][later].count(match record.place.cmp(&other.place) {
                    Ordering::Less => Outcome::Win,
                    Ordering::Equal => Outcome::Draw,
                    Ordering::Greater => Outcome::Loss,
                });
            }
        }
    }
}
