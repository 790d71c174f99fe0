//! One build under way: a copy of the bot's files, and the tools that run on it.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::recipe::Recipe;
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{file_name, from_here, quoted};
use crate::tool::{self, Tool};
use crate::{Error, file_type, guess, skim};

const MIB: u64 = 1 << 20;
const LARGEST_COPY: u64 = 256 * MIB;
const CONFINED_MEMORY: u64 = 2048 * MIB;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(300);

/// These folders hold the copy of the bot's files, the results, and the temporary files.
pub(super) const SOURCES: &str = "src";
pub(super) const OUTPUT: &str = "out";
const SCRATCH: &str = "tmp";

pub(super) struct BuildFolder<'a> {
    folder: &'a Path,
    pub recipe: &'a Recipe<'a>,
    pub setup: &'a BotSetup<'a>,
    time_left: Cell<Duration>,
    succeeded: bool,
}

impl<'a> BuildFolder<'a> {
    /// Copies the recipe's files into `folder`, which goes again unless the build succeeds.
    pub fn open(folder: &'a Path, recipe: &'a Recipe, setup: &'a BotSetup) -> Result<Self, Error> {
        let build = Self {
            folder,
            recipe,
            setup,
            time_left: Cell::new(time_limit()?),
            succeeded: false,
        };
        for part in build.writable() {
            fs::create_dir_all(part)?;
        }
        build.copy_sources().map_err(|error| build.blame(error))?;
        Ok(build)
    }

    pub fn complete<T>(&mut self, steps: impl Fn(&Self) -> Result<T, Error>) -> Result<T, Error> {
        let work = || {
            self.recode_sources()?;
            let product = steps(self)?;
            remove_folder(&self.scratch())?;
            if !self.recipe.keeps_sources {
                remove_folder(&self.sources())?;
            }
            Ok(product)
        };
        let product = work().map_err(|error| self.blame(error))?;
        self.succeeded = true;
        Ok(product)
    }

    /// Whether something that the build was given is gone, as when the cache is being cleared.
    pub fn has_lost_files(&self) -> bool {
        let sources = self
            .recipe
            .tree
            .files
            .iter()
            .map(|it| self.sources().join(it));
        sources.chain(self.writable()).any(|it| !it.exists())
    }

    /// In here the bot decides which files there are, so one in the way is no referee's failure.
    fn blame(&self, error: Error) -> Error {
        use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
        let kinds = [AlreadyExists, InvalidFilename, IsADirectory, NotADirectory];
        match error {
            Error::Referee(cause) if kinds.contains(&cause.kind()) => self.failure(&format!(
                "one of its files is in the way, or badly named: {cause}"
            )),
            other => other,
        }
    }

    pub fn is_confined(&self) -> bool {
        self.setup.options.sandbox
    }

    pub fn sources(&self) -> PathBuf {
        self.folder.join(SOURCES)
    }

    pub fn output(&self) -> PathBuf {
        self.folder.join(OUTPUT)
    }

    pub fn scratch(&self) -> PathBuf {
        self.folder.join(SCRATCH)
    }

    /// Begins a step that starts `tool` in the copy.
    pub fn step(&self, tool: &Tool) -> Invocation {
        Invocation::of_tool(tool, &self.sources())
    }

    /// Runs one step, confined if the bot is.
    pub fn run(&self, step: Invocation) -> Result<(), Error> {
        let memory = self.setup.options.memory.unwrap_or(0).max(CONFINED_MEMORY);
        let memory = self.is_confined().then_some(memory);
        let tool = quoted(file_name(&step.program));
        let launch = step.finish(self.setup, memory, self.writable());
        for folder in self.writable() {
            launch.hand_over(&folder)?;
        }
        let (start, limit) = (Instant::now(), self.time_left.get());
        let (output, failure) = tool::run(&launch, limit)?;
        self.time_left.set(limit.saturating_sub(start.elapsed()));
        let Some(failure) = failure else {
            return Ok(());
        };
        if output.contains("No space left") || output.contains("quota exceeded") {
            self.require_free_space()?;
        }
        let copy = format!("{}{}", self.sources().display(), std::path::MAIN_SEPARATOR);
        Err(self.failure(&format!("{tool} {failure}\n{}", output.replace(&copy, ""))))
    }

    /// Puts `cause` first in the message of a step that has failed, if it is the bot's failure.
    pub fn explain(&self, error: Error, cause: Option<String>) -> Error {
        match (error, cause) {
            (Error::Bot(message), Some(cause)) => {
                let heading = self.heading();
                Error::Bot(message.replacen(&heading, &format!("{heading}{cause}\n"), 1))
            }
            (error, _) => error,
        }
    }

