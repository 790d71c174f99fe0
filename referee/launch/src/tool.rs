//! Interpreters and compilers: where they really are, behind a version manager's shim.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use broadside_process::{Failure, Launch, SpawnError};
use broadside_text::printable;

use crate::language::Compiler;
use crate::options::{BotSetup, Options};
use crate::paths::lower_stem;
use crate::{Error, Language, ToolProblem, file_type, installation, search};

const PROBE_TIME: Duration = Duration::from_secs(120);

impl Language {
    /// Says what to install, unless this machine can run or compile this language.
    pub fn require_toolchain(self) -> Result<(), Error> {
        // As for a confined bot, the tool is asked whatever it looks like, and in no bot's folder.
        let options = Options {
            sandbox: true,
            ..Options::default()
        };
        let folder = std::env::temp_dir();
        let tool = Tool::of(self, &BotSetup::new(&options, None, &folder))?;
        match self.row().needs_build_tool {
            true => tool.build_tool().map(drop),
            false => Ok(()),
        }
    }

    /// Whether the machine's usual interpreter or compiler of this language can be used.
    pub fn works_here(self, options: &Options) -> bool {
        Tool::of(self, &BotSetup::new(options, None, &std::env::temp_dir())).is_ok()
    }

    fn lacks(self, programs: &str) -> Error {
        Error::missing(programs.split(' ').next().unwrap_or_default(), Some(self))
    }
}

#[derive(Clone)]
pub(crate) struct Tool {
    pub program: PathBuf,
    pub language: Option<Language>,
    /// What it needs to read, beyond the system's folders.
    pub readable: Vec<PathBuf>,
    /// Python's folder of packages that were installed with `pip install --user`.
    pub user_packages: Option<PathBuf>,
}

impl Tool {
    /// The usual interpreter or compiler of `language`.
    pub fn of(language: Language, setup: &BotSetup) -> Result<Self, Error> {
        let row = language.row();
        let in_home = |(home, path)| search::program(path, Path::new(&std::env::var_os(home)?));
        let on_path = row.programs.split(' ').flat_map(search::all_on_path);
        let candidates = on_path.chain(row.home_variable.and_then(in_home));
        first_usable(candidates.map(|it| Self::at(&it, setup)), || {
            language.lacks(row.programs)
        })
    }

    /// The build tool of the same toolchain, such as `javac` for `java`.
    pub fn build_tool(&self) -> Result<Self, Error> {
        let name = self.language.map_or("", |it| it.row().build_tool);
        let folder = self.program.parent().unwrap_or(&self.program);
        let beside = search::program(Path::new(".").join(name), folder);
        let candidates = beside.into_iter().chain(search::all_on_path(name));
        let working = candidates.map(|it| require_real(&it).map(|()| it));
        let program = first_usable(working, || Error::missing(name, self.language))?;
        Ok(Self {
            program,
            ..self.clone()
        })
    }

    /// The tool at `program`, which may be run unconfined to ask it, so it must be no submission's.
    pub fn at(program: &Path, setup: &BotSetup) -> Result<Self, Error> {
        static KNOWN: Mutex<BTreeMap<(PathBuf, PathBuf), Tool>> = Mutex::new(BTreeMap::new());
        let language = Language::of_program(program);
        let may_be_shim =
            may_be_stand_in(program) || language.is_some_and(|it| it.row().has_binary_shim);
        let is_build_tool = Language::with(|row| row.build_tool, &lower_stem(program)).is_some();
        let must_ask = !is_build_tool && (may_be_shim || setup.options.sandbox);
        let question = language.and_then(|it| it.row().probe).filter(|_| must_ask);
        let Some(arguments) = question else {
            if language.is_some_and(|it| it.is_compiled() && it.row().probe.is_none()) {
                require_real(program)?;
            }
            return Ok(Self::as_found(program, language));
        };
        let key = (program.to_owned(), probe_folder(setup));
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(tool) = known.get(&key) {
            return Ok(tool.clone());
        }
        let tool = Self::from_answer(program, language, &ask(program, arguments, &key.1)?);
        known.insert(key, tool.clone());
        Ok(tool)
    }

