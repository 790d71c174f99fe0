//! Canvas: flat files called `lastfirst_USERID_ATTACHMENTID_filename`.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use broadside_matches::Result;

use super::site::Site;
use crate::export::{Id, Node, Person, Submission, is_number, language_of, stem};
use crate::gradebook::{GradebookFormat, title};

pub(super) const SITE: Site = Site {
    name: "Canvas",
    fits,
    take_submissions,
    gradebook: Some(GradebookFormat {
        description: "a Canvas gradebook, with the columns `Student` and `ID`",
        find_header: |sheet, mut rows| {
            rows.find_map(|row| {
                let column = |name| sheet.column(row, name);
                column("Student").or(column("LastName"))?;
                Some((row, column("ID")?))
            })
        },
        can_hold_marks: |book, column| title(&book.sheet.cell(book.header, column)).is_some(),
        usual_column: None,
        find_maximum: |book, column| {
            let mut rows = book.header..book.sheet.height();
            let row = rows.find(|&row| book.sheet.column(row, "Points Possible").is_some())?;
            Some((row, column))
        },
        has_word_before_id: false,
        has_two_decimals: true,
        numbers_teams: false,
    }),
};

const MOST_FILES_SEARCHED: usize = 50;

/// What a file's name says.
struct Label {
    person: Person,
    late: bool,
    /// The attachment's number and name. A text or a link has neither.
    file: Option<(u64, String)>,
}

fn label(entry: &Node) -> Option<Label> {
    let words: Vec<&str> = entry.name.split('_').collect();
    let (name, id, late, rest) = match &words[..] {
        _ if entry.is_folder() => return None,
        ["LATE", "anon", id, rest @ ..] => ("anon".into(), Id::Anonymous((*id).into()), true, rest),
        ["anon", id, rest @ ..] => ("anon".into(), Id::Anonymous((*id).into()), false, rest),
        _ => {
            let at = 1 + words[1..].iter().position(|word| is_number(word))?;
            let late = at > 1 && words[at - 1].eq_ignore_ascii_case("late");
            let name: String = words[..at - usize::from(late)].join("_");
            let id = Id::Site(SITE.name, words[at].into());
            (name, id, late, &words[at + 1..])
        }
    };
    let file = match rest {
        ["text.html" | "link.html"] => None,
        [number, file @ ..] if !file.is_empty() => Some((number.parse().ok()?, file.join("_"))),
        _ => return None,
    };
    let person = Person::new(&name, id);
    Some(Label { person, late, file })
}

/// Whether most names are Canvas's. Names such as `ada_2024_1_bot.py` look alike, but there many
/// students share one number.
fn fits(entries: &[Node]) -> bool {
    let people = Vec::from_iter(entries.iter().filter_map(|it| Some(label(it)?.person)));
    let names = BTreeSet::from_iter(people.iter().map(|it| &it.name));
    let ids = BTreeSet::from_iter(people.iter().map(|it| it.id.text()));
    !people.is_empty() && 2 * people.len() >= entries.len() && 2 * ids.len() > names.len()
}

fn take_submissions(entries: &mut Vec<Node>, _: &[PathBuf]) -> Result<Vec<Submission>> {
    let mut found = BTreeMap::new();
    entries.retain(|entry| {
        let Some(Label { person, late, file }) = label(entry) else {
            return true;
        };
        let (submission, files) = found
            .entry(person.to_string())
            .or_insert_with(|| (Submission::new(person), Vec::new()));
        submission.late |= late;
        match file {
            Some((number, name)) => files.push((number, entry.renamed(&name))),
            None => {
                let note = "only files are marked, not a text or a link";
                submission.notes.push(note.into());
            }
        }
        false
    });
    Ok(found.into_values().map(under_own_names).collect())
}

/// Undoes the `-1` that a resubmitted file gains. Of two files with one name, the newer counts.
fn under_own_names((mut submission, mut files): (Submission, Vec<(u64, Node)>)) -> Submission {
    files.sort_by_key(|(number, _)| *number);
    let texts = Vec::from_iter((files.iter()).map(|(_, it)| (it, LazyCell::new(|| it.preview()))));
    // A file that another names has the student's own number, as if `bot.toml` runs `stage-1.py`.
    let is_named_in_another = |file: &Node| {
        let others = texts.iter().filter(|(other, _)| other.name != file.name);
        (others.take(MOST_FILES_SEARCHED)).any(|(_, text)| text.contains(stem(&file.name)))
    };
    let mut parts = BTreeMap::new();
    for (_, file) in &files {
        let mut first_name = without_copy_number(&file.name);
        if first_name != file.name && is_named_in_another(file) {
            first_name.clone_from(&file.name);
        }
        let is_program = language_of(&file.name).is_some() || file.is_archive();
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
    submission
}

fn without_copy_number(name: &str) -> String {
    let stem = stem(name);
    let mut first = stem;
    while let Some((before, number)) = first.rsplit_once('-')
        && !before.is_empty()
        && is_number(number)
    {
        first = before;
    }
    format!("{first}{}", name.strip_prefix(stem).unwrap_or_default())
}
