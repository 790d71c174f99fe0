//! Carries out a request to mark a class: reads its files, marks, and writes what was asked for.

mod class;
mod gradebook;
mod gradescope;
mod hand_in_time;
mod outcome;

use std::path::{Path, PathBuf};

use broadside_launch::{Options, Source};
use broadside_matches::{Error, Result, RunFolder, Style};
use broadside_runs::{
    Cancel, Event, Events, Format, RunOptions, Saving, Terms, check_builtin, values,
};
use broadside_text::read_text;
use broadside_text::settings::Section;

pub use self::outcome::Grading;
use crate::adjustments::{Adjustments, Class};
use crate::extras::Extras;
use crate::files::is_same_file;
use crate::folder::GradingFolder;
use crate::intake::{build_options, confine_unless_told, require_confined_start};
use crate::marking::Marker;
use crate::readiness::Builder;
use crate::supplied::Supplied;
use crate::{ExportKind, GradingRequest, Rubric};

/// Marks the submissions of `request`, playing only the games that its folder lacks.
pub fn grade(request: &GradingRequest, events: &dyn Events, cancel: &Cancel) -> Result<Grading> {
    let Some(results) = &request.gradescope_results else {
        return carry_out(request, events, cancel);
    };
    gradescope::protect_results(results)?;
    let grading = carry_out(request, events, cancel);
    grading.or_else(|error| gradescope::write_failure(results, &error).and(Err(error)))
}

fn carry_out(request: &GradingRequest, events: &dyn Events, cancel: &Cancel) -> Result<Grading> {
    let mut options = request.options.clone();
    let (rubric, rubric_format) = read_rubric(request, &mut options, events)?;
    let results = request.gradescope_results.as_deref();
    let user = choose_confinement(&mut options.terms, results.is_some(), events)?;
    let mut terms = options.terms.plan(Style::alone(), 1, Vec::new())?;
    let teachers_files = teachers_files(request, &options, &rubric);
    let mut export = class::open_class(request, &rubric, &teachers_files, events)?;
    let gradebook = request.gradebook.as_ref();
    let book = gradebook
        .map(|it| it.open(&export, &rubric, &request.rubric, events))
        .transpose()?;
    if let Some(book) = &book {
        book.tell_hand_ins(&mut export.submissions);
    } else if results.is_some() {
        export.submissions[0].handed_in = hand_in_time::on_gradescope(&request.submissions);
    }
    if let Some(deadline) = &rubric.deadline {
        events.report(Event::Note(deadline.describe()));
    }
    let afresh = request.afresh.iter().map(|name| export.find(name));
    let afresh = afresh.collect::<Result<Vec<_>>>()?;

    let scratch = tempfile::tempdir().map_err(Error::referee("make a temporary folder"))?;
    let supplied = rubric
        .provide
        .as_ref()
        .map(|it| Supplied::read(it, &scratch.path().join("supplied"), cancel));
    let supplied = supplied.transpose()?;
    if let Some(supplied) = &supplied {
        events.report(Event::Note(supplied.describe()));
    }
    let saved_in = match &options.saving {
        Saving::In(folder) => Some(folder.clone()),
        Saving::NewFolder if results.is_none() => Some(RunFolder::create_new()?.path().to_owned()),
        _ => None,
    };
    let out = saved_in.clone().unwrap_or(scratch.path().join("grading"));
    if is_same_file(&request.submissions, &out) {
        return Err(Error::input(
            "--out needs a folder other than the submissions'",
        ));
    }
    let mut folder = GradingFolder::open(&out, &terms.seed, options.terms.seed.is_some())?;
    let class = Class {
        export: &export,
        gradebook: book.as_ref(),
    };
    let adjust = request.adjust.as_deref();
    let mut adjustments = Adjustments::load(
        adjust,
        &folder.state.adjustments,
        &folder.state.students,
        &rubric,
        &class,
    )?;
    folder.state.adjustments = adjustments.saved.clone();
    folder.begin(request)?;
    terms.seed.clone_from(&folder.state.seed);
    let other_runs = request.directory.join(RunFolder::DEFAULT_PARENT);
    let hidden = teachers_files.into_iter().chain(adjustments.file()).chain([
        request.submissions.clone(),
        out,
        other_runs,
    ]);
    let cache = user
        .map(|_| cache_for_any_user(scratch.path()))
        .transpose()?;
    // A student's own marking needs no overview, and would wait for its sample bots.
    let is_class = export.kind != ExportKind::OneBot;
    let has_overview = results.is_none()
        && saved_in.is_some()
        && (is_class || options.saving.named_folder().is_some());
    let marker = Marker {
        rubric: &rubric,
        terms: &terms,
        rules_file: options.terms.rules_file(),
        folder: &mut folder,
        builder: Builder {
            options: Options {
                user,
                ..build_options(&options.terms, hidden, cancel)
            },
            cache: cache.as_deref(),
            languages: &rubric.languages,
            supplied: supplied.as_ref(),
        },
        machine: options.machine,
        adjustments: &mut adjustments,
        export_kind: export.kind,
        is_of_one_bot: export.kind == ExportKind::OneBot,
        tells_at_once: results.is_some(),
        has_overview,
        events,
        records_used: Default::default(),
    };
    require_confined_start(&marker.folder.all_copies(), &marker.builder.options)?;
    let marks = marker.mark(&export.submissions, &afresh);
    // The loss of the folder is the cause of whatever else went wrong.
    folder.check()?;
    let mut marks = marks.inspect_err(|_| {
        if let folder @ Some(_) = saved_in.as_deref() {
            events.report(Event::Unfinished {
                what: "grading",
                folder,
            });
        }
    })?;
    let mut blank = None;
    if saved_in.is_some() && is_class {
        blank = adjustments.write_blank(folder.path(), &export, &marks.students)?;
        folder.state.adjustments = adjustments.saved;
        folder.save()?;
    }
    let on_files = export.warnings.iter().cloned().chain(adjustments.warnings);
    marks.warnings.splice(..0, on_files);
    if let Some((gradebook, book)) = gradebook.zip(book) {
        gradebook.fill(&book, &mut marks, events)?;
    }
    if let Some(path) = results {
        gradescope::write_results(path, &rubric, &marks.students[0])?;
    }
    let extras = Extras {
        rubric: &rubric,
        export: &export,
        supplied: supplied.as_ref(),
    };
    let extras = has_overview
        .then(|| extras.write(&mut folder, &mut marks))
        .transpose()?;
    let mut grading = Grading {
        extras: extras.unwrap_or_default(),
        format: 1,
        rules: terms.rules.name().to_owned(),
        seed: terms.seed,
        folder: saved_in,
        marks,
        blank,
        is_of_one_bot: export.kind == ExportKind::OneBot,
        rubric_format,
    };
    grading.save().map(|()| grading)
}