    fn heading(&self) -> String {
        format!(
            "{} does not build: ",
            quoted(from_here(&self.recipe.project.path))
        )
    }

    pub fn failure(&self, cause: &str) -> Error {
        let project = self.recipe.project;
        let mut message = self.heading() + cause.trim_end();
        message += &project.tree.note_on_links();
        if self.is_confined()
            && project.single_file
            && guess::with_imports(&project.path).files.len() > 1
        {
            message += "\nA confined bot that is named by one file does not see the files beside it: name its folder.";
        }
        Error::Bot(message)
    }

    /// `path`, if it is a file that the build made or was given, and no link to someone else's.
    pub fn own_file(&self, path: &Path) -> Option<PathBuf> {
        let real = dunce::canonicalize(path).ok()?;
        (real.starts_with(self.folder) && real.is_file()).then_some(real)
    }

    fn writable(&self) -> Vec<PathBuf> {
        vec![self.sources(), self.output(), self.scratch()]
    }

    fn copy_sources(&self) -> Result<(), Error> {
        let mut room = LARGEST_COPY;
        for file in &self.recipe.tree.files {
            let (from, to) = (self.recipe.tree.root.join(file), self.sources().join(file));
            let original = fs::File::open(&from).map_err(|error| Error::reading(&from, error))?;
            let size = original.metadata()?.len();
            room = room.checked_sub(size).ok_or_else(|| {
                let most = LARGEST_COPY / MIB;
                self.failure(&format!("its files come to more than {most} MiB"))
            })?;
            fs::create_dir_all(to.parent().unwrap_or(&to))?;
            let mut options = fs::File::options();
            // Archives drop the run bit that `./configure` needs.
            #[cfg(unix)]
            if file_type::is_script(&from) || file_type::binary_format(&from).is_some() {
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
            }
            let mut copy = options.write(true).create(true).open(to)?;
            io::copy(&mut original.take(size), &mut copy)?;
        }
        Ok(())
    }

    /// Rewrites the sources as plain UTF-8, since compilers and shells stumble over anything else.
    fn recode_sources(&self) -> io::Result<()> {
        for file in &self.recipe.tree.files {
            let copy = self.sources().join(file);
            let is_text = file_type::is_source(file) || file_type::is_project_file(file);
            if (is_text || file_type::is_script(&copy))
                && let Some(text) = skim::as_text(&fs::read(&copy)?)
            {
                fs::write(&copy, text)?;
            }
        }
        Ok(())
    }

    /// A full disk is the referee's trouble. A build's word is not taken for it, nor may a build
    /// that filled the disk itself stop the run.
    fn require_free_space(&self) -> io::Result<()> {
        remove_folder(self.folder)?;
        fs::create_dir(self.folder)?;
        let mut probe = fs::File::create(self.folder.join("probe"))?;
        io::copy(&mut io::repeat(1).take(64 * MIB), &mut probe).map(drop)
    }
}

impl Drop for BuildFolder<'_> {
    fn drop(&mut self) {
        if !self.succeeded {
            remove_folder(self.folder).ok();
        }
    }
}

fn time_limit() -> io::Result<Duration> {
    let setting = env::var("BROADSIDE_BUILD_SECONDS").unwrap_or_default();
    if setting.is_empty() {
        return Ok(USUAL_TIME_LIMIT);
    }
    let shown = quoted(&setting);
    let message = format!("BROADSIDE_BUILD_SECONDS is {shown}, not a whole number");
    let seconds: u32 = setting.trim().parse().or(Err(io::Error::other(message)))?;
    Ok(Duration::from_secs(seconds.into()))
}

/// A relative path that no tool takes for an option.
pub(super) fn operand(path: &Path) -> PathBuf {
    let is_plain = path.to_string_lossy().starts_with(char::is_alphanumeric);
    Path::new(if is_plain { "" } else { "." }).join(path)
}

/// Removes a folder if it is there, even one that a build has made read-only.
pub(super) fn remove_folder(folder: &Path) -> io::Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        #[cfg(unix)]
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            use std::os::unix::fs::PermissionsExt;
            let mut folders = vec![folder.to_owned()];
            while let Some(next) = folders.pop() {
                fs::set_permissions(&next, fs::Permissions::from_mode(0o700))?;
                let entries = next.read_dir()?.flatten();
                let inner = entries.filter(|entry| entry.file_type().is_ok_and(|it| it.is_dir()));
                folders.extend(inner.map(|entry| entry.path()));
            }
            fs::remove_dir_all(folder)
        }
        result => result,
    }
}
