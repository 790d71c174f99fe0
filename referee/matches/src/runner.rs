//! Plays the matches of a plan, one on each thread, and saves them as they go.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use broadside_launch::Prepared;
use broadside_process::Cancel;

use crate::play::{Bot, Match};
use crate::record::{LineKind, append_line};
use crate::schedule::Schedule;
use crate::tally::MatchTally;
use crate::{
    Diagnose, Entrant, Error, Fixture, GameRecord, Plan, Player, Result, SeatRecord, Tally, Watch,
    Writer,
};

/// Games are saved in batches, no larger and no older than this.
const BATCH_BYTES: usize = 64 * 1024;
const BATCH_AGE: Duration = Duration::from_millis(200);

/// Follows a run as it is played. It is called from every thread.
pub trait Observer: Sync {
    /// A game with a fault has been saved by now, so that it can be replayed at once.
    fn game_played(&self, fixture: &Fixture, game: &GameRecord);

    /// Ends the run early, and leaves the match under way unfinished.
    fn has_seen_enough(&self) -> bool {
        false
    }

    /// The time that a seat may take over the next game, after which it forfeits.
    fn time_left(&self, _seat: usize) -> Option<Duration> {
        None
    }

    /// Lets someone other than a process take an entrant's seat.
    fn substitute(&self, _entrant: usize) -> Option<Box<dyn Player + '_>> {
        None
    }
}

pub struct Runner<'a> {
    pub plan: &'a Plan,
    /// Gives the bot of an entrant that is to play.
    pub bots: &'a (dyn Fn(usize) -> &'a Prepared + Sync),
    pub writer: Option<&'a Writer>,
    pub jobs: usize,
    /// Keep each match on a core of its own, where one is free.
    pub pin: bool,
    /// Shows the bots' traffic. Matches are then played one at a time.
    pub watch: Option<Watch>,
    /// Adds advice to each fault; `broadside_check::diagnose` is the usual one.
    pub diagnose: Diagnose,
    pub observer: &'a dyn Observer,
    pub cancel: &'a Cancel,
}

struct Shared<'a> {
    state: Mutex<RunState<'a>>,
    match_ended: Condvar,
    stopping: AtomicBool,
}

struct RunState<'a> {
    schedule: Schedule<'a>,
    tally: &'a mut Tally,
    under_way: usize,
    error: Option<Error>,
}

