//! Which of a folder's files is the program.

use std::path::{Path, PathBuf};

use super::unit::{Unit, needed_by};
use crate::error::{listed, quoted};
use crate::kind::{self, among, lower_name};
use crate::language::extension;
use crate::source::from_here;
use crate::tree::Tree;
use crate::{Error, Language, text};

const MOST_SOURCES: usize = 500;

const SAY_HOW: &str =
    "add a `bot.toml` that says how to start it, as in `run = \"python3 bot.py\"`";

pub(super) fn choose(tree: &Tree) -> Result<PathBuf, Error> {
    if let Some(entry) = node_package_entry(tree) {
        return Ok(entry);
    }
    let units = units(tree)?;
    let mut candidates: Vec<&Unit> = units
        .iter()
        .filter(|unit| could_start(tree, unit))
        .collect();
    let stem = |unit: &Unit| lower_name(&unit.path.with_extension(""));
    let reads_input = |unit: &Unit| match unit.language {
        Some(Language::C | Language::Cpp | Language::Go | Language::Rust) => {
            let helps = |other: &&Unit| other.language == unit.language && !other.has_main;
            unit.reads_input || units.iter().filter(helps).any(|other| other.reads_input)
        }
        _ => needed_by(unit, &units).iter().any(|part| part.reads_input),
    };
    prefer(&mut candidates, |unit| !is_test(&unit.path));
    prefer(&mut candidates, reads_input);
    prefer(&mut candidates, |unit| {
        unit.language.is_some_and(|it| it != Language::Shell)
    });
    let shallowest = candidates.iter().map(|unit| unit.path.iter().count()).min();
    prefer(&mut candidates, |unit| {
        Some(unit.path.iter().count()) == shallowest
    });
    prefer(&mut candidates, |unit| among("main __main__", &stem(unit)));
    prefer(&mut candidates, |unit| among("bot index run", &stem(unit)));
    let imported: Vec<&Unit> = candidates
        .iter()
        .flat_map(|unit| needed_by(unit, &units).split_off(1))
        .collect();
    prefer(&mut candidates, |unit| {
        imported.iter().all(|it| it.path != unit.path)
    });
    prefer(&mut candidates, |unit| stem(unit) == lower_name(&tree.root));
    match candidates[..] {
        [entry] => Ok(entry.path.clone()),
        [] => Err(nothing_to_run(tree, &units)),
        _ => Err(Error::Bot(format!(
            "cannot tell which file in {} is the bot: {} could each be it; \
             call the right one `main` or `bot` and put it at the top, or {SAY_HOW}",
            quoted(from_here(&tree.root)),
            listed(candidates.iter().map(|unit| &unit.path))
        ))),
    }
}

/// Keeps the candidates that pass, unless none does.
fn prefer(candidates: &mut Vec<&Unit>, passes: impl Fn(&Unit) -> bool) {
    let kept: Vec<&Unit> = candidates
        .iter()
        .copied()
        .filter(|unit| passes(unit))
        .collect();
    if !kept.is_empty() {
        *candidates = kept;
    }
}

fn units(tree: &Tree) -> Result<Vec<Unit>, Error> {
    let is_program = |file: &&PathBuf| {
        let full = tree.root.join(file);
        kind::language(&full).is_some() || kind::is_script(&full) || kind::is_binary_program(&full)
    };
    let files: Vec<&PathBuf> = tree.files.iter().filter(is_program).collect();
    if files.len() > MOST_SOURCES {
        let folder = quoted(from_here(&tree.root));
        return Err(Error::Bot(format!(
            "{folder} holds over {MOST_SOURCES} source files, too many to pick the bot from; {SAY_HOW}"
        )));
    }
    Ok(files
        .iter()
        .map(|file| Unit::read(&tree.root, file))
        .collect())
}

fn could_start(tree: &Tree, unit: &Unit) -> bool {
    let is_chore = among(
        "__init__.py setup.py conftest.py gradlew mvnw",
        &lower_name(&unit.path),
    );
    let is_only_source = || {
        tree.files
            .iter()
            .filter(|file| kind::is_source(file))
            .count()
            == 1
    };
    match unit.language {
        // A lone file without `main` is left for its compiler to explain.
        Some(language) if language.is_compiled() => unit.has_main || is_only_source(),
        _ if extension(&unit.path) == "jar" => !unit.path.starts_with("lib"),
        _ => !is_chore,
    }
}

/// Whether a file is a test, by its own name or its folder's.
pub(crate) fn is_test(path: &Path) -> bool {
    path.with_extension("").iter().any(|part| {
        let part = part.to_string_lossy();
        let lower = part.to_lowercase();
        lower
            .split(['_', '.', '-'])
            .any(|word| among("test tests spec", word))
            || part.starts_with("Test")
            || part.trim_end_matches('s').ends_with("Test")
    })
}

/// The file that `package.json` starts.
fn node_package_entry(tree: &Tree) -> Option<PathBuf> {
    let text = text::read(&tree.root.join(tree.top_file("package.json")?));
    let package: serde_json::Value = serde_json::from_str(&text).ok()?;
    let start = package["scripts"]["start"]
        .as_str()
        .and_then(|it| it.strip_prefix("node "));
    let names = [start, package["main"].as_str()].into_iter().flatten();
    names
        .map(|name| PathBuf::from(name.trim().trim_start_matches("./")))
        .find(|file| tree.files.contains(file))
}

fn nothing_to_run(tree: &Tree, units: &[Unit]) -> Error {
    let sources: Vec<&PathBuf> = tree
        .files
        .iter()
        .filter(|file| kind::is_source(file))
        .collect();
    let why = if units
        .iter()
        .any(|unit| unit.language.is_some_and(Language::is_compiled))
    {
        format!("none of {} has a `main` function", listed(sources))
    } else if !sources.is_empty() {
        format!(
            "Broadside does not know how to run {}; {SAY_HOW}",
            listed(sources)
        )
    } else if !tree.files.is_empty() {
        format!(
            "it holds no source file and no program, only {}",
            listed(&tree.files)
        )
    } else {
        "it is empty".to_owned()
    };
    let folder = quoted(from_here(&tree.root));
    Error::Bot(format!(
        "there is no bot in {folder}: {why}{}",
        tree.note_on_links()
    ))
}
