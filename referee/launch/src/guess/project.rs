//! Which folder is a bot's root, which kind of project it holds, and in which language.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use super::entry;
use super::leftovers::without_leftovers;
use super::parts::with_imports;
use super::shortlist::{Guess, Rejection::*, Shortlist};
use crate::bot_toml::BotToml;
use crate::language::Compiler;
use crate::paths::{among, extension, lower_name};
use crate::tree::{Access, FileTree, real_path};
use crate::{Error, Language, command, file_type};

/// All that was guessed about a bot that is named by a file or a folder.
#[derive(Clone, Debug)]
pub struct Guesses {
    /// The folder that holds the project, as an absolute path.
    pub root: Guess<PathBuf>,
    pub kind: Guess<ProjectKind>,
    pub language: Option<Guess<Language>>,
    /// The program or Java class that is started, where a build could have made several.
    pub product: Option<Guess<String>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ProjectKind {
    /// A `bot.toml` gives at least one of these two.
    Declared {
        build: Option<String>,
        run: Option<Vec<String>>,
    },
    Cargo,
    Make,
    /// The program starts in this file, which is relative to the root.
    Entry(Guess<PathBuf>),
}

/// A bot's files, and what was guessed about them.
pub(crate) struct Project {
    /// The file or folder that the bot was named by.
    pub path: PathBuf,
    /// Whether the bot was named by one file, and not by its folder.
    pub single_file: bool,
    pub tree: FileTree,
    pub guesses: Guesses,
}

impl Project {
    pub fn of(path: &Path, access: Access) -> Result<Self, Error> {
        let path = real_path(path)?;
        let single_file = !path.is_dir();
        let (tree, root, kind) = if single_file {
            let tree = match access {
                Access::Unconfined => with_imports(&path),
                Access::Confined => FileTree::of_file(&path),
            };
            let root = Guess::certain(tree.root.clone());
            let entry = Guess::certain(path.file_name().unwrap_or_default().into());
            (tree, root, Guess::certain(ProjectKind::Entry(entry)))
        } else {
            let (tree, root) = root(FileTree::scan(&path, access)?);
            let declared = BotToml::of(&tree)?;
            let tree = without_leftovers(tree, &declared);
            let kind = kind(&tree, declared)?;
            (tree, root, kind)
        };
        let guesses = Guesses {
            language: language(&tree, &kind.chosen),
            product: None,
            root,
            kind,
        };
        Ok(Self {
            path,
            single_file,
            tree,
            guesses,
        })
    }

    /// Turns to the JavaScript that the author compiled from the bot's TypeScript, if there is any.
    pub fn turn_to_compiled(&mut self, access: Access) -> Option<PathBuf> {
        let is_typescript = |it: &Path| Language::of_file(it) == Some(Language::TypeScript);
        self.language()
            .filter(|it| *it == Language::TypeScript && !self.single_file)?;
        let mut tree = FileTree::scan(&self.tree.root, access).ok()?;
        tree.files.retain(|it| !is_typescript(it));
        let entry = entry::choose(&tree)
            .ok()
            .filter(|it| !self.tree.files.contains(&it.chosen))?;
        let file = entry.chosen.clone();
        (self.tree, self.guesses.kind.chosen) = (tree, ProjectKind::Entry(entry));
        self.guesses.language = language(&self.tree, &self.guesses.kind.chosen);
        Some(file)
    }

    /// The other files that could well be the bot, unless its author has said which is.
    pub fn rivals(&self) -> Vec<PathBuf> {
        let is_named = || BotToml::of(&self.tree).is_ok_and(|it| it.main.is_some());
        match &self.guesses.kind.chosen {
            _ if self.single_file || is_named() => Vec::new(),
            ProjectKind::Declared { .. } => Vec::new(),
            ProjectKind::Entry(entry) => entry::rivals(&self.tree, Some(&entry.chosen)),
            // The project file says what becomes of the sources in its own language.
            ProjectKind::Cargo | ProjectKind::Make => {
                let mut rivals = entry::rivals(&self.tree, None);
                rivals.retain(|it| Language::of_file(it) != self.language());
                rivals
            }
        }
    }

