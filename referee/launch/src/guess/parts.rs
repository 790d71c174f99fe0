//! Which files belong to the program that starts in a given file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::language::PartsRule;
use crate::paths::{among, entries, file_name};
use crate::source_file::{SourceFile, names_of};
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
    let (mut by_name, mut by_folder) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
    for (place, file) in unused.iter().enumerate() {
        by_folder.entry(file.path.parent()).or_default().push(place);
        for name in &file.names {
            by_name.entry(name).or_default().push(place);
        }
    }
    let types = |file: &'a SourceFile| file.types.iter().map(|it| (&file.package, &it.name));
    let mut declared = HashSet::<_>::from_iter(types(entry));
    let (mut needed, mut taken, mut next) = (vec![entry], HashSet::new(), 0);
    while let Some(&user) = needed.get(next) {
        let mut found = BTreeSet::new();
        let mut take_from = |places: Option<&mut Vec<usize>>| {
            let places = places.into_iter();
            found.extend(places.flat_map(|it| it.extract_if(.., |it| user.needs(unused[*it]))));
        };
        match user.parts() {
            PartsRule::SameFolder => take_from(by_folder.get_mut(&user.path.parent())),
            _ => (user.imports.iter()).for_each(|name| take_from(by_name.get_mut(name))),
        }
        for file in found
            .into_iter()
            .filter(|it| taken.insert(*it))
            .map(|it| unused[it])
        {
            if !(file.names.iter()).any(|name| declared.contains(&(&file.package, name))) {
                declared.extend(types(file));
                needed.push(file);
            }
        }
        next += 1;
    }
    needed
}

/// Reads those of `paths` that `entry` names, directly or not, and leaves other bots' files unread.
fn named_by(entry: &SourceFile, root: &Path, paths: &[PathBuf]) -> Vec<SourceFile> {
    let is_named = |path: &PathBuf| {
        let names = [path.iter().next(), path.file_stem()].into_iter().flatten();
        names
            .map(|it| it.to_string_lossy())
            .any(|it| entry.imports.contains(&*it))
    };
    // Most bots among thousands import none of them.
    if !paths.iter().any(is_named) {
        return Vec::new();
    }
    let mut by_name = HashMap::<_, Vec<_>>::new();
    for path in paths {
        for name in names_of(path) {
            by_name.entry(name).or_default().push(path);
        }
    }
    let (mut files, mut read) = (Vec::new(), HashSet::new());
    let mut names = Vec::from_iter(entry.imports.iter().cloned());
    while let Some(name) = names.pop() {
        for path in by_name.remove(&name).unwrap_or_default() {
            if entry.language.is_some_and(|it| it.may_use(path)) && read.insert(path) {
                let file = SourceFile::read(root, path);
                names.extend(file.imports.iter().cloned());
                files.push(file);
            }
        }
    }
    files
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
        if neighbour.file_type().is_ok_and(|it| it.is_file()) || path.is_file() {
            neighbours.push(name);
        } else if entry.imports.contains(&file_name(&name))
            && let Ok(package) = FileTree::scan(&path, Access::Unconfined)
        {
            neighbours.extend(package.files.iter().map(|file| name.join(file)));
        }
    }
    let files = match entry.parts() {
        PartsRule::Imported | PartsRule::Linked => named_by(&entry, &alone.root, &neighbours),
        _ => SourceFile::read_all(&FileTree::of(&alone.root, neighbours), language),
    };
    let needed = needed_by(&entry, &files);
    FileTree::of(&alone.root, needed.iter().map(|it| it.path.clone()))
}

/// The files for a C, C++ or C# compiler: the entry, and those that are no other program, no test, no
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
    let imported = HashSet::<_>::from_iter(imported.iter().map(|it| &it.path));
    let belongs = |file: &&SourceFile| {
        let is_imported = imported.contains(&file.path);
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
    words.any(|word| among("old backup bak copy draft tempcoderunnerfile", word))
}
