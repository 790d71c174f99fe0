//! What bots are called in tables and messages.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use broadside_text::printable;
use unicode_normalization::UnicodeNormalization;

use crate::paths::file_name;
use crate::{Source, command, guess};

const LONGEST_NAME: usize = 48;

/// A distinct, printable name for each of `sources`.
pub fn names(sources: &[Source]) -> Vec<String> {
    let plain = Vec::from_iter(sources.iter().map(|it| clean_name(&own_name(it, sources))));
    let parents: Vec<Option<String>> = sources.iter().map(parent_name).collect();
    let qualified = plain.iter().zip(&parents).map(|(name, parent)| {
        let mut all = plain.iter().zip(&parents);
        let parent_helps = all.any(|(other, its_parent)| other == name && its_parent != parent);
        match parent {
            Some(parent) if parent_helps => format!("{parent}/{name}"),
            _ => name.clone(),
        }
    });
    numbered(&qualified.collect::<Vec<_>>())
}

/// `names`, with a number after each that repeats an earlier one.
pub fn numbered(names: &[String]) -> Vec<String> {
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut seen = HashSet::new();
    let distinct = |name: &String| {
        let (mut candidate, mut number) = (name.clone(), 1);
        if !seen.insert(name.clone()) {
            while !taken.insert(candidate.clone()) {
                number += 1;
                candidate = format!("{name}-{number}");
            }
        }
        candidate
    };
    names.iter().map(distinct).collect()
}

/// `text` as a name: printable, bounded and never empty.
pub fn clean_name(text: &str) -> String {
    // macOS spells an accent as two characters, and the name must seed the same games everywhere.
    let visible: String = text.nfc().filter(|c| !c.is_control()).collect();
    let name = String::from_iter(printable(visible.trim()).chars().take(LONGEST_NAME));
    match name.trim_end() {
        "" => "bot".to_owned(),
        name => name.to_owned(),
    }
}

fn own_name(source: &Source, all: &[Source]) -> String {
    let stem = |path: &Path| {
        path.file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    match source {
        Source::Builtin(name) => name.clone(),
        Source::Person => "person".into(),
        Source::Unready(_) => source.to_string(),
        Source::Path(folder) if folder.is_dir() => {
            guess::declared_name(folder).unwrap_or_else(|| file_name(folder))
        }
        Source::Path(file) => stem(file),
        Source::Variant { path, arguments } => {
            let plain = own_name(&Source::Path(path.clone()), all);
            let whole = format!("{plain} {}", arguments.join(" "));
            let others = all
                .iter()
                .filter(|it| it.named_path() == Some(path) && *it != source);
            let others = Vec::from_iter(others.map(Source::words).filter(|it| !it.is_empty()));
            if whole.chars().count() <= LONGEST_NAME || others.is_empty() {
                return whole;
            }
            format!("{plain} {}", differing(arguments, &others).join(" "))
        }
        Source::Command { words, dir } => stem(&command::namesake(words, dir)),
    }
}

/// The `arguments` that one of the `others` has differently, each with the flag before it.
fn differing<'a>(arguments: &'a [String], others: &[&[String]]) -> Vec<&'a str> {
    let differs = |at: usize| others.iter().any(|it| it.get(at) != arguments.get(at));
    let is_flag = |at: usize| arguments[at].starts_with('-') && !arguments[at].contains('=');
    let kept = (0..arguments.len()).filter(|&at| differs(at) || (is_flag(at) && differs(at + 1)));
    kept.map(|at| arguments[at].as_str()).collect()
}

fn parent_name(source: &Source) -> Option<String> {
    let path: PathBuf = match source {
        Source::Builtin(_) | Source::Person | Source::Unready(_) => return None,
        Source::Path(path) | Source::Variant { path, .. } => path.clone(),
        Source::Command { words, dir } => command::namesake(words, dir),
    };
    let name = path.parent().and_then(Path::file_name)?;
    Some(clean_name(&name.to_string_lossy()))
}
