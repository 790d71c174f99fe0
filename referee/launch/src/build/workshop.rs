//! One build under way: a copy of the bot's files, and the tools that run on it.

use std::cell::Cell;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use super::cache::remove_folder;
use super::recipe::Recipe;
use crate::error::quoted;
use crate::invocation::{Context, Invocation};
use crate::source::from_here;
use crate::{Error, kind, text};

const MIB: u64 = 1 << 20;
const LARGEST_COPY: u64 = 256 * MIB;
const CONFINED_MEMORY: u64 = 2048 * MIB;
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(300);

/// The copy of the bot's files, the build's results, and what it needs only while it runs.
pub(super) const SOURCES: &str = "src";
pub(super) const OUTPUT: &str = "out";
const SCRATCH: &str = "tmp";

pub(super) struct Workshop<'a> {
    folder: &'a Path,
    recipe: &'a Recipe<'a>,
    context: &'a Context<'a>,
    time_limit: Duration,
    time_spent: Cell<Duration>,
    succeeded: bool,
}

impl<'a> Workshop<'a> {
    /// Copies the recipe's files into `folder`, which goes again unless the build succeeds.
    pub fn open(folder: &'a Path, recipe: &'a Recipe, context: &'a Context) -> Result<Self, Error> {
        let (time_limit, time_spent) = (time_limit()?, Cell::default());
        let workshop = Self {
            folder,
            recipe,
            context,
            time_limit,
            time_spent,
            succeeded: false,
        };
        for part in workshop.writable() {
            fs::create_dir_all(part)?;
        }
        workshop
            .copy_sources()
            .map_err(|error| workshop.blame(error))?;
        Ok(workshop)
    }

    pub fn build(
        mut self,
        steps: impl Fn(&Self) -> Result<String, Error>,
    ) -> Result<String, Error> {
        let work = || {
            self.recode_sources()?;
            let product = steps(&self)?;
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

    /// In here the bot decides which files there are, so one in the way is no referee's failure.
    fn blame(&self, error: Error) -> Error {
        use io::ErrorKind::{AlreadyExists, InvalidFilename, IsADirectory, NotADirectory};
        match error {
            Error::Referee(cause)
                if matches!(
                    cause.kind(),
                    AlreadyExists | InvalidFilename | IsADirectory | NotADirectory
                ) =>
            {
                self.failure(&format!(
                    "one of its files is in the way, or badly named: {cause}"
                ))
            }
            other => other,
        }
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

    /// Runs one step, confined if the bot is.
    pub fn run(&self, step: Invocation) -> Result<(), Error> {
        let options = self.context.options;
        let memory = options
            .sandbox
            .then(|| options.memory.unwrap_or(0).max(CONFINED_MEMORY));
        let tool = quoted(step.program.file_name().unwrap_or_default());
        let launch = step.finish(self.context, memory, self.writable());
        for folder in self.writable() {
            launch.hand_over(&folder)?;
        }
        let start = Instant::now();
        let ran = super::run(
            &launch,
            self.time_limit.saturating_sub(self.time_spent.get()),
        )?;
        self.time_spent.set(self.time_spent.get() + start.elapsed());
        let Some(failure) = ran.failure else {
            return Ok(());
        };
        if ran.output.contains("No space left") || ran.output.contains("quota exceeded") {
            self.require_free_space()?;
        }
        let copy = format!("{}{}", self.sources().display(), std::path::MAIN_SEPARATOR);
        Err(self.failure(&format!(
            "{tool} {failure}\n{}",
            ran.output.replace(&copy, "")
        )))
    }

    pub fn failure(&self, cause: &str) -> Error {
        let layout = self.recipe.layout;
        let mut message = format!(
            "{} does not build: {}",
            quoted(from_here(&layout.path)),
            cause.trim_end()
        );
        message += &layout.tree.note_on_links();
        if self.context.options.sandbox
            && layout.single_file
            && crate::detect::with_helpers(&layout.path).files.len() > 1
        {
            message += "\nA confined bot that is named by one file does not see the files beside it: name its folder.";
        }
        Error::Bot(message)
    }

    /// `path`, if it is a file that the build made or was given, and no link to someone else's.
    pub fn own_file(&self, path: &Path) -> Option<PathBuf> {
        dunce::canonicalize(path)
            .ok()
            .filter(|real| real.starts_with(self.folder) && real.is_file())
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
                self.failure(&format!(
                    "its files come to more than {} MiB",
                    LARGEST_COPY / MIB
                ))
            })?;
            fs::create_dir_all(to.parent().unwrap_or(&to))?;
            let mut options = fs::File::options();
            // Archives drop the run bit that `./configure` needs.
            #[cfg(unix)]
            if kind::is_script(&from) || kind::binary_format(&from).is_some() {
                std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
            }
            io::copy(
                &mut original.take(size),
                &mut options.write(true).create(true).open(to)?,
            )?;
        }
        Ok(())
    }

    /// Compilers and shells stumble over byte-order marks, UTF-16, code pages and CRLF.
    fn recode_sources(&self) -> io::Result<()> {
        for file in &self.recipe.tree.files {
            let copy = self.sources().join(file);
            if kind::is_source(file) || kind::is_project_file(file) || kind::is_script(&copy) {
                let bytes = fs::read(&copy)?;
                let is_binary = bytes.contains(&0) && !text::is_utf16(&bytes);
                if !is_binary {
                    fs::write(&copy, broadside_text::decode(&bytes))?;
                }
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

impl Drop for Workshop<'_> {
    fn drop(&mut self) {
        if !self.succeeded {
            remove_folder(self.folder).ok();
        }
    }
}

fn time_limit() -> io::Result<Duration> {
    let Some(setting) = env::var("BROADSIDE_BUILD_SECONDS")
        .ok()
        .filter(|it| !it.is_empty())
    else {
        return Ok(USUAL_TIME_LIMIT);
    };
    let seconds = setting.trim().parse::<u32>().map_err(|_| {
        io::Error::other(format!(
            "BROADSIDE_BUILD_SECONDS is {}, not a whole number",
            quoted(&setting)
        ))
    })?;
    Ok(Duration::from_secs(seconds.into()))
}

/// A relative path that no tool takes for an option.
pub(super) fn operand(path: &Path) -> PathBuf {
    let is_plain = path.to_string_lossy().starts_with(char::is_alphanumeric);
    if is_plain {
        path.to_owned()
    } else {
        Path::new(".").join(path)
    }
}
