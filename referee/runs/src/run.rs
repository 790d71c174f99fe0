//! The life of a run: get the bots ready, open the record, play what is left.

use std::path::PathBuf;

use broadside_launch::{Prepared, Source};
use broadside_matches::{
    Claim, Error, Fixture, GameRecord, Observer, Plan, Result, RunFolder, Runner, SavedRun, Shard,
    Tally, Watch, Writer,
};
use broadside_process::Cancel;

use crate::{Event, Events, Machine, Saving};

/// A run whose bots are ready and whose record is open.
pub struct Run {
    pub(crate) plan: Plan,
    pub(crate) tally: Tally,
    pub(crate) folder: Option<RunFolder>,
    bots: Vec<Prepared>,
    pub(crate) writer: Option<Writer>,
}

pub struct RunOutcome {
    pub plan: Plan,
    pub tally: Tally,
    pub folder: Option<RunFolder>,
    pub end: RunEnd,
    /// After a cluster job, the shards that still have matches to play.
    pub missing_shards: Vec<Shard>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunEnd {
    Finished,
    Cancelled,
    /// A cluster job ended with shards missing.
    TasksFailed,
}

impl Run {
    /// Begins a run. Nothing is written until every bot has been found and built.
    pub fn start(plan: Plan, saving: &Saving, cancel: &Cancel) -> Result<Run> {
        let bots = prepare_bots(&plan, saving.named_folder().cloned(), cancel)?;
        Run::with_bots(plan, bots, saving)
    }

    /// Begins a run between `bots`, which are ready, one for each entrant.
    pub fn with_bots(plan: Plan, bots: Vec<Prepared>, saving: &Saving) -> Result<Run> {
        let folder = match saving {
            Saving::Nowhere => None,
            Saving::In(path) => Some(RunFolder::at(path)),
            Saving::NewFolder => Some(RunFolder::create_new()?),
        };
        let writer = folder.as_ref().map(|folder| Writer::create(folder, &plan));
        Ok(Run {
            tally: Tally::new(&plan),
            writer: writer.transpose()?,
            plan,
            folder,
            bots,
        })
    }

    pub(crate) fn reopen(
        folder: RunFolder,
        claim: Claim,
        saved: &SavedRun,
        unchanged: &[String],
        cancel: &Cancel,
    ) -> Result<Run> {
        let (plan, tally) = (saved.plan().clone(), Tally::of_finished_matches(saved)?);
        refuse_unfinished_play(&plan, &tally)?;
        // On the user's word, these bots play as they are now.
        let mut present = plan.clone();
        let bots = present.entrants.iter_mut();
        for bot in bots.filter(|bot| unchanged.contains(&bot.name)) {
            bot.fingerprint = bot.source.fingerprint()?;
        }
        Ok(Run {
            bots: prepare_bots(&present, Some(folder.path().to_owned()), cancel)?,
            writer: Some(claim.into_writer(saved)?),
            plan,
            tally,
            folder: Some(folder),
        })
    }

    /// Plays what is left, and reports each game to `events`.
    pub(crate) fn play(
        self,
        machine: Machine,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<RunOutcome> {
        let (plan, tally) = (&self.plan, &self.tally);
        report_doubts(plan, &self.bots, events);
        for warning in broadside_process::take_file_system_warnings() {
            events.report(Event::Warning(warning));
        }
        events.report(Event::Playing { plan, tally });
        let reporter = GameReporter {
            plan: plan.clone(),
            folder: self.folder.clone(),
            events,
        };
        let outcome = self.play_observed(machine, &reporter, events.watch(), cancel);
        outcome.inspect_err(|_| {
            let folder = reporter.folder.as_ref().filter(|it| it.holds_run());
            let (what, folder) = ("run", folder.map(RunFolder::path));
            events.report(Event::Unfinished { what, folder });
        })
    }

    /// Plays what is left, for an `observer` that may take a seat or end the run early.
    pub fn play_observed(
        mut self,
        machine: Machine,
        observer: &dyn Observer,
        watch: Option<Watch>,
        cancel: &Cancel,
    ) -> Result<RunOutcome> {
        let runner = Runner {
            plan: &self.plan,
            bots: &|entrant| &self.bots[entrant],
            writer: self.writer.as_ref(),
            jobs: machine.jobs(),
            pin: machine.pin.unwrap_or(true),
            watch,
            observer,
            cancel,
            diagnose: broadside_check::diagnose,
        };
        let end = match runner.run(&mut self.tally) {
            Err(Error::Interrupted) => RunEnd::Cancelled,
            played => played.map(|()| RunEnd::Finished)?,
        };
        Ok(RunOutcome {
            plan: self.plan,
            tally: self.tally,
            folder: self.folder,
            end,
            missing_shards: Vec::new(),
        })
    }
}

pub(crate) struct GameReporter<'a> {
    pub plan: Plan,
    pub folder: Option<RunFolder>,
    pub events: &'a dyn Events,
}

impl Observer for GameReporter<'_> {
    fn game_played(&self, fixture: &Fixture, game: &GameRecord) {
        self.events.report(Event::Game {
            plan: &self.plan,
            fixture,
            game,
            folder: self.folder.as_ref(),
        });
    }
}

/// Warns of each bot whose folder holds another file that could be the bot.
pub(crate) fn report_doubts(plan: &Plan, bots: &[Prepared], events: &dyn Events) {
    for (entrant, bot) in plan.entrants.iter().zip(bots) {
        if let Some(doubt) = bot.doubt() {
            events.report(Event::Warning(format!("{}: {doubt}", entrant.name)));
        }
    }
}

/// Refuses a built-in bot that would not accept its arguments.
pub fn check_builtin(source: &Source) -> Result<()> {
    if let Source::Builtin(line) = source
        && let Some([name, arguments @ ..]) = shlex::split(line).as_deref()
    {
        broadside_sample_bots::check(name, arguments).map_err(Error::input)?;
    }
    Ok(())
}

pub(crate) fn prepare_bots(
    plan: &Plan,
    run_folder: Option<PathBuf>,
    cancel: &Cancel,
) -> Result<Vec<Prepared>> {
    for entrant in &plan.entrants {
        check_builtin(&entrant.source)?;
    }
    let mut secrets = Vec::from_iter(run_folder);
    secrets.push(RunFolder::DEFAULT_PARENT.into());
    plan.prepare_bots(&secrets, cancel)
}

/// Refuses to start a person's match again, since they have seen its fleets.
fn refuse_unfinished_play(plan: &Plan, tally: &Tally) -> Result<()> {
    let has_person = plan.entrants.iter().any(|bot| bot.source == Source::Person);
    if has_person && tally.done().matches == 0 {
        return Err(Error::input(
            "a person played in this run, so it cannot be resumed; its finished games stand, and \
             `broadside play` starts another",
        ));
    }
    Ok(())
}
