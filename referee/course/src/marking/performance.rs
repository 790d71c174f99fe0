//! The games of one run, added up for each of its players, within a budget of time.

use std::time::Duration;

use broadside_matches::{
    BotTally, Clock, FaultCause, FaultKind, GameId, GameRecord, Plan, Result, RunFolder, SavedRun,
    SeatRecord,
};
use broadside_text::{excerpt, printable};

/// The time that students may spend on a run. Once a student has spent it, the game under way
/// and the rest are lost.
#[derive(Clone)]
pub(super) struct TimeBudget {
    limit: Duration,
    clock: Clock,
    /// The time charged to each student's seat. Those seats come first.
    spent: Vec<Duration>,
}

impl TimeBudget {
    pub fn new(limit: Duration, clock: Clock, students: usize) -> TimeBudget {
        TimeBudget {
            limit,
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
        Some(self.limit.saturating_sub(*self.spent.get(seat)?))
    }

    /// Whether `game` is cut short under this budget, whichever budget it was played under.
    fn cuts_short(&self, game: &GameRecord) -> bool {
        game.seats.iter().enumerate().any(|(at, seat)| {
            let left = self.time_left(at);
            seat.over_budget || left.is_some_and(|left| seat.time_before_last_request() > left)
        })
    }

    fn is_spent_by(&self, seat: usize) -> bool {
        self.spent.get(seat).is_some_and(|&it| it > self.limit)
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

/// How badly a game went, from least to most. Feedback shows a student the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    Turns(u16),
    Loss,
    Forfeit,
}

/// A bot's first fault of one kind.
#[derive(Clone)]
pub(super) struct FirstFault {
    pub message: String,
    pub cause: FaultCause,
    pub hint: Option<String>,
    /// The library whose lack caused it.
    pub library: Option<String>,
}

/// What one player made of a run.
#[derive(Clone, Default)]
pub(super) struct Performance {
    pub record: Option<RunFolder>,
    pub seat: usize,
    /// Its games. `by_place` and the turns of `practice` also hold those that were not played.
    pub tally: BotTally,
    /// Games that count as lost, because it had spent its time.
    pub unplayed: u64,
    /// Games in which an opponent forfeited or had no time left.
    pub free_wins: u64,
    pub faults: Vec<FirstFault>,
    /// Whether it crashed over a library that is not installed.
    lacked_library: bool,
    /// The game to learn from, and how bad it was.
    pub worst: Option<(Severity, GameId)>,
    /// A hash that is the same for two bots that played the same games.
    pub signature: Option<blake3::Hash>,
}

impl Performance {
    /// Reads a run for each of its seats, or gives `None` if games are still to be played.
    pub fn read_all(
        folder: &RunFolder,
        mut budget: TimeBudget,
    ) -> Result<Option<Vec<Performance>>> {
        if !folder.holds_run() {
            return Ok(None);
        }
        let saved = SavedRun::open(folder)?;
        let (plan, mut play) = (saved.plan(), blake3::Hasher::new());
        let own = |seat| Performance {
            record: Some(folder.clone()),
            seat,
            ..Performance::default()
        };
        let mut seats: Vec<Performance> = (0..plan.entrants.len()).map(own).collect();
        saved.for_each_game(|game| {
            if game.status.counts() && !budget.is_spent() {
                let game = game.record()?;
                let is_cut_short = budget.cuts_short(&game);
                budget.add(&game);
                if !is_cut_short {
                    play.update(game.play.as_bytes());
                    seats.iter_mut().for_each(|own| own.add(plan, &game));
                }
            }
            Ok(())
        })?;
        let left = plan.size().games.saturating_sub(seats[0].tally.games());
        if left > 0 && !budget.is_spent() {
            return Ok(None);
        }
        for own in &mut seats {
            own.signature = own.finished_a_game().then(|| play.finalize());
            (0..left).for_each(|_| own.add_unplayed(plan, budget.is_spent_by(own.seat)));
        }
        Ok(Some(seats))
    }

    pub fn finished_a_game(&self) -> bool {
        self.tally.forfeits() < self.tally.games()
    }

    /// Whether it crashed in a way that installing something on this machine could mend.
    pub fn may_lack_software(&self) -> bool {
        let mut kinds = self.tally.fault_counts.keys();
        let only_crashed = kinds.all(|it| matches!(it, FaultKind::Crash | FaultKind::NoStart));
        self.lacked_library || (only_crashed && self.tally.games() > 0 && !self.finished_a_game())
    }

    fn add(&mut self, plan: &Plan, game: &GameRecord) {
        let (own, kinds_before) = (&game.seats[self.seat], self.tally.fault_counts.len());
        self.tally.add(&plan.rules, "your bot", game, self.seat);
        let mut seats = game.seats.iter();
        let severity = if let Some(fault) = &own.fault {
            let log = String::from_iter(own.log.iter().map(|(_, text)| text.as_str()));
            if self.tally.fault_counts.len() > kinds_before {
                self.faults.push(FirstFault {
                    message: self.tally.first_faults[&fault.kind][0].message.clone(),
                    cause: fault.cause(&own.log),
                    hint: fault.advice.first().map(|it| printable(it)),
                    library: broadside_check::missing_library(&log).map(|it| excerpt(it, 60)),
                });
            }
            self.lacked_library |= broadside_check::shows_missing_library(&log);
            Some(Severity::Forfeit)
        } else if game.seats.len() == 1 {
            let limit = plan.rules.settings().max_turns;
            Some(Severity::Turns(if own.finished {
                own.turns
            } else {
                limit
            }))
        } else {
            self.free_wins += u64::from(seats.clone().any(|other| other.fault.is_some()));
            let has_lost = seats.any(|other| other.place < own.place);
            Some(if has_lost {
                Severity::Loss
            } else {
                Severity::Turns(own.turns)
            })
        };
        if severity > self.worst.map(|(severity, _)| severity) {
            self.worst = severity.map(|severity| (severity, game.id));
        }
    }

    fn add_unplayed(&mut self, plan: &Plan, is_to_blame: bool) {
        let others = plan.entrants.len() as u64 - 1;
        if others == 0 {
            self.tally
                .practice
                .turns
                .add(plan.rules.settings().max_turns.into());
        }
        let (games, results) = match is_to_blame {
            true => (&mut self.unplayed, &mut self.tally.by_place.losses),
            false => (&mut self.free_wins, &mut self.tally.by_place.wins),
        };
        *games += 1;
        *results += others;
    }

    /// Adds another match of a league.
    pub fn merge(&mut self, other: &Performance) {
        let kinds_before = self.tally.fault_counts.len();
        self.tally.merge(&other.tally);
        self.unplayed += other.unplayed;
        self.free_wins += other.free_wins;
        if self.tally.fault_counts.len() > kinds_before {
            self.faults.extend_from_slice(&other.faults);
        }
        if other.worst.map(|it| it.0) > self.worst.map(|it| it.0) {
            (self.worst, self.seat) = (other.worst, other.seat);
            self.record.clone_from(&other.record);
        }
    }
}
