//! A league between the submissions of a class.

use std::path::PathBuf;

use broadside_course::{Builder, Holds, Submission, headline, pseudonyms};
use broadside_launch::{Source, clean_name};
use broadside_matches::{Error, Plan, Result, RunFolder, SavedRun, in_parallel};
use broadside_rules::Key;
use broadside_text::printable;
use clap::Args;
use tempfile::TempDir;

use super::League;
use super::entries::Entry;
use crate::class::{build_options, confine_unless_told, open_export};
use crate::flags::random_seed;
use crate::output;

#[derive(Args)]
pub struct Class {
    /// Enter a class: a folder or zip, as from Moodle, Canvas or Gradescope. Turns the sandbox on
    #[arg(long, value_name = "PATH")]
    submissions: Option<PathBuf>,

    /// Call students by made-up names, which this file keeps from one league to the next
    #[arg(long, value_name = "FILE", requires = "submissions", num_args = 0..=1, default_missing_value = "pseudonyms.csv")]
    pseudonyms: Option<PathBuf>,
}

impl Class {
    /// A season cannot mix real names with pseudonyms.
    pub fn is_anonymous(&self, before: Option<&Plan>) -> Result<bool> {
        match (before.map(|plan| plan.anonymous), self.pseudonyms.is_some()) {
            (Some(was), is) if was != is && self.submissions.is_some() => {
                Err(Error::input(format!(
                    "this run began {} --pseudonyms; keep to that, or choose another --out",
                    if was { "with" } else { "without" }
                )))
            }
            (was, is) => Ok(was.unwrap_or(is)),
        }
    }

    fn names(&self, submissions: &[Submission]) -> Result<Vec<String>> {
        let Some(file) = &self.pseudonyms else {
            let people = submissions.iter().map(|it| &it.people[0]);
            let name = |person: &broadside_course::Person| {
                let namesakes = people.clone().filter(|other| other.name == person.name);
                match namesakes.count() {
                    1 => clean_name(&person.name),
                    _ => clean_name(&person.to_string()),
                }
            };
            return Ok(people.clone().map(name).collect());
        };
        let names = pseudonyms(file, submissions, Key::from_seed(&random_seed()?).dice())?;
        let file = output::shown_path(file);
        output::note(format!(
            "{file} says who is who; keep it, and keep it private"
        ));
        Ok(names)
    }
}

impl League {
    /// What no confined bot may read, besides the run and the other bots.
    pub(super) fn secrets(&self) -> Vec<PathBuf> {
        let paths = [&self.file, &self.class.submissions, &self.class.pseudonyms];
        paths
            .into_iter()
            .flatten()
            .flat_map(std::path::absolute)
            .collect()
    }

    /// Unpacks and builds the class inside the run's folder, or else inside the one returned.
    pub(super) fn take_class(&mut self) -> Result<Option<TempDir>> {
        let Some(path) = self.class.submissions.clone() else {
            return Ok(None);
        };
        confine_unless_told(&mut self.terms)?;
        self.terms.rules()?;
        if let Some(folder) = self
            .saving
            .out
            .as_deref()
            .map(RunFolder::at)
            .filter(RunFolder::holds_run)
        {
            self.class
                .is_anonymous(Some(SavedRun::open(&folder)?.plan()))?;
        }
        let own_files = Vec::from_iter(self.secrets().into_iter().chain(self.saving.out.clone()));
        let export = open_export(&path, Some(Holds::Class), &own_files)?;
        export
            .warnings
            .iter()
            .for_each(|it| output::warning(printable(it)));
        let names = self.class.names(&export.submissions)?;
        let (copies, scratch) = self.folder_for_copies()?;
        broadside_process::catch_interrupts();
        let builder = Builder {
            options: build_options(&self.terms, own_files.into_iter().chain([copies.clone()])),
            cache: None,
            languages: &[],
        };
        let is_anonymous = self.class.pseudonyms.is_some();
        let mut class = Vec::from_iter(names.into_iter().zip(&export.submissions));
        // The order of real names would give the pseudonyms away.
        class.sort_by(|a, b| a.0.cmp(&b.0));
        let bots = in_parallel(&class, self.machine.jobs(), |(name, submission)| {
            let folder = if is_anonymous { name } else { &submission.key };
            Ok(builder.ready(submission, &copies.join(folder))?.bot)
        })?;
        for ((name, submission), bot) in class.into_iter().zip(bots) {
            let source = bot
                .map(|built| Source::Path(built.folder))
                .unwrap_or_else(|reason| {
                    let (person, reason) = (&submission.people[0], headline(&reason));
                    output::warning(format!("{person} forfeits every game: {reason}"));
                    Source::Unready(if is_anonymous {
                        "there is no bot to run".into()
                    } else {
                        reason
                    })
                });
            let entry = Entry::new(source, &self.terms);
            self.entries.push(Entry {
                name: Some(name),
                ..entry
            });
        }
        Ok(scratch)
    }

    fn folder_for_copies(&mut self) -> Result<(PathBuf, Option<TempDir>)> {
        let failed = || Error::at_path("make a folder for the submissions");
        let scratch = self.saving.no_save.then(tempfile::tempdir).transpose();
        let scratch = scratch.map_err(failed())?;
        let folder = match (&scratch, &mut self.saving.out) {
            (Some(scratch), _) => scratch.path(),
            (None, Some(out)) => out,
            (None, out) => out.insert(RunFolder::create_new()?.path().to_owned()),
        };
        let copies = std::path::absolute(folder.join("unpacked")).map_err(failed())?;
        Ok((copies, scratch))
    }
}