impl Runner<'_> {
    /// Plays what `tally` lacks. After an interruption it holds the games saved so far.
    pub fn run(&self, tally: &mut Tally) -> Result<()> {
        let matches = self.plan.size().matches;
        let left = matches.saturating_sub(tally.done().matches);
        self.run_schedule(self.plan.schedule(), left, tally)
    }

    /// Plays what `next` hands out, until it has nothing while no match is under way.
    pub fn run_chosen(&self, mut next: impl FnMut() -> Option<Fixture> + Send) -> Result<()> {
        let mut tally = Tally::new(self.plan);
        self.run_schedule(Box::new(|_| next()), u64::MAX, &mut tally)
    }

    fn run_schedule<'s>(
        &self,
        schedule: Schedule<'s>,
        most: u64,
        tally: &'s mut Tally,
    ) -> Result<()> {
        let jobs = if self.watch.is_some() { 1 } else { self.jobs };
        let jobs = jobs.min(most.try_into().unwrap_or(usize::MAX));
        let pin = self.pin && jobs <= broadside_process::usable_cores();
        let state = RunState {
            schedule,
            tally,
            under_way: 0,
            error: None,
        };
        let shared = Shared {
            state: Mutex::new(state),
            match_ended: Condvar::new(),
            stopping: AtomicBool::new(false),
        };
        thread::scope(|scope| {
            for _ in 0..jobs {
                let spawned =
                    thread::Builder::new().spawn_scoped(scope, || self.work(&shared, pin));
                if let Err(cause) = spawned {
                    shared.stop(Error::referee("start a thread")(cause));
                }
            }
        });
        let synced = self.writer.map_or(Ok(()), Writer::sync);
        shared.state().error.take().map_or(synced, Err)
    }

    fn work(&self, shared: &Shared, pin: bool) {
        let _core = pin.then(broadside_process::claim_core);
        while let Some(fixture) = shared.take_fixture() {
            let mut tally = MatchTally::new(&fixture, &fixture.seats);
            if let Err(error) = self.play(&fixture, &mut tally, &shared.stopping) {
                shared.stop(error);
            }
            shared.finish_match(tally);
            if shared.stopping.load(Ordering::Relaxed) {
                break;
            }
        }
    }

    fn play(&self, fixture: &Fixture, tally: &mut MatchTally, stopping: &AtomicBool) -> Result<()> {
        let seat = |&entrant: &usize| {
            let Entrant { name, clock, .. } = &self.plan.entrants[entrant];
            let bot = || {
                let bot = Bot::new((self.bots)(entrant), *clock, self.diagnose);
                bot.keeping(self.plan.logs.unwrap_or_default())
                    .watched(name, self.watch)
            };
            let substitute = self.observer.substitute(entrant);
            substitute.unwrap_or_else(|| Box::new(bot()))
        };
        let mut games = Match::new(self.plan, fixture, fixture.seats.iter().map(seat).collect());
        let mut batch = Batch {
            writer: self.writer,
            bots: fixture.seats.iter().map(|&it| (self.bots)(it)).collect(),
            lines: Vec::new(),
            begun: Instant::now(),
        };
        batch.add(LineKind::Match, fixture)?;
        let mut play_all = || {
            while !games.is_over() && !stopping.load(Ordering::Relaxed) {
                if self.cancel.is_cancelled() {
                    return Err(Error::Interrupted);
                }
                games.set_budgets(|seat| self.observer.time_left(seat));
                let mut game = games.play_game()?;
                if self.plan.anonymous {
                    game.seats.iter_mut().for_each(SeatRecord::anonymise);
                }
                batch.add(LineKind::Game, &game)?;
                if batch.is_due() || game.seats.iter().any(|seat| seat.fault.is_some()) {
                    batch.save()?;
                }
                tally.add(self.plan, &game);
                self.observer.game_played(fixture, &game);
                if self.observer.has_seen_enough() {
                    stopping.store(true, Ordering::Relaxed);
                }
            }
            Ok(())
        };
        let played = play_all();
        batch.save().and(played)
    }
}

impl<'a> Shared<'a> {
    fn state(&self) -> MutexGuard<'_, RunState<'a>> {
        self.state.lock().expect("no thread panics")
    }

    fn take_fixture(&self) -> Option<Fixture> {
        let mut state = self.state();
        while state.error.is_none() {
            let now = &mut *state;
            match (now.schedule)(now.tally) {
                Some(fixture) if now.tally.has_finished(&fixture) => {}
                Some(fixture) => {
                    now.under_way += 1;
                    return Some(fixture);
                }
                None if now.under_way == 0 => break,
                None => state = self.match_ended.wait(state).expect("no thread panics"),
            }
        }
        None
    }

    fn finish_match(&self, played: MatchTally) {
        let mut state = self.state();
        state.tally.add(played);
        state.under_way -= 1;
        self.match_ended.notify_all();
    }

    /// Keeps the first error, except that a failure outranks an interruption.
    fn stop(&self, error: Error) {
        self.stopping.store(true, Ordering::Relaxed);
        let mut state = self.state();
        if matches!(state.error, None | Some(Error::Interrupted)) {
            state.error = Some(error);
        }
    }
}

/// Lines on their way to the record.
struct Batch<'a> {
    writer: Option<&'a Writer>,
    /// Those who played. No line is saved once one of them has changed.
    bots: Vec<&'a Prepared>,
    lines: Vec<u8>,
    begun: Instant,
}

impl Batch<'_> {
    fn add(&mut self, kind: LineKind, body: &impl serde::Serialize) -> Result<()> {
        if self.writer.is_some() {
            append_line(&mut self.lines, kind, body).map_err(Error::referee("save a game"))?;
        }
        Ok(())
    }

    fn is_due(&self) -> bool {
        self.lines.len() >= BATCH_BYTES || self.begun.elapsed() >= BATCH_AGE
    }

    fn save(&mut self) -> Result<()> {
        for bot in &self.bots {
            bot.require_unchanged()?;
        }
        let writer = self.writer.filter(|_| !self.lines.is_empty());
        let saved = writer.map_or(Ok(()), |writer| writer.append(&self.lines));
        self.lines.clear();
        self.begun = Instant::now();
        saved
    }
}
