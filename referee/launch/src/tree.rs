//! The files that make up a bot's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::error::{listed, quoted};
use crate::kind::{among, lower_name};
use crate::source::from_here;

const MOST_ENTRIES: usize = 20_000;
const DEEPEST: usize = 32;

/// Folders that tools fill, and that say nothing about the bot.
const CLUTTER_FOLDERS: &str = "__macosx __pycache__ broadside-runs node_modules cmakefiles";

/// Whether links may lead out of the bot's folder.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reach {
    Inside,
    Anywhere,
}

/// Regular files under one folder.
#[derive(Clone)]
pub(crate) struct Tree {
    pub root: PathBuf,
    /// Relative to `root`, and sorted.
    pub files: Vec<PathBuf>,
    /// Links that were not followed.
    pub left_out: Vec<PathBuf>,
}

impl Tree {
    pub fn of(root: &Path, mut files: Vec<PathBuf>) -> Self {
        files.sort();
        files.dedup();
        Self {
            root: root.to_owned(),
            files,
            left_out: Vec::new(),
        }
    }

    /// Lists `root`, which is a real path, without its logs, caches and editors' leavings.
    pub fn scan(root: &Path, reach: Reach) -> Result<Self, Error> {
        let mut tree = Self::of(root, Vec::new());
        let mut folders = vec![PathBuf::new()];
        let mut entries = 0;
        while let Some(folder) = folders.pop() {
            let full = root.join(&folder);
            let unreadable = |error| Error::reading(&full, error);
            for entry in fs::read_dir(&full).map_err(unreadable)? {
                let entry = entry.map_err(unreadable)?;
                let path = folder.join(entry.file_name());
                entries += 1;
                if entries > MOST_ENTRIES || path.components().count() > DEEPEST {
                    return Err(too_large(root));
                }
                let kind = entry.file_type().map_err(unreadable)?;
                if kind.is_dir() && !is_clutter_folder(&entry.path()) {
                    folders.push(path);
                } else if !kind.is_dir() && !is_clutter_file(&path) {
                    tree.add(path, kind, reach);
                }
            }
        }
        tree.files.sort();
        tree.left_out.sort();
        Ok(tree)
    }

    /// The part of the tree under `folder`.
    pub fn within(&self, folder: &Path) -> Self {
        let inside = |paths: &[PathBuf]| {
            let relative = paths
                .iter()
                .filter_map(|path| path.strip_prefix(folder).ok());
            relative.map(Path::to_owned).collect()
        };
        Self {
            root: self.root.join(folder),
            files: inside(&self.files),
            left_out: inside(&self.left_out),
        }
    }

    /// The file directly in the root that is called `name`, in any letter case.
    pub fn top_file(&self, name: &str) -> Option<&Path> {
        let mut files = self.files.iter().map(PathBuf::as_path);
        files.find(|file| file.as_os_str().eq_ignore_ascii_case(name))
    }

    /// A line to end a message with, if links were left out.
    pub fn note_on_links(&self) -> String {
        if self.left_out.is_empty() {
            return String::new();
        }
        format!(
            "\nLinks that lead to a folder, to nothing or out of a confined bot's folder are not followed: {}",
            listed(&self.left_out)
        )
    }

    fn add(&mut self, path: PathBuf, kind: fs::FileType, reach: Reach) {
        let may_follow = |target: PathBuf| {
            target.is_file() && (reach == Reach::Anywhere || target.starts_with(&self.root))
        };
        if kind.is_file() || dunce::canonicalize(self.root.join(&path)).is_ok_and(may_follow) {
            self.files.push(path);
        } else if kind.is_symlink() {
            self.left_out.push(path);
        }
    }
}

fn too_large(root: &Path) -> Error {
    Error::Bot(format!(
        "{} is too large for a bot's folder: the limit is {MOST_ENTRIES} files, {DEEPEST} folders deep",
        quoted(from_here(root))
    ))
}

fn is_clutter_folder(path: &Path) -> bool {
    let name = lower_name(path);
    let beside = |file: &str| path.with_file_name(file).exists();
    (name.starts_with('.') && name != ".cargo")
        || among(CLUTTER_FOLDERS, &name)
        || (name == "target" && beside("Cargo.toml"))
        || ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"]
            .iter()
            .any(|mark| path.join(mark).exists())
}

fn is_clutter_file(path: &Path) -> bool {
    let name = lower_name(path);
    name.starts_with("._")
        || among(".ds_store thumbs.db desktop.ini log.txt", &name)
        || [".log", ".swp", ".pyc", "~"]
            .iter()
            .any(|end| name.ends_with(end))
}
