//! Plays a ladder's matches. It writes in turns, between which other commands can change the ladder.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use broadside_launch::Prepared;
use broadside_matches::{
    Error, Fixture, GameRecord, Ladder, LadderLock, LadderWriter, Matchmaker, Meeting, Observer,
    Plan, Result, Results, RunFolder, Runner, in_parallel,
};
use broadside_process::{Cancel, Hidden};
use broadside_text::{counted, printable, shown_path};
use serde::{Deserialize, Serialize};

use crate::run::GameReporter;
use crate::{Event, Events, Machine, RunEnd, RunOutcome};

/// In Elo. It takes some 750 games between equals.
pub const USUAL_MARGIN: u16 = 25;
/// Each turn ends by saving a summary, so after a kill no more than this is read again.
const LONGEST_TURN: Duration = Duration::from_secs(120);
const REST: Duration = Duration::from_millis(200);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LadderRun {
    pub folder: PathBuf,
    pub time: Option<Duration>,
    pub matches: Option<u32>,
    /// There is nothing to learn once every rating is this exact, in Elo.
    pub margin: u16,
    /// Whether to wait for new versions when there is nothing to learn.
    pub rests: bool,
    pub machine: Machine,
}

pub fn run_ladder(request: &LadderRun, events: &dyn Events, cancel: &Cancel) -> Result<RunOutcome> {
    let (folder, begun) = (RunFolder::at(&request.folder), Instant::now());
    let mut ladder = Ladder::read(&folder)?;
    let _playing = LadderLock::Playing.try_take(&folder)?.ok_or_else(|| {
        Error::input(format!(
            "another referee is playing the ladder in {}",
            shown_path(folder.path())
        ))
    })?;
    let mut session = Session {
        request,
        folder,
        events,
        cancel,
        deadline: request.time.and_then(|it| begun.checked_add(it)),
        matches_left: request.matches,
        bots: HashMap::new(),
    };
    if let Some(matches) = request.matches.filter(|_| !request.rests) {
        let steps = (matches as usize).saturating_mul(ladder.plan.games as usize);
        events.report(Event::Stage {
            name: "games",
            steps,
        });
    }
    match session.play(&mut ladder) {
        Err(Error::Interrupted) => ladder = Ladder::read(&session.folder)?,
        played => played?,
    }
    // With no limit, an interrupt is the only way to stop a ladder that rests, and so no failure.
    let is_endless = request.rests && request.time.is_none() && request.matches.is_none();
    Ok(RunOutcome {
        plan: ladder.plan,
        tally: ladder.tally,
        folder: Some(session.folder),
        end: if cancel.is_cancelled() && !is_endless {
            RunEnd::Cancelled
        } else {
            RunEnd::Finished
        },
        missing_shards: Vec::new(),
    })
}

struct Session<'a> {
    request: &'a LadderRun,
    folder: RunFolder,
    events: &'a dyn Events,
    cancel: &'a Cancel,
    deadline: Option<Instant>,
    matches_left: Option<u32>,
    /// The current versions by entrant, each with its bot unless that could not be made ready.
    bots: HashMap<usize, Option<Prepared>>,
}

