mod gradebook;
mod gradescope;
mod report;

use std::path::{Path, PathBuf};

use broadside_course::{Builder, GradingFolder, Holds, Layout, Marker, Memory, Rubric, Sample};
use broadside_launch::{Options, Source};
use broadside_matches::{Clock, Error, Plan, Result, RunFolder, Style};
use broadside_rules::Rules;
use broadside_text::read_text;
use broadside_text::settings_file::Section;
use clap::{Args, Parser, ValueEnum};

use self::gradebook::GradebookFlags;
use self::gradescope::Gradescope;
use super::{Cli, Command};
use crate::class::{build_options, confine_unless_told, open_export};
use crate::exit::Exit;
use crate::flags::from_file::{GAME_KEYS, LIMIT_KEYS, RUN_KEYS};
use crate::flags::{Machine, Saving, Showing, Terms, values};
use crate::output;

/// Mark a class, or your own bot, against a rubric
#[derive(Args)]
#[command(
    mut_arg("sandbox", |flag| flag.help("Confine the bots, on Linux [default: on]")),
    mut_arg("games", |flag| flag.help("Games for an item that gives no number [default: 100]")),
    mut_arg("times", |flag| flag.hide(true)),
    mut_arg("crosstable", |flag| flag.hide(true)),
    after_help = "\
Run it again with the same --out, and it plays only what is missing: a late or corrected \
submission, or a new item.

Example:
  broadside grade submissions.zip --rubric rubric.toml --out marks
  broadside grade my-bot --rubric rubric.toml"
)]
pub struct Grade {
    /// A folder or zip of submissions, as from Moodle, Canvas or Gradescope; or one bot
    #[arg(value_name = "PATH", required_unless_present = "gradescope")]
    path: Option<PathBuf>,

    /// The items and their points
    #[arg(long, value_name = "FILE")]
    rubric: PathBuf,

    /// What PATH holds [default: told by its files]
    #[arg(long = "as", value_enum, ignore_case = true, value_name = "bot|class")]
    holds: Option<HoldsName>,

    /// Draw the league again, among all who have now handed in. This can change everyone's mark
    #[arg(long)]
    redraw: bool,

    /// Read the seed from a file, where other users cannot see it
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    seed_file: Option<PathBuf>,

    #[command(flatten)]
    gradebook: GradebookFlags,
    #[command(flatten)]
    autograder: Gradescope,
    #[command(flatten)]
    terms: Terms,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    saving: Saving,
    #[command(flatten)]
    showing: Showing,

    /// The command that `resume` stands in for.
    #[arg(skip)]
    saved_arguments: Option<Vec<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum HoldsName {
    Bot,
    Class,
}

impl Grade {
    /// The command of the grading in `folder`, or in the newest folder, if that holds one.
    pub fn saved_in(folder: Option<&Path>) -> Result<Option<Box<Grade>>> {
        let folder = folder.map(Path::to_owned).or_else(GradingFolder::newest);
        let folder = folder.and_then(|folder| std::path::absolute(folder).ok());
        let Some(memory) = folder.as_deref().map_or(Ok(None), Memory::of)? else {
            return Ok(None);
        };
        let Ok(Command::Grade(mut grade)) =
            Cli::try_parse_from(&memory.arguments).map(|it| it.command)
        else {
            return Err(Error::Damaged(
                "the grading's saved command is damaged".into(),
            ));
        };
        let place = format!(
            "go to {}, where the grading began",
            memory.directory.display()
        );
        std::env::set_current_dir(&memory.directory).map_err(Error::at_path(place))?;
        (grade.saving.out, grade.redraw) = (folder, false);
        grade.saved_arguments = Some(memory.arguments);
        Ok(Some(grade))
    }

    pub fn run_again(mut self, machine: Machine, showing: Showing) -> Result<Exit> {
        self.machine.jobs = machine.jobs;
        self.machine.pin = machine.pin.or(self.machine.pin);
        self.showing = showing;
        self.run()
    }

