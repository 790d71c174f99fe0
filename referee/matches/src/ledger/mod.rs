//! Game records, added up. Its size depends on the number of bots, not of games.

mod tally;

use std::collections::{BTreeMap, HashMap};

pub use tally::Results;
pub(crate) use tally::{BotTally, MatchTally};

use crate::comparison::Evidence;
use crate::schedule::MatchSet;
use crate::score::ScoreTally;
use crate::{Fixture, Plan, ReplyTimes, Result, SavedRun, Size, Standing, Style};

pub struct Ledger {
    pub(crate) bots: Vec<BotTally>,
    /// The earlier entrant of each pair against the later.
    pub(crate) pairs: BTreeMap<(usize, usize), Results>,
    pub(crate) scores: ScoreTally,
    pub(crate) evidence: Option<Evidence>,
    /// Each finished match by its seats and round, where later pairings depend on it.
    by_round: Option<HashMap<(usize, usize, u32), Results>>,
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
            evidence: match plan.style {
                Style::Compare(comparison) => Some(Evidence::new(comparison)),
                _ => None,
            },
            by_round: plan.style.is_staged().then(HashMap::new),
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
        let share = saved.plan().shard.map(|_| {
            let fixtures = saved.plan().league_fixtures();
            fixtures.fold(MatchSet::default(), |mut share, fixture| {
                share.insert(&fixture.seats, fixture.round);
                share
            })
        });
        saved.for_each_game(|game| {
            let is_shared_out =
                |share: &MatchSet| share.contains(game.entrants, game.fixture.round);
            if wanted(game.standing) && share.as_ref().is_none_or(is_shared_out) {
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
        }
        match &mut self.evidence {
            None => self.count(tally),
            Some(evidence) if tally.is_complete() => {
                let counted = evidence.weigh(tally);
                counted.into_iter().for_each(|tally| self.count(tally));
            }
            Some(_) => {}
        }
    }

    fn count(&mut self, tally: MatchTally) {
        if tally.is_complete() {
            if let (Some(by_round), &[a, b]) = (&mut self.by_round, &tally.entrants[..]) {
                by_round.insert((a, b, tally.round), tally.pairs[0][1]);
            }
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

    /// From `a`'s side, in a Swiss tournament or a knockout.
    pub(crate) fn match_results(&self, [a, b]: [usize; 2], round: u32) -> Option<Results> {
        let seated = |a, b| self.by_round.as_ref()?.get(&(a, b, round)).copied();
        seated(a, b).or_else(|| seated(b, a).map(Results::reversed))
    }

    pub fn is_complete(&self, plan: &Plan) -> bool {
        self.done.matches >= plan.size().matches
            || self.evidence.as_ref().is_some_and(Evidence::is_decided)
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
