//! The games of a run, added up. The size of a tally depends on the number of bots, not of games.

mod bot;
mod comparison;
mod one_match;
mod packed;
mod practice;

use std::collections::{BTreeMap, HashMap};

pub use bot::{BotTally, FaultReport};
use comparison::ComparisonTally;
pub use comparison::{Conclusion, Finding};
pub(crate) use one_match::MatchTally;
pub(crate) use packed::PackedTally;
pub use practice::Costs;
use practice::Differences;

use crate::schedule::MatchSet;
use crate::{
    Fixture, GameStatus, Plan, ReplyTimes, Result, Results, SavedGame, SavedRun, Size, Style,
};
use broadside_stats::Meeting;

pub struct Tally {
    /// Each entrant's games.
    pub bots: Vec<BotTally>,
    /// The results of the earlier entrant of each pair against the later.
    pub pairs: BTreeMap<(usize, usize), Results>,
    times: Vec<ReplyTimes>,
    differences: Differences,
    comparison: Option<ComparisonTally>,
    /// Each finished match by its seats and round, where later pairings depend on it.
    by_round: Option<HashMap<(usize, usize, u32), Results>>,
    finished: MatchSet,
    done: Size,
    provisional_games: u64,
}

impl Tally {
    pub fn new(plan: &Plan) -> Tally {
        Tally {
            bots: vec![BotTally::default(); plan.entrants.len()],
            pairs: BTreeMap::new(),
            times: vec![ReplyTimes::default(); plan.entrants.len()],
            differences: Differences::new(plan),
            comparison: match plan.style {
                Style::Compare(comparison) => Some(ComparisonTally::new(comparison)),
                _ => None,
            },
            by_round: plan.style.is_paired_by_results().then(HashMap::new),
            finished: MatchSet::default(),
            done: Size::default(),
            provisional_games: 0,
        }
    }

    /// Adds up every game that counts, those of unfinished matches too.
    pub fn of(saved: &SavedRun) -> Result<Tally> {
        Tally::of_games(saved, GameStatus::counts)
    }

    /// Adds up what a resumed run starts from.
    pub fn of_finished_matches(saved: &SavedRun) -> Result<Tally> {
        Tally::of_games(saved, |status| status == GameStatus::Counted)
    }

    fn of_games(saved: &SavedRun, wanted: fn(GameStatus) -> bool) -> Result<Tally> {
        let mut tally = Tally::new(saved.plan());
        let mut open = HashMap::new();
        let is_own = saved.plan().own_matches();
        saved.for_each_game(|game| {
            if wanted(game.status)
                && (open.contains_key(&game.attempt) || is_own(game.entrants, game.fixture.round))
            {
                let played = open.entry(game.attempt);
                let played = played.or_insert_with(|| MatchTally::new(game.fixture, game.entrants));
                played.add(saved.plan(), &game.record()?);
                if played.is_complete() {
                    tally.add(open.remove(&game.attempt).expect("it was just added to"));
                }
            }
            Ok(())
        })?;
        open.into_values().for_each(|played| tally.add(played));
        Ok(tally)
    }

    /// Makes room for a ladder's next version.
    pub(crate) fn add_entrant(&mut self) {
        self.bots.push(BotTally::default());
        self.times.push(ReplyTimes::default());
    }

    /// The results that ratings rest on: none of a bot that always forfeits.
    pub fn rated_meetings(&self) -> impl Iterator<Item = Meeting> {
        let pairs = self
            .pairs
            .iter()
            .map(|(&(a, b), &results)| Meeting { a, b, results });
        pairs.filter(|it| {
            [it.a, it.b]
                .iter()
                .all(|&bot| !self.bots[bot].always_forfeits())
        })
    }

    pub(crate) fn add(&mut self, played: MatchTally) {
        if played.is_complete() {
            self.finished.insert(&played.entrants, played.round);
        }
        match &mut self.comparison {
            None => self.count(played),
            Some(comparison) if played.is_complete() => {
                let counted = comparison.weigh(played);
                counted.into_iter().for_each(|played| self.count(played));
            }
            Some(_) => {}
        }
    }

    fn count(&mut self, played: MatchTally) {
        if played.is_complete() {
            if let (Some(by_round), &[a, b]) = (&mut self.by_round, &played.entrants[..]) {
                by_round.insert((a, b, played.round), played.pairs[0][1]);
            }
            self.done.matches += 1;
            self.done.games += u64::from(played.games);
        } else {
            self.provisional_games += u64::from(played.games);
        }
        self.differences
            .add(played.entrants[0], played.round, played.costs);
        for (seat, &entrant) in played.entrants.iter().enumerate() {
            self.bots[entrant].merge(&played.seats[seat]);
            self.times[entrant].merge(&played.times[seat]);
            for (later, &other) in played.entrants.iter().enumerate().skip(seat + 1) {
                let results = played.pairs[seat][later];
                let (pair, results) = match entrant < other {
                    true => ((entrant, other), results),
                    false => ((other, entrant), results.reversed()),
                };
                *self.pairs.entry(pair).or_default() += results;
            }
        }
    }

    pub(crate) fn has_finished(&self, fixture: &Fixture) -> bool {
        self.finished.contains(&fixture.seats, fixture.round)
    }

    /// The results of one match from `a`'s side, in a league that is paired by results.
    pub(crate) fn match_results(&self, [a, b]: [usize; 2], round: u32) -> Option<Results> {
        let seated = |a, b| self.by_round.as_ref()?.get(&(a, b, round)).copied();
        seated(a, b).or_else(|| seated(b, a).map(Results::reversed))
    }

    /// Whether a game is among those added up. A comparison ignores the matches that were under
    /// way when it was decided.
    pub fn counts(&self, game: &SavedGame) -> bool {
        let is_late =
            self.comparison.is_some() && u64::from(game.fixture.round) > self.done.matches;
        game.status.counts() && !is_late
    }

    pub fn is_complete(&self, plan: &Plan) -> bool {
        let test = self.comparison.as_ref();
        self.done.matches >= plan.size().matches || test.is_some_and(ComparisonTally::is_decided)
    }

    /// The finished matches, and their games.
    pub fn done(&self) -> Size {
        self.done
    }

    pub fn games(&self) -> u64 {
        self.done.games + self.provisional_games
    }

    pub fn reply_times(&self, entrant: usize) -> &ReplyTimes {
        &self.times[entrant]
    }

    /// In target practice, the earlier entrant's cost minus the later's, fleet by fleet.
    pub fn differences(&self) -> &BTreeMap<(usize, usize), Costs> {
        &self.differences.by_pair
    }

    /// Where the test stands, if the run is a comparison.
    pub fn finding(&self) -> Option<Finding> {
        self.comparison.as_ref().map(ComparisonTally::finding)
    }
}
