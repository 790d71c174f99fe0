//! Enters the submissions of a class into a league.

use std::path::{Path, PathBuf};

use broadside_launch::{Source, clean_name};
use broadside_matches::{Error, Result, RunFolder, SavedRun, in_parallel};
use broadside_rules::Key;
use broadside_runs::{Cancel, Entry, Event, Events, LeagueRequest, Saving, random_seed};
use broadside_text::{printable, shown_path};
use tempfile::TempDir;

use crate::intake::{build_options, confine_unless_told, open_export, require_confined_start};
use crate::pseudonyms::pseudonyms;
use crate::readiness::{Builder, headline};
use crate::{Holds, Person, Selection, Submission};

/// Unpacks and builds the class at `path`, and adds an entry to `league` for each submission.
///
/// The copies lie in the run's folder. A league that is not saved has them in the folder that is
/// returned, which must outlive it.
pub fn enter_class(
    league: &mut LeagueRequest,
    path: &Path,
    pseudonym_file: Option<&Path>,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Option<TempDir>> {
    let is_anonymous = *league.anonymous.insert(pseudonym_file.is_some());
    league
        .secrets
        .extend([path].into_iter().chain(pseudonym_file).map(PathBuf::from));
    confine_unless_told(&mut league.options.terms)?;
    league.options.terms.rules()?;
    let out = league.options.saving.named_folder().cloned();
    if let Some(folder) = out
        .as_deref()
        .map(RunFolder::at)
        .filter(RunFolder::holds_run)
    {
        league.is_anonymous(Some(SavedRun::open(&folder)?.plan()))?;
    }
    let teachers_files = Vec::from_iter(league.hidden_files().into_iter().chain(out));
    let selection = Selection {
        left_out: &teachers_files,
        at: None,
    };
    let export = open_export(path, Some(Holds::Class), selection, events)?;
    for warning in &export.warnings {
        events.report(Event::Warning(printable(warning)));
    }
    let names = match pseudonym_file {
        None => real_names(&export.submissions),
        Some(file) => pseudonyms_in(file, &export.submissions, events)?,
    };
    let (copies, scratch) = folder_for_copies(&mut league.options.saving)?;
    let hidden = teachers_files.into_iter().chain([copies.clone()]);
    let builder = Builder {
        options: build_options(&league.options.terms, hidden, cancel),
        cache: None,
        languages: &[],
        supplied: None,
    };
    require_confined_start(&copies, &builder.options)?;
    let mut class = Vec::from_iter(names.into_iter().zip(&export.submissions));
    // The order of real names would give the pseudonyms away.
    class.sort_by(|a, b| a.0.cmp(&b.0));
    let bots = in_parallel(
        &class,
        league.options.machine.jobs(),
        |(name, submission)| {
            let folder = if is_anonymous { name } else { &submission.key };
            builder.ready(submission, &copies.join(folder))
        },
    )?;
    for ((name, submission), ready) in class.into_iter().zip(bots) {
        let person = &submission.people[0];
        for doubt in &ready.doubts {
            events.report(Event::Warning(printable(&format!("{person}: {doubt}"))));
        }
        let source = match ready.bot {
            Ok(built) => Source::Path(built.folder),
            Err(reason) => {
                let reason = headline(&reason);
                events.report(Event::Warning(format!(
                    "{person} forfeits every game: {reason}"
                )));
                let unnamed = is_anonymous.then(|| "there is no bot to run".into());
                Source::Unready(unnamed.unwrap_or(reason))
            }
        };
        league.entries.push(Entry::new(Some(name), source));
    }
    Ok(scratch)
}

/// Each student's pseudonym in `file`, which gains a row for each newcomer.
pub(crate) fn pseudonyms_in(
    file: &Path,
    class: &[Submission],
    events: &dyn Events,
) -> Result<Vec<String>> {
    let names = pseudonyms(file, class, Key::from_seed(&random_seed()?).dice())?;
    let file = shown_path(file);
    events.report(Event::Note(format!(
        "{file} says who is who; keep it, and keep it private"
    )));
    Ok(names)
}

/// Each student's name, with their number if a classmate has the same name.
pub(crate) fn real_names(submissions: &[Submission]) -> Vec<String> {
    let people = submissions.iter().map(|it| &it.people[0]);
    let name = |person: &Person| match people.clone().filter(|it| it.name == person.name).count() {
        1 => clean_name(&person.name),
        _ => clean_name(&person.to_string()),
    };
    people.clone().map(name).collect()
}

fn folder_for_copies(saving: &mut Saving) -> Result<(PathBuf, Option<TempDir>)> {
    let failed = || Error::at_path("make a folder for the submissions");
    let mut scratch = None;
    let folder = match saving {
        Saving::Nowhere => scratch
            .insert(tempfile::tempdir().map_err(failed())?)
            .path()
            .to_owned(),
        Saving::In(folder) => folder.clone(),
        Saving::NewFolder => {
            let folder = RunFolder::create_new()?.path().to_owned();
            *saving = Saving::In(folder.clone());
            folder
        }
    };
    let copies = std::path::absolute(folder.join("unpacked")).map_err(failed())?;
    Ok((copies, scratch))
}