    pub fn language(&self) -> Option<Language> {
        self.guesses.language.as_ref().map(|guess| guess.chosen)
    }
}

/// Steps into the one folder that holds all the code, as unpacked archives so often have it.
fn root(mut tree: FileTree) -> (FileTree, Guess<PathBuf>) {
    let mut rejected = Vec::new();
    // A Python package is imported from the folder above it.
    while let Some(inner) = wrapped_folder(&tree)
        && !tree.root.join(&inner).join("__init__.py").exists()
    {
        rejected.push((tree.root.clone(), OnlyWraps));
        tree = tree.within(&inner);
    }
    let chosen = tree.root.clone();
    (tree, Guess { chosen, rejected })
}

/// The folder that holds all but the documents, or else all the code and a project file.
fn wrapped_folder(tree: &FileTree) -> Option<PathBuf> {
    let holder = |wanted: fn(&Path) -> bool| {
        let files = tree.matching(wanted);
        let mut folders = files.iter().map(|file| file.parent()?.iter().next());
        let first = folders.next()??;
        folders.all(|it| it == Some(first)).then(|| first.into())
    };
    let has_root_file = || tree.files.iter().any(|it| file_type::is_root_file(it));
    holder(|it| !is_document(it)).or_else(|| has_root_file().then(|| holder(file_type::is_code))?)
}

fn is_document(file: &Path) -> bool {
    among("pdf doc docx odt rtf md html png jpg zip", &extension(file))
        || among("readme readme.txt license license.txt", &lower_name(file))
        || lower_name(file).starts_with('.')
}

fn kind(tree: &FileTree, declared: BotToml) -> Result<Guess<ProjectKind>, Error> {
    if let Some(main) = declared.main_file() {
        return Ok(Guess::certain(ProjectKind::Entry(entry::named(
            tree, main,
        )?)));
    }
    let (build, run) = (declared.build_line(), declared.run);
    let is_declared = build.is_some() || run.is_some();
    let by_project_file = [
        is_declared.then_some(ProjectKind::Declared { build, run }),
        tree.top_file("cargo.toml").map(|_| ProjectKind::Cargo),
        tree.makefile().map(|_| ProjectKind::Make),
    ];
    let mut list = Shortlist::new(by_project_file.into_iter().flatten());
    // A Makefile is followed for C and C++, and where nothing else makes sense. Elsewhere it
    // mostly holds chores, and makes no executable.
    if list.left == [ProjectKind::Make]
        && let Ok(entry) = entry::choose(tree)
    {
        let is_c = |it: Language| matches!(it.row().compiler, Some(Compiler::CFamily(_)));
        let needs_make = Language::of_file(&entry.chosen).is_none_or(is_c);
        list.left.push(ProjectKind::Entry(entry));
        list.prefer(NeedsNoMake, |it| needs_make || *it != ProjectKind::Make);
    }
    match list.first() {
        Some(kind) => Ok(kind),
        None => Ok(Guess::certain(ProjectKind::Entry(entry::choose(tree)?))),
    }
}

/// The language that `kind` implies, or else the commonest.
fn language(tree: &FileTree, kind: &ProjectKind) -> Option<Guess<Language>> {
    let implied = match kind {
        ProjectKind::Cargo => Some(Language::Rust),
        ProjectKind::Entry(entry) => Some(file_type::language(&tree.root.join(&entry.chosen))?),
        ProjectKind::Make | ProjectKind::Declared { run: None, .. } => None,
        ProjectKind::Declared { run: Some(run), .. } => {
            command::language(run).filter(|it| *it != Language::Shell)
        }
    };
    let used = Vec::from_iter(tree.files.iter().filter_map(|it| Language::of_file(it)));
    // A command that starts Node runs whichever of its two languages the bot is written in.
    let is_typescript =
        used.contains(&Language::TypeScript) && !used.contains(&Language::JavaScript);
    let implied = match implied {
        Some(Language::JavaScript) if is_typescript => Some(Language::TypeScript),
        other => other,
    };
    let is_candidate = |it: &Language| used.contains(it) || Some(*it) == implied;
    let file_count = |language: &Language| used.iter().filter(|it| *it == language).count();
    // The later row wins a tie, as C++ should over C.
    let mut list = Shortlist::new(Language::ALL.into_iter().rev().filter(is_candidate));
    list.prefer(NotDeclared, |it| Some(*it) == implied);
    list.prefer(ShellOrBinary, |it| *it != Language::Shell);
    list.prefer_least(FewerFiles, |it| Reverse(file_count(it)));
    list.first()
}

/// The `name` in a folder's `bot.toml`.
pub(crate) fn declared_name(folder: &Path) -> Option<String> {
    let (tree, _) = root(FileTree::scan(&real_path(folder).ok()?, Access::Confined).ok()?);
    BotToml::of(&tree).ok()?.name
}

/// The files of a folder whose change is a change of the bot.
pub(crate) fn code_of_folder(folder: &Path) -> Result<FileTree, Error> {
    let tree = FileTree::scan(folder, Access::Unconfined)?;
    let (inner, _) = root(tree.clone());
    // A broken `bot.toml` is reported when the bot is prepared.
    let listed = BotToml::of(&inner).unwrap_or_default().listed_files(&inner);
    Ok(listed.unwrap_or_else(|| FileTree::of(folder, tree.matching(file_type::is_code))))
}
