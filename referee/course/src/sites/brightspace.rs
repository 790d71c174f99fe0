//! Brightspace: `USER-ASSIGNMENT - Full Name - Nov 2, 2026 905 PM`, as a folder, or with ` - FILE`
//! after it.

use std::collections::BTreeMap;

use broadside_matches::{Error, Result};
use broadside_text::{excerpt, some_of};
use jiff::civil::DateTime;

use super::hand_ins::{HandIn, in_time, is_project};
use super::site::Site;
use crate::Time;
use crate::export::{
    HandBack, Id, Node, Person, Selection, Submission, is_number, language_of,
    looks_like_whole_bot, stem,
};
use crate::gradebook::{GradebookFormat, Ids};

pub(super) const SITE: Site = Site {
    name: "Brightspace",
    fits: |entries| {
        let labels = Vec::from_iter(entries.iter().filter_map(label));
        let has_index = entries.iter().any(|it| it.name == INDEX);
        labels.iter().any(|it| !it.time.is_empty() || has_index)
    },
    take_submissions,
    has_times: true,
    gradebook: Some(GradebookFormat {
        description: "a Brightspace gradebook, whose last column is `End-of-Line Indicator`",
        find_header: |sheet, mut rows| {
            rows.find_map(|row| {
                let column = |name| sheet.column(row, name);
                column("End-of-Line Indicator")?;
                Some((row, column("OrgDefinedId").or(column("Username"))?))
            })
        },
        // A student may have no `OrgDefinedId`, and then the cell is only its `#`.
        id_in: |cell| (!cell.is_empty()).then(|| cell.trim_start_matches('#')),
        ids: Ids::Unrelated,
        name_by_place: |_, _| String::new(),
        title: |book, column| {
            let heading = book.heading(column);
            let end = heading.to_ascii_lowercase().rfind(" points grade")?;
            Some(heading[..end].into())
        },
        usual_column: |_| None,
        maximum: |book, column| {
            let heading = book.heading(column).to_ascii_lowercase();
            let (_, rest) = heading.split_once("maxpoints:")?;
            Some(rest.split([' ', '>']).next()?.into())
        },
        lock_column: |_, _| None,
        comment_column: |_, _| None,
        has_two_decimals: false,
    }),
};

/// The site's own list of the students' comments.
const INDEX: &str = "index.html";
const SEPARATOR: &str = " - ";

/// What an entry's name says. A name, such as a team's, and a file may hold the separator too.
struct Label<'a> {
    user: &'a str,
    name: String,
    /// Empty where the site is set to leave it out.
    time: &'a str,
    /// Empty for a folder.
    file: String,
}

fn label(entry: &Node) -> Option<Label<'_>> {
    let parts = Vec::from_iter(entry.name.split(SEPARATOR));
    let (user, assignment) = parts[0].split_once('-')?;
    let name_and_rest = match (2..parts.len()).find(|&at| has_year(parts[at])) {
        Some(at) => (&parts[1..at], parts[at], &parts[at + 1..]),
        None if entry.is_folder() => (&parts[1..], "", &[][..]),
        None => (parts.get(1..2)?, "", &parts[2..]),
    };
    let (name, time, file) = name_and_rest;
    let is_whole = !name.is_empty() && (entry.is_folder() || !file.is_empty());
    (is_number(user) && is_number(assignment) && is_whole).then(|| Label {
        user,
        name: name.join(SEPARATOR),
        time,
        file: file.join(SEPARATOR),
    })
}

/// Whether `text` has a year, and numbers enough for a day and an hour.
fn has_year(text: &str) -> bool {
    let numbers = text.split(|c: char| !c.is_ascii_digit());
    let numbers = Vec::from_iter(numbers.filter(|it| !it.is_empty()));
    numbers.len() >= 3
        && numbers
            .iter()
            .any(|it| it.len() == 4 && it.starts_with("20"))
}

/// Reads a time that has lost its colon, such as `Nov 2, 2026 905 PM` or `2 nov. 2026 21 h 05`.
fn parse_time(text: &str) -> Option<DateTime> {
    // A second hand-in within one minute may be numbered in brackets.
    let text = text.split('(').next()?;
    let end = text.rfind(|c: char| c.is_ascii_digit())? + 1;
    let (before, minutes) = text.split_at_checked(end.checked_sub(2)?)?;
    let up_to_hour = before.trim_end_matches([' ', 'h', '_', '.', ':', '-']);
    Some(
        format!("{up_to_hour}:{minutes}")
            .parse::<Time>()
            .ok()?
            .clock,
    )
}

