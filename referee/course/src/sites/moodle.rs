//! Moodle: `Full Name_1234_assignsubmission_file`, as a folder or before each file's name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use broadside_matches::Result;

use super::site::Site;
use crate::export::{Id, Node, Person, Submission, is_number};
use crate::gradebook::{GradeSheet, GradebookFormat, word_and_number};
use crate::sheet::Sheet;

pub(super) const SITE: Site = Site {
    name: "Moodle",
    fits: |entries| entries.iter().any(|entry| label(entry).is_some()),
    take_submissions,
    gradebook: Some(GradebookFormat {
        description: "a Moodle grading worksheet, whose rows begin like `Participant 1234`",
        find_header,
        can_hold_marks,
        usual_column: Some("Grade"),
        // In any language, the maximum is in the column after the mark's.
        find_maximum: |book, column| {
            let named = book.column("Maximum Grade");
            Some((book.students[0], named.unwrap_or(column + 1)))
        },
        has_word_before_id: true,
        has_two_decimals: false,
        numbers_teams: true,
    }),
};

/// What an entry's name says: whose it is, the plugin that took it, and the file's own name, which
/// is empty for a folder. The number may be a participant's or a team's; the default team has none.
fn label(entry: &Node) -> Option<(Person, &str, &str)> {
    let (owner, rest) = entry.name.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    let person = match owner.rsplit_once('_') {
        Some((name, id)) if is_number(id) => Person::new(name, Id::Site(SITE.name, id.into())),
        _ => Person::new(owner.trim_end_matches('_'), Id::None),
    };
    Some((person, plugin, file))
}

fn take_submissions(entries: &mut Vec<Node>, left_out: &[PathBuf]) -> Result<Vec<Submission>> {
    let mut found = BTreeMap::new();
    entries.retain(|entry| {
        let Some((person, plugin, file)) = label(entry) else {
            return true;
        };
        let submission = found.entry(person.to_string());
        let submission = submission.or_insert_with(|| Submission::new(person));
        match (plugin, file) {
            ("file", "") => submission.add(entry.clone(), left_out),
            ("file", file) => submission.parts.push(entry.renamed(file)),
            (plugin, _) => submission.notes.push(format!(
                "only files are marked, not what was handed in as `{plugin}`"
            )),
        }
        false
    });
    Ok(found.into_values().collect())
}

/// Finds `Identifier` or, in another language, the row above the first `Participant 1234`.
fn find_header(sheet: &Sheet, mut rows: Range<usize>) -> Option<(usize, usize)> {
    let is_filled = |&row: &usize| sheet.cells(row).filter(|it| !it.is_empty()).count() >= 2;
    let is_student = |row| word_and_number(&sheet.cell(row, 0)).is_some_and(|it| !it.0.is_empty());
    let translated = |row| {
        let next = (row + 1..sheet.height()).find(is_filled)?;
        (is_filled(&row) && !is_student(row) && is_student(next)).then_some((row, 0))
    };
    let named = |row| Some((row, sheet.column(row, "Identifier")?));
    (rows.clone().find_map(named)).or_else(|| rows.find_map(translated))
}

/// Any column with a header can hold marks, unless most of its cells are words, as names are.
fn can_hold_marks(book: &GradeSheet, column: usize) -> bool {
    let cells = (book.students.iter()).map(|&row| book.sheet.cell(row, column));
    let words = cells.filter(|it| it.contains(char::is_alphabetic)).count();
    let has_header = !book.sheet.cell(book.header, column).is_empty();
    has_header && column != book.id_column && 2 * words <= book.students.len()
}
