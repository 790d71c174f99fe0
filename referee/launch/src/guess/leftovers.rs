//! What a build on the author's machine left among the sources. It may be out of date, and names
//! that machine's paths, so it is passed over.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::bot_toml::BotToml;
use crate::paths::{among, extension, file_name, lower_name, lower_stem};
use crate::tree::FileTree;
use crate::{Language, skim};

pub(super) fn without_leftovers(mut tree: FileTree, declared: &BotToml) -> FileTree {
    let build = declared.build_line();
    let is_guessed = build.is_none() && declared.run.is_none();
    // The bot's own commands may need what a tool left, unless they run that tool again.
    let replaces = |tool| is_guessed || build.as_ref().is_some_and(|it| it.contains(tool));
    let mut leftovers = HashSet::new();
    if replaces("cmake") {
        leftovers.extend(of_cmake(&tree));
    }
    if replaces("dotnet") {
        leftovers.extend(of_dotnet(&tree));
    }
    if is_guessed {
        leftovers.extend(of_typescript(&tree));
    }
    let is_leftover = |file: &Path| file.ancestors().any(|it| leftovers.contains(it));
    if !declared.main_file().is_some_and(|it| is_leftover(&it)) {
        tree.files.retain(|file| !is_leftover(file));
    }
    tree
}

/// CMake's build folders, or the files that it wrote if it was run among the sources.
fn of_cmake(tree: &FileTree) -> Vec<PathBuf> {
    if tree.top_file("cmakelists.txt").is_none() {
        return Vec::new();
    }
    let leftover = |file: &PathBuf| {
        let (name, full) = (lower_name(file), tree.root.join(file));
        let is_written = among(
            "cmakecache.txt cmake_install.cmake ctesttestfile.cmake",
            &name,
        ) || (name == "makefile"
            && skim::read(&full).starts_with("# CMAKE generated file"));
        let folder = file.parent().filter(|it| *it != Path::new(""));
        let holds_sources = || full.with_file_name("CMakeLists.txt").exists();
        let whole = folder.filter(|_| name == "cmakecache.txt" && !holds_sources());
        is_written.then(|| whole.unwrap_or(file).to_owned())
    };
    tree.files.iter().filter_map(leftover).collect()
}

fn of_dotnet(tree: &FileTree) -> Vec<PathBuf> {
    let projects = tree.files.iter().filter(|it| extension(it) == "csproj");
    projects
        .flat_map(|it| ["bin", "obj"].map(|name| it.with_file_name(name)))
        .collect()
}

/// JavaScript that has the name of a TypeScript file, and lies beside it or in an output folder.
fn of_typescript(tree: &FileTree) -> Vec<PathBuf> {
    let written_in = |language| {
        tree.files
            .iter()
            .filter(move |it| Language::of_file(it) == Some(language))
    };
    let stems = HashSet::<_>::from_iter(written_in(Language::TypeScript).map(|it| lower_stem(it)));
    let is_compiled = |file: &&PathBuf| {
        let twin = file.with_extension(extension(file).replace("js", "ts"));
        let is_output = |folder| among("dist build out lib bin js", &file_name(folder));
        tree.files.binary_search(&twin).is_ok()
            || (stems.contains(&lower_stem(file))
                && tree.top_file("tsconfig.json").is_some()
                && file.ancestors().skip(1).any(is_output))
    };
    written_in(Language::JavaScript)
        .filter(is_compiled)
        .cloned()
        .collect()
}
