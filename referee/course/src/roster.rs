//! A teacher's list of who is behind each login, such as the one that GitHub Classroom exports.

use std::collections::BTreeMap;
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_text::{excerpt, read_within, shown_path, some_of};

use crate::export::file_name;
use crate::sheet::{SEPARATORS, Sheet, decode_within, encoding_advice};
use crate::{Export, ExportKind, Id, Person, Submission};

const MOST_MIB: u64 = 4;
/// A title may stand above the header, within this many rows.
const HEADER_WITHIN: usize = 20;
const LOGIN: &[&str] = &["github_username", "login", "username", "github"];
const TEAM: &[&str] = &["group_name", "team"];
const NAME: &[&str] = &["name", "full name", "student"];
const IDENTIFIER: &[&str] = &["identifier", "roster_identifier", "id", "student id"];

pub(crate) struct Roster {
    rows: Vec<Row>,
    encoding_advice: Option<String>,
}

struct Row {
    person: Person,
    /// The login and the team, as [`comparable`] leaves them. Either may be empty.
    labels: [String; 2],
}

impl Roster {
    pub fn read(path: &Path) -> Result<Roster> {
        let shown = shown_path(path);
        let bytes = read_within(path, MOST_MIB << 20);
        let bytes = bytes.map_err(Error::at_path(format!("read {shown}")))?;
        Roster::parse(&bytes).map_err(|why| Error::input(format!("{shown}: {why}")))
    }

    fn parse(bytes: &[u8]) -> std::result::Result<Roster, String> {
        let file = decode_within(bytes, MOST_MIB)?;
        let column =
            |sheet: &Sheet, row, names: &[&str]| names.iter().find_map(|it| sheet.column(row, it));
        let with_header = |separator| {
            let sheet = Sheet::new(&file.text, separator);
            let has = |row, one, other| {
                column(&sheet, row, one)
                    .or(column(&sheet, row, other))
                    .is_some()
            };
            let mut rows = 0..sheet.height().min(HEADER_WITHIN);
            let header = rows.find(|&row| has(row, LOGIN, TEAM) && has(row, NAME, IDENTIFIER))?;
            Some((sheet, header))
        };
        let (sheet, header) = SEPARATORS.into_iter().find_map(with_header).ok_or(
            "a roster needs a column `login` or `github_username`, and one called `name` or `identifier`",
        )?;
        if sheet.has_open_quote {
            return Err("a quotation mark in it is never closed".into());
        }
        let columns =
            [LOGIN, TEAM, NAME, IDENTIFIER, &["email"]].map(|it| column(&sheet, header, it));
        let (mut rows, mut logins) = (Vec::new(), BTreeMap::new());
        for at in header + 1..sheet.height() {
            let cells =
                columns.map(|it| it.map(|it| sheet.cell(at, it)).filter(|it| !it.is_empty()));
            let [login, team, name, identifier, email] = cells;
            // Classroom's `name` is whatever the student put in their profile.
            let is_name =
                |it: &&String| it.contains(' ') && !it.contains(|c: char| c.is_ascii_digit());
            let full_name = identifier.as_ref().filter(is_name).cloned();
            let id = identifier.clone().filter(|_| full_name.is_none());
            let Some(name) = full_name.or(name).or(identifier).or(login.clone()) else {
                continue;
            };
            let person = Person {
                email,
                ..Person::new(&name, id.map_or(Id::None, Id::School))
            };
            let labels =
                [&login, &team].map(|it| it.as_deref().map(comparable).unwrap_or_default());
            match login
                .as_ref()
                .and_then(|_| logins.insert(labels[0].clone(), (at, person.clone())))
            {
                Some((_, earlier)) if earlier == person => {}
                Some((earlier, _)) => {
                    let login = excerpt(&login.unwrap_or_default(), 60);
                    return Err(format!(
                        "rows {} and {} give the login `{login}` to different students; for a \
                         team, use a column `team`",
                        earlier + 1,
                        at + 1
                    ));
                }
                None => rows.push(Row { person, labels }),
            }
        }
        Ok(Roster {
            rows,
            encoding_advice: encoding_advice(&file),
        })
    }

    /// Names the students of `export`. Their keys stay, so a roster can be added or mended later.
    pub fn apply(&self, export: &mut Export) -> Result<()> {
        let is_from_site = matches!(export.kind, ExportKind::Site(_));
        let label =
            |it: &Submission| comparable(it.people[0].id.text().unwrap_or(&it.people[0].name));
        let labels = Vec::from_iter(export.submissions.iter().map(label));
        let prefix = self.assignment_prefix(&labels).filter(|_| !is_from_site);
        let (mut is_found, mut unknown) = (vec![false; self.rows.len()], Vec::new());
        for (submission, label) in export.submissions.iter_mut().zip(&labels) {
            let rows_of = |label: &str| {
                let rows = (0..self.rows.len())
                    .filter(|&at| self.rows[at].labels.iter().any(|it| it == label));
                Some(Vec::from_iter(rows)).filter(|it| !it.is_empty() && !label.is_empty())
            };
            match prefix
                .and_then(|it| rows_of(label.strip_prefix(it)?))
                .or_else(|| rows_of(label))
            {
                Some(rows) => {
                    rows.iter().for_each(|&at| is_found[at] = true);
                    submission.people = rows
                        .iter()
                        .map(|&at| self.rows[at].person.clone())
                        .collect();
                }
                None => unknown.push(submission.people[0].to_string()),
            }
        }
        if unknown.len() == labels.len() {
            return Err(Error::input(format!(
                "no login in the roster is that of a submission, such as {}; is it this class's?",
                unknown[0]
            )));
        }
        let warnings = &mut export.warnings;
        let unknown = some_of(unknown).filter(|_| !is_from_site);
        warnings.extend(
            unknown.map(|it| {
                format!("not in the roster, and so marked under the folder's name: {it}")
            }),
        );
        let absent = self
            .rows
            .iter()
            .zip(is_found)
            .filter(|(_, is_found)| !is_found);
        warnings.extend(
            absent.map(|(it, _)| format!("{} is in the roster, with no submission", it.person)),
        );
        warnings.extend(
            self.encoding_advice
                .iter()
                .map(|it| format!("the roster {it}")),
        );
        Ok(())
    }

    /// What stands before the login in most folders' names. One prefix for all keeps the folder of
    /// an unlisted `mary-ann` from passing for `ann`'s.
    fn assignment_prefix<'a>(&self, folders: &'a [String]) -> Option<&'a str> {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for folder in folders {
            let cuts = folder.match_indices('-').map(|(at, _)| at + 1);
            for (prefix, rest) in [0].into_iter().chain(cuts).map(|at| folder.split_at(at)) {
                let is_listed = self
                    .rows
                    .iter()
                    .any(|row| row.labels.iter().any(|it| it == rest));
                *counts.entry(prefix).or_default() += usize::from(is_listed);
            }
        }
        let most = counts.into_iter().rev().max_by_key(|(_, count)| *count);
        most.map(|(prefix, _)| prefix)
    }
}

/// A login or a team's name as it stands in the name of a repository.
fn comparable(label: &str) -> String {
    file_name(label.trim_end_matches(".git")).to_lowercase()
}
