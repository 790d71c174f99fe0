//! One student's or team's work, and who they are.

use std::hash::{DefaultHasher, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use broadside_text::{counted, excerpt};
use unicode_normalization::UnicodeNormalization;

use super::node::{DEEPEST, Node};
use super::selection::Cutoff;
use crate::time::Time;

pub struct Submission {
    /// The key names its files in a grading. It is the same in a later export of the same class.
    pub key: String,
    /// Who handed it in: one person, or each member of a team on Gradescope.
    pub people: Vec<Person>,
    /// Whether the site calls it late, if the site says.
    pub late: Option<bool>,
    pub handed_in: Option<Time>,
    /// The later deadline that the site has granted.
    pub extension: Option<Time>,
    pub(crate) notes: Vec<String>,
    /// For the teacher: each choice that was made among the files, and how to overrule it.
    pub(crate) doubts: Vec<String>,
    pub(crate) parts: Vec<Node>,
    /// How the site wants feedback to be named, if it takes a zip of it.
    pub(crate) hand_back: Option<HandBack>,
    pub(super) teachers_files: Arc<[PathBuf]>,
}

/// Where a student's feedback lies in the zip for the whole class.
#[derive(Clone)]
pub(crate) enum HandBack {
    /// What stands before each file's name: a folder with its slash, or the start of a name.
    Prefix(String),
    /// The name of a zip of its own.
    Zip(String),
}

impl HandBack {
    /// Names feedback as the site named `entry`, a student's `file` or else their folder.
    pub fn beside(entry: &Node, file: &str) -> HandBack {
        HandBack::Prefix(match entry.name.strip_suffix(file) {
            Some(label) if !file.is_empty() => label.to_owned(),
            _ => format!("{}/", entry.name),
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Person {
    pub name: String,
    pub id: Id,
    pub email: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Id {
    None,
    /// The name of a course site, and the number that it gave to a student or a team.
    Site(&'static str, String),
    /// A site's number for marking blind, which no gradebook holds.
    Anonymous(String),
    /// The number that the school gave.
    School(String),
}

impl Id {
    pub fn text(&self) -> Option<&str> {
        match self {
            Id::None => None,
            Id::Site(_, id) | Id::Anonymous(id) | Id::School(id) => Some(id),
        }
    }
}

impl Person {
    pub fn new(name: &str, id: Id) -> Person {
        Person {
            name: excerpt(name.nfc().collect::<String>().trim(), 100),
            id,
            email: None,
        }
    }
}

impl std::fmt::Display for Person {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let id = self.id.text().map(|id| format!(" ({})", excerpt(id, 40)));
        match id.filter(|id| !self.name.ends_with(id)) {
            Some(id) => write!(f, "{}{id}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl Submission {
    pub(crate) fn new(person: Person) -> Submission {
        Submission {
            key: String::new(),
            people: vec![person],
            late: None,
            handed_in: None,
            extension: None,
            notes: Vec::new(),
            parts: Vec::new(),
            doubts: Vec::new(),
            hand_back: None,
            teachers_files: Arc::new([]),
        }
    }

    /// A number that differs once its files have changed.
    pub(crate) fn stamp(&self) -> u64 {
        let mut stamp = DefaultHasher::new();
        self.parts
            .iter()
            .for_each(|it| it.add_to_stamp(&mut stamp, DEEPEST));
        stamp.finish()
    }

    /// Makes it a zero, for this `reason`.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.parts = vec![Node::refused(reason)];
    }

    /// Notes that `count` hand-ins or commits came after `at`, which may be `all` that there are.
    pub(crate) fn leave_out_later(&mut self, count: usize, noun: &str, at: &Cutoff, all: bool) {
        if count > 0 && all {
            self.refuse(format!(
                "there is no {noun} up to {at}, only {count} after it"
            ));
        } else if count > 0 {
            self.notes
                .push(format!("{} after {at} did not count", counted(count, noun)));
        }
    }

    /// Adds a file, or what a folder holds.
    pub(crate) fn add(&mut self, node: Node, teachers_files: &[PathBuf]) {
        match node.children(teachers_files) {
            Ok(children) if node.is_folder() => self.parts.extend(children),
            _ => self.parts.push(node),
        }
    }
}
