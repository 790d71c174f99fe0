//! Moodle: `Full Name_1234_assignsubmission_file`, as a folder or before each file's name.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::node::Node;
use super::{Id, Person, Submission, is_number};

struct Label<'a> {
    name: &'a str,
    /// The default team has none.
    number: Option<&'a str>,
    plugin: &'a str,
    /// Empty for a folder.
    file: &'a str,
}

fn label(entry: &Node) -> Option<Label<'_>> {
    let (owner, rest) = entry.name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let (name, number) = match owner.rsplit_once('_') {
        Some((name, number)) if is_number(number) => (name, Some(number)),
        _ => (owner.trim_end_matches('_'), None),
    };
    Some(Label {
        name,
        number,
        plugin,
        file,
    })
}

pub(super) fn fits(entries: &[Node]) -> bool {
    entries.iter().any(|entry| label(entry).is_some())
}

pub(super) fn sort(entries: &mut Vec<Node>, foreign: &[PathBuf]) -> Vec<Submission> {
    let mut found = BTreeMap::new();
    entries.retain(|entry| {
        let Some(label) = label(entry) else {
            return true;
        };
        let id = label.number.map_or(Id::None, |it| Id::Moodle(it.into()));
        let person = Person::new(label.name, id);
        let submission = found.entry(person.to_string());
        let submission = submission.or_insert_with(|| Submission::new(person, Vec::new()));
        match (label.plugin, label.file) {
            ("file", "") => submission.add(entry.clone(), foreign),
            ("file", file) => submission.parts.push(entry.renamed(file)),
            (plugin, _) => submission.notes.push(format!(
                "only files are marked, not what was handed in as `{plugin}`"
            )),
        }
        false
    });
    found.into_values().collect()
}