    pub fn run(mut self) -> Result<Exit> {
        let (rubric, rules_file) = self.read_rubric()?;
        let user = self.choose_confinement()?;
        let mut terms = self.terms.plan(Style::alone(), 1, Vec::new())?;
        let path = self.path.clone().unwrap_or(gradescope::SUBMISSION.into());
        let own_files = self.own_files(&rubric, rules_file.as_deref());
        let export = open_export(&path, self.holds(), &own_files)?;
        let gradebook = self.gradebook.check(&export, &rubric, &self.rubric)?;
        self.autograder.protect_results()?;

        broadside_process::catch_interrupts();
        let scratch = tempfile::tempdir().map_err(Error::referee("make a temporary folder"))?;
        let (mut folder, out) = self.open_folder(&terms, scratch.path())?;
        terms.seed.clone_from(&folder.memory.seed);
        let hidden = own_files.into_iter().chain([path, out.clone()]);
        let cache = user
            .map(|_| gradescope::open_cache(scratch.path()))
            .transpose()?;
        let progress = report::Bar::default();
        let marker = Marker {
            rubric: &rubric,
            terms: &terms,
            folder: &mut folder,
            builder: Builder {
                options: Options {
                    user,
                    ..build_options(&self.terms, hidden)
                },
                cache: cache.as_deref(),
                languages: &rubric.languages,
            },
            jobs: self.machine.jobs(),
            pin: self.machine.pin.unwrap_or(true)
                && self.machine.jobs() <= broadside_process::usable_cores(),
            watch: self.machine.watch.then_some(output::traffic),
            samples: samples(export.layout),
            tells_at_once: self.autograder.gradescope,
            flags_at_home: flags_at_home(&terms, rules_file.as_deref()),
            narrate: broadside_analysis::game_for_feedback,
            progress: &progress,
        };
        let marked = marker.mark(&export.submissions);
        drop(progress);
        let saved = Some(out.as_path()).filter(|out| !out.starts_with(scratch.path()));
        let mut marks = marked.inspect_err(|_| report::say_how_to_resume(saved))?;
        marks.warnings.splice(..0, export.warnings);
        self.gradebook.fill(gradebook, &mut marks)?;
        self.autograder.write_results(&rubric, &marks)?;
        let report = report::Report::new(&terms, marks, saved);
        report
            .show(self.showing.format(), export.layout)
            .map(|()| Exit::Done)
    }

    /// Takes from it all that the flags leave open. Also gives the path of any house rules.
    fn read_rubric(&mut self) -> Result<(Rubric, Option<PathBuf>)> {
        let file = Section::read(&self.rubric)?;
        let base = self.rubric.parent().unwrap_or(&self.rubric);
        file.allow_only(&[Rubric::KEYS, GAME_KEYS, LIMIT_KEYS, RUN_KEYS].concat())?;
        self.machine.fill_from(&file)?;
        self.saving.fill_from(&file, base)?;
        self.showing.fill_from(&file)?;
        let rules = match &self.terms.rules {
            Some(flag) => Some((flag.as_str(), Path::new(""))),
            None => file.optional("rules", |it| Ok((it.text()?, base)))?,
        };
        let rules_file = rules.filter(|(name, _)| Rules::preset(name).is_none());
        let rules_file = rules_file.map(|(name, base)| base.join(name));
        self.terms = self.terms.or(&Terms::read(&file, base)?);
        if let Some(path) = &self.seed_file {
            let text = read_text(path, 4).map_err(|cause| cause.to_string());
            let seed = text.and_then(|text| values::seed(text.trim()));
            let refusal = |why| Error::input(format!("cannot read {}: {why}", path.display()));
            self.terms.seed = Some(seed.map_err(refusal)?);
        }
        let file = broadside_text::settings::Section::open(&self.rubric)?;
        let rubric = Rubric::read(&file, base, &self.terms.rules()?, self.terms.games)?;
        for opponent in rubric.opponents() {
            crate::run::check_builtin(opponent)?;
        }
        Ok((rubric, rules_file))
    }

