//! A process being put together: its command, and what it needs when confined.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use broadside_process::{Confinement, Launch, own_files};

use crate::frozen::Frozen;
use crate::guard::Needs;
use crate::guess::Guess;
use crate::named_folders::named_in;
use crate::options::BotSetup;
use crate::tool::Tool;
use crate::watched::Watched;
use crate::{Error, Language, file_type, search};

#[derive(Default)]
pub(crate) struct Invocation {
    pub program: PathBuf,
    pub dir: PathBuf,
    /// How the program was picked from what a build made.
    pub product: Option<Guess<String>>,
    pub is_built: bool,
    /// Whether the script imports from around it, so that a copy of its imports alone will not do.
    pub depends_on_location: bool,
    /// How the bot may have been started otherwise than was meant.
    pub warning: Option<String>,
    pub needs: Needs,
    /// Each frozen folder, and the folder that a log names in its place.
    pub shown_as: Vec<(PathBuf, PathBuf)>,
    args: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    readable: Vec<PathBuf>,
    /// The toolchains that the process uses.
    tools: Vec<Tool>,
}

impl Invocation {
    pub fn new(program: impl Into<PathBuf>, dir: &Path) -> Self {
        Self {
            program: program.into(),
            dir: dir.to_owned(),
            ..Self::default()
        }
    }

    pub fn of_tool(tool: &Tool, dir: &Path) -> Self {
        Self::new(&tool.program, dir).using([tool.clone()])
    }

    pub fn arg(self, arg: impl Into<OsString>) -> Self {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    /// Gives an interpreter more options, before the file that it runs.
    pub fn before_last_arg(mut self, args: impl IntoIterator<Item = String>) -> Self {
        let last = self.args.pop();
        self.args(args).args(last)
    }

    /// Puts `folder` first among those that the variable `name` lists.
    pub fn searching(self, name: &str, folder: &str, setup: &BotSetup) -> Self {
        let own = self
            .env
            .iter()
            .rfind(|it| it.0 == name)
            .map(|it| it.1.clone());
        let listed = own.or_else(|| std::env::var_os(name).filter(|_| !setup.options.sandbox));
        let folders = [folder.into()]
            .into_iter()
            .chain(listed.iter().flat_map(std::env::split_paths));
        let list = std::env::join_paths(folders).unwrap_or_else(|_| folder.into());
        self.env(name, list)
    }

    pub fn env(mut self, name: impl Into<OsString>, value: impl Into<OsString>) -> Self {
        self.env.push((name.into(), value.into()));
        self
    }

    pub fn reading(mut self, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        self.readable.extend(paths);
        self
    }

    pub fn using(mut self, tools: impl IntoIterator<Item = Tool>) -> Self {
        self.tools.extend(tools);
        self
    }

    pub fn picked(self, product: Option<Guess<String>>) -> Self {
        Self { product, ..self }
    }

    pub fn warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }

    /// Starts from the copy whatever it would have started from the original.
    pub fn play_from(&mut self, frozen: Frozen, setup: &BotSetup) {
        let moved = |path: PathBuf| frozen.place_of(&path).unwrap_or(path);
        (self.program, self.dir) = (moved(self.program.clone()), moved(self.dir.clone()));
        for arg in &mut self.args {
            // An argument is one path, or a list of them as a class path is.
            let listed = || std::env::split_paths(arg).map(moved);
            if let Some(place) = frozen.place_of(Path::new(arg)) {
                self.needs.watched.extend(Watched::content(&place));
                *arg = place.into();
            } else if listed().any(|path| path.starts_with(&frozen.copy))
                && let Ok(list) = std::env::join_paths(listed())
            {
                *arg = list;
            }
        }
        self.readable
            .extend(setup.options.sandbox.then(|| frozen.copy.clone()));
        self.needs.watched.push(Watched::presence(&frozen.copy));
        self.needs.suspects.extend(frozen.code);
        self.needs.folders.push(frozen.folder);
        let above = frozen.copy.parent().zip(frozen.original.parent());
        let above = above.map(|(copy, original)| (copy.into(), original.into()));
        self.shown_as.push((frozen.copy, frozen.original));
        self.shown_as.extend(above);
    }

    /// Takes out what the process needs, which includes its program and its folder.
    pub fn take_needs(&mut self) -> Needs {
        let mut needs = std::mem::take(&mut self.needs);
        let script = file_type::is_script(&self.program).then(|| Watched::content(&self.program));
        let program = script.and_then(Result::ok);
        needs
            .watched
            .push(program.unwrap_or_else(|| Watched::stamp(&self.program)));
        // The folder comes first, since its loss explains the loss of its files.
        needs.watched.insert(0, Watched::presence(&self.dir));
        needs
    }