fn take_submissions(entries: &mut Vec<Node>, selection: &Selection) -> Result<Vec<Submission>> {
    entries.retain(|it| it.name != INDEX);
    let own = Vec::from_iter(entries.extract_if(.., |it| label(it).is_some()));
    let mut users: BTreeMap<&str, (String, BTreeMap<&str, HandIn>)> = BTreeMap::new();
    for (entry, label) in own.iter().filter_map(|it| Some((it, label(it)?))) {
        let (_, hand_ins) = users
            .entry(label.user)
            .or_insert((label.name, BTreeMap::new()));
        let hand_in = hand_ins.entry(label.time).or_insert_with(|| HandIn {
            time: parse_time(label.time),
            files: Vec::new(),
            hand_back: Some(HandBack::beside(entry, &label.file)),
        });
        match entry.children(selection.left_out) {
            _ if !label.file.is_empty() => hand_in.files.push(entry.renamed(&label.file)),
            Ok(children) => hand_in.files.extend(children),
            Err(_) => hand_in.files.push(entry.clone()),
        }
    }
    let submission = |(user, (name, hand_ins)): (&str, (String, BTreeMap<&str, HandIn>))| {
        let person = Person::new(&name, Id::Site(SITE.name, user.into()));
        let needs_times = hand_ins.len() > 1 || selection.at.is_some();
        if let Some((text, _)) = hand_ins
            .iter()
            .find(|it| needs_times && it.1.time.is_none())
        {
            return Err(Error::input(format!(
                "cannot read the time `{}` of a hand-in by {person}, and so cannot tell which one \
                 counts; download again with Brightspace set to English",
                excerpt(text, 60)
            )));
        }
        let mut submission = Submission::new(person);
        let hand_ins = in_time(hand_ins.into_values().collect(), selection, &mut submission);
        add_up(&mut submission, hand_ins);
        Ok(submission)
    };
    users.into_iter().map(submission).collect()
}

/// Lays each hand-in over those before, since a later one may hold only the files that changed.
fn add_up(submission: &mut Submission, hand_ins: Vec<HandIn>) {
    let (mut files, mut kept): (Vec<Node>, Vec<String>) = Default::default();
    let (count, mut time): (usize, Option<DateTime>) = (hand_ins.len(), None);
    for hand_in in hand_ins {
        let has_program = hand_in.has_program();
        if has_program || time.is_none() {
            time = hand_in.time;
        }
        let earlier = files.clone();
        files.retain(|old| !is_replaced(old, &earlier, &hand_in.files));
        kept.retain(|name| files.iter().any(|it| it.name == *name));
        if has_program {
            let programs = files
                .iter()
                .filter(|it| is_project(it) || language_of(&it.name).is_some());
            kept = programs.map(|it| it.name.clone()).collect();
        }
        files.extend(hand_in.files);
    }
    let is_packed = files
        .iter()
        .any(|it| it.is_archive() && kept.contains(&it.name));
    let kept = some_of(
        kept.iter()
            .map(|it| format!("`{}`", excerpt(it, 60)))
            .collect(),
    );
    if let Some(kept) = kept {
        let note = format!("your latest files were marked together with {kept} from before");
        submission.doubts.extend(is_packed.then(|| {
            format!(
                "loose files were handed in after {kept}, and do not replace those inside. To mark \
             them together, unpack the download and put them in one folder"
            )
        }));
        submission.notes.push(note);
    } else if count > 1 {
        submission
            .notes
            .push("your latest files were marked".into());
    }
    submission.handed_in = time.map(Time::local);
    submission.parts = files;
}

/// Whether `new` files take the place of `old`, which is one of the `earlier` ones: by its name, as
/// a whole project, or as a whole bot under another name.
fn is_replaced(old: &Node, earlier: &[Node], new: &[Node]) -> bool {
    let is_program = is_project(old) || language_of(&old.name).is_some();
    let is_added = |file: &&Node| earlier.iter().all(|it| it.name != file.name);
    let has_new_bot = || new.iter().filter(is_added).any(looks_like_whole_bot);
    let is_imported = || {
        new.iter().any(|it| {
            it.preview()
                .contains(&format!("import {}", stem(&old.name)))
        })
    };
    new.iter().any(|it| it.name.eq_ignore_ascii_case(&old.name))
        || (is_program
            && new
                .iter()
                .any(|it| it.is_archive() && !is_data(it, earlier)))
        || ((is_project(old) || looks_like_whole_bot(old)) && has_new_bot() && !is_imported())
}

/// Whether an archive is one that the `earlier` files read.
fn is_data(archive: &Node, earlier: &[Node]) -> bool {
    let mut sources = earlier.iter().filter(|it| language_of(&it.name).is_some());
    sources.any(|it| it.preview().contains(&archive.name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_in_the_usual_settings() {
        for (text, time) in [
            ("Nov 2, 2026 905 PM", "2026-11-02T21:05"),
            ("Nov 2, 2026 9_05 PM (1)", "2026-11-02T21:05"),
            ("Sep 30, 2026 1205 AM", "2026-09-30T00:05"),
            ("March 1, 2026 1205 p.m.", "2026-03-01T12:05"),
            ("02 November, 2026 2026", "2026-11-02T20:26"),
            ("2 juil. 2026 21 h 05", "2026-07-02T21:05"),
            ("2 de diciembre de 2026 0905", "2026-12-02T09:05"),
            ("2026-11-02 2105", "2026-11-02T21:05"),
        ] {
            assert_eq!(parse_time(text), time.parse().ok(), "{text}");
        }
        for text in ["02-11-2026 2105", "Nov 31, 2026 905 PM", "Nov 2, 2026", ""] {
            assert_eq!(parse_time(text), None, "{text}");
        }
    }
}
