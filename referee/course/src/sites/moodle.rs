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

/// What the name of a file or folder says.
struct Label<'a> {
    name: &'a str,
    /// A participant's number or a team's, without saying which. The default team has none.
    number: Option<&'a str>,
    plugin: &'a str,
    /// The file's own name; empty for a folder.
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

fn take_submissions(
    entries: &mut Vec<Node>,
    teachers_files: &[PathBuf],
) -> Result<Vec<Submission>> {
    let mut found = BTreeMap::new();
    entries.retain(|entry| {
        let Some(label) = label(entry) else {
            return true;
        };
        let id = label
            .number
            .map_or(Id::None, |it| Id::Site(SITE.name, it.into()));
        let person = Person::new(label.name, id);
        let submission = found.entry(person.to_string());
        let submission = submission.or_insert_with(|| Submission::new(person, Vec::new()));
        match (label.plugin, label.file) {
            ("file", "") => submission.add(entry.clone(), teachers_files),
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
