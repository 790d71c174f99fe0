//! Canvas renames a file that was uploaded before: `bot-1.py`, and after several `bot-UUID.py`.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::export::{
    Node, Submission, extension, is_number, language_of, looks_like_whole_bot, stem,
};

const MOST_FILES_SEARCHED: usize = 50;
const UUID_GROUPS: [usize; 5] = [8, 4, 4, 4, 12];

/// Undoes the renaming of `files`, which come with their numbers. Of two files with one name, the
/// newer counts.
pub(super) fn add_under_own_names(submission: &mut Submission, mut files: Vec<(u64, Node)>) {
    files.sort_by_key(|(number, _)| *number);
    let texts = Vec::from_iter((files.iter()).map(|(_, it)| (it, LazyCell::new(|| it.preview()))));
    let is_in_another = |file: &Node, is_in: &dyn Fn(&str) -> bool| {
        let others = texts.iter().filter(|(other, _)| other.name != file.name);
        (others.take(MOST_FILES_SEARCHED)).any(|(_, text)| is_in(text))
    };
    // Files such as `stage-1.py` and `stage-2.py` are parts, unless something needs `stage`.
    let is_one_of_a_series = |file: &Node, first_name: &str| {
        let alike = files
            .iter()
            .filter(|it| first_name_of(&it.1.name) == first_name);
        let alike = Vec::from_iter(alike.map(|it| &it.1));
        let can_be_part = |it: &&Node| {
            let is_whole =
                it.is_archive() || extension(&it.name) == "java" || looks_like_whole_bot(it);
            it.name != first_name && without_uuid(stem(&it.name)).is_none() && !is_whole
        };
        let is_break = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
        let needs_it = |text: &str| text.split(is_break).any(|word| word == stem(first_name));
        alike.len() > 1 && alike.iter().all(can_be_part) && !is_in_another(file, &needs_it)
    };
    let mut parts = BTreeMap::new();
    for (_, file) in &files {
        let mut first_name = first_name_of(&file.name);
        let is_program = language_of(&file.name).is_some() || file.is_archive();
        // A file that another names has the student's own number, as if `bot.toml` runs `stage-1.py`.
        if first_name != file.name
            && (is_in_another(file, &|text| text.contains(stem(&file.name)))
                || (is_program && is_one_of_a_series(file, &first_name)))
        {
            first_name.clone_from(&file.name);
        }
        // The number of `weights-2.txt` may be the student's own, so data keeps both names.
        if !is_program && first_name != file.name {
            parts.insert(file.name.clone(), file.clone());
        }
        let older = parts.insert(first_name.clone(), file.renamed(&first_name));
        if is_program && (older.is_some() || first_name != file.name) {
            let note = format!("`{}` was taken as the newest `{first_name}`", file.name);
            let advice =
                "in place of an earlier one. To overrule that, take it out of the download";
            submission
                .doubts
                .extend(older.map(|_| format!("{note}, {advice}")));
            submission.notes.push(note);
        }
    }
    submission.parts = parts.into_values().collect();
}

/// The name without the numbers and UUIDs that copies gain.
fn first_name_of(name: &str) -> String {
    let stem = stem(name);
    let mut first = stem;
    while let Some(before) = without_uuid(first).or(without_number(first))
        && !before.is_empty()
    {
        first = before;
    }
    format!("{first}{}", name.strip_prefix(stem).unwrap_or_default())
}

fn without_number(stem: &str) -> Option<&str> {
    let (before, number) = stem.rsplit_once('-')?;
    is_number(number).then_some(before)
}

fn without_uuid(stem: &str) -> Option<&str> {
    UUID_GROUPS.iter().try_rfold(stem, |rest, &length| {
        let (before, group) = rest.rsplit_once('-')?;
        (group.len() == length && group.bytes().all(|it| it.is_ascii_hexdigit())).then_some(before)
    })
}