    /// The user that submissions run as, if not this one.
    fn choose_confinement(&mut self) -> Result<Option<u32>> {
        let user = broadside_process::unprivileged_user().filter(|_| self.autograder.gradescope);
        if let (Some(_), None, Err(missing)) = (
            user,
            self.terms.sandbox,
            broadside_process::sandbox_support(),
        ) {
            output::warning(format!(
                "the sandbox is not available here, so the submission runs as an unprivileged \
                 user: {missing}"
            ));
            self.terms.sandbox = Some(false);
        }
        confine_unless_told(&mut self.terms)?;
        Ok(user.filter(|_| self.terms.sandbox == Some(false)))
    }

    fn holds(&self) -> Option<Holds> {
        match self.holds {
            _ if self.autograder.gradescope => Some(Holds::Bot),
            Some(HoldsName::Bot) => Some(Holds::Bot),
            Some(HoldsName::Class) => Some(Holds::Class),
            None => None,
        }
    }

    /// The teacher's: no submission is one of these, and none may read them.
    fn own_files(&self, rubric: &Rubric, rules_file: Option<&Path>) -> Vec<PathBuf> {
        let named = [&self.seed_file, &self.saving.out, &self.autograder.results];
        let named = named.into_iter().flatten().cloned();
        named
            .chain([self.rubric.clone()])
            .chain(rules_file.map(Path::to_owned))
            .chain(self.gradebook.files())
            .chain(rubric.opponents().flat_map(Source::files))
            .collect()
    }

    /// Also gives its path as the user knows it.
    fn open_folder(&self, terms: &Plan, scratch: &Path) -> Result<(GradingFolder, PathBuf)> {
        let out = match &self.saving.out {
            Some(out) => out.clone(),
            None if self.saving.no_save || self.autograder.gradescope => scratch.join("grading"),
            None => RunFolder::create_new()?.path().to_owned(),
        };
        if self
            .path
            .as_deref()
            .is_some_and(|path| is_same_file(path, &out))
        {
            return Err(Error::input(
                "--out needs a folder other than the submissions'",
            ));
        }
        let mut folder = GradingFolder::open(&out, &terms.seed, self.terms.seed.is_some())?;
        if self.redraw {
            folder.memory.forget_league();
        }
        let typed = || {
            std::env::args_os()
                .map(|it| it.to_string_lossy().into())
                .collect()
        };
        folder.begin(self.saved_arguments.clone().unwrap_or_else(typed))?;
        Ok((folder, out))
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((a.canonicalize(), b.canonicalize()), (Ok(a), Ok(b)) if a == b)
}

fn samples(layout: Layout) -> Vec<Sample> {
    let builtins = broadside_sample_bots::NAMES
        .iter()
        .map(|name| Sample::Builtin(name));
    let starters = broadside_starters::STARTERS.iter();
    let starters = starters.filter_map(|it| Some(Sample::Starter(it.id.parse().ok()?, it.files())));
    builtins
        .chain(starters)
        .filter(|_| layout != Layout::OneBot)
        .collect()
}

fn flags_at_home(terms: &Plan, rules_file: Option<&Path>) -> String {
    let rules = rules_file.and_then(Path::file_name).map(Path::new);
    let rules = rules.map_or(terms.rules.name().into(), output::quoted_path);
    let (clock, usual) = (terms.clock, Clock::default());
    let turn = clock.turn_ms.map_or("off".into(), |ms| format!("{ms}ms"));
    let flags = [
        Some(format!("--rules {rules}")),
        (clock.turn_ms != usual.turn_ms).then(|| format!("--turn-time {turn}")),
        (clock.bank_ms != usual.bank_ms).then(|| format!("--time-bank {}ms", clock.bank_ms)),
        (clock.start_ms != usual.start_ms).then(|| format!("--start-time {}ms", clock.start_ms)),
        terms
            .memory
            .map(|bytes| format!("--memory {}MiB", bytes >> 20)),
    ];
    Vec::from_iter(flags.into_iter().flatten()).join(" ")
}
