//! Tuning: a search for the numbers with which a bot plays best, and then a test of what it found.

mod budget;
mod outcome;
mod saved;
mod search;
mod template;

use std::path::{Path, PathBuf};

use broadside_launch::{Source, numbered};
use broadside_matches::{Error, First, Plan, Relocation, Result, RunFolder, Style, Targets};
use broadside_process::Cancel;
use serde::{Deserialize, Serialize};

use crate::resume::refuse_changed_bots;
use crate::run::prepare_bots;
use crate::{
    Changes, Event, Events, Machine, ResumeRequest, Run, RunEnd, RunOptions, RunOutcome, Saving,
    resume_run,
};
pub use outcome::{Tuned, TunedNumber, TuningTest};
pub use saved::Budget;
use saved::{FORMAT, State, TuningFolder};
use search::{Search, source};
use template::Template;
pub use template::Value;

/// The names of the bot in the last test, before and after.
const START: &str = "start";
const TUNED: &str = "tuned";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TuneRequest {
    /// The bot and its arguments, with a range in place of each number to tune.
    pub bot: String,
    /// With an opponent the aim is the score against it, and without one fewer turns.
    pub against: Option<String>,
    /// The folder in which those two are named.
    pub directory: PathBuf,
    pub budget: Budget,
    pub options: RunOptions,
}

struct Tuning {
    state: State,
    template: Template,
    folder: Option<TuningFolder>,
}

pub fn tune(request: &TuneRequest, events: &dyn Events, cancel: &Cancel) -> Result<Tuned> {
    let template = Template::parse(&request.bot)?;
    let mut plan = plan(request, &template)?;
    let saving = &request.options.saving;
    // A bot that cannot be found or built should leave no folder behind.
    drop(prepare_bots(&plan, saving.named_folder().cloned(), cancel)?);
    let folder = TuningFolder::create(saving)?;
    plan.folder = folder
        .as_ref()
        .and_then(|it| dunce::canonicalize(&it.path).ok());
    let state = State {
        format: FORMAT,
        bot: request.bot.clone(),
        against: request.against.clone(),
        directory: request.directory.clone(),
        budget: request.budget,
        plan,
        rounds: Vec::new(),
    };
    let tuning = Tuning {
        state,
        template,
        folder,
    };
    tuning.finish(request.options.machine, &Changes::default(), events, cancel)
}

/// The terms of every round, with the bot at its starting values and any opponent.
fn plan(request: &TuneRequest, template: &Template) -> Result<Plan> {
    let terms = &request.options.terms;
    let bots = sources(template, request.against.as_deref(), &request.directory)?;
    let mut entrants = terms.entrants(&bots)?;
    entrants[0].name = START.into();
    if let Some(opponent) = entrants.get_mut(1) {
        opponent.name = numbered(&[START.into(), TUNED.into(), opponent.name.clone()]).remove(2);
    }
    let mut plan = terms.plan(
        Style::alone(),
        Targets::GAMES_A_MATCH,
        entrants.drain(..1).collect(),
    )?;
    plan.entrants.append(&mut entrants);
    plan.first = terms.first.unwrap_or(First::Alternate);
    let rules = plan.rules.name();
    match (&request.against, plan.rules.players()) {
        (None, _) if plan.rules.settings().moving => Err(Error::input(format!(
            "the fleets of `{rules}` move, so there are no turns to count; name an opponent, as \
             in --against builtin:hunter"
        ))),
        (Some(_), 3..) => Err(Error::input(format!(
            "--against needs games between two bots, and `{rules}` is for three; leave it out, to \
             aim for fewer turns"
        ))),
        (None, _) => Targets::uniform(&plan.rules, 1).map(|_| plan),
        (Some(_), _) => Ok(plan),
    }
}

fn sources(template: &Template, against: Option<&str>, directory: &Path) -> Result<Vec<Source>> {
    let start = template.command(&template.start());
    let bots = [Some(start.as_str()), against].into_iter().flatten();
    bots.map(|bot| source(bot, directory)).collect()
}

/// A tuning on the disk.
pub struct SavedTuning(PathBuf);

impl SavedTuning {
    /// The tuning in `folder` or, with none named, in the newest default folder if that holds one.
    pub fn find(folder: Option<&Path>) -> Option<SavedTuning> {
        let folder = folder.map(Path::to_owned).or_else(RunFolder::last_used)?;
        TuningFolder::holds_tuning(&folder).then_some(SavedTuning(folder))
    }

