//! What a teacher downloads, sorted into one submission for each student or team.

mod archive;
mod file_names;
mod heap;
mod keys;
mod node;
mod plain;
mod repository;
mod selection;
mod submission;
mod unpack;

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use broadside_matches::{Error, MAX_BOTS, Result};
use broadside_text::{excerpt, shown_path};

use crate::sites::SITES;
use archive::{Allowance, Kind};
pub(crate) use file_names::{extension, is_number, language_of, stem};
use keys::give_keys;
pub(crate) use keys::{file_name, lasting_keys};
pub(crate) use node::Node;
pub(crate) use plain::looks_like_whole_bot;
pub use selection::{Cutoff, Selection};
pub(crate) use submission::HandBack;
pub use submission::{Id, Person, Submission};
pub(crate) use unpack::{Unpacked, copy_folder};

broadside_protocol::word_enum! {
    /// What a path holds, where the user says so.
    Holds {
        Bot = "bot",
        Class = "class",
    }
}

/// What a path was taken for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportKind {
    OneBot,
    /// A folder with one entry for each student.
    Plain,
    /// The same, where most entries are git repositories.
    Repositories,
    /// A download from the course site of this name.
    Site(&'static str),
}

pub struct Export {
    pub kind: ExportKind,
    /// The submissions, in the order of their keys.
    pub submissions: Vec<Submission>,
    pub warnings: Vec<String>,
}

impl Export {
    /// The submission of the one student who has this name, id or key, in any letter case.
    pub(crate) fn find(&self, wanted: &str) -> Result<&Submission> {
        let typed = Person::new(wanted, Id::None).name.to_lowercase();
        let is_wanted = |it: &&Submission| {
            let names = it.people.iter().flat_map(|it| {
                [
                    it.name.clone(),
                    it.to_string(),
                    it.id.text().unwrap_or(&it.name).into(),
                ]
            });
            names
                .chain([it.key.clone()])
                .any(|name| name.to_lowercase() == typed)
        };
        let wanted = excerpt(wanted, 80);
        match Vec::from_iter(self.submissions.iter().filter(is_wanted))[..] {
            [one] => Ok(one),
            [] => {
                let people = self.submissions.iter().flat_map(|it| &it.people);
                let meant = broadside_text::nearest(&typed, people.map(|it| it.name.as_str()));
                let hint = meant.map(|name| format!("; did you mean `{name}`?"));
                Err(Error::input(format!(
                    "no student here is called `{wanted}`{}",
                    hint.unwrap_or_default()
                )))
            }
            [one, other, ..] => Err(Error::input(format!(
                "`{wanted}` could be `{}` or `{}`; give one of those",
                one.key, other.key
            ))),
        }
    }

    /// Finds the submissions at `path`.
    pub fn open(path: &Path, holds: Option<Holds>, selection: Selection) -> Result<Export> {
        let shown = shown_path(path);
        let unreadable = |cause| Error::input(format!("cannot read {shown}: {cause}"));
        let real = dunce::canonicalize(path).map_err(unreadable)?;
        let mut root = Node::on_disk(&real);
        if root.is_archive() {
            let mut allowance = Allowance::UNLIMITED;
            let open = |file| Node::of_archive(&root.name, file, &mut allowance);
            root = File::open(&real).and_then(open).map_err(unreadable)?;
        }
        let real_or_future = |it| dunce::canonicalize(it).or_else(|_| std::path::absolute(it));
        let teachers_files: Arc<[_]> = selection.left_out.iter().flat_map(real_or_future).collect();
        let sorter = Sorter {
            holds,
            selection: Selection {
                left_out: &teachers_files,
                ..selection
            },
            shown: &shown,
        };
        let mut export = sorter.sort(root)?;
        let count = export.submissions.len();
        if !(1..=MAX_BOTS).contains(&count) {
            let why =
                format!("{shown} holds {count} submissions; a class has from 1 to {MAX_BOTS}");
            return Err(Error::input(why));
        }
        for submission in &mut export.submissions {
            submission.teachers_files = teachers_files.clone();
        }
        give_keys(&mut export.submissions);
        Ok(export)
    }
}

/// Finds the submissions under the path that the user gave.
struct Sorter<'a> {
    holds: Option<Holds>,
    selection: Selection<'a>,
    shown: &'a str,
}

