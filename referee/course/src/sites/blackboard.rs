//! Blackboard: flat files called `TITLE_USERNAME_attempt_2026-11-02-14-05-09_FILE`, and for each
//! attempt a receipt, whose name ends in `.txt` after the time.

use std::collections::BTreeMap;

use broadside_matches::Result;
use broadside_text::{counted, excerpt, listed};
use jiff::civil::DateTime;

use super::hand_ins::{HandIn, in_time, is_project};
use super::site::Site;
use crate::Time;
use crate::export::{
    Id, Node, Person, Selection, Submission, is_number, language_of, looks_like_whole_bot, stem,
};
use crate::gradebook::{GradeSheet, GradebookFormat, Ids};

pub(super) const SITE: Site = Site {
    name: "Blackboard",
    fits,
    take_submissions,
    has_times: true,
    gradebook: Some(GradebookFormat {
        description: "a Blackboard gradebook, with `Username` and a column like `Title [Total Pts: 10] |123`",
        find_header: |sheet, mut rows| {
            rows.find_map(|row| {
                sheet.cells(row).find(|it| title_and_total(it).is_some())?;
                Some((
                    row,
                    sheet.column(row, "Username").unwrap_or(USERNAME_COLUMN),
                ))
            })
        },
        id_in: |cell| Some(cell).filter(|it| !it.is_empty()),
        ids: Ids::Same,
        name_by_place: |book, row| match book.id_column {
            USERNAME_COLUMN => format!("{} {}", book.sheet.cell(row, 1), book.sheet.cell(row, 0)),
            _ => String::new(),
        },
        title: |book, column| {
            let heading = book.heading(column);
            // A column that Blackboard works out, such as `Total`, is out of `up to` some points.
            let (title, _) = title_and_total(&heading).filter(|it| !it.1.starts_with("up to"))?;
            Some(title.into())
        },
        usual_column: |_| None,
        maximum,
        lock_column: |_, _| None,
        comment_column: |book, marks| {
            let after = marks + 1..book.sheet.width(book.header);
            let mut own = after.take_while(|&it| title_and_total(&book.heading(it)).is_none());
            own.find(|&it| book.heading(it).eq_ignore_ascii_case("Feedback to Learner"))
        },
        has_two_decimals: true,
    }),
};

/// In any language, the last name and the first stand before the username.
const USERNAME_COLUMN: usize = 2;
const TIME_FORMAT: &str = "%Y-%m-%d-%H-%M-%S";
const TIME_LENGTH: usize = "2026-11-02-14-05-09".len();

/// What a file's name says.
struct Label<'a> {
    /// `TITLE_USERNAME`. Both may hold underscores.
    owner: &'a str,
    /// `attempt`, in the site's language.
    word: &'a str,
    time: DateTime,
    /// The file's own name; `None` for a receipt.
    file: Option<&'a str>,
}

fn label(entry: &Node) -> Option<Label<'_>> {
    entry.name.match_indices('_').find_map(|(at, _)| {
        let (time, rest) = entry.name[at + 1..].split_at_checked(TIME_LENGTH)?;
        let time = DateTime::strptime(TIME_FORMAT, time).ok()?;
        let (owner, word) = entry.name[..at].rsplit_once('_')?;
        let file = match rest {
            ".txt" => None,
            _ => Some(rest.strip_prefix('_').filter(|it| !it.is_empty())?),
        };
        owner.contains('_').then_some(Label {
            owner,
            word,
            time,
            file,
        })
    })
}

fn fits(entries: &[Node]) -> bool {
    let labels = Vec::from_iter(entries.iter().filter_map(label));
    let receipts = labels.iter().filter(|it| it.file.is_none()).count();
    let is_translated = (1..labels.len()).contains(&receipts) && 2 * labels.len() >= entries.len();
    is_translated || labels.iter().any(|it| it.word == "attempt")
}

/// One attempt's receipt, and its files, each with the name that follows the time.
#[derive(Default)]
struct Attempt<'a> {
    receipt: String,
    files: Vec<(&'a Node, &'a str)>,
}

fn take_submissions(entries: &mut Vec<Node>, selection: &Selection) -> Result<Vec<Submission>> {
    let own = Vec::from_iter(entries.extract_if(.., |it| label(it).is_some()));
    let mut owners: BTreeMap<&str, BTreeMap<DateTime, Attempt>> = BTreeMap::new();
    for (entry, label) in own.iter().filter_map(|it| Some((it, label(it)?))) {
        let attempt = owners
            .entry(label.owner)
            .or_default()
            .entry(label.time)
            .or_default();
        match label.file {
            Some(name) => attempt.files.push((entry, name)),
            None => attempt.receipt = entry.preview(),
        }
    }
    let title = shared_title(&Vec::from_iter(owners.keys().copied()));
    let submission = |(owner, attempts): (&&str, &BTreeMap<DateTime, Attempt>)| {
        let mut named = attempts.values().filter_map(|it| it.person(owner));
        let username = owner.strip_prefix(title).unwrap_or(owner);
        let unnamed = || Person::new(username, Id::Site(SITE.name, username.into()));
        let mut submission = Submission::new(named.next_back().unwrap_or_else(unnamed));
        let hand_ins = attempts.iter().map(|(&time, it)| it.hand_in(time));
        let hand_ins = in_time(hand_ins.collect(), selection, &mut submission);
        add_last_attempt(&mut submission, hand_ins);
        submission
    };
    let mut class = Vec::from_iter(owners.iter().map(submission));
    tell_namesakes_apart(&mut class);
    Ok(class)
}