    /// Every toolchain that a script or a Makefile might call.
    pub fn all(setup: &BotSetup) -> Result<Vec<Self>, Error> {
        let tools = Language::ALL.into_iter().map(|it| Self::of(it, setup));
        let usable = tools.filter(|tool| !matches!(tool, Err(Error::Toolchain(_))));
        usable.collect()
    }

    /// The folder that the program really lies in.
    pub fn real_folder(&self) -> PathBuf {
        let real = dunce::canonicalize(&self.program).unwrap_or_else(|_| self.program.clone());
        real.parent().unwrap_or(&real).to_owned()
    }

    /// A text that differs after an upgrade, so that builds are made again.
    pub fn stamp(&self) -> String {
        static VERSIONS: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());
        let stamp = file_stamp(&self.program);
        // Any other compiler has been asked where it really is, but `cc` may only pass the call on.
        let compiler = self.language.and_then(|it| it.row().compiler);
        if !matches!(compiler, Some(Compiler::CFamily(_))) {
            return stamp;
        }
        let folder = self.program.parent().unwrap_or(&self.program);
        let ask = || ask(&self.program, &["--version"], folder).unwrap_or_default();
        let mut versions = VERSIONS.lock().unwrap_or_else(PoisonError::into_inner);
        format!(
            "{stamp} {}",
            versions.entry(stamp.clone()).or_insert_with(ask)
        )
    }

    fn as_found(program: &Path, language: Option<Language>) -> Self {
        let real = dunce::canonicalize(program).unwrap_or_else(|_| program.to_owned());
        // Any script on PATH can be named by a bot, and says nothing about the folders around it.
        let is_toolchain = language.is_some() || file_type::binary_format(&real).is_some();
        let mut readable = installation::around(&real);
        readable.retain(|_| is_toolchain);
        let beside = language.map_or("", |it| it.row().parts_beside_program);
        readable.extend(beside.split_whitespace().map(|it| real.with_file_name(it)));
        readable.extend(installation::typescript_parts(&real).into_iter().flatten());
        readable.push(real);
        Self {
            program: program.to_owned(),
            language,
            readable,
            user_packages: None,
        }
    }

    fn from_answer(program: &Path, language: Option<Language>, answer: &str) -> Self {
        let lines = || answer.lines().map(str::trim);
        let values = |key: &'static str| {
            let value = move |line| str::strip_prefix(line, key)?.strip_prefix(" = ");
            lines().filter_map(value).map(PathBuf::from)
        };
        let bare_path = lines().map(PathBuf::from).find(|it| it.is_absolute());
        let root = values("java.home").next().or(bare_path);
        let root = root.filter(|root| root.is_dir());
        let in_bin = |root| search::program(Path::new("bin").join(program.file_name()?), root);
        let in_root = root.as_deref().and_then(in_bin);
        // .NET lists each SDK as `8.0.100 [/usr/lib/dotnet/sdk]`.
        let sdks = lines().find_map(|line| line.split_once(" [")?.1.strip_suffix(']'));
        let by_sdks = sdks.and_then(|it| search::program("./dotnet", Path::new(it).parent()?));
        let real = values("program")
            .find(|path| path.is_file())
            .or(in_root)
            .or(by_sdks);
        let mut tool = Self::as_found(real.as_deref().unwrap_or(program), language);
        let parts = values("prefix").flat_map(|prefix| installation::parts(&prefix));
        let root = root.filter(|root| !search::holds_home(root));
        tool.readable.extend(parts.chain(root));
        tool.user_packages = values("user").find(|folder| folder.is_dir());
        tool
    }
}

