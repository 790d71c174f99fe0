//! Which of a folder's files is the program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::cmake::CmakeLists;
use super::parts::needed_by;
use super::python;
use super::shortlist::{Guess, Rejection::*, Shortlist};
use crate::file_type::{self, is_test};
use crate::language::PartsRule;
use crate::paths::{among, extension, from_here, listed, lower_name, lower_stem, quoted};
use crate::source_file::SourceFile;
use crate::tree::FileTree;
use crate::{Error, Language, skim};

const MOST_SOURCES: usize = 500;

const SAY_HOW: &str =
    "add a `bot.toml` that says how to start it, as in `run = \"python3 bot.py\"`";

pub(super) fn choose(tree: &FileTree) -> Result<Guess<PathBuf>, Error> {
    if let Some(entry) = Language::ALL.into_iter().find_map(|it| declared(tree, it)) {
        return Ok(entry);
    }
    let folder = quoted(from_here(&tree.root));
    let programs = programs(tree);
    if programs.len() > MOST_SOURCES {
        return Err(Error::Bot(format!(
            "{folder} holds over {MOST_SOURCES} source files, too many to pick the bot from; {SAY_HOW}"
        )));
    }
    let files = Vec::from_iter(programs.iter().map(|it| SourceFile::read(&tree.root, it)));
    match shortlist(tree, &files).only() {
        Ok(entry) => Ok(entry.map(|file| file.path.clone())),
        Err(left) if left.is_empty() => Err(Error::Bot(format!(
            "there is no bot in {folder}: {}{}",
            why_no_bot(tree, &files),
            tree.note_on_links()
        ))),
        Err(left) => Err(Error::Bot(format!(
            "cannot tell which file in {folder} is the bot: {} could each be it; \
             call the right one `main` or `bot` and put it at the top, or {SAY_HOW}",
            listed(left.iter().map(|file| &file.path))
        ))),
    }
}

fn programs(tree: &FileTree) -> Vec<&PathBuf> {
    tree.matching(|file| file_type::language(file).is_some() || file_type::is_executable(file))
}

/// The entry that `main` in a `bot.toml` names.
pub(super) fn named(tree: &FileTree, file: PathBuf) -> Result<Guess<PathBuf>, Error> {
    if !tree.files.contains(&file) {
        return Err(Error::Bot(format!(
            "`main` in `bot.toml` names {}, and the folder holds only {}",
            quoted(&file),
            listed(&tree.files)
        )));
    }
    Ok(Guess::certain(file))
}

/// The programs that read input as a bot does, other than `chosen`, its parts and tests of it.
pub(super) fn rivals(tree: &FileTree, chosen: Option<&Path>) -> Vec<PathBuf> {
    let programs = programs(tree).into_iter().take(MOST_SOURCES);
    let files = Vec::from_iter(programs.map(|it| SourceFile::read(&tree.root, it)));
    let chosen = files.iter().find(|it| Some(&*it.path) == chosen);
    let parts = chosen.map_or(Vec::new(), |it| needed_by(it, &files));
    // Where no reading of input can be recognised, it tells no program from another.
    let is_telling = chosen.is_none_or(|it| reads_input(it, &files));
    let is_rival = |file: &&SourceFile| {
        let could_be_bot = match is_test(&file.path) {
            true => file.reads_input,
            false => !is_telling || reads_input(file, &files),
        };
        could_start(file, false) && could_be_bot && parts.iter().all(|it| it.path != file.path)
    };
    files
        .iter()
        .filter(is_rival)
        .map(|it| it.path.clone())
        .collect()
}

/// The entry that a project file of `language` names.
fn declared(tree: &FileTree, language: Language) -> Option<Guess<PathBuf>> {
    let (project_file, names_in) = language.row().entry_named_in?;
    let names = names_in(&skim::read(&tree.root.join(tree.top_file(project_file)?)));
    let path = |name: &String| PathBuf::from(name.trim().trim_start_matches("./"));
    let mut files = Vec::from_iter(names.iter().map(path).filter(|it| tree.files.contains(it)));
    files.dedup();
    Shortlist::new(files).first()
}

fn shortlist<'a>(tree: &FileTree, files: &'a [SourceFile]) -> Shortlist<&'a SourceFile> {
    let is_lone_source = tree.matching(file_type::is_source).len() == 1;
    let (scripts, cmake) = (python::scripts(tree), CmakeLists::of(tree));
    let is_script = |file: &SourceFile| scripts.iter().any(|it| it.0 == file.path);
    let mut list = Shortlist::new(
        files
            .iter()
            .filter(|it| could_start(it, is_lone_source) || is_script(it)),
    );
    list.prefer(Test, |it| !is_test(&it.path));
    list.prefer(ReadsNoInput, |it| reads_input(it, files));
    list.prefer(ShellOrBinary, |it| {
        !matches!(it.language, None | Some(Language::Shell))
    });
    list.prefer(NotDeclared, |it| {
        cmake
            .as_ref()
            .is_none_or(|cmake| !cmake.leaves_out(&it.path))
    });
    list.prefer_least(NestedDeeper, |it| it.path.iter().count());
    for names in ["main __main__", "bot index run"] {
        list.prefer(LessUsualName, |it| among(names, &lower_stem(&it.path)));
    }
    list.prefer(NotDeclared, |it| is_script(it));
    let imports = |it: &&'a SourceFile| needed_by(it, files).split_off(1);
    let imported = HashSet::<_>::from_iter(list.left.iter().flat_map(imports).map(|it| &it.path));
    list.prefer(ImportedByAnother, |it| !imported.contains(&it.path));
    let folder = lower_name(&tree.root);
    list.prefer(NotNamedAfterFolder, |it| lower_stem(&it.path) == folder);
    // Release 0.1.0 passed these languages over, and what it chose stays the bot.
    list.prefer(LowerPriority, |it| {
        !matches!(it.language, Some(Language::CSharp | Language::TypeScript))
    });
    list.prefer(ReadsNoInput, |it| it.reads_input);
    list
}

fn could_start(file: &SourceFile, is_lone_source: bool) -> bool {
    match file.language.and_then(|it| it.row().main_function) {
        // A lone file without `main` is left for its compiler to explain.
        Some(_) => file.has_main || is_lone_source,
        None if extension(&file.path) == "jar" => !file.path.starts_with("lib"),
        None if lower_name(&file.path).ends_with(".d.ts") => false,
        None => Language::with(|row| row.helper_scripts, &lower_name(&file.path)).is_none(),
    }
}

/// Whether the program that starts in `entry` reads standard input in any of its files.
pub(super) fn reads_input(entry: &SourceFile, files: &[SourceFile]) -> bool {
    if matches!(entry.parts(), PartsRule::Linked | PartsRule::SameFolder) {
        let helps = |other: &&SourceFile| other.language == entry.language && !other.has_main;
        return entry.reads_input || files.iter().filter(helps).any(|it| it.reads_input);
    }
    needed_by(entry, files).iter().any(|it| it.reads_input)
}

fn why_no_bot(tree: &FileTree, files: &[SourceFile]) -> String {
    let sources = listed(tree.matching(file_type::is_source));
    let mut languages = files.iter().filter_map(|file| file.language);
    if languages.any(|it| it.row().main_function.is_some()) {
        format!("none of {sources} has a `main` function")
    } else if !sources.is_empty() {
        format!("Broadside does not know how to run {sources}; {SAY_HOW}")
    } else if !tree.files.is_empty() {
        let others = listed(&tree.files);
        format!("it holds no source file and no program, only {others}")
    } else {
        "it is empty".to_owned()
    }
}