impl Session<'_> {
    fn is_over(&self) -> bool {
        self.matches_left == Some(0) || is_past(self.deadline) || self.cancel.is_cancelled()
    }

    /// Keeps `ladder` as it stood after the last turn.
    fn play(&mut self, ladder: &mut Ladder) -> Result<()> {
        // Builds may be slow, so the first are made while others can still write.
        self.ready_bots(&ladder.plan)?;
        loop {
            let turn = LadderWriter::open(&self.folder, self.cancel)?;
            self.ready_bots(&turn.ladder.plan)?;
            let has_more = self.play_turn(&turn)?;
            let seen = self.folder.stamp();
            *ladder = turn.close()?;
            if !has_more && !self.is_over() {
                self.say_why_idle(&ladder.plan)?;
                if !self.request.rests {
                    return Ok(());
                }
                while !self.is_over() && self.folder.stamp().has_records_of(&seen) {
                    std::thread::sleep(REST);
                }
            }
            if self.is_over() {
                return Ladder::read(&self.folder).map(|now| *ladder = now);
            }
        }
    }

    fn say_why_idle(&self, plan: &Plan) -> Result<()> {
        let (ready, seats) = (self.bots.values().flatten().count(), plan.rules.players());
        let why = match ready < seats {
            true => format!(
                "a match needs {seats} bots, and the ladder has {} to play",
                counted(ready, "bot")
            ),
            false => "there is nothing more to learn".into(),
        };
        match self.request.rests {
            true => self
                .events
                .report(Event::Note(format!("{why}; waiting for a new version"))),
            false if ready < seats => return Err(Error::Input(why)),
            false => self.events.report(Event::Note(why)),
        }
        Ok(())
    }

    /// A version that cannot be made ready on this machine sits out, since that is no fault of its own.
    fn ready_bots(&mut self, plan: &Plan) -> Result<()> {
        self.bots.retain(|&at, _| plan.is_current(at));
        let is_new = |at: &usize| plan.is_current(*at) && !self.bots.contains_key(at);
        let new = Vec::from_iter((0..plan.entrants.len()).filter(is_new));
        if new.iter().any(|&at| plan.is_confined(at)) {
            broadside_process::sandbox_support().map_err(|missing| {
                Error::input(format!("the sandbox is not available here: {missing}"))
            })?;
        }
        let hidden: Hidden = plan.ladder_secrets(&self.folder).into_iter().collect();
        let bots = in_parallel(&new, broadside_process::usable_cores(), |&at| {
            match plan.prepare_version(at, &hidden, self.cancel) {
                Err(error @ (Error::Bot(_) | Error::Input(_) | Error::Changed(_))) => {
                    let (name, cause) = (&plan.entrants[at].name, error.to_string());
                    let cause = printable(cause.lines().next().unwrap_or_default());
                    self.events
                        .report(Event::Warning(format!("{name} sits out this run: {cause}")));
                    Ok(None)
                }
                prepared => prepared.map(Some),
            }
        })?;
        self.bots.extend(new.into_iter().zip(bots));
        Ok(())
    }

    /// Plays until the turn is to end, and tells whether there is more to learn.
    fn play_turn(&mut self, turn: &LadderWriter) -> Result<bool> {
        let (request, plan, begun) = (self.request, &turn.ladder.plan, Instant::now());
        let bot = |at: usize| self.bots.get(&at).and_then(Option::as_ref);
        let observer = ResultReader {
            matchmaker: Mutex::new(plan.matchmaker(
                &turn.ladder.tally,
                |at| bot(at).is_some(),
                request.margin.into(),
            )),
            reporter: GameReporter {
                plan: plan.clone(),
                folder: Some(self.folder.clone()),
                events: self.events,
            },
            deadline: self.deadline,
        };
        let runner = Runner {
            plan,
            bots: &|at| bot(at).expect("only bots that are ready are chosen"),
            writer: Some(&turn.writer),
            jobs: request.machine.jobs(),
            pin: request.machine.pin.unwrap_or(true),
            watch: self.events.watch(),
            observer: &observer,
            cancel: self.cancel,
            diagnose: broadside_check::diagnose,
        };
        let insists = !request.rests && (request.time.is_some() || request.matches.is_some());
        let (mut number, mut left) = (turn.ladder.last_match(), self.matches_left);
        let (mut has_more, mut is_ending) = (true, false);
        runner.run_chosen(|| {
            let is_awaited = || matches!(LadderLock::Waiting.try_take(&self.folder), Ok(None));
            is_ending = is_ending
                || left == Some(0)
                || is_past(self.deadline)
                || begun.elapsed() > LONGEST_TURN
                || is_awaited();
            if is_ending {
                return None;
            }
            let seats = observer.matchmaker().next_match(insists);
            has_more = seats.is_some();
            let fixture = plan.ladder_match(number + 1, seats?);
            (number, left) = (number + 1, left.map(|it| it - 1));
            Some(fixture)
        })?;
        self.matches_left = left;
        Ok(has_more || is_ending)
    }
}

fn is_past(deadline: Option<Instant>) -> bool {
    deadline.is_some_and(|it| Instant::now() >= it)
}

/// Gives each result to the matchmaker as it comes.
struct ResultReader<'a> {
    matchmaker: Mutex<Matchmaker>,
    reporter: GameReporter<'a>,
    deadline: Option<Instant>,
}

impl ResultReader<'_> {
    fn matchmaker(&self) -> MutexGuard<'_, Matchmaker> {
        self.matchmaker.lock().expect("no thread panics")
    }
}

impl Observer for ResultReader<'_> {
    fn game_played(&self, fixture: &Fixture, game: &GameRecord) {
        for (seat, &a) in fixture.seats.iter().enumerate() {
            for (other, &b) in fixture.seats.iter().enumerate().skip(seat + 1) {
                let mut results = Results::default();
                results.count(game.seats[other].place.cmp(&game.seats[seat].place));
                self.matchmaker().count(Meeting { a, b, results });
            }
        }
        self.reporter.game_played(fixture, game);
    }

    fn has_seen_enough(&self) -> bool {
        is_past(self.deadline)
    }
}
