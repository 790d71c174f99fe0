//! One student's or team's work, and who they are.

use std::path::PathBuf;
use std::sync::Arc;

use broadside_text::excerpt;
use unicode_normalization::UnicodeNormalization;

use super::node::Node;

pub struct Submission {
    /// The key names its files in a grading. It is the same in a later export of the same class.
    pub key: String,
    /// Who handed it in: one person, or each member of a team on Gradescope.
    pub people: Vec<Person>,
    pub late: bool,
    pub(crate) notes: Vec<String>,
    /// For the teacher: each choice that was made among the files, and how to overrule it.
    pub(crate) doubts: Vec<String>,
    pub(crate) parts: Vec<Node>,
    pub(super) teachers_files: Arc<[PathBuf]>,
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
        match self.id.text() {
            Some(id) => write!(f, "{} ({})", self.name, excerpt(id, 40)),
            None => f.write_str(&self.name),
        }
    }
}

impl Submission {
    pub(crate) fn new(person: Person) -> Submission {
        Submission {
            key: String::new(),
            people: vec![person],
            late: false,
            notes: Vec::new(),
            parts: Vec::new(),
            doubts: Vec::new(),
            teachers_files: Arc::new([]),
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
