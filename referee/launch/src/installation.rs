//! The parts of a language's installation that a confined bot may read.

use std::path::{Path, PathBuf};

use crate::options::BotSetup;
use crate::paths::entries;
use crate::{search, skim};

/// What a toolchain keeps under its prefix. The user's settings and credentials lie elsewhere.
/// Conda's Node will not start without `openssl.cnf`, nor its compilers without the last two.
const PARTS: &str = "bin lib lib64 libexec include conf release pyvenv.cfg ssl/openssl.cnf \
    x86_64-conda-linux-gnu aarch64-conda-linux-gnu";

/// The parts of the installation at `prefix`, never following a link out of it.
pub(crate) fn parts(prefix: &Path) -> Vec<PathBuf> {
    let Ok(prefix) = dunce::canonicalize(prefix) else {
        return Vec::new();
    };
    // In `~` and `~/.local`, `bin` holds the user's own scripts.
    let is_personal = search::holds_home(&prefix) || prefix.ends_with(".local");
    let wanted = if is_personal { "lib" } else { PARTS };
    let real = |part| dunce::canonicalize(prefix.join(part)).ok();
    let parts = wanted.split(' ').filter_map(real);
    Vec::from_iter(parts.filter(|part| part.starts_with(&prefix) && *part != prefix))
}

/// The parts of the installation that `program` is in the `bin` folder of.
pub(crate) fn around(program: &Path) -> Vec<PathBuf> {
    let bin = program.parent().filter(|folder| folder.ends_with("bin"));
    bin.and_then(Path::parent).map(parts).unwrap_or_default()
}

/// If `program` is TypeScript's `tsc`: its package, and then the native compilers that it starts.
pub(crate) fn typescript_parts(program: &Path) -> Option<[PathBuf; 2]> {
    let package = program.parent()?.parent()?;
    let is_tsc = program.ends_with("typescript/bin/tsc") && program.is_file();
    is_tsc.then(|| [package.to_owned(), package.with_file_name("@typescript")])
}

/// A Python virtual environment.
#[derive(PartialEq)]
pub(crate) struct Venv(pub PathBuf);

impl Venv {
    /// Finds the environment in the bot's folder. Among other bots, only a usual name is trusted.
    pub fn of(setup: &BotSetup) -> Option<Self> {
        let paths = match setup.shares_folder {
            true => Vec::from([".venv", "venv", "env"].map(|name| setup.folder.join(name))),
            false => Vec::from_iter(entries(setup.folder).map(|entry| entry.path())),
        };
        let is_venv = |it: &PathBuf| !it.is_symlink() && it.join("pyvenv.cfg").is_file();
        paths.into_iter().filter(is_venv).min().map(Self)
    }

    /// Finds the environment that `python` belongs to.
    pub fn around(python: &Path) -> Option<Self> {
        let root = python.parent()?.parent()?;
        Some(Self(root.into())).filter(|_| root.join("pyvenv.cfg").is_file())
    }

    /// Its interpreter, unless it was made on another machine or lost its links in an archive.
    pub fn python(&self) -> Option<PathBuf> {
        let python = match cfg!(windows) {
            true => self.0.join("Scripts/python.exe"),
            false => self.0.join("bin/python"),
        };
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
        let settings = skim::read(&self.0.join("pyvenv.cfg"));
        let mut pairs = settings.lines().filter_map(|line| line.split_once('='));
        let (_, folder) = pairs.find(|(key, _)| key.trim() == "home")?;
        Some(folder.trim().into())
    }

    /// Where its packages are, whichever system made it.
    pub fn packages(&self) -> Option<PathBuf> {
        let versions = entries(&self.0.join("lib")).map(|entry| entry.path());
        let libraries = versions.chain([self.0.join("Lib")]);
        let folders = libraries.map(|folder| folder.join("site-packages"));
        folders.filter(|it| it.is_dir()).max()
    }
}
