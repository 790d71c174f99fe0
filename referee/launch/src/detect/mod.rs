//! Works out from its files how a bot is built and run. Nothing here runs anything.

mod entry;
mod manifest;
mod unit;

use std::path::{Path, PathBuf};

use crate::kind::{self, among, lower_name};
use crate::language::extension;
use crate::tree::{Reach, Tree};
use crate::{Error, Language, command};
pub(crate) use entry::is_test;
use manifest::Manifest;
pub(crate) use unit::{Unit, needed_by};

/// A bot's files and what to do with them.
pub(crate) struct Layout {
    /// The file or folder that the bot was named by.
    pub path: PathBuf,
    /// Its root is the folder that the bot runs in.
    pub tree: Tree,
    pub plan: Plan,
    /// Whether the bot was named by one file, and not by its folder.
    pub single_file: bool,
}

pub(crate) enum Plan {
    /// What `bot.toml` says; at least one of the two.
    Declared {
        build: Option<String>,
        run: Option<Vec<String>>,
    },
    Cargo,
    Make,
    /// The file where the program starts, relative to the root.
    Entry(PathBuf),
}

impl Layout {
    /// The layout of a file or folder, given by its real path.
    pub fn of(path: &Path, reach: Reach) -> Result<Self, Error> {
        if path.is_dir() {
            return Self::of_folder(path, reach);
        }
        let name = PathBuf::from(path.file_name().unwrap_or_default());
        let tree = match reach {
            Reach::Anywhere => with_helpers(path),
            Reach::Inside => Tree::of(path.parent().unwrap_or(path), vec![name.clone()]),
        };
        Ok(Self {
            path: path.to_owned(),
            tree,
            plan: Plan::Entry(name),
            single_file: true,
        })
    }

    fn of_folder(folder: &Path, reach: Reach) -> Result<Self, Error> {
        let tree = project(Tree::scan(folder, reach)?);
        let Manifest { build, run, .. } = Manifest::of(&tree)?;
        let plan = if build.is_some() || run.is_some() {
            Plan::Declared { build, run }
        } else if tree.top_file("cargo.toml").is_some() {
            Plan::Cargo
        } else {
            entry_or_make(&tree)?
        };
        Ok(Self {
            path: folder.to_owned(),
            tree,
            plan,
            single_file: false,
        })
    }

    pub fn language(&self) -> Option<Language> {
        match &self.plan {
            Plan::Cargo => Some(Language::Rust),
            Plan::Entry(entry) => kind::language(&self.tree.root.join(entry)),
            Plan::Make | Plan::Declared { run: None, .. } => self.commonest_language(),
            Plan::Declared { run: Some(run), .. } => command::language(run)
                .filter(|language| *language != Language::Shell)
                .or_else(|| self.commonest_language()),
        }
    }

    fn commonest_language(&self) -> Option<Language> {
        let written_in = |language| {
            let files = self.tree.files.iter();
            files
                .filter(|file| Language::of_file(file) == Some(language))
                .count()
        };
        Language::ALL
            .into_iter()
            .filter(|&language| written_in(language) > 0)
            .max_by_key(|&language| (language != Language::Shell, written_in(language)))
    }
}

/// A Makefile is followed for C and C++, and where nothing else makes sense. Elsewhere it mostly
/// holds chores, and makes no executable.
fn entry_or_make(tree: &Tree) -> Result<Plan, Error> {
    let has_makefile = ["makefile", "gnumakefile"]
        .iter()
        .any(|name| tree.top_file(name).is_some());
    let needs_no_make = |entry: &Path| {
        !matches!(
            Language::of_file(entry),
            None | Some(Language::C | Language::Cpp)
        )
    };
    match entry::choose(tree) {
        Ok(entry) if !has_makefile || needs_no_make(&entry) => Ok(Plan::Entry(entry)),
        Err(error) if !has_makefile => Err(error),
        _ => Ok(Plan::Make),
    }
}

/// Steps into the one folder that holds all the code, as unpacked archives so often have it.
fn project(mut tree: Tree) -> Tree {
    loop {
        let matters = |file: &&PathBuf| {
            !among("pdf doc docx odt rtf md html png jpg zip", &extension(file))
                && !among("readme readme.txt license license.txt", &lower_name(file))
                && !lower_name(file).starts_with('.')
        };
        let code = |file: &&PathBuf| kind::is_code(&tree.root.join(file));
        let declares =
            |file: &&PathBuf| among("bot.toml cargo.toml go.mod makefile", &lower_name(file));
        let inner = sole_folder(tree.files.iter().filter(matters)).or_else(|| {
            let inner = sole_folder(tree.files.iter().filter(code))?;
            tree.files
                .iter()
                .any(|file| declares(&file))
                .then_some(inner)
        });
        match inner {
            // A Python package is imported from the folder above it.
            Some(inner) if !tree.root.join(&inner).join("__init__.py").exists() => {
                tree = tree.within(&inner);
            }
            _ => return tree,
        }
    }
}

fn sole_folder<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Option<PathBuf> {
    let mut folders = files.map(|file| file.parent()?.iter().next());
    let first = folders.next()??;
    folders
        .all(|folder| folder == Some(first))
        .then(|| first.into())
}

/// The `name` in a folder's `bot.toml`.
pub(crate) fn declared_name(folder: &Path) -> Option<String> {
    let tree = Tree::scan(&dunce::canonicalize(folder).ok()?, Reach::Inside).ok()?;
    Manifest::of(&project(tree)).ok()?.name
}

/// The files of a folder whose change is a change of the bot.
pub(crate) fn code_of_folder(folder: &Path) -> Result<Tree, Error> {
    let mut tree = Tree::scan(folder, Reach::Anywhere)?;
    let inner = project(tree.clone());
    // A broken `bot.toml` is reported when the bot is prepared.
    if let Some(listed) = Manifest::of(&inner)
        .unwrap_or_default()
        .listed_files(&inner)
    {
        return Ok(listed);
    }
    tree.files.retain(|file| kind::is_code(&folder.join(file)));
    Ok(tree)
}

/// A file, and those beside it that it imports.
pub(crate) fn with_helpers(file: &Path) -> Tree {
    let folder = file.parent().unwrap_or(file);
    let name = PathBuf::from(file.file_name().unwrap_or_default());
    Tree::of(folder, unit::neighbours_needed_by(folder, name))
}
