//! A process being put together: its command, and what it needs when confined.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use broadside_process::{Confinement, Launch};

use crate::tool::Tool;
use crate::{Error, Language, Options, installation, search};

/// The share of a memory limit left to a garbage-collected heap; the runtime needs the rest.
const HEAP_PERCENT: u64 = 60;

/// What every step of preparing one bot needs to know.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub options: &'a Options,
    /// The build cache, if this machine has a place for one.
    pub cache: Option<&'a Path>,
    /// The folder that the bot runs in.
    pub folder: &'a Path,
    /// Whether other bots may live in that folder too.
    pub shares_folder: bool,
}

impl Context<'_> {
    pub fn file_system_root(&self) -> &Path {
        self.folder.ancestors().last().unwrap_or(self.folder)
    }
}

#[derive(Clone)]
pub(crate) struct Invocation {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub dir: PathBuf,
    pub env: Vec<(OsString, OsString)>,
    pub readable: Vec<PathBuf>,
    /// The toolchains that it uses.
    pub tools: Vec<Tool>,
}

impl Invocation {
    pub fn new(program: impl Into<PathBuf>, dir: &Path) -> Self {
        Self {
            program: program.into(),
            args: Vec::new(),
            dir: dir.to_owned(),
            env: Vec::new(),
            readable: Vec::new(),
            tools: Vec::new(),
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

    /// For a process that starts others, in languages that cannot be known beforehand.
    pub fn using_any_tool(self, context: &Context) -> Result<Self, Error> {
        if !context.options.sandbox && context.options.memory.is_none() {
            return Ok(self);
        }
        Ok(self.using(Tool::all(context)?))
    }

    pub fn unconfined(self) -> Launch {
        let Self {
            program,
            args,
            dir,
            env,
            ..
        } = self;
        Launch {
            program,
            args,
            dir,
            env,
            ..Launch::default()
        }
    }

    pub fn finish(
        mut self,
        context: &Context,
        memory: Option<u64>,
        writable: Vec<PathBuf>,
    ) -> Launch {
        if let Some(memory) = memory {
            self = self.with_heap_within(memory);
        }
        if self.uses(Language::Java) && (context.options.sandbox || lacks_locale()) {
            // Without it Java cannot open a file that has an accent anywhere in its path.
            self = self.env("LC_ALL", "C.UTF-8");
        }
        if context.options.sandbox && self.program.ends_with("java") {
            self = self.with_java_scratch();
        }
        let sandbox = context
            .options
            .sandbox
            .then(|| self.confine(context, writable));
        Launch {
            memory,
            sandbox,
            user: context.options.user,
            cancel: context.options.cancel.clone(),
            ..self.unconfined()
        }
    }

    fn uses(&self, language: Language) -> bool {
        self.tools
            .iter()
            .any(|tool| tool.language == Some(language))
    }

    /// These runtimes size their heaps by the machine's memory, and would collect too late.
    fn with_heap_within(mut self, memory: u64) -> Self {
        let heap = memory / 100 * HEAP_PERCENT;
        let java = [
            format!("-XX:MaxRAM={memory}"),
            format!("-XX:MaxRAMPercentage={HEAP_PERCENT}"),
        ];
        match &*self
            .program
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
        {
            // Arguments where possible, since Java announces the variable in the bot's log.
            "java" => drop(self.args.splice(0..0, java.map(OsString::from))),
            "javac" => self = self.args(java.map(|option| format!("-J{option}"))),
            _ if self.uses(Language::Java) => self = self.env("JAVA_TOOL_OPTIONS", java.join(" ")),
            _ => {}
        }
        if self.uses(Language::JavaScript) {
            self = self.env(
                "NODE_OPTIONS",
                format!("--max-old-space-size={}", (heap >> 20).max(1)),
            );
        }
        self.env("GOMEMLIMIT", heap.to_string())
    }

    /// Java ignores `TMPDIR`, and that folder is made only when the process starts.
    fn with_java_scratch(mut self) -> Self {
        let java = std::mem::replace(&mut self.program, "/bin/sh".into());
        let script = r#"exec "$0" "-Djava.io.tmpdir=$TMPDIR" "-Duser.home=$HOME" "$@""#;
        self.args
            .splice(0..0, ["-c".into(), script.into(), java.into()]);
        self
    }

    fn confine(&mut self, context: &Context, writable: Vec<PathBuf>) -> Confinement {
        let mut readable = std::mem::take(&mut self.readable);
        if self.uses(Language::JavaScript) {
            let scopes = readable
                .iter()
                .filter_map(|path| installation::node_package_above(path));
            readable.extend(scopes.collect::<Vec<_>>());
        }
        readable.extend(self.tools.iter().flat_map(|tool| tool.readable.clone()));
        // A confined bot has another home, where Python would not find these.
        if let Some(packages) = self
            .tools
            .iter()
            .find_map(|tool| tool.user_packages.clone())
        {
            let base = packages.ancestors().nth(3).unwrap_or(&packages);
            self.env.push(("PYTHONUSERBASE".into(), base.into()));
            readable.push(packages);
        }
        readable.retain(|path| !search::holds_home(path));
        readable.sort();
        readable.dedup();
        self.env.push(("PATH".into(), self.path_to_tools()));
        let hidden = context
            .options
            .hidden
            .iter()
            .map(PathBuf::as_path)
            .chain(context.cache);
        Confinement {
            readable,
            writable,
            hidden: hidden.map(Path::to_owned).collect(),
        }
    }

    /// A `PATH` on which the tools come before the system's namesakes.
    fn path_to_tools(&self) -> OsString {
        let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
        let programs = self.tools.iter().map(|tool| &tool.program);
        let own = programs
            .filter_map(|program| program.parent())
            .filter(|it| !system.contains(it));
        std::env::join_paths(own.chain(system)).unwrap_or_else(|_| "/usr/bin:/bin".into())
    }
}

fn lacks_locale() -> bool {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .filter_map(std::env::var_os);
    let locale = settings.into_iter().find(|value| !value.is_empty());
    cfg!(target_os = "linux") && locale.is_none_or(|locale| locale == "C" || locale == "POSIX")
}
