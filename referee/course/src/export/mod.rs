//! What a teacher downloads, sorted into one submission for each student or team.

mod archive;
mod canvas;
mod gradescope;
mod keys;
mod moodle;
mod node;
mod plain;
mod unpack;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use broadside_matches::{Error, MAX_BOTS, Result};
use broadside_text::{excerpt, printable};
use unicode_normalization::UnicodeNormalization;

use archive::Room;
use keys::give_keys;
pub(crate) use keys::{file_name, lasting_keys};
use node::{Kind, Node, extension};
pub(crate) use unpack::Unpacked;

broadside_protocol::word_enum! {
    /// What a path holds, where the user says so.
    Holds {
        Bot = "bot",
        Class = "class",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    OneBot,
    Plain,
    Moodle,
    Canvas,
    Gradescope,
}

pub struct Export {
    pub layout: Layout,
    /// In the order of their keys.
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

pub struct Submission {
    /// Names its files in a grading. It is the same in a later export of the same class.
    pub key: String,
    /// Several for a team on Gradescope.
    pub people: Vec<Person>,
    pub late: bool,
    notes: Vec<String>,
    parts: Vec<Node>,
    foreign: Arc<[PathBuf]>,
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
    /// A participant's number or a group's: the export does not say which.
    Moodle(String),
    Canvas(String),
    /// Canvas's stand-in, which no gradebook holds.
    Anonymous(String),
    /// The number that the school gave.
    School(String),
}

impl Id {
    pub fn text(&self) -> Option<&str> {
        match self {
            Id::None => None,
            Id::Moodle(id) | Id::Canvas(id) | Id::Anonymous(id) | Id::School(id) => Some(id),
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
    fn new(person: Person, parts: Vec<Node>) -> Submission {
        Submission {
            key: String::new(),
            people: vec![person],
            late: false,
            notes: Vec::new(),
            parts,
            foreign: Arc::new([]),
        }
    }

    /// A folder gives what it holds, and anything else itself.
    fn add(&mut self, node: Node, foreign: &[PathBuf]) {
        match node.children(foreign) {
            Ok(children) if node.is_folder() => self.parts.extend(children),
            _ => self.parts.push(node),
        }
    }
}

impl Export {
    /// `foreign` are the teacher's own files, which may lie among the submissions.
    pub fn open(path: &Path, holds: Option<Holds>, foreign: &[PathBuf]) -> Result<Export> {
        let shown = printable(&path.to_string_lossy());
        let unreadable = |cause| Error::input(format!("cannot read {shown}: {cause}"));
        let real = dunce::canonicalize(path).map_err(unreadable)?;
        let mut root = Node::on_disk(&real);
        if root.is_archive() {
            let mut room = Room::UNLIMITED;
            let open = |file| Node::of_archive(&root.name, file, &mut room);
            root = File::open(&real).and_then(open).map_err(unreadable)?;
        }
        let real_or_future = |it| dunce::canonicalize(it).or_else(|_| std::path::absolute(it));
        let foreign = foreign.iter().flat_map(real_or_future);
        let sorter = Sorter {
            holds,
            foreign: foreign.collect(),
            shown: &shown,
        };
        let mut export = sorter.sort(root)?;
        if !(1..=MAX_BOTS).contains(&export.submissions.len()) {
            return Err(Error::input(format!(
                "{shown} holds {} submissions; a class has from 1 to {MAX_BOTS}",
                export.submissions.len()
            )));
        }
        for submission in &mut export.submissions {
            submission.foreign = sorter.foreign.clone();
        }
        give_keys(&mut export.submissions);
        Ok(export)
    }
}

struct Sorter<'a> {
    holds: Option<Holds>,
    foreign: Arc<[PathBuf]>,
    shown: &'a str,
}

impl Sorter<'_> {
    fn sort(&self, root: Node) -> Result<Export> {
        if self.holds == Some(Holds::Bot) || !root.is_folder() {
            return self.one_bot(root);
        }
        let (mut folder, mut warnings) = (root, Vec::new());
        let (layout, mut submissions, others) = loop {
            let mut entries = self.entries(&folder, &mut warnings)?;
            if let Some((layout, submissions)) = self.of_course_site(&mut entries)? {
                let unfit = entries.iter().map(|entry| excerpt(&entry.name, 80));
                warnings.extend(unfit.map(|name| {
                    format!("`{name}` is not named as the others are, so it is a student by itself")
                }));
                break (layout, submissions, entries);
            }
            match &entries[..] {
                [sole] if sole.is_folder() && self.is_wrapper(sole)? => folder = sole.clone(),
                _ if self.holds.is_none() && plain::is_one_bot(&entries, self.shown)? => {
                    return self.one_bot(folder);
                }
                _ => {
                    let papers = entries.extract_if(.., |entry| plain::is_paperwork(entry));
                    warnings
                        .extend(papers.map(|it| {
                            format!("`{}` is taken for yours, not a student's", it.name)
                        }));
                    break (Layout::Plain, Vec::new(), entries);
                }
            }
        };
        submissions.extend(plain::sort(others, &self.foreign));
        Ok(Export {
            layout,
            submissions,
            warnings,
        })
    }

    fn entries(&self, folder: &Node, warnings: &mut Vec<String>) -> Result<Vec<Node>> {
        let entries = folder.children(&self.foreign);
        let mut entries = entries.map_err(Error::at_path(format!("read {}", self.shown)))?;
        entries.retain(|entry| match &entry.kind {
            Kind::Refused(reason) => {
                warnings.push(format!("left out, and no student's: {reason}"));
                false
            }
            _ => !entry.name.starts_with('.'),
        });
        Ok(entries)
    }

    /// Takes the entries that belong to a site's layout, if they are the greater part.
    fn of_course_site(&self, entries: &mut Vec<Node>) -> Result<Option<(Layout, Vec<Submission>)>> {
        Ok(match () {
            () if gradescope::fits(entries) => Some((
                Layout::Gradescope,
                gradescope::sort(entries, &self.foreign)?,
            )),
            () if moodle::fits(entries) => {
                Some((Layout::Moodle, moodle::sort(entries, &self.foreign)))
            }
            () if canvas::fits(entries) => Some((Layout::Canvas, canvas::sort(entries))),
            () => None,
        })
    }

    /// Whether a folder that stands alone is more than the one student of a class.
    fn is_wrapper(&self, sole: &Node) -> Result<bool> {
        let entries = self.entries(sole, &mut Vec::new())?;
        if matches!(&entries[..], [file] if !file.is_folder()) && sole.name != "src" {
            return Ok(moodle::fits(&entries) || canvas::fits(&entries));
        }
        let is_bot = plain::is_one_bot(&entries, self.shown).unwrap_or(false);
        Ok(!is_bot || (self.holds.is_none() && sole.name != "src"))
    }

    fn one_bot(&self, node: Node) -> Result<Export> {
        if self.holds == Some(Holds::Class) {
            return Err(Error::input(format!(
                "{} is neither a folder nor a zip, so it holds no class",
                self.shown
            )));
        }
        Ok(Export {
            layout: Layout::OneBot,
            submissions: plain::sort(vec![node], &self.foreign),
            warnings: Vec::new(),
        })
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn language_of(name: &str) -> Option<broadside_launch::Language> {
    broadside_launch::Language::of_file(Path::new(name))
}
