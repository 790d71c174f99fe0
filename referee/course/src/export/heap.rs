//! Notices a download in no known layout, in which each student has several loose files.

use std::collections::{BTreeMap, BTreeSet};

use broadside_text::excerpt;

use super::file_names::{extension, language_of, stem};
use super::node::Node;
use super::plain::looks_like_whole_bot;

/// The part of a name that tells its owner lies within this many words of either end.
const MOST_WORDS: usize = 6;
/// More entries than these that differ only in their numbers are a class's, not a student's.
const MOST_VERSIONS: usize = 6;

/// Entries that seem to belong together, which would each be marked as a student.
pub(super) struct Heap {
    /// Whether that is too likely to go on without the user's word.
    pub is_likely: bool,
    /// A sentence that gives an example.
    pub doubt: String,
}

pub(super) fn find_heap(entries: &[Node]) -> Option<Heap> {
    // An archive could hold a whole bot, and so could a folder.
    let kinds = BTreeMap::from_iter(entries.iter().map(|it| {
        let is_packed = it.is_folder() || it.is_archive();
        let kind = (
            is_packed || looks_like_whole_bot(it),
            is_packed || is_source(it),
        );
        (&it.name, kind)
    }));
    let are_parts = |group: &[&Node]| {
        let count = |wanted: fn(&(bool, bool)) -> bool| {
            group.iter().filter(|it| wanted(&kinds[&it.name])).count()
        };
        let (bots, programs) = (count(|it| it.0), count(|it| it.1));
        let has_endings = BTreeSet::from_iter(group.iter().map(|it| extension(&it.name))).len() > 1;
        (1..group.len()).contains(&programs)
            || (1..=group.len() / 2).contains(&bots)
            || (bots == 0 && programs > 0 && has_endings)
    };
    let by_word = (0..MOST_WORDS).flat_map(|at| [(at, false), (at, true)]);
    let by_word =
        by_word.map(|(at, from_end)| groups(entries, |it| word(it, at, from_end), are_parts));
    let parts = by_word.max_by_key(|groups| (groups.len(), size(groups)))?;
    let is_likely = parts.len() > 1 && 2 * size(&parts) >= entries.len();
    let without_numbers = |it: &Node| {
        Some(it.name.replace(|c: char| c.is_ascii_digit(), "")).filter(|_| words(it).len() > 1)
    };
    let versions = groups(entries, without_numbers, |group| {
        group.len() <= MOST_VERSIONS
    });
    let is_doubtful =
        |groups: &&Vec<Vec<&Node>>| groups.len() > 1 && 4 * size(groups) >= entries.len();
    let example = &[&parts, &versions].into_iter().find(is_doubtful)?[0];
    let [one, other] = [0, 1].map(|at| excerpt(&example[at].name, 80));
    let doubt = format!(
        "each entry would be a student, but some look like one student's files, such as `{one}` \
         and `{other}`. Give each student one folder or zip"
    );
    Some(Heap { is_likely, doubt })
}

/// The sets of several entries that have the same `key`, and that `fit` together.
fn groups(
    entries: &[Node],
    key: impl Fn(&Node) -> Option<String>,
    fit: impl Fn(&[&Node]) -> bool,
) -> Vec<Vec<&Node>> {
    let mut groups: BTreeMap<String, Vec<&Node>> = BTreeMap::new();
    for (key, entry) in entries.iter().filter_map(|it| Some((key(it)?, it))) {
        groups.entry(key).or_default().push(entry);
    }
    let groups = groups.into_values();
    groups.filter(|it| it.len() > 1 && fit(it)).collect()
}

fn size(groups: &[Vec<&Node>]) -> usize {
    groups.iter().map(Vec::len).sum()
}

fn words(entry: &Node) -> Vec<&str> {
    let words = stem(&entry.name).split(|c: char| !c.is_alphanumeric());
    words.filter(|it| !it.is_empty()).collect()
}

/// The words of a name up to the one `at` this place, counted from its start or its end.
fn word(entry: &Node, at: usize, from_end: bool) -> Option<String> {
    let mut words = words(entry);
    if from_end {
        words.reverse();
    }
    Some(words.get(..=at)?.join(" ").to_lowercase())
}

fn is_source(entry: &Node) -> bool {
    language_of(&entry.name).is_some()
}