/// Blackboard knows students by their usernames, so those of one name are called by that too.
fn tell_namesakes_apart(class: &mut [Submission]) {
    let names = Vec::from_iter(class.iter().map(|it| it.people[0].name.clone()));
    for person in class.iter_mut().map(|it| &mut it.people[0]) {
        if names.iter().filter(|name| **name == person.name).count() > 1 {
            person.name = person.to_string();
        }
    }
}

/// What all `owners` begin with, up to an underscore.
fn shared_title<'a>(owners: &[&'a str]) -> &'a str {
    let first = owners.first().copied().unwrap_or_default();
    let mut starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let shared = starts.find(|start| owners.iter().all(|it| it.starts_with(start)));
    shared.unwrap_or_default()
}

impl Attempt<'_> {
    /// Reads the receipt's first line, `Name: Full Name (USERNAME)`.
    fn person(&self, owner: &str) -> Option<Person> {
        let named = value(self.receipt.lines().next()?)?;
        let (name, username) = named.strip_suffix(')')?.rsplit_once('(')?;
        let is_owner = owner
            .strip_suffix(username)
            .is_some_and(|it| it.ends_with('_'));
        is_owner.then(|| Person::new(name, Id::Site(SITE.name, username.into())))
    }

    fn hand_in(&self, time: DateTime) -> HandIn {
        // Blackboard may change a file's name. The receipt has the original on the line above.
        let values = Vec::from_iter(self.receipt.lines().map(value));
        let file = |&(entry, name): &(&Node, &str)| {
            let listed = values.windows(2).rfind(|it| it[1] == Some(&entry.name));
            let original = listed.and_then(|it| it[0]?.rsplit(['/', '\\']).next());
            entry.renamed(original.filter(|it| !it.is_empty()).unwrap_or(name))
        };
        HandIn {
            time: Some(time),
            files: self.files.iter().map(file).collect(),
            hand_back: None,
        }
    }
}

/// What follows the label on a line of a receipt.
fn value(line: &str) -> Option<&str> {
    Some(line.split_once([':', '：'])?.1.trim())
}

/// An attempt stands by itself, so the last one that holds a program is marked.
fn add_last_attempt(submission: &mut Submission, mut attempts: Vec<HandIn>) {
    let count = attempts.len();
    let chosen = attempts.iter().rposition(HandIn::has_program);
    attempts.truncate(chosen.map_or(count, |at| at + 1));
    let Some(last) = attempts.pop() else {
        return;
    };
    if last.files.is_empty() {
        submission
            .notes
            .push("only files are marked, not a text".into());
    } else if count > 1 {
        let (number, all) = (attempts.len() + 1, counted(count, "attempt"));
        submission
            .notes
            .push(format!("number {number} of your {all} was marked"));
    }
    // A student who took the attempts to add up hands in only what changed.
    let texts = Vec::from_iter(last.files.iter().map(Node::preview));
    let is_missed = |file: &&Node| {
        let is_here = last
            .files
            .iter()
            .any(|it| it.name == file.name || is_project(it));
        let is_needed = last.files.iter().all(|it| !looks_like_whole_bot(it))
            || texts
                .iter()
                .any(|it| it.contains(&format!(" {}", stem(&file.name))));
        language_of(&file.name).is_some() && !is_here && is_needed
    };
    let missed = attempts
        .last()
        .into_iter()
        .flat_map(|it| &it.files)
        .filter(is_missed);
    let missed = Vec::from_iter(missed.map(|it| format!("`{}`", excerpt(&it.name, 60))));
    if !missed.is_empty() {
        submission.doubts.push(format!(
            "the last attempt was marked, which lacks {} of the one before. To add a file, unpack \
             the download and give the file the last attempt's time in its name",
            listed(missed, "and")
        ));
    }
    submission.handed_in = last.time.map(Time::local);
    submission.parts = last.files;
}

/// Splits `Title [Total Pts: 10 Score] |664617` into `Title` and `10 Score`.
fn title_and_total(header: &str) -> Option<(&str, &str)> {
    let (rest, id) = header.rsplit_once('|')?;
    let (title, total) = rest.trim_end().strip_suffix(']')?.rsplit_once('[')?;
    is_number(id.trim()).then_some((title.trim(), value(total)?))
}

/// A column that shows percentages or letters does not take points.
fn maximum(book: &GradeSheet, column: usize) -> Option<String> {
    let heading = book.heading(column);
    let mut words = title_and_total(&heading)?.1.split_whitespace();
    let (points, shown_as) = (words.next()?, words.next().unwrap_or_default());
    (!["Percentage", "Letter"].contains(&shown_as)).then(|| points.into())
}
