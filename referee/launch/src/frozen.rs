//! A private copy of a bot's files or build, which no later edit reaches.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use broadside_process::PrivateFolder;

use crate::file_type;
use crate::tree::is_clutter_folder;

/// A larger file of data is linked, and so is all data once this much has been copied.
const LARGEST_DATA: u64 = 8 << 20;
const ROOM_FOR_DATA: u64 = 32 << 20;
/// A bot with more code than this is watched instead.
const MOST_COPIED: u64 = 512 << 20;

pub(crate) struct Frozen {
    pub folder: PrivateFolder,
    pub original: PathBuf,
    /// The copy of `original`, which has the same name.
    pub copy: PathBuf,
    /// The files of code in the copy.
    pub code: Vec<PathBuf>,
    /// The originals that the copy only links to.
    pub linked: Vec<PathBuf>,
    copied_bytes: u64,
}

impl Frozen {
    fn empty(original: &Path, user: Option<u32>) -> io::Result<Self> {
        let folder = PrivateFolder::new(user)?;
        let name = original.file_name().unwrap_or("bot".as_ref());
        let copy = dunce::canonicalize(folder.path())?.join(name);
        fs::create_dir(&copy)?;
        Ok(Self {
            folder,
            original: original.to_owned(),
            copy,
            code: Vec::new(),
            linked: Vec::new(),
            copied_bytes: 0,
        })
    }

    /// Copies `files` from beneath `root`. One that lies above it goes to the top of the copy.
    pub fn of_files(root: &Path, files: &[PathBuf]) -> io::Result<Self> {
        let mut frozen = Self::empty(root, None)?;
        for file in files {
            let name = Path::new(file.file_name().unwrap_or_default());
            let to = frozen.copy.join(file.strip_prefix(root).unwrap_or(name));
            fs::create_dir_all(to.parent().unwrap_or(&to))?;
            frozen.copy_file(file, &to)?;
            frozen.code.push(to);
        }
        Ok(frozen)
    }

    /// Copies all that a build left, for a bot that runs as `user`.
    pub fn of_build(build: &Path, user: Option<u32>) -> io::Result<Self> {
        Self::empty(build, user)?.fill(|_| false, |_| false)
    }

    /// Copies a confined bot's folder, and links the folders that tools fill.
    pub fn of_folder(root: &Path, is_hidden: impl Fn(&Path) -> bool) -> io::Result<Self> {
        Self::empty(root, None)?.fill(is_hidden, is_clutter_folder)
    }

    /// Where `path` is in the copy, unless only a link leads there.
    pub fn place_of(&self, path: &Path) -> Option<PathBuf> {
        let inside = path.strip_prefix(&self.original).ok()?;
        let place = PathBuf::from_iter(self.copy.join(inside).components());
        let folder = if place.is_dir() {
            &place
        } else {
            place.parent()?
        };
        let is_copied = dunce::canonicalize(folder).ok()?.starts_with(&self.copy);
        (is_copied && place.exists()).then_some(place)
    }

    fn fill(
        mut self,
        is_hidden: impl Fn(&Path) -> bool,
        is_linked: fn(&Path) -> bool,
    ) -> io::Result<Self> {
        let mut folders = vec![(self.original.clone(), self.copy.clone())];
        while let Some((folder, copy)) = folders.pop() {
            for entry in fs::read_dir(folder)? {
                let entry = entry?;
                let (from, to) = (entry.path(), copy.join(entry.file_name()));
                let file = entry.metadata()?;
                // The temporary folder, with every bot's copy, may lie inside this bot's folder.
                if is_hidden(&from) || self.folder.path().parent() == Some(&from) {
                    continue;
                }
                let is_code = file.is_file() && file_type::is_code(&from);
                let fits = file.len() <= LARGEST_DATA && self.copied_bytes < ROOM_FOR_DATA;
                if file.is_symlink() {
                    self.copy_link(&from, &to)?;
                } else if file.is_dir() && !is_linked(&from) {
                    fs::create_dir(&to)?;
                    folders.push((from, to));
                } else if is_code || (file.is_file() && (fits || cfg!(not(unix)))) {
                    self.copy_file(&from, &to)?;
                    self.code.extend(is_code.then_some(to));
                } else {
                    link(&from, &to)?;
                    self.linked.push(from);
                }
            }
        }
        Ok(self)
    }

    fn copy_file(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let mut original = File::open(from)?;
        let file = original.metadata()?;
        self.copied_bytes += file.len();
        if self.copied_bytes > MOST_COPIED {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut options = File::options();
        // Not `fs::copy`, which would make a bot's set-user-id program the referee's.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
            options.mode(file.mode() & 0o777);
        }
        let mut copy = options.write(true).create_new(true).open(to)?;
        io::copy(&mut original, &mut copy)?;
        copy.set_modified(file.modified()?)
    }

    /// A link within the original leads to the same place in the copy.
    fn copy_link(&self, from: &Path, to: &Path) -> io::Result<()> {
        let target = dunce::canonicalize(from).or_else(|_| from.read_link())?;
        match target.strip_prefix(&self.original) {
            Ok(inside) => link(&self.copy.join(inside), to),
            Err(_) => link(&target, to),
        }
    }
}

#[cfg(unix)]
fn link(target: &Path, at: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, at)
}

/// Windows lets few users make links, so a bot that needs one is watched instead.
#[cfg(not(unix))]
fn link(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
