//! Which of the things that a build made is the bot. An error is the cause of a failed build.

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;

use super::shortlist::{Guess, Rejection::*, Shortlist};
use crate::paths::{among, listed, lower_name, lower_stem};
use crate::source_file::SourceFile;
use crate::tree::FileTree;
use crate::{file_type, search};

/// The program that a build added to the files from `before` it.
pub(crate) fn new_program(before: &FileTree, after: &FileTree) -> Result<Guess<String>, String> {
    let programs = after.matching(|path| {
        (file_type::is_executable(path) && search::is_runnable(path))
            || lower_name(path).ends_with(".jar")
    });
    let is_new = |file: &&PathBuf| before.files.binary_search(file).is_err();
    let mut list = Shortlist::new(programs.into_iter().filter(is_new));
    list.prefer(Test, |it| !file_type::is_test(it));
    list.prefer(LessUsualName, |it| among("bot main", &lower_stem(it)));
    let made = match list.only() {
        Ok(program) => return Ok(program.map(|it| it.to_string_lossy().into_owned())),
        Err(left) if left.is_empty() => "no executable".to_owned(),
        Err(left) => listed(left),
    };
    Err(format!(
        "it made {made}; say in a `bot.toml` what to start, as in `run = \"./bot\"`"
    ))
}

/// The executable that `cargo run` would start, or else the one named after the package.
pub(crate) fn cargo_program(
    made: impl Iterator<Item = PathBuf>,
    manifest: &toml::Table,
) -> Result<Guess<PathBuf>, String> {
    let mut list = Shortlist::new(made.filter(|it| file_type::is_binary_program(it)));
    let setting = |key| manifest.get("package")?.get(key)?.as_str();
    for name in ["default-run", "name"].into_iter().filter_map(setting) {
        let name = format!("{name}{EXE_SUFFIX}");
        list.prefer(NotDeclared, |it| it.ends_with(&name));
    }
    list.only().map_err(|left| {
        if left.is_empty() {
            return "Cargo made no executable; is there a `src/main.rs`?".into();
        }
        let names = listed(left.iter().filter_map(|it| it.file_name()));
        format!("Cargo made {names}; name the bot as `default-run` in `Cargo.toml`")
    })
}

/// The class of a Java file that is started, with its package.
pub(crate) fn main_class(file: &SourceFile) -> Option<Guess<String>> {
    let mut list = Shortlist::new(file.types.iter().filter(|it| it.has_main));
    list.prefer(NotPublic, |it| it.public);
    let class = match list.first() {
        Some(class) => class.map(|it| it.name.clone()),
        // Since Java 25 a file may be its own class.
        None if file.has_main => Guess::certain(file.path.file_stem()?.to_string_lossy().into()),
        None => return None,
    };
    Some(match &file.package {
        Some(package) => class.map(|name| format!("{package}.{name}")),
        None => class,
    })
}