    pub fn resume(
        &self,
        request: &ResumeRequest,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<Tuned> {
        if request.cluster.shard.is_some() || request.cluster.slurm.is_some() {
            return Err(Error::input("this is a tuning, which runs on one machine"));
        }
        let folder = TuningFolder::open(&self.0)?;
        let mut state = folder.read()?;
        let template = Template::parse(&state.bot)?;
        let plan = &mut state.plan;
        let bots = Vec::from_iter(plan.entrants.iter().map(|bot| bot.source.clone()));
        let relocation = Relocation::find(plan.folder.as_deref(), &self.0, &bots);
        state.directory = relocation.path(&state.directory);
        plan.folder = dunce::canonicalize(&self.0).ok();
        let bots = sources(&template, state.against.as_deref(), &state.directory)?;
        let is_whole = |round: &saved::Round| {
            let mut sizes = round.points.iter().map(Vec::len);
            round.points.len() == round.scores.len() && sizes.all(|it| it == template.ranges.len())
        };
        if bots.len() != plan.entrants.len() || !state.rounds.iter().all(is_whole) {
            return Err(Error::Damaged(
                "the saved tuning does not match its own command".into(),
            ));
        }
        for (bot, source) in plan.entrants.iter_mut().zip(bots) {
            if request.changes.unchanged.contains(&bot.name) {
                bot.fingerprint = source.fingerprint()?;
            }
            bot.source = source;
        }
        refuse_changed_bots(plan, &request.changes)?;
        let tuning = Tuning {
            state,
            template,
            folder: Some(folder),
        };
        tuning.finish(request.machine, &request.changes, events, cancel)
    }
}

impl Tuning {
    fn finish(
        mut self,
        machine: Machine,
        changes: &Changes,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<Tuned> {
        let folder = self.folder.as_ref();
        folder.map_or(Ok(()), |it| it.save(&self.state))?;
        let mut search = Search {
            state: &mut self.state,
            template: &self.template,
            folder,
            machine,
            events,
            cancel,
        };
        let run = folder.map(|it| it.path.clone());
        let searched = search.run().inspect_err(|error| {
            if matches!(error, Error::Referee { .. } | Error::Changed(_)) {
                let (what, folder) = ("tuning", run.as_deref());
                events.report(Event::Unfinished { what, folder });
            }
        });
        let test = match searched? {
            RunEnd::Finished => Some(self.test(machine, changes, events, cancel)?),
            _ => None,
        };
        let tuned = Tuned::new(&self.state, &self.template, test.as_ref());
        Ok(Tuned { run, ..tuned })
    }

    /// Plays the best values against the starting ones. No round of the search had this seed.
    fn test(
        &self,
        machine: Machine,
        changes: &Changes,
        events: &dyn Events,
        cancel: &Cancel,
    ) -> Result<RunOutcome> {
        let (state, template) = (&self.state, &self.template);
        let folder = self.folder.as_ref().map(|it| it.path.clone());
        if folder
            .as_ref()
            .is_some_and(|it| RunFolder::at(it).holds_run())
        {
            let mut request = ResumeRequest {
                folder,
                changes: changes.clone(),
                machine,
                ..ResumeRequest::default()
            };
            if changes.unchanged.iter().any(|name| name == START) {
                request.changes.unchanged.push(TUNED.into());
            }
            let played = resume_run(&request, events, cancel)?;
            return match played.plan.seed == state.plan.seed {
                true => Ok(played),
                false => Err(Error::Damaged(
                    "another run has been saved in the tuning's folder".into(),
                )),
            };
        }
        let best = template.values_at(&state.evolution(template).best());
        let variants = [(START, template.start()), (TUNED, best)];
        let variants = variants.map(|(name, values)| (name.to_owned(), template.command(&values)));
        let plan = state.plan_for(&variants, state.budget.test(&state.rounds))?;
        let note = "testing the best guess against the starting values, on new seeds";
        events.report(Event::Note(note.into()));
        let saving = folder.map_or(Saving::Nowhere, Saving::In);
        Run::start(plan, &saving, cancel)?.play(machine, events, cancel)
    }
}
