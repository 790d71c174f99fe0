//! A folder with one file, folder or archive for each student, and how to tell it from one bot's.

use std::path::PathBuf;

use broadside_matches::{Error, Result};
use broadside_text::excerpt;

use super::node::{Node, stem};
use super::{Id, Person, Submission, language_of};

const PROJECT_FILES: &str =
    "bot.toml cargo.toml cmakelists.txt go.mod makefile package.json pom.xml pyproject.toml";
const PROGRAM_NAMES: &str = "__main__ bot index main my_bot mybot strategy";
const PROJECT_FOLDERS: &str =
    "bin build data doc docs env include lib node_modules out src target test tests vendor venv";
/// From this many other folders and archives, a project file is taken to be the teacher's.
const CLEARLY_A_CLASS: usize = 8;

pub(super) fn sort(entries: Vec<Node>, foreign: &[PathBuf]) -> Vec<Submission> {
    let short = |entry: &Node| match entry.is_folder() {
        true => entry.name.clone(),
        false => stem(&entry.name).to_owned(),
    };
    let names: Vec<String> = entries.iter().map(short).collect();
    let submission = |(entry, name): (Node, &String)| {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        let person = Person::new(if is_shared { &entry.name } else { name }, Id::None);
        let mut submission = Submission::new(person, Vec::new());
        submission.add(entry, foreign);
        submission
    };
    entries.into_iter().zip(&names).map(submission).collect()
}

/// Refuses to guess where there are signs of both.
pub(super) fn is_one_bot(entries: &[Node], shown: &str) -> Result<bool> {
    let among = |list: &str, name: &str| list.split(' ').any(|it| it.eq_ignore_ascii_case(name));
    let is_bots = |entry: &&Node| match entry.is_folder() {
        true => entry.name == "src",
        false => {
            among(PROJECT_FILES, &entry.name)
                || (language_of(&entry.name).is_some() && among(PROGRAM_NAMES, stem(&entry.name)))
        }
    };
    let is_students = |entry: &&Node| match entry.is_folder() {
        true => !among(PROJECT_FOLDERS, &entry.name),
        false => entry.is_archive(),
    };
    let students: Vec<&Node> = entries.iter().filter(is_students).collect();
    match (entries.iter().find(is_bots), &students[..]) {
        (Some(_), []) => Ok(true),
        (Some(sign), [student, ..]) if students.len() < CLEARLY_A_CLASS => {
            Err(Error::input(format!(
                "{shown} could be one bot, as it holds `{}`, or a class, as it holds `{}`; say \
                 which with --as bot or --as class",
                excerpt(&sign.name, 60),
                excerpt(&student.name, 60)
            )))
        }
        _ => Ok(false),
    }
}
