use std::path::{Path, PathBuf};
use std::sync::Arc;

use broadside_process::Launch;
use broadside_text::printable;

use crate::file_type::Shebang;
use crate::guard::{Changed, Guard, Rewrites};
use crate::guess::{Guesses, Project, ProjectKind, Rejection};
use crate::invocation::Invocation;
use crate::options::{BotSetup, Options};
use crate::paths::{listed, quoted};
use crate::tree::Access;
use crate::watched::{Change, Watched};
use crate::{
    Error, Language, NamedBy, Source, build, command, file_type, fingerprint, keep, python, script,
    search, skim,
};

const ATTEMPTS: usize = 3;

/// A bot that is ready to start. Its frozen copy lasts as long as this or a clone of it.
#[derive(Clone, Debug, Default)]
pub struct Prepared {
    /// What an error calls the bot.
    pub name: String,
    /// The fingerprint of the very files that play.
    pub fingerprint: String,
    pub launch: Launch,
    pub language: Option<Language>,
    /// Why the bot must not be launched.
    pub unready: Option<String>,
    /// What is run, as its author knows it: the entry file relative to the project's root, the
    /// file that a command names, or the program that a build made.
    pub file: Option<PathBuf>,
    /// A built-in bot or a command line needs no guesses, and has none.
    pub guesses: Option<Guesses>,
    /// The other files or programs that could well have been the bot.
    pub rivals: Vec<PathBuf>,
    /// How the bot may have been started otherwise than was meant.
    warning: Option<String>,
    guard: Arc<Guard>,
}

impl Prepared {
    /// Says what was run in place of what, and how to overrule that; `None` if there is no doubt.
    pub fn doubt(&self) -> Option<String> {
        if self.warning.is_some() {
            return self.warning.clone();
        }
        let (file, rival) = (quoted(self.file.as_ref()?), self.rivals.first()?);
        let setting = match Language::of_file(rival) {
            Some(_) => format!("main = {:?}", rival.to_string_lossy().replace('\\', "/")),
            None => "run = \"COMMAND\"".into(),
        };
        Some(format!(
            "{file} was run, though {} could be the bot too. To overrule that, take out the wrong \
             file, or add a `bot.toml` that says `{}`",
            listed(&self.rivals),
            printable(&setting)
        ))
    }

    /// A variant of a bot that was named by a file or a folder. It shares the build and the frozen
    /// copy, and may also read the files that `arguments` name by their full paths.
    pub fn with_arguments(mut self, arguments: &[String]) -> Self {
        if arguments.is_empty() {
            return self;
        }
        self.name = format!("{} {}", self.name, printable(&command::join(arguments)));
        self.fingerprint = fingerprint::of_variant(&self.fingerprint, arguments);
        self.launch.args.extend(arguments.iter().map(Into::into));
        let files = command::values(arguments)
            .map(Path::new)
            .filter(|it| it.is_file());
        let (full, relative): (Vec<_>, Vec<_>) = files.partition(|it| it.is_absolute());
        if let Some(sandbox) = &mut self.launch.sandbox {
            sandbox
                .readable
                .extend(full.into_iter().map(Path::to_owned));
        }
        let lost = relative
            .iter()
            .find(|it| !self.launch.dir.join(it).exists());
        let warning = lost.map(|file| {
            format!(
                "it will not find {}, since it runs in its own folder; give the file's full path",
                quoted(file)
            )
        });
        self.warning = warning.or(self.warning);
        self
    }

    /// Call this before a process starts, and before what it did is kept.
    pub fn require_unchanged(&self) -> Result<Rewrites, Changed> {
        self.guard.check(&self.name, None)
    }

    /// Call this before a fault is held against a process, with the count from its start.
    pub fn require_own_fault(&self, at_start: Rewrites) -> Result<(), Changed> {
        self.guard.check(&self.name, Some(at_start)).map(drop)
    }

    fn starting(mut bot: Invocation, setup: &BotSetup) -> Self {
        Self {
            warning: bot.warning.take(),
            guard: Arc::new(Guard::over(bot.take_needs())),
            launch: bot.finish(setup, setup.options.memory, Vec::new()),
            ..Self::default()
        }
    }
}

/// Makes a bot ready to start, building it once if it needs that. Any number of threads and
/// processes may do so at the same time.
pub fn prepare(source: &Source, options: &Options) -> Result<Prepared, Error> {
    prepare_in(source, options, build::cache_folder().as_deref())
}

/// Does as [`prepare`], with the build cache in the absolute path `cache`.
pub fn prepare_in(
    source: &Source,
    options: &Options,
    cache: Option<&Path>,
) -> Result<Prepared, Error> {
    if let Source::Variant { path, arguments } = source {
        let plain = prepare_in(&Source::Path(path.clone()), options, cache)?;
        return Ok(plain.with_arguments(arguments));
    }
    let (name, mut attempts) = (source.to_string(), 1..ATTEMPTS);
    loop {
        let (fingerprint, mut code) = source.entered()?;
        let prepared = prepare_once(source, options, cache, &mut code);
        // What was copied or built, or failed to build, may not be what was fingerprinted.
        let changed = |file: &mut Watched| Some((file.look()?, file.path.clone()));
        let change = code.iter_mut().find_map(changed).or_else(|| match source {
            Source::Path(folder) if folder.is_dir() => {
                let has_new_file = source.fingerprint().ok()? != fingerprint;
                has_new_file.then(|| (Change::Edited, folder.clone()))
            }
            _ => None,
        });
        match change {
            Some((Change::Rewritten, _)) if attempts.next().is_some() => {}
            Some((change, file)) => return Err(Changed::new(&name, &file, change).into()),
            None => {
                return prepared.map(|prepared| Prepared {
                    name,
                    fingerprint,
                    ..prepared
                });
            }
        }
    }
}