/// Reads the rubric, and fills the gaps in `options` from it and from the seed file.
fn read_rubric(
    request: &GradingRequest,
    options: &mut RunOptions,
    events: &dyn Events,
) -> Result<(Rubric, Option<Format>)> {
    let file = Section::open(&request.rubric)?;
    let base = request.rubric.parent().unwrap_or(&request.rubric);
    file.allow_only(&[Rubric::KEYS, &RunOptions::keys()])?;
    let format = options.fill_from(&file, base)?;
    if let Some(path) = &request.seed_file {
        let text = read_text(path, 4).map_err(|cause| cause.to_string());
        let seed = text.and_then(|text| values::seed(text.trim()));
        let refusal = |why| Error::input(format!("cannot read {}: {why}", path.display()));
        options.terms.seed = Some(seed.map_err(refusal)?);
    }
    let mut rubric = Rubric::read(&file, base, &options.terms.rules()?, options.terms.games)?;
    rubric.opponents().try_for_each(check_builtin)?;
    if request.gradescope_results.is_some() {
        let budget = file.has("time_budget").then_some(rubric.time_budget);
        rubric.time_budget = gradescope::fit_limits(budget, &mut options.terms, events);
    }
    Ok((rubric, format))
}

/// Decides on the sandbox. Gives the user that submissions run as in its place, if there is one.
fn choose_confinement(
    terms: &mut Terms,
    is_autograder: bool,
    events: &dyn Events,
) -> Result<Option<u32>> {
    let user = broadside_process::unprivileged_user().filter(|_| is_autograder);
    if let (Some(_), None, Err(missing)) =
        (user, terms.sandbox, broadside_process::sandbox_support())
    {
        events.report(Event::Warning(format!(
            "the sandbox is not available here, so the submission runs as an unprivileged \
             user: {missing}"
        )));
        terms.sandbox = Some(false);
    }
    confine_unless_told(terms)?;
    Ok(user.filter(|_| terms.sandbox == Some(false)))
}

/// The files that are no submission, and that no submission may read.
fn teachers_files(request: &GradingRequest, options: &RunOptions, rubric: &Rubric) -> Vec<PathBuf> {
    let mut files = vec![&request.rubric];
    files.extend(request.seed_file.iter().chain(&request.gradescope_results));
    files.extend(request.adjust.iter().chain(&request.roster));
    files.extend(options.saving.named_folder());
    files.extend(request.gradebook.iter().flat_map(|it| [&it.file, &it.copy]));
    let files = files.into_iter().cloned();
    let rules_file = options.terms.rules_file().map(Path::to_owned);
    files
        .chain(rules_file)
        .chain(rubric.items.iter().flat_map(|it| it.rules_file.clone()))
        .chain(rubric.provide.clone())
        .chain(rubric.opponents().flat_map(Source::files))
        .collect()
}

/// Makes a build cache that an unprivileged user can enter, which the usual one is not.
fn cache_for_any_user(scratch: &Path) -> Result<PathBuf> {
    let cache = scratch.join("cache");
    std::fs::create_dir_all(cache.join("builds")).map_err(Error::referee("make a build cache"))?;
    Ok(cache)
}
