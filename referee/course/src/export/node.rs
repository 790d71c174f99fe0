//! Files and folders, read alike from the disk and from an archive.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use broadside_text::excerpt;

use super::archive::{self, Allowance, Contents, Kind, Member};
use super::file_names::{among, archive_stem, stem};

pub(super) const DEEPEST: usize = 30;
const LONGEST_LINK: u64 = 4096;
const PREVIEW_BYTES: u64 = 256 << 10;
/// What systems and tools leave behind.
const CLUTTER: &str = "__macosx __pycache__ .ds_store .git broadside-runs desktop.ini thumbs.db";

/// A file, folder or link.
#[derive(Clone)]
pub(crate) struct Node {
    /// The last part of its path.
    pub name: String,
    pub(super) kind: Kind,
    place: Place,
}

#[derive(Clone)]
enum Place {
    Disk(PathBuf),
    Member(Contents),
    Listed(BTreeMap<String, Node>),
}

impl Node {
    /// The node at `path`. A link is not followed.
    pub fn on_disk(path: &Path) -> Node {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let kind = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => Kind::Folder,
            Ok(found) if found.is_file() => Kind::File,
            Ok(found) if found.is_symlink() => Kind::Link,
            Ok(_) => Kind::Refused(format!("`{name}` is a pipe or a device, not a file")),
            Err(cause) => Kind::Refused(format!("`{name}` cannot be read: {cause}")),
        };
        Node {
            name: name.into_owned(),
            kind,
            place: Place::Disk(path.to_owned()),
        }
    }

    /// The archive called `name`, as a folder.
    pub(super) fn of_archive(name: &str, file: File, left: &mut Allowance) -> io::Result<Node> {
        Ok(Node::of_members(
            stem(name),
            archive::members(name, file, left)?,
        ))
    }

    pub(super) fn of_members(name: &str, members: Vec<Member>) -> Node {
        let mut root = Node::folder(name);
        for (path, kind, contents) in members {
            root.insert(&path, kind, Place::Member(contents));
        }
        root
    }

    /// A folder with each of `files` at its path. Of two at one path, the later stays.
    pub(crate) fn of_files(files: impl IntoIterator<Item = (PathBuf, Node)>) -> Node {
        let mut root = Node::folder("");
        for (path, Node { kind, place, .. }) in files {
            let parts = Vec::from_iter(path.iter().map(|it| it.to_string_lossy()));
            root.insert(&parts.join("/"), kind, place);
        }
        root
    }

    /// A file that is on no disk.
    pub(crate) fn of_text(text: &str) -> Node {
        let place = Place::Member(Contents::Text(text.into()));
        Node {
            name: String::new(),
            kind: Kind::File,
            place,
        }
    }

    /// What stands for work that cannot be marked, for this `reason`.
    pub(super) fn refused(reason: String) -> Node {
        Node {
            kind: Kind::Refused(reason),
            ..Node::folder("")
        }
    }

    fn folder(name: &str) -> Node {
        Node {
            name: name.to_owned(),
            kind: Kind::Folder,
            place: Place::Listed(BTreeMap::new()),
        }
    }

    /// A member that may not be unpacked stays with the folder that its path begins in, so that it
    /// costs only the owner of that folder.
    fn insert(&mut self, path: &str, mut kind: Kind, place: Place) {
        let mut parts: Vec<&str> = path.split('/').collect();
        parts.retain(|part| !matches!(*part, "" | "."));
        let is_drive = |part: &str| part.len() == 2 && part.ends_with(':');
        let escape = match path.starts_with('/') && !parts.is_empty() {
            true => Some(0),
            false => parts.iter().position(|&it| it == ".." || is_drive(it)),
        };
        let shown = excerpt(path, 80);
        if let Some(at) = escape {
            kind = Kind::Refused(format!("`{shown}` leads out of its folder"));
            parts.truncate(at.min(DEEPEST));
            parts.push(&shown);
        } else if parts.len() > DEEPEST {
            kind = Kind::Refused(format!("`{shown}` is over {DEEPEST} folders deep"));
            parts.truncate(DEEPEST);
        }
        let leaf = (kind != Kind::Folder).then(|| parts.pop()).flatten();
        let mut listing = self.listing();
        for part in parts {
            let inner = listing.entry(format!("{part}/"));
            listing = inner.or_insert_with(|| Node::folder(part)).listing();
        }
        if let Some(name) = leaf.map(str::to_owned) {
            listing.insert(name.clone(), Node { name, kind, place });
        }
    }

    fn listing(&mut self) -> &mut BTreeMap<String, Node> {
        match &mut self.place {
            Place::Listed(listing) => listing,
            _ => unreachable!("only folders are listed under a name that ends in a slash"),
        }
    }

    pub fn renamed(&self, name: &str) -> Node {
        Node {
            name: name.to_owned(),
            ..self.clone()
        }
    }

    pub fn is_folder(&self) -> bool {
        self.kind == Kind::Folder
    }

    /// What a folder holds, by name, without clutter and without the paths in `teachers_files`.
    pub fn children(&self, teachers_files: &[PathBuf]) -> io::Result<Vec<Node>> {
        let mut children = Vec::new();
        match &self.place {
            Place::Disk(path) if self.is_folder() => {
                for entry in fs::read_dir(path)? {
                    let path = Some(entry?.path()).filter(|path| !teachers_files.contains(path));
                    children.extend(path.as_deref().map(Node::on_disk));
                }
            }
            Place::Listed(listing) => children.extend(listing.values().cloned()),
            _ => {}
        }
        children.retain(|child| !child.is_clutter());
        children.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(children)
    }

    pub fn is_archive(&self) -> bool {
        self.kind == Kind::File && archive_stem(&self.name).is_some()
    }

    /// Whether it is a folder of installed libraries, which students zip along by mistake.
    pub fn is_of_packages(&self) -> bool {
        self.is_folder() && (self.name == "node_modules" || self.holds("pyvenv.cfg"))
    }

    /// The folder called `name` in this one, even if it is clutter.
    pub(super) fn folder_in(&self, name: &str) -> Option<Node> {
        let inner = match &self.place {
            Place::Disk(path) if self.is_folder() => Node::on_disk(&path.join(name)),
            Place::Listed(listing) => listing.get(&format!("{name}/"))?.clone(),
            _ => return None,
        };
        inner.is_folder().then_some(inner)
    }

    pub(super) fn holds(&self, name: &str) -> bool {
        match &self.place {
            Place::Disk(path) => self.is_folder() && path.join(name).exists(),
            Place::Listed(listing) => listing.contains_key(name),
            Place::Member(..) => false,
        }
    }

    fn is_clutter(&self) -> bool {
        let name = self.name.to_lowercase();
        among(CLUTTER, &name)
            || name.starts_with("._")
            || (name == "target" && self.holds("CACHEDIR.TAG"))
    }

    /// Gives the contents of a file to `take`.
    pub fn read<T>(&self, take: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        match &self.place {
            Place::Disk(path) => Ok(take(&mut File::open(path)?)),
            Place::Member(contents) => contents.read(take),
            Place::Listed(_) => Err(io::ErrorKind::IsADirectory.into()),
        }
    }

    /// The start of a file, for guessing what it is. Empty if it cannot be read.
    pub fn preview(&self) -> String {
        let mut bytes = Vec::new();
        if self.kind == Kind::File {
            let _ = self.read(|contents| contents.take(PREVIEW_BYTES).read_to_end(&mut bytes));
        }
        broadside_text::decode(&bytes)
    }

    /// Adds what changes whenever the node does, down to `depth` folders.
    pub(super) fn add_to_stamp(&self, stamp: &mut DefaultHasher, depth: usize) {
        self.name.hash(stamp);
        match &self.place {
            _ if self.is_folder() => {
                let children = self
                    .children(&[])
                    .into_iter()
                    .flatten()
                    .filter(|_| depth > 0);
                children.for_each(|it| it.add_to_stamp(stamp, depth - 1));
            }
            Place::Disk(path) => path
                .symlink_metadata()
                .map(|it| (it.len(), it.modified().ok()))
                .ok()
                .hash(stamp),
            Place::Member(contents) => contents.stamp().hash(stamp),
            Place::Listed(_) => {}
        }
    }

    /// Where a link leads.
    pub fn target(&self) -> io::Result<PathBuf> {
        if let Place::Disk(path) = &self.place {
            return fs::read_link(path);
        }
        let target = self.read(|link| io::read_to_string(link.take(LONGEST_LINK)))?;
        target.map(PathBuf::from)
    }
}
