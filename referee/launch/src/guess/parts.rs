//! Which files belong to the program that starts in a given file.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::paths::{among, entries, file_name};
use crate::source_file::SourceFile;
use crate::tree::{Access, FileTree};
use crate::{Language, file_type, skim};

const MOST_NEIGHBOURS: usize = 2_000;

/// `entry`, then those of `files` that it needs, directly or not.
pub(crate) fn needed_by<'a>(entry: &'a SourceFile, files: &'a [SourceFile]) -> Vec<&'a SourceFile> {
    let may_use = |path: &Path| entry.language.is_some_and(|it| it.may_use(path));
    let others = files.iter().filter(|file| file.path != entry.path);
    let mut unused = Vec::from_iter(others.filter(|file| may_use(&file.path)));
    // Of two drafts of one class, the one beside the entry wins.
    unused.sort_by_key(|file| file.path.parent() != entry.path.parent());
    let mut needed = vec![entry];
    let mut next = 0;
    while let Some(&user) = needed.get(next) {
        for file in unused.extract_if(.., |file| user.needs(file)) {
            if !needed.iter().any(|known| known.declares_same_type_as(file)) {
                needed.push(file);
            }
        }
        next += 1;
    }
    needed
}

/// A file, and what it imports from its folder, where other bots may live too.
pub(crate) fn with_imports(file: &Path) -> FileTree {
    let alone = FileTree::of_file(file);
    let entry = SourceFile::read(&alone.root, &alone.files[0]);
    let Some(language) = entry.language else {
        return alone;
    };
    let mut neighbours = Vec::new();
    for neighbour in entries(&alone.root).take(MOST_NEIGHBOURS) {
        let (path, name) = (neighbour.path(), PathBuf::from(neighbour.file_name()));
        if path.is_file() {
            neighbours.push(name);
        } else if entry.imports.contains(&file_name(&name))
            && let Ok(package) = FileTree::scan(&path, Access::Unconfined)
        {
            neighbours.extend(package.files.iter().map(|file| name.join(file)));
        }
    }
    let files = SourceFile::read_all(&FileTree::of(&alone.root, neighbours), language);
    let needed = needed_by(&entry, &files);
    FileTree::of(&alone.root, needed.iter().map(|it| it.path.clone()))
}

/// The files for a C or C++ compiler: the entry, and those that are no other program, no test, no
/// draft and not included.
pub(crate) fn translation_units(tree: &FileTree, entry: &Path, language: Language) -> Vec<PathBuf> {
    let files = SourceFile::read_all(tree, language);
    let main = SourceFile::read(&tree.root, entry);
    let imported = needed_by(&main, &files);
    let mut included = BTreeSet::new();
    for file in &imported {
        let text = skim::read(&tree.root.join(&file.path));
        included.extend(skim::included_files(&text));
    }
    let belongs = |file: &&SourceFile| {
        let is_imported = imported.iter().any(|it| it.path == file.path);
        (file.language == Some(language) || (file.language == Some(Language::C) && is_imported))
            && (is_imported || !(file_type::is_test(&file.path) || is_draft(&file.path)))
            && file.path != entry
            && !file.has_main
            && !included.contains(&file_name(&file.path))
    };
    let others = files.iter().filter(belongs).map(|file| file.path.clone());
    [entry.to_owned()].into_iter().chain(others).collect()
}

fn is_draft(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| among("old backup bak copy draft", word))
}