impl Sorter<'_> {
    fn sort(&self, root: Node) -> Result<Export> {
        if self.holds == Some(Holds::Bot) || !root.is_folder() {
            return self.one_bot(root);
        }
        let (mut folder, mut warnings) = (root, Vec::new());
        let (kind, mut submissions, others) = loop {
            let mut entries = self.entries(&folder, &mut warnings)?;
            if let Some(site) = SITES.iter().find(|site| (site.fits)(&entries)) {
                self.require_times(site.has_times)?;
                let submissions = (site.take_submissions)(&mut entries, &self.selection)?;
                let unfit = entries.iter().map(|entry| excerpt(&entry.name, 80));
                warnings.extend(unfit.map(|name| {
                    format!("`{name}` is not named as the others are, so it is a student by itself")
                }));
                break (ExportKind::Site(site.name), submissions, entries);
            }
            match &entries[..] {
                [sole] if sole.is_folder() && self.is_wrapper(sole)? => folder = sole.clone(),
                _ if self.holds.is_none() && plain::is_one_bot(&entries, self.shown)? => {
                    return self.one_bot(folder);
                }
                _ => {
                    for Node { name, .. } in entries.extract_if(.., |it| plain::is_paperwork(it)) {
                        warnings.push(format!("`{name}` is taken for yours, not a student's"));
                    }
                    break (
                        self.plain_kind(&entries, &mut warnings)?,
                        Vec::new(),
                        entries,
                    );
                }
            }
        };
        submissions.extend(self.one_each(&others, kind == ExportKind::Repositories)?);
        Ok(Export {
            kind,
            submissions,
            warnings,
        })
    }

    /// What a folder in no site's layout is taken for.
    fn plain_kind(&self, entries: &[Node], warnings: &mut Vec<String>) -> Result<ExportKind> {
        let repositories = entries.iter().filter_map(repository::store_of).count();
        if repositories > 0 && (2 * repositories >= entries.len() || self.selection.at.is_some()) {
            return Ok(ExportKind::Repositories);
        }
        self.require_times(false)?;
        if let Some(heap) = heap::find_heap(entries) {
            let doubt = format!("{} is in no known layout, so {}", self.shown, heap.doubt);
            if heap.is_likely && self.holds.is_none() {
                let overrule = "or add --as class if each entry is a student";
                return Err(Error::input(format!("{doubt}, {overrule}")));
            }
            warnings.push(doubt);
        }
        Ok(ExportKind::Plain)
    }

    /// A submission for each of `entries`.
    fn one_each(&self, entries: &[Node], are_repositories: bool) -> Result<Vec<Submission>> {
        let mut submissions = plain::sort(entries, self.selection.left_out);
        if are_repositories {
            repository::read_commits(submissions.iter_mut().zip(entries), &self.selection)?;
        }
        Ok(submissions)
    }

    fn require_times(&self, has_times: bool) -> Result<()> {
        if has_times || self.selection.at.is_none() {
            return Ok(());
        }
        Err(Error::input(format!(
            "--at needs git repositories, or a download from Blackboard or Brightspace; {} does \
             not say what there was at an earlier time",
            self.shown
        )))
    }

    fn entries(&self, folder: &Node, warnings: &mut Vec<String>) -> Result<Vec<Node>> {
        let entries = folder.children(self.selection.left_out);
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

    /// Whether a folder that stands alone is more than the one student of a class.
    fn is_wrapper(&self, sole: &Node) -> Result<bool> {
        let entries = self.entries(sole, &mut Vec::new())?;
        if repository::store_of(sole).is_some() && self.selection.at.is_some() {
            return Ok(false);
        }
        if matches!(&entries[..], [file] if !file.is_folder()) && sole.name != "src" {
            return Ok(SITES.iter().any(|site| (site.fits)(&entries)));
        }
        let is_bot = plain::is_one_bot(&entries, self.shown).unwrap_or(false);
        Ok(!is_bot || (self.holds.is_none() && sole.name != "src"))
    }

    fn one_bot(&self, node: Node) -> Result<Export> {
        if self.holds == Some(Holds::Class) {
            let why = "is neither a folder nor a zip, so it holds no class";
            return Err(Error::input(format!("{} {why}", self.shown)));
        }
        self.require_times(repository::store_of(&node).is_some())?;
        Ok(Export {
            kind: ExportKind::OneBot,
            submissions: self.one_each(&[node], self.selection.at.is_some())?,
            warnings: Vec::new(),
        })
    }
}
