//! The games of one run, added up for each of its players, within a budget of time.

use std::collections::BTreeMap;
use std::time::Duration;

use broadside_matches::{
    Clock, FaultKind, FaultReport, GameId, GameRecord, Plan, Result, RunFolder, SavedRun,
    SeatRecord,
};
use broadside_stats::{Histogram, Tally};

/// Charged time. Once a student has spent the budget, the game under way and the rest are lost.
#[derive(Clone)]
pub(super) struct Meter {
    budget: Duration,
    clock: Clock,
    /// For the students' seats, which come first.
    spent: Vec<Duration>,
}

impl Meter {
    pub fn new(budget: Duration, clock: Clock, students: usize) -> Meter {
        Meter {
            budget,
            clock,
            spent: vec![Duration::ZERO; students],
        }
    }

    pub fn add(&mut self, game: &GameRecord) {
        for (spent, seat) in self.spent.iter_mut().zip(&game.seats) {
            *spent += seat.time_taken() + missing_reply(self.clock, seat);
        }
    }

    pub fn time_left(&self, seat: usize) -> Option<Duration> {
        Some(self.budget.saturating_sub(*self.spent.get(seat)?))
    }

    fn is_spent_by(&self, seat: usize) -> bool {
        self.spent.get(seat).is_some_and(|&it| it > self.budget)
    }

    pub fn is_spent(&self) -> bool {
        (0..self.spent.len()).any(|seat| self.is_spent_by(seat))
    }
}

/// A reply that never came has no time in the record, so it has a fixed price.
fn missing_reply(clock: Clock, seat: &SeatRecord) -> Duration {
    let turn = u64::from(clock.turn_ms.unwrap_or(0));
    let is_first = seat.fresh && seat.times.is_empty();
    let start = if is_first { clock.start_ms.into() } else { 0 };
    let asked = seat.fault.as_ref().filter(|fault| fault.request.is_some());
    Duration::from_millis(match asked.map(|fault| fault.kind) {
        Some(FaultKind::Timeout) => turn + u64::from(clock.bank_ms) + start,
        Some(FaultKind::Crash | FaultKind::Resources) => turn,
        _ => 0,
    })
}

fn was_cut_short(game: &GameRecord) -> bool {
    let mut faults = game.seats.iter().flat_map(|seat| &seat.fault);
    faults.any(|fault| fault.is_over_budget())
}

/// The worst makes the best lesson.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Badness {
    Turns(u16),
    Loss,
    Forfeit,
}

/// What one player made of a run.
#[derive(Clone, Default)]
pub(super) struct Side {
    pub record: Option<RunFolder>,
    pub seat: usize,
    /// Against each other seat, by place.
    pub results: Tally,
    /// In target practice.
    pub turns: Histogram,
    pub sunk: u64,
    pub played: u64,
    /// Games that count as lost, because it had spent its time.
    pub unplayed: u64,
    /// Games in which an opponent forfeited or had no time left.
    pub gifts: u64,
    pub forfeits: BTreeMap<FaultKind, u64>,
    /// The first of each kind.
    pub faults: Vec<String>,
    /// The game to learn from, and how bad it was.
    pub worst: Option<(Badness, GameId)>,
    /// The same for two bots that played the same games.
    pub signature: Option<blake3::Hash>,
}

impl Side {
    /// One for each seat; `None` if games are still to be played.
    pub fn read_all(folder: &RunFolder, mut meter: Meter) -> Result<Option<Vec<Side>>> {
        if !folder.holds_run() {
            return Ok(None);
        }
        let saved = SavedRun::open(folder)?;
        let (plan, mut play) = (saved.plan(), blake3::Hasher::new());
        let side = |seat| Side {
            record: Some(folder.clone()),
            seat,
            ..Side::default()
        };
        let mut sides: Vec<Side> = (0..plan.entrants.len()).map(side).collect();
        saved.for_each_game(|game| {
            if game.standing.counts() && !meter.is_spent() {
                let game = game.record()?;
                meter.add(&game);
                if !was_cut_short(&game) {
                    play.update(game.play.as_bytes());
                    sides.iter_mut().for_each(|side| side.add(plan, &game));
                }
            }
            Ok(())
        })?;
        let left = plan.size().games.saturating_sub(sides[0].played);
        if left > 0 && !meter.is_spent() {
            return Ok(None);
        }
        for side in &mut sides {
            side.signature = side.finished_a_game().then(|| play.finalize());
            (0..left).for_each(|_| side.add_unplayed(plan, meter.is_spent_by(side.seat)));
        }
        Ok(Some(sides))
    }

    pub fn forfeited(&self) -> u64 {
        self.forfeits.values().sum()
    }

    pub fn finished_a_game(&self) -> bool {
        self.forfeited() < self.played
    }

    fn add(&mut self, plan: &Plan, game: &GameRecord) {
        let own = &game.seats[self.seat];
        let others = game.seats.iter().filter(|seat| !std::ptr::eq(*seat, own));
        self.played += 1;
        self.gifts += u64::from(own.fault.is_none() && others.clone().any(|it| it.fault.is_some()));
        let mut badness = None;
        for other in others {
            match own.place.cmp(&other.place) {
                std::cmp::Ordering::Less => self.results.wins += 1,
                std::cmp::Ordering::Equal => self.results.draws += 1,
                std::cmp::Ordering::Greater => {
                    self.results.losses += 1;
                    badness = Some(Badness::Loss);
                }
            }
        }
        if game.seats.len() == 1 {
            let limit = plan.rules.settings().max_turns;
            let turns = if own.finished { own.turns } else { limit };
            self.turns.add(turns.into());
            self.sunk += u64::from(own.finished);
            badness = Some(Badness::Turns(turns));
        }
        if let Some(fault) = &own.fault {
            let count = self.forfeits.entry(fault.kind).or_default();
            *count += 1;
            let report = (*count == 1).then(|| FaultReport::of("your bot", game.id, own));
            self.faults.extend(report.flatten().map(|it| it.message));
            badness = Some(Badness::Forfeit);
        }
        if badness > self.worst.map(|(badness, _)| badness) {
            self.worst = badness.map(|badness| (badness, game.id));
        }
    }

    fn add_unplayed(&mut self, plan: &Plan, is_to_blame: bool) {
        let others = plan.entrants.len() as u64 - 1;
        if others == 0 {
            self.turns.add(plan.rules.settings().max_turns.into());
        }
        let (games, results) = match is_to_blame {
            true => (&mut self.unplayed, &mut self.results.losses),
            false => (&mut self.gifts, &mut self.results.wins),
        };
        *games += 1;
        *results += others;
    }

    /// Adds another match of a league.
    pub fn merge(&mut self, other: &Side) {
        self.results += other.results;
        self.played += other.played;
        self.unplayed += other.unplayed;
        self.gifts += other.gifts;
        if other
            .forfeits
            .keys()
            .any(|it| !self.forfeits.contains_key(it))
        {
            self.faults.extend(other.faults.iter().cloned());
        }
        for (&kind, count) in &other.forfeits {
            *self.forfeits.entry(kind).or_default() += count;
        }
        if other.worst.map(|it| it.0) > self.worst.map(|it| it.0) {
            (self.worst, self.seat) = (other.worst, other.seat);
            self.record.clone_from(&other.record);
        }
    }
}