fn prepare_once(
    source: &Source,
    options: &Options,
    cache: Option<&Path>,
    code: &mut Vec<Watched>,
) -> Result<Prepared, Error> {
    let mut prepared = Prepared::default();
    match source {
        // A person is never started: the caller fills that seat itself.
        Source::Person => {}
        Source::Unready(reason) => prepared.unready = Some(reason.clone()),
        Source::Builtin(text) => {
            let program = std::env::current_exe()?;
            let setup = BotSetup::new(options, cache, &program);
            let bot = Invocation::new(&program, setup.file_system_root()).arg("bot");
            let bot = bot.args(command::split(text)?).reading([program.clone()]);
            prepared = Prepared::starting(bot, &setup);
        }
        Source::Command { words, dir } => {
            let setup = BotSetup::new(options, cache, dir);
            let bot = script::typed_command(words, &setup);
            let mut bot = bot.map_err(|error| error.named_by(NamedBy::CommandLine))?;
            keep::command(&mut bot, words, code);
            prepared = Prepared::starting(bot, &setup);
            prepared.language = command::language(words);
            prepared.file = command::file_run(words, dir);
            prepared.warning = command::note_on_namesake(words, dir);
        }
        Source::Path(path) | Source::Variant { path, .. } => {
            return prepare_path(path, options, cache, code);
        }
    }
    Ok(prepared)
}

fn prepare_path(
    path: &Path,
    options: &Options,
    cache: Option<&Path>,
    code: &mut Vec<Watched>,
) -> Result<Prepared, Error> {
    let access = match options.sandbox {
        true => Access::Confined,
        false => Access::Unconfined,
    };
    let mut project = Project::of(path, access)?;
    let root = project.tree.root.clone();
    let mut setup = BotSetup::new(options, cache, &root);
    setup.shares_folder = project.single_file;
    let bot = match start(&project, &setup) {
        Err(lack @ Error::Toolchain(_)) => match project.turn_to_compiled(access) {
            Some(file) => start(&project, &setup)?.warning(Some(format!(
                "{} was run, which may be older than its TypeScript, since {lack}",
                quoted(file)
            ))),
            None => return Err(lack),
        },
        bot => bot?,
    };
    let mut bot = bot.reading([project.path.clone()]);
    project.guesses.product = bot.product.take();
    let product = project.guesses.product.as_ref();
    let file = match &project.guesses.kind.chosen {
        ProjectKind::Entry(entry) => Some(entry.chosen.clone()),
        ProjectKind::Declared { run: Some(run), .. } => command::file_run(run, &bot.dir),
        _ => product.map(|it| PathBuf::from(&it.chosen)),
    };
    let mut rivals = project.rivals();
    let others = product.iter().flat_map(|it| &it.rejected);
    let others = others.filter(|(_, why)| !matches!(why, Rejection::Test | Rejection::NotDeclared));
    rivals.extend(others.map(|(name, _)| name.into()));
    keep::project(&mut bot, &project, &setup, code);
    let prepared = Prepared::starting(bot, &setup);
    Ok(Prepared {
        rivals,
        language: project.language(),
        file,
        guesses: Some(project.guesses),
        ..prepared
    })
}

fn start(project: &Project, setup: &BotSetup) -> Result<Invocation, Error> {
    match &project.guesses.kind.chosen {
        ProjectKind::Declared { build, run } => match build {
            Some(line) => build::declared(project, line, run.as_deref(), setup),
            None => script::declared_command(run.as_deref().unwrap_or_default(), setup),
        }
        .map_err(|error| error.named_by(NamedBy::BotToml)),
        ProjectKind::Cargo => build::cargo(project, setup),
        ProjectKind::Make => build::make(project, setup),
        ProjectKind::Entry(entry) => start_entry(project, &entry.chosen, setup),
    }
}

fn start_entry(project: &Project, entry: &Path, setup: &BotSetup) -> Result<Invocation, Error> {
    let (tree, language) = (&project.tree, Language::of_file(entry));
    let path = tree.root.join(entry);
    // A `#!` line may name another way to run the language, such as Deno for TypeScript.
    let other_way = Shebang::of(&path).filter(|it| it.language().is_none());
    let has_other_way =
        other_way.is_some_and(|it| search::program(it.program, setup.folder).is_some());
    let language_built = language
        .filter(|it| !(has_other_way && matches!(it, Language::TypeScript | Language::CSharp)));
    if let Some((language, compiler)) = language_built.and_then(|it| Some((it, it.row().compiler?)))
    {
        return build::compile(project, entry, language, compiler, setup);
    }
    let needs_recoding = |it: &Path| file_type::is_source(it) && skim::needs_recoding(it);
    if language.is_some() && !tree.matching(needs_recoding).is_empty() {
        return Ok(python::as_laid_out(
            build::recoded(project, entry, setup)?,
            project,
            entry,
        ));
    }
    let invocation = script::file(&path, setup)?;
    // Archives drop the run bit, so a script in a folder does without.
    if language.is_none() && project.single_file && file_type::is_script(&path) {
        script::require_run_bit(&path)?;
    }
    Ok(python::as_laid_out(invocation, project, entry))
}
