//! Canvas: flat files called `lastfirst_USERID_ATTACHMENTID_filename`.

use std::collections::{BTreeMap, BTreeSet};

use broadside_matches::Result;

use super::canvas_renaming::add_under_own_names;
use super::site::Site;
use crate::export::{
    HandBack, Id, Node, Person, Selection, Submission, extension, is_number, language_of,
};
use crate::gradebook::{GradebookFormat, Ids};

pub(super) const SITE: Site = Site {
    name: "Canvas",
    fits,
    take_submissions,
    has_times: false,
    gradebook: Some(GradebookFormat {
        description: "a Canvas gradebook, with the columns `Student` and `ID`",
        find_header: |sheet, mut rows| {
            rows.find_map(|row| {
                let column = |name| sheet.column(row, name);
                column("Student").or(column("LastName"))?;
                Some((row, column("ID")?))
            })
        },
        id_in: |cell| Some(cell.trim_end_matches(".0")).filter(|it| is_number(it)),
        ids: Ids::Same,
        name_by_place: |book, row| book.sheet.cell(row, 0),
        title: |book, column| title(&book.heading(column)).map(String::from),
        usual_column: |_| None,
        maximum: |book, column| {
            let mut rows = book.header..book.sheet.height();
            let row = rows.find(|&row| book.sheet.column(row, "Points Possible").is_some())?;
            Some(book.sheet.cell(row, column))
        },
        lock_column: |_, _| None,
        comment_column: |_, _| None,
        has_two_decimals: true,
    }),
};

/// What a file's name says.
struct Label {
    person: Person,
    late: bool,
    /// The attachment's number and name. A text or a link has neither.
    file: Option<(u64, String)>,
}

/// Reads a file's name, in which `numbers_in_name` numbers belong to the owner, as in `team_1`.
fn label(entry: &Node, numbers_in_name: usize) -> Option<Label> {
    let words: Vec<&str> = entry.name.split('_').collect();
    let (name, id, late, rest) = match &words[..] {
        _ if entry.is_folder() => return None,
        ["LATE", "anon", id, rest @ ..] => ("anon".into(), Id::Anonymous((*id).into()), true, rest),
        ["anon", id, rest @ ..] => ("anon".into(), Id::Anonymous((*id).into()), false, rest),
        _ => {
            let mut numbers = (1..words.len()).filter(|&at| is_number(words[at]));
            let at = numbers.nth(numbers_in_name)?;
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

/// The label of each entry. A name that several owners share, each with a number of their own
/// before Canvas's two, is that of numbered teams.
fn labels(entries: &[Node]) -> Vec<Option<Label>> {
    let numbered = |entry| label(entry, 1).filter(|it| it.file.is_some());
    let team_of = |it: &Label| Some(it.person.name.rsplit_once('_')?.0.to_owned());
    let mut teams: BTreeMap<_, BTreeSet<String>> = BTreeMap::new();
    for label in entries.iter().filter_map(numbered) {
        teams
            .entry(team_of(&label))
            .or_default()
            .insert(label.person.name);
    }
    let is_team = |it: &Label| teams.get(&team_of(it)).is_some_and(|names| names.len() > 1);
    let label = |entry| label(entry, 1).filter(is_team).or_else(|| label(entry, 0));
    entries.iter().map(label).collect()
}

/// Whether most names are Canvas's. Names such as `ada_2024_1_bot.py` look alike, but there many
/// students share one number.
fn fits(entries: &[Node]) -> bool {
    let people = Vec::from_iter(labels(entries).into_iter().flatten().map(|it| it.person));
    let names = BTreeSet::from_iter(people.iter().map(|it| &it.name));
    let ids = BTreeSet::from_iter(people.iter().map(|it| it.id.text()));
    !people.is_empty() && 2 * people.len() >= entries.len() && 2 * ids.len() > names.len()
}

fn take_submissions(entries: &mut Vec<Node>, _: &Selection) -> Result<Vec<Submission>> {
    let (mut found, mut labels) = (BTreeMap::new(), labels(entries).into_iter());
    entries.retain(|entry| {
        let Some(Label { person, late, file }) = labels.next().flatten() else {
            return true;
        };
        let (submission, files) = found
            .entry(person.to_string())
            .or_insert_with(|| (Submission::new(person), Vec::new()));
        submission.late = submission.late.max(Some(late));
        match file {
            Some((number, name)) => {
                choose_hand_back(submission, entry, &name);
                files.push((number, entry.renamed(&name)));
            }
            None => {
                let note = "only files are marked, not a text or a link";
                submission.notes.push(note.into());
            }
        }
        false
    });
    let finished = |(mut submission, files)| {
        add_under_own_names(&mut submission, files);
        submission
    };
    Ok(found.into_values().map(finished).collect())
}

/// Canvas shows a file that is handed back under the name of the attachment whose number it bears.
/// So a source file is preferred, which opens as text, and a zip is answered with a zip.
fn choose_hand_back(submission: &mut Submission, entry: &Node, name: &str) {
    if language_of(name).is_some() {
        submission.hand_back = Some(HandBack::beside(entry, name));
    } else if submission.hand_back.is_none() {
        submission.hand_back = Some(match &*extension(name) {
            "zip" => HandBack::Zip(entry.name.clone()),
            _ => HandBack::beside(entry, name),
        });
    }
}

/// The title in a header such as `Title (123)`.
fn title(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    id.parse::<u64>().is_ok().then_some(title.trim())
}
