//! Game records, added up. Its size depends on the number of bots, not of games.

use std::cmp::Ordering;
use std::collections::{BTreeMap, HashMap};

use broadside_protocol::Outcome;

use crate::schedule::MatchSet;
use crate::score::{Cost, ScoreTally};
use crate::{
    FaultKind, FaultReport, Fixture, GameRecord, Plan, ReplyTimes, Result, SavedRun, Size, Standing,
};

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

    fn count(&mut self, outcome: Outcome) {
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
    fn merge(&mut self, other: BotTally) {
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
    entrants: Vec<usize>,
    round: u32,
    games: u32,
    games_planned: u32,
    seats: Vec<BotTally>,
    /// Each seat against each later one, by place.
    pairs: [[Results; 3]; 2],
    costs: Vec<Cost>,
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

pub struct Ledger {
    pub(crate) bots: Vec<BotTally>,
    /// The earlier entrant of each pair against the later.
    pub(crate) pairs: BTreeMap<(usize, usize), Results>,
    pub(crate) scores: ScoreTally,
    finished: MatchSet,
    done: Size,
    provisional_games: u64,
}

impl Ledger {
    pub fn new(plan: &Plan) -> Ledger {
        Ledger {
            bots: vec![BotTally::default(); plan.entrants.len()],
            pairs: BTreeMap::new(),
            scores: ScoreTally::new(plan),
            finished: MatchSet::default(),
            done: Size {
                matches: 0,
                games: 0,
            },
            provisional_games: 0,
        }
    }

    /// Every game that counts, those of unfinished matches too.
    pub fn of(saved: &SavedRun) -> Result<Ledger> {
        Ledger::of_games(saved, Standing::counts)
    }

    /// What a resumed run starts from.
    pub fn of_finished_matches(saved: &SavedRun) -> Result<Ledger> {
        Ledger::of_games(saved, |standing| standing == Standing::Counted)
    }

    fn of_games(saved: &SavedRun, wanted: fn(Standing) -> bool) -> Result<Ledger> {
        let mut ledger = Ledger::new(saved.plan());
        let mut open = HashMap::new();
        saved.for_each_game(|game| {
            if wanted(game.standing) {
                let tally = open.entry(game.attempt);
                let tally = tally.or_insert_with(|| MatchTally::new(game.fixture, game.entrants));
                tally.add(saved.plan(), &game.record()?);
                if tally.is_complete() {
                    open.remove(&game.attempt)
                        .into_iter()
                        .for_each(|tally| ledger.add(tally));
                }
            }
            Ok(())
        })?;
        open.into_values().for_each(|tally| ledger.add(tally));
        Ok(ledger)
    }

    pub(crate) fn add(&mut self, tally: MatchTally) {
        if tally.is_complete() {
            self.finished.insert(&tally.entrants, tally.round);
            self.done.matches += 1;
            self.done.games += u64::from(tally.games);
        } else {
            self.provisional_games += u64::from(tally.games);
        }
        self.scores.add(tally.entrants[0], tally.round, tally.costs);
        for (seat, (&entrant, bot)) in tally.entrants.iter().zip(tally.seats).enumerate() {
            self.bots[entrant].merge(bot);
            for (later, &other) in tally.entrants.iter().enumerate().skip(seat + 1) {
                let results = tally.pairs[seat][later];
                let results = if entrant < other {
                    results
                } else {
                    results.reversed()
                };
                *self
                    .pairs
                    .entry((entrant.min(other), entrant.max(other)))
                    .or_default() += results;
            }
        }
    }

    pub(crate) fn has_finished(&self, fixture: &Fixture) -> bool {
        self.finished.contains(&fixture.seats, fixture.round)
    }

    /// The finished matches, and their games.
    pub fn done(&self) -> Size {
        self.done
    }

    pub fn games(&self) -> u64 {
        self.done.games + self.provisional_games
    }

    pub fn reply_times(&self, entrant: usize) -> &ReplyTimes {
        &self.bots[entrant].times
    }
}
