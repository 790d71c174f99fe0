//! Which rows of a gradebook are whose. A doubtful match is reported, never made.

use broadside_text::excerpt;

use super::grade_sheet::{GradeSheet, Ids, word_and_number};
use crate::export::{Id, Person, is_number};
use crate::sheet::letters;

const GROUP_HEADERS: [&str; 6] = ["Group", "Groupe", "Gruppe", "Grupo", "Gruppo", "Groep"];
const ACCOUNT_HEADERS: [&str; 7] = [
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "ID number",
    "Username",
    "Student ID",
    "OrgDefinedId",
];

/// The students of a gradebook, ready to be compared with those who handed in.
pub(super) struct Index {
    /// The site whose downloads have the ids of this gradebook, if they do.
    site: Option<&'static str>,
    students: Vec<StudentRow>,
    /// Whether the download's numbers are students', and not teams'. It never has both.
    is_of_individuals: bool,
}

/// A student's row. All but `row`, `id` and `who` are in the form that they are compared in.
struct StudentRow {
    row: usize,
    id: String,
    /// The student as a message names them.
    who: String,
    name: String,
    words_of_name: Vec<String>,
    /// The word `Participant`, which stands for the name when marking blind.
    blind_name: String,
    group: String,
    /// School numbers, logins and email addresses.
    accounts: Vec<String>,
}

impl StudentRow {
    /// Whether `name` is this student's. Older Moodles put the team's name and a dash before it.
    fn is_called(&self, name: &str) -> bool {
        let without_team = name.match_indices('-').map(|(at, _)| &name[at + 1..]);
        std::iter::once(name).chain(without_team).any(|name| {
            let plain = letters(name);
            !plain.is_empty() && (self.name == in_any_order(name) || self.blind_name == plain)
        })
    }
}

impl Index {
    pub fn new(book: &GradeSheet, people: &[&Person]) -> Index {
        let group = GROUP_HEADERS.iter().find_map(|name| book.column(name));
        let accounts = ACCOUNT_HEADERS.map(|name| book.column(name));
        let student = |&row: &usize| {
            let cell = |column: usize| book.sheet.cell(row, column);
            let emails = book.sheet.cells(row).filter(|cell| cell.contains('@'));
            let accounts = accounts.into_iter().flatten().map(cell).chain(emails);
            let accounts = accounts.map(|it| it.trim_start_matches('#').to_lowercase());
            let (identifier, name) = (cell(book.id_column), book.name(row));
            StudentRow {
                row,
                id: book.id(row).unwrap_or_default(),
                who: excerpt(&format!("{name} ({identifier})"), 100),
                name: in_any_order(&name),
                words_of_name: words(&name),
                blind_name: match word_and_number(&identifier) {
                    Some((word, _)) if book.format.ids == Ids::SameOrTeams => letters(word),
                    _ => String::new(),
                },
                group: letters(&group.map(cell).unwrap_or_default()),
                accounts: accounts.collect(),
            }
        };
        let students: Vec<StudentRow> = book.students.iter().map(student).collect();
        let is_listed = |person: &&&Person| {
            let has_number = |student: &StudentRow| person.id.text() == Some(&student.id);
            (students.iter()).any(|it| has_number(it) && it.is_called(&person.name))
        };
        let listed = people.iter().filter(is_listed).count();
        Index {
            site: (book.format.ids != Ids::Unrelated).then_some(book.site),
            is_of_individuals: book.format.ids != Ids::SameOrTeams
                || (listed > 0 && 2 * listed >= people.len()),
            students,
        }
    }

    pub fn who(&self, row: usize) -> &str {
        &self.student(row).who
    }

    /// Whether the row has the person's number, and no part of their name or team.
    pub fn fits_by_number_alone(&self, row: usize, person: &Person) -> bool {
        let (student, name) = (self.student(row), letters(&person.name));
        let others = [&student.blind_name, &student.group];
        let mut parts = student.words_of_name.iter().chain(others);
        person.id.text() == Some(&student.id)
            && !student.name.is_empty()
            && person.name != student.id
            && !parts.any(|part| !part.is_empty() && name.contains(part))
    }

    fn student(&self, row: usize) -> &StudentRow {
        &self.students[self.students.partition_point(|student| student.row < row)]
    }

    /// The person's row, or a team's rows. The error continues "… is not in the gradebook".
    pub fn rows_of(&self, person: &Person) -> Result<Vec<usize>, &'static str> {
        let (plain, name) = (letters(&person.name), in_any_order(&person.name));
        let has_name = |student: &StudentRow| !name.is_empty() && student.name == name;
        let team = self.rows(|student| !plain.is_empty() && student.group == plain);
        let is_team = !team.is_empty() && !self.is_of_individuals;
        let rows = match &person.id {
            Id::Anonymous(_) => return Err(": an anonymous export does not say who it is"),
            Id::None if is_team => return Ok(team),
            Id::Site(site, _) if Some(*site) == self.site && is_team => return Ok(team),
            Id::Site(site, id) if Some(*site) == self.site => {
                let rows = self.rows(|it| {
                    it.id.eq_ignore_ascii_case(id)
                        && (self.is_of_individuals || it.is_called(&person.name))
                });
                if rows.is_empty()
                    && self
                        .students
                        .iter()
                        .any(|it| it.id.eq_ignore_ascii_case(id))
                {
                    return Err(": that number has another name there, so it may be a group's");
                }
                rows
            }
            _ => Some(self.rows_by_account(person))
                .filter(|rows| !rows.is_empty())
                .unwrap_or_else(|| self.rows(has_name)),
        };
        match rows.len() {
            0 if self.students.iter().all(|it| it.name.is_empty()) && self.site.is_none() => {
                Err(", which has no names; export it with first and last names")
            }
            0 => Err(""),
            1 => Ok(rows),
            _ => Err(" as one row: several fit. --roster can give their school number"),
        }
    }

    fn rows_by_account(&self, person: &Person) -> Vec<usize> {
        let number = match &person.id {
            Id::School(number) => Some(number),
            _ => None,
        };
        let known = [number, person.email.as_ref(), Some(&person.name)];
        let known: Vec<String> = known.iter().flatten().map(|it| it.to_lowercase()).collect();
        let is_known = |account: &String| {
            let login = account.split('@').next();
            known.iter().any(|it| it == account || Some(&**it) == login)
        };
        // A spreadsheet drops a number's leading zeros, on either side.
        let digits = number.filter(|it| is_number(it));
        let digits = digits.map(|it| it.trim_start_matches('0'));
        let is_known = |it: &String| {
            !it.is_empty() && (is_known(it) || digits == Some(it.trim_start_matches('0')))
        };
        self.rows(|student| student.accounts.iter().any(is_known))
    }

    fn rows(&self, fits: impl Fn(&StudentRow) -> bool) -> Vec<usize> {
        let fitting = self.students.iter().filter(|student| fits(student));
        fitting.map(|student| student.row).collect()
    }
}

/// A form of a name that is the same for `Lovelace, Ada` and `Ada Lovelace`.
fn in_any_order(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.concat()
}

fn words(name: &str) -> Vec<String> {
    name.split([' ', ',', '_', '-', '.']).map(letters).collect()
}
