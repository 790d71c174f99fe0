//! The parts of a language's installation that a confined bot may read.

use std::path::{Path, PathBuf};

use crate::invocation::Context;
use crate::{kind, search};

/// What a toolchain keeps under its prefix. The user's settings and credentials lie elsewhere.
const PARTS: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "release",
    "pyvenv.cfg",
    // Conda's Node will not start without the first, nor its compilers without the others.
    "ssl/openssl.cnf",
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
];

/// The parts of the installation at `prefix`, never following a link out of it.
pub(crate) fn parts(prefix: &Path) -> Vec<PathBuf> {
    let Ok(prefix) = dunce::canonicalize(prefix) else {
        return Vec::new();
    };
    // In `~` and `~/.local`, `bin` holds the user's own scripts.
    let is_personal = search::holds_home(&prefix) || prefix.ends_with(".local");
    let wanted = if is_personal {
        &["lib"][..]
    } else {
        &PARTS[..]
    };
    wanted
        .iter()
        .filter_map(|part| dunce::canonicalize(prefix.join(part)).ok())
        .filter(|part| part.starts_with(&prefix) && *part != prefix)
        .collect()
}

/// The parts of the installation that `program` is in the `bin` folder of.
pub(crate) fn around(program: &Path) -> Vec<PathBuf> {
    let bin = program.parent().filter(|folder| folder.ends_with("bin"));
    bin.and_then(Path::parent).map(parts).unwrap_or_default()
}

/// The `package.json` that governs `path`. Recent versions of Node stop if they may not read it.
pub(crate) fn node_package_above(path: &Path) -> Option<PathBuf> {
    let mut candidates = path.ancestors().map(|folder| folder.join("package.json"));
    candidates
        .find(|file| file.exists())
        .filter(|file| file.is_file() && !file.is_symlink())
}

/// A Python virtual environment.
#[derive(PartialEq)]
pub(crate) struct Venv(PathBuf);

impl Venv {
    /// The one in the bot's folder. Among other bots' folders, only a usual name is trusted.
    pub fn of(context: &Context) -> Option<Self> {
        let entries = context.folder.read_dir().ok()?.flatten().filter(|entry| {
            !context.shares_folder
                || kind::among(".venv venv env", &entry.file_name().to_string_lossy())
        });
        let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        let environments = folders.map(|entry| entry.path());
        environments
            .filter(|path| path.join("pyvenv.cfg").is_file())
            .min()
            .map(Self)
    }

    /// The one that `python` belongs to, if any.
    pub fn around(python: &Path) -> Option<Self> {
        let root = python.parent()?.parent()?;
        root.join("pyvenv.cfg")
            .is_file()
            .then(|| Self(root.to_owned()))
    }

    /// Its interpreter, unless it was made on another machine or lost its links in an archive.
    pub fn python(&self) -> Option<PathBuf> {
        let python = self.0.join(if cfg!(windows) {
            "Scripts/python.exe"
        } else {
            "bin/python"
        });
        let works = search::is_runnable(&python) && self.base_folder()?.is_dir();
        works.then_some(python)
    }

    /// The Python that it was made from, if that is one of this machine's own.
    pub fn base(&self) -> Option<PathBuf> {
        let linked = dunce::canonicalize(self.python()?).ok()?;
        search::installed(&linked)
            .or_else(|| search::installed(&self.base_folder()?.join("python3")))
    }

    fn base_folder(&self) -> Option<PathBuf> {
        let settings = crate::text::read(&self.0.join("pyvenv.cfg"));
        let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
        pairs
            .find(|(key, _)| key.trim() == "home")
            .map(|(_, folder)| folder.trim().into())
    }

    /// Where its packages are, whichever system made it.
    pub fn packages(&self) -> Option<PathBuf> {
        let versions = self
            .0
            .join("lib")
            .read_dir()
            .into_iter()
            .flatten()
            .flatten();
        let folders = versions
            .map(|entry| entry.path())
            .chain([self.0.join("Lib")]);
        folders
            .map(|folder| folder.join("site-packages"))
            .filter(|it| it.is_dir())
            .max()
    }

    pub fn parts(&self) -> Vec<PathBuf> {
        parts(&self.0)
    }
}