/// The first of `tools` that can be used, or else what is wrong with the first of all.
fn first_usable<T>(
    tools: impl Iterator<Item = Result<T, Error>>,
    missing: impl FnOnce() -> Error,
) -> Result<T, Error> {
    let mut failure = None;
    for tool in tools {
        match tool {
            Err(error @ Error::Toolchain(_)) => failure = failure.or(Some(error)),
            result => return result,
        }
    }
    Err(failure.unwrap_or_else(missing))
}

/// Whether `program` may only stand for a tool. Version managers put scripts on `PATH`, and Windows
/// and macOS come with programs that do nothing but offer to install Python, Java or a compiler.
fn may_be_stand_in(program: &Path) -> bool {
    !cfg!(target_os = "linux") || file_type::binary_format(program).is_none()
}

/// Fails if a compiler is a stub, whose refusal would look like a mistake in the bot.
pub(crate) fn require_real(compiler: &Path) -> Result<(), Error> {
    static REAL: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut real = REAL.lock().unwrap_or_else(PoisonError::into_inner);
    if may_be_stand_in(compiler) && !real.contains(compiler) {
        let folder = compiler.parent().unwrap_or(compiler);
        // Java 8 knows only the second of these, and Go only the third.
        let answers = ["--version", "-version", "version"].into_iter();
        let answers = answers.map(|word| ask(compiler, &[word], folder));
        first_usable(answers, || Error::missing(compiler, None))?;
        real.insert(compiler.to_owned());
    }
    Ok(())
}

/// A text that differs once the file at `path` is another.
pub(crate) fn file_stamp(path: &Path) -> String {
    let file = path.metadata().ok();
    let version = file.map(|file| (file.len(), file.modified().ok()));
    format!("{path:?} {version:?}")
}

/// The folder in which a tool is asked where it is: the nearest with a version file. Such a file
/// can name any program to run, so a confined bot's is never consulted.
fn probe_folder(setup: &BotSetup) -> PathBuf {
    let is_trusted = !setup.options.sandbox && setup.options.user.is_none();
    let picks_version = |folder: &&Path| {
        let mut files = Language::all_words(|row| row.version_files).chain([".tool-versions"]);
        is_trusted && files.any(|file| folder.join(file).exists())
    };
    let picked = setup.folder.ancestors().find(picks_version);
    picked.unwrap_or(setup.file_system_root()).to_owned()
}

fn ask(program: &Path, arguments: &[&str], folder: &Path) -> Result<String, Error> {
    let launch = Launch {
        program: program.to_owned(),
        args: arguments.iter().map(Into::into).collect(),
        dir: folder.to_owned(),
        ..Launch::default()
    };
    let (output, failure) = run(&launch, PROBE_TIME)?;
    let output = output.trim_end().to_owned();
    let Some(failure) = failure else {
        return Ok(output);
    };
    let problem = ToolProblem::Broken { failure, output };
    Err(Error::tool(program, problem))
}

/// Runs a tool to its end. Returns its output, and what went wrong, as in "exited with status 1".
pub(crate) fn run(launch: &Launch, limit: Duration) -> Result<(String, Option<String>), Error> {
    let finished = broadside_process::run(launch, limit).map_err(|error| match error {
        SpawnError::Program(cause) => {
            Error::tool(&launch.program, ToolProblem::CannotStart(cause.to_string()))
        }
        SpawnError::Referee(cause) => Error::Referee(cause),
    })?;
    let failure = match finished.outcome {
        Ok(exit) if exit.success() => None,
        Ok(exit) | Err(Failure::Exited(exit)) => Some(exit.to_string()),
        Err(Failure::Timeout(_)) => Some("did not finish within the time limit".to_owned()),
        Err(Failure::Resources(cause)) => Some(cause.to_string()),
        Err(Failure::ClosedStdout | Failure::LineTooLong | Failure::TooMuchOutput) => {
            Some("wrote too much".to_owned())
        }
        Err(Failure::Interrupted) => return Err(Error::Interrupted),
        Err(Failure::Referee(cause)) => return Err(Error::Referee(cause)),
    };
    let lines: Vec<String> = finished.output.lines().map(printable).collect();
    Ok((lines.join("\n"), failure))
}
