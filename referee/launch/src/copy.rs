//! A lasting copy of a bot: of its folder, or of the files that it needs from a shared one.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::fingerprint::Digest;
use crate::guess::{self, Reach};
use crate::paths::{entries, quoted};
use crate::tree::{Access, FileTree, real_path};
use crate::{Error, Source, command, file_type, search, skim};

const DRAFT: &str = "draft";

impl Source {
    /// Copies the bot's files into a folder of the real path `parent` that is named by their hash,
    /// and gives the bot that plays from there. Only one copy at a time may be made in `parent`.
    /// A folder that the bot has around `left_out` is copied without it.
    pub fn copy_into(
        &self,
        parent: &Path,
        left_out: &Path,
        confined: bool,
    ) -> Result<Source, Error> {
        let (dir, code) = match self {
            Self::Command { words, dir } => (dir.clone(), command::code(words, dir)),
            Self::Path(path) | Self::Variant { path, .. } => {
                let file = real_path(path)?;
                (file.parent().unwrap_or(&file).to_owned(), vec![file])
            }
            _ => return Ok(self.clone()),
        };
        if code.is_empty() {
            return Err(Error::Bot(format!(
                "{} names no file of the bot, so there is nothing to keep a copy of; give its \
                 folder, with a `bot.toml` that says how it runs",
                quoted(self.to_string())
            )));
        }
        let access = if confined {
            Access::Confined
        } else {
            Access::Unconfined
        };
        let mut files = needed(&code, &dir, access)?;
        if !code[0].starts_with(left_out) {
            files.retain(|file| !file.starts_with(left_out));
        }
        if files.is_empty() {
            return Err(Error::Bot(format!(
                "{} holds no file",
                quoted(self.to_string())
            )));
        }
        let named = command::values(self.words()).filter(|it| Path::new(it).is_relative());
        files.extend(named.filter_map(|it| data_file(&dir, it)));
        let holds_all = |root: &&Path| files.iter().all(|file| file.starts_with(root));
        let on_two_drives = || Error::Bot("its files are on more than one drive".into());
        let root = dir.ancestors().find(holds_all).ok_or_else(on_two_drives)?;
        let inside = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_owned();
        let copy = copy_files(
            root,
            &Vec::from_iter(files.iter().map(|it| inside(it))),
            parent,
        )?;
        let Self::Command { words, .. } = self else {
            return Ok(self.with_paths(|_| copy.join(inside(&code[0]))));
        };
        let up = Path::new(".").join(PathBuf::from_iter(inside(&dir).iter().map(|_| "..")));
        let moved = |(at, word): (usize, &String)| {
            let (typed, real) = (
                Path::new(word),
                real_path(&dir.join(word)).unwrap_or_default(),
            );
            let path = match code.contains(&real) {
                true if typed.is_absolute() => up.join(inside(&real)),
                // An interpreter, such as that of a virtual environment, stays where it is.
                false if at == 0 && search::is_path(typed) => dir.join(word),
                _ => return word.clone(),
            };
            path.to_string_lossy().into_owned()
        };
        let (words, dir) = (
            words.iter().enumerate().map(moved).collect(),
            copy.join(inside(&dir)),
        );
        fs::create_dir_all(&dir)?;
        Ok(Self::Command {
            words,
            dir: dir.components().collect(),
        })
    }
}

/// The folders of `code`, and its files with what they import and the data that they name in quotes.
fn needed(code: &[PathBuf], dir: &Path, access: Access) -> Result<BTreeSet<PathBuf>, Error> {
    let (folders, loose): (Vec<_>, Vec<_>) = code.iter().partition(|it| it.is_dir());
    let mut files = BTreeSet::new();
    for path in loose {
        files.insert(path.clone());
        files.extend(guess::with_imports(path).paths());
        files.extend(Reach::of(path, dir).files);
    }
    for file in files.clone().iter().filter(|it| file_type::is_source(it)) {
        let text = skim::read(file);
        let in_quotes = text
            .lines()
            .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
        for piece in BTreeSet::from_iter(in_quotes) {
            let folders = file.parent().into_iter().chain([dir]);
            files.extend(folders.filter_map(|folder| data_file(folder, piece)));
        }
    }
    for folder in folders {
        files.extend(FileTree::scan(folder, access)?.paths());
        let holds_packages =
            |it: &PathBuf| it.ends_with("node_modules") || it.join("pyvenv.cfg").exists();
        for packages in entries(folder).map(|it| it.path()).filter(holds_packages) {
            add_packages(packages, &mut files);
        }
    }
    Ok(files)
}

/// Adds the installed libraries at `path`, without links and without what Python compiled.
fn add_packages(path: PathBuf, files: &mut BTreeSet<PathBuf>) {
    match path.symlink_metadata() {
        Ok(found) if found.is_file() => drop(files.insert(path)),
        Ok(found) if found.is_dir() && !path.ends_with("__pycache__") => {
            entries(&path).for_each(|it| add_packages(it.path(), files));
        }
        _ => {}
    }
}

/// The file beneath `folder` that `text` names, if any.
fn data_file(folder: &Path, text: &str) -> Option<PathBuf> {
    let file = real_path(&folder.join(text.trim_start_matches('/'))).ok()?;
    (file.is_file() && file.starts_with(folder) && !search::is_system(&file)).then_some(file)
}

fn copy_files(root: &Path, files: &[PathBuf], parent: &Path) -> Result<PathBuf, Error> {
    let hash = |folder: &Path, files: &[PathBuf]| {
        let mut digest = Digest::default();
        digest
            .files(folder, files)
            .map(|()| digest.finish()[..16].to_owned())
    };
    let remove = |folder: &Path| match folder.exists() {
        true => fs::remove_dir_all(folder),
        false => Ok(()),
    };
    let draft = parent.join(DRAFT);
    remove(&draft)?;
    for file in files {
        let (from, to) = (root.join(file), draft.join(file));
        fs::create_dir_all(to.parent().unwrap_or(&draft))?;
        fs::copy(&from, to).map_err(|cause| Error::reading(&from, cause))?;
    }
    let copy = parent.join(hash(&draft, files)?);
    // An earlier copy may be playing, and may have changed its own data, so it stays if its code is whole.
    let code = Vec::from_iter(
        files
            .iter()
            .filter(|it| file_type::is_source(&draft.join(it)))
            .cloned(),
    );
    let is_there = files.iter().all(|it| copy.join(it).exists());
    if !is_there || hash(&copy, &code).ok() != Some(hash(&draft, &code)?) {
        remove(&copy)?;
        fs::rename(&draft, &copy)?;
    }
    remove(&draft)?;
    Ok(copy)
}