    /// Adds every toolchain, for a process that starts others in languages not known beforehand.
    pub fn using_any_tool(self, setup: &BotSetup) -> Result<Self, Error> {
        if !setup.options.sandbox && setup.options.memory.is_none() {
            return Ok(self);
        }
        Ok(self.using(Tool::all(setup)?))
    }

    pub fn finish(self, setup: &BotSetup, memory: Option<u64>, writable: Vec<PathBuf>) -> Launch {
        let options = setup.options;
        // A build has folders to write to, and a built-in bot has no files.
        let is_builtin = std::env::current_exe().is_ok_and(|it| it == self.program);
        let has_own_files = writable.is_empty() && !is_builtin;
        let sandbox = options.sandbox.then(|| Confinement {
            readable: self.readable,
            writable,
            hidden: options.hidden.and(setup.cache),
            own: None,
        });
        let mut launch = Launch {
            program: self.program,
            args: self.args,
            dir: self.dir,
            env: self.env,
            memory,
            sandbox,
            user: options.user,
            log_paths: self.shown_as,
            cancel: options.cancel.clone(),
        };
        for language in Language::ALL {
            let is_used = self.tools.iter().any(|it| it.language == Some(language));
            (language.row().adjust)(&mut launch, is_used);
        }
        let own = launch.sandbox.as_ref().filter(|_| has_own_files);
        let own = own.map(|sandbox| {
            let (dir, args) = (&launch.dir, &launch.args);
            let mut own = sandbox.readable.clone();
            let is_frozen = |path: &Path| launch.log_paths.iter().any(|it| path.starts_with(&it.0));
            // The originals of a frozen bot may have changed by the time that it starts.
            own.retain(|path| match is_frozen(dir) {
                true => is_frozen(path) && is_used(path, dir, args),
                false => !is_frozen(path) && is_own(path, dir, args, &self.tools, setup),
            });
            own_files(&own, named_in(&own, &launch), dir, args, &sandbox.hidden)
        });
        if let Some(sandbox) = &mut launch.sandbox {
            sandbox.own = own;
            allow_tools(&self.tools, &mut sandbox.readable, &mut launch.env);
        }
        launch
    }
}

/// Whether a `path` that a bot may read belongs in its private folder. An installation does not,
/// nor does a build that only holds the executable.
fn is_own(path: &Path, dir: &Path, args: &[OsString], tools: &[Tool], setup: &BotSetup) -> bool {
    let is_a_tools = tools
        .iter()
        .flat_map(|it| &it.readable)
        .any(|it| it == path);
    let is_in_venv = path.with_file_name("pyvenv.cfg").exists();
    let is_shared = search::is_system(path) || setup.cache.is_some_and(|it| path.starts_with(it));
    let is_needed = path.is_file() || path.starts_with(dir) || is_used(path, dir, args);
    !(search::holds_home(path) || is_a_tools || is_in_venv) && (is_needed || !is_shared)
}

/// Whether a process starts in `folder`, or is given something in it.
fn is_used(folder: &Path, dir: &Path, args: &[OsString]) -> bool {
    let mut used = args.iter().map(Path::new).chain([dir]);
    used.any(|it| it.starts_with(folder))
}

/// Lets a confined process find and read `tools`.
fn allow_tools(tools: &[Tool], readable: &mut Vec<PathBuf>, env: &mut Vec<(OsString, OsString)>) {
    readable.extend(tools.iter().flat_map(|tool| tool.readable.clone()));
    // A confined bot has another home, where Python would not find these.
    if let Some(packages) = tools.iter().find_map(|tool| tool.user_packages.clone()) {
        let base = packages.ancestors().nth(3).unwrap_or(&packages);
        env.push(("PYTHONUSERBASE".into(), base.into()));
        readable.push(packages);
    }
    readable.retain(|path| !search::holds_home(path));
    readable.sort();
    readable.dedup();
    // The tools come before the system's programs of the same names.
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
    let folders = tools.iter().filter_map(|tool| tool.program.parent());
    let path = std::env::join_paths(folders.filter(|it| !system.contains(it)).chain(system));
    env.push(("PATH".into(), path.unwrap_or("/usr/bin:/bin".into())));
}
