//! The files that make up a bot's folder.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;
use crate::paths::{among, from_here, listed, lower_name, quoted};

const MOST_ENTRIES: usize = 20_000;
const DEEPEST: usize = 32;

/// Folders that tools fill, and that say nothing about the bot.
const CLUTTER_FOLDERS: &str = "__macosx __pycache__ broadside-runs node_modules cmakefiles";

/// Whether a bot may use files other than those that it was named by, as through a link.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Access {
    Confined,
    Unconfined,
}

/// Regular files under one folder.
#[derive(Clone)]
pub(crate) struct FileTree {
    pub root: PathBuf,
    /// The paths are relative to `root`, and sorted.
    pub files: Vec<PathBuf>,
    /// The links that were not followed.
    left_out: Vec<PathBuf>,
}

impl FileTree {
    pub fn of(root: &Path, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        let mut files = Vec::from_iter(files.into_iter().map(Into::into));
        files.sort();
        files.dedup();
        Self {
            root: root.to_owned(),
            files,
            left_out: Vec::new(),
        }
    }

    pub fn of_file(file: &Path) -> Self {
        let name = file.file_name().unwrap_or_default();
        Self::of(file.parent().unwrap_or(file), [name])
    }

    /// Lists `root`, which is a real path, without its logs, caches and editors' leavings.
    pub fn scan(root: &Path, access: Access) -> Result<Self, Error> {
        let mut tree = Self::of(root, None::<PathBuf>);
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
                    return Err(Error::Bot(format!(
                        "{} is too large for a bot's folder: the limit is {MOST_ENTRIES} files, \
                         {DEEPEST} folders deep",
                        quoted(from_here(root))
                    )));
                }
                let kind = entry.file_type().map_err(unreadable)?;
                if kind.is_dir() && !is_clutter_folder(&entry.path()) {
                    folders.push(path);
                } else if !kind.is_dir() && !is_clutter_file(&path) {
                    tree.add(path, kind, access);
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
            let relative = paths.iter().filter_map(|it| it.strip_prefix(folder).ok());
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

    pub fn makefile(&self) -> Option<&Path> {
        self.top_file("gnumakefile").or(self.top_file("makefile"))
    }

    /// The files that `wanted` accepts, given their absolute paths.
    pub fn matching(&self, wanted: impl Fn(&Path) -> bool) -> Vec<&PathBuf> {
        let files = self.files.iter();
        files.filter(|file| wanted(&self.root.join(file))).collect()
    }

    /// The absolute path of each file.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(|file| self.root.join(file))
    }

    pub fn has_links_left_out(&self) -> bool {
        !self.left_out.is_empty()
    }

    /// A line to end a message with, if links were left out.
    pub fn note_on_links(&self) -> String {
        if !self.has_links_left_out() {
            return String::new();
        }
        format!(
            "\nLinks that lead to a folder, to nothing or out of a confined bot's folder are not followed: {}",
            listed(&self.left_out)
        )
    }

    fn add(&mut self, path: PathBuf, kind: fs::FileType, access: Access) {
        let may_follow = |target: PathBuf| {
            target.is_file() && (access == Access::Unconfined || target.starts_with(&self.root))
        };
        if kind.is_file() || dunce::canonicalize(self.root.join(&path)).is_ok_and(may_follow) {
            self.files.push(path);
        } else if kind.is_symlink() {
            self.left_out.push(path);
        }
    }
}

/// The absolute path with every link resolved.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf, Error> {
    dunce::canonicalize(Path::new(".").join(path)).map_err(|error| Error::reading(path, error))
}

pub(crate) fn is_clutter_folder(path: &Path) -> bool {
    let name = lower_name(path);
    let marks = ["CACHEDIR.TAG", "pyvenv.cfg", "conda-meta"];
    (name.starts_with('.') && name != ".cargo")
        || among(CLUTTER_FOLDERS, &name)
        || (name == "target" && path.with_file_name("Cargo.toml").exists())
        || marks.iter().any(|mark| path.join(mark).exists())
}

fn is_clutter_file(path: &Path) -> bool {
    let name = lower_name(path);
    let endings = [".log", ".swp", ".pyc", "~"];
    name.starts_with("._")
        || among(".ds_store thumbs.db desktop.ini log.txt", &name)
        || endings.iter().any(|end| name.ends_with(end))
}
