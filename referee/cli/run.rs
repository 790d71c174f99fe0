//! The life of a run, for every command that plays: get the bots ready, open the record, play.

use std::path::PathBuf;

use broadside_launch::{Prepared, Source};
use broadside_matches::{
    Claim, Error, Observer, Plan, Result, RunFolder, Runner, SavedRun, Tally, Writer,
};

use crate::exit::Exit;
use crate::flags::{Changes, Cluster, Machine, Saving, Showing};
use crate::output::{self, standings};
use crate::progress::Progress;
use crate::slurm;

pub struct Run {
    pub plan: Plan,
    pub ledger: Tally,
    pub folder: Option<RunFolder>,
    bots: Vec<Prepared>,
    writer: Option<Writer>,
}

impl Run {
    /// Nothing is written until every bot has been found and built.
    pub fn start(plan: Plan, saving: &Saving) -> Result<Run> {
        let bots = prepare_bots(&plan, saving.out.clone())?;
        let folder = match &saving.out {
            _ if saving.no_save => None,
            Some(path) => Some(RunFolder::at(path)),
            None => Some(RunFolder::create_new()?),
        };
        let writer = folder
            .as_ref()
            .map(|folder| Writer::create(folder, &plan))
            .transpose()?;
        Ok(Run {
            ledger: Tally::new(&plan),
            plan,
            folder,
            bots,
            writer,
        })
    }

    pub fn resume(folder: RunFolder, claim: Claim, saved: &SavedRun) -> Result<Run> {
        let (plan, ledger) = (saved.plan().clone(), Tally::of_finished_matches(saved)?);
        refuse_unfinished_play(&plan, &ledger)?;
        let bots = prepare_bots(&plan, Some(folder.path().to_owned()))?;
        let writer = claim.into_writer(saved)?;
        Ok(Run {
            plan,
            ledger,
            folder: Some(folder),
            bots,
            writer: Some(writer),
        })
    }

    /// Plays what is left with a progress bar, and prints the standings.
    pub fn play_and_show(mut self, machine: &Machine, showing: &Showing) -> Result<Exit> {
        let progress = Progress::start(&self);
        if machine.watch {
            progress.hide_bar();
        }
        let exit = self.play(machine, &progress);
        progress.finish();
        let exit = exit.inspect_err(|_| self.say_how_to_resume())?;
        standings::show(&self.plan, &self.ledger, self.folder.as_ref(), &[], showing)?;
        match exit {
            Exit::Interrupted => self.say_how_to_resume(),
            _ => self.say_where_saved(),
        }
        Ok(exit)
    }

    /// As [`Run::play_and_show`], but on Slurm if that was asked for and anything is left to play.
    pub fn play_anywhere(
        self,
        cluster: &Cluster,
        changes: &Changes,
        machine: &Machine,
        showing: &Showing,
    ) -> Result<Exit> {
        match (cluster.slurm, &self.folder) {
            (Some(count), Some(folder)) if !self.ledger.is_complete(&self.plan) => {
                let array = slurm::Array {
                    folder,
                    count,
                    cluster,
                    changes,
                    machine,
                };
                array.play_and_show(&self, showing)
            }
            _ => self.play_and_show(machine, showing),
        }
    }

    pub fn say_where_saved(&self) {
        if let Some(folder) = &self.folder {
            let part = self.plan.shard.map(|shard| format!("shard {shard} "));
            let (part, folder) = (part.unwrap_or_default(), output::shown_path(folder.path()));
            output::note(format!("{part}saved in {folder}"));
        }
    }

    pub fn play(&mut self, machine: &Machine, observer: &dyn Observer) -> Result<Exit> {
        let runner = Runner {
            plan: &self.plan,
            bots: &self.bots,
            writer: self.writer.as_ref(),
            jobs: machine.jobs(),
            pin: machine.pin.unwrap_or(true),
            watch: machine.watch.then_some(output::traffic),
            diagnose: broadside_check::diagnose,
            observer,
            cancel: &broadside_process::catch_interrupts(),
        };
        match runner.run(&mut self.ledger) {
            Err(Error::Interrupted) => Ok(Exit::Interrupted),
            played => played.map(|()| Exit::Done),
        }
    }

    pub fn say_how_to_resume(&self) {
        output::note(match &self.folder {
            Some(folder) => {
                format!(
                    "the run is unfinished; finish it: broadside resume {}",
                    output::quoted_path(folder.path())
                )
            }
            None => "the run is unfinished, and was not saved".into(),
        });
    }
}

pub fn check_builtin(source: &Source) -> Result<()> {
    if let Source::Builtin(line) = source
        && let Some([name, arguments @ ..]) = shlex::split(line).as_deref()
    {
        broadside_sample_bots::check(name, arguments).map_err(Error::input)?;
    }
    Ok(())
}

pub fn prepare_bots(plan: &Plan, run_folder: Option<PathBuf>) -> Result<Vec<Prepared>> {
    let cancel = broadside_process::catch_interrupts();
    for entrant in &plan.entrants {
        check_builtin(&entrant.source)?;
    }
    let secrets: Vec<PathBuf> = run_folder
        .into_iter()
        .chain([RunFolder::DEFAULT_PARENT.into()])
        .collect();
    plan.prepare_bots(&secrets, &cancel)
}

/// The match would start again, with fleets that the person has already seen.
fn refuse_unfinished_play(plan: &Plan, ledger: &Tally) -> Result<()> {
    let has_person = plan.entrants.iter().any(|bot| bot.source == Source::Person);
    if has_person && ledger.done().matches == 0 {
        return Err(Error::input(
            "a person played in this run, so it cannot be resumed; its finished games stand, and \
             `broadside play` starts another",
        ));
    }
    Ok(())
}
