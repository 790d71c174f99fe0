//! Copies a submission into a folder of plain files, within limits.

mod nested;
mod stop;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};

use broadside_launch::Source;
use broadside_matches::{Error, Result};
use broadside_process::Cancel;
use unicode_normalization::UnicodeNormalization;

use self::stop::{CopyResult, MOST_MIB, Stop, past_size_limit, shown, unreadable, unwritable};
use super::archive::{Allowance, Kind};
use super::node::{DEEPEST, Node};
use super::submission::{Id, Person, Submission};

const MOST_FILES: usize = 10_000;
const LONGEST_PATH: usize = 600;
const MOST_NOTES: usize = 5;

pub(crate) struct Unpacked {
    /// The copy, in a folder named by the hash of its files, or the student's reason for a zero.
    pub folder: std::result::Result<PathBuf, String>,
    /// What was changed or left out.
    pub notes: Vec<String>,
    pub doubts: Vec<String>,
}

/// Copies what `folder` holds into `parent` as a submission is copied, but opens no archive.
pub(crate) fn copy_folder(folder: &Node, parent: &Path, cancel: &Cancel) -> Result<Unpacked> {
    let mut files = Submission::new(Person::new("", Id::None));
    files.add(folder.clone(), &[]);
    files.copy_into(parent, false, cancel)
}

impl Submission {
    /// Makes the copy inside `parent`, unless an equal one is there.
    pub(crate) fn unpack(&self, parent: &Path, cancel: &Cancel) -> Result<Unpacked> {
        self.copy_into(parent, true, cancel)
    }

    fn copy_into(&self, parent: &Path, opens_archives: bool, cancel: &Cancel) -> Result<Unpacked> {
        let failed = || Error::at_path(format!("unpack into {}", parent.display()));
        fs::create_dir_all(parent).map_err(failed())?;
        let parent = &dunce::canonicalize(parent).map_err(failed())?;
        let draft = tempfile::tempdir_in(parent).map_err(failed())?;
        let root = draft.path().join("copy");
        let mut copier = Copier::new(root.clone(), self, true, cancel);
        let mut copied = copier.copy_all(&self.parts, opens_archives);
        if matches!(copied, Err(Stop::PastLimit(_))) && copier.has_met_packages {
            fs::remove_dir_all(&root).map_err(failed())?;
            copier = Copier::new(root, self, false, cancel);
            copied = copier.copy_all(&self.parts, opens_archives);
        }
        let folder = match copied {
            Ok(()) => {
                copier.files.sort();
                let name = copier.fingerprint(&copier.root).map_err(failed())?;
                let folder = parent.join(&name);
                // An earlier copy may have been edited since, by hand or by an unconfined bot.
                let code = |copy: &Path| Source::Path(copy.into()).fingerprint().ok();
                if copier.fingerprint(&folder).ok() != Some(name)
                    || code(&folder) != code(&copier.root)
                {
                    crate::files::remove(&folder)?;
                    fs::rename(&copier.root, &folder).map_err(failed())?;
                }
                Ok(folder)
            }
            Err(Stop::Student(reason)) => Err(reason),
            Err(Stop::PastLimit(limit)) => Err(format!("it unpacks past the limit of {limit}")),
            Err(Stop::Referee(error)) => return Err(error),
        };
        copier.notes.truncate(MOST_NOTES);
        let (notes, doubts) = (copier.notes, copier.doubts);
        Ok(Unpacked {
            folder,
            notes,
            doubts,
        })
    }
}

/// Makes one copy. Its paths are relative to `root`.
struct Copier<'a> {
    root: PathBuf,
    teachers_files: &'a [PathBuf],
    cancel: &'a Cancel,
    bytes_left: u64,
    archive_allowance: Allowance,
    entries: usize,
    copies_packages: bool,
    has_met_packages: bool,
    files: Vec<PathBuf>,
    /// Each link, and where it leads.
    links: Vec<(PathBuf, PathBuf)>,
    notes: Vec<String>,
    doubts: Vec<String>,
}

impl<'a> Copier<'a> {
    fn new(
        root: PathBuf,
        submission: &'a Submission,
        copies_packages: bool,
        cancel: &'a Cancel,
    ) -> Copier<'a> {
        Copier {
            root,
            teachers_files: &submission.teachers_files,
            cancel,
            bytes_left: MOST_MIB << 20,
            archive_allowance: Allowance {
                parts: 20 * MOST_FILES,
                expanded_bytes: MOST_MIB << 20,
            },
            entries: 0,
            copies_packages,
            has_met_packages: false,
            files: Vec::new(),
            links: Vec::new(),
            notes: submission.notes.clone(),
            doubts: submission.doubts.clone(),
        }
    }

    fn copy_all(&mut self, parts: &[Node], opens_archives: bool) -> CopyResult {
        let top = Path::new("");
        fs::create_dir(&self.root).map_err(unwritable(top))?;
        parts.iter().try_for_each(|part| self.copy(part, top))?;
        if opens_archives {
            self.open_archives()?;
        }
        self.copy_linked_files()?;
        match self.files.is_empty() {
            true => Err(Stop::Student("no file was handed in".into())),
            false => Ok(()),
        }
    }

    fn copy(&mut self, node: &Node, folder: &Path) -> CopyResult {
        // macOS stores `ü` as two characters, and code that imports the file spells it as one.
        let path = folder.join(String::from_iter(node.name.nfc()));
        self.entries += 1;
        match &node.kind {
            _ if self.cancel.is_cancelled() => Err(Stop::Referee(Error::Interrupted)),
            Kind::Refused(reason) => Err(Stop::Student(reason.clone())),
            _ if self.entries > MOST_FILES => Err(Stop::PastLimit(format!("{MOST_FILES} files"))),
            _ if path.iter().count() > DEEPEST => {
                Err(Stop::PastLimit(format!("{DEEPEST} folders deep")))
            }
            _ if path.as_os_str().len() > LONGEST_PATH => {
                Err(Stop::PastLimit(format!("{LONGEST_PATH} bytes in a path")))
            }
            _ if !is_plain(&node.name) => Err(Stop::Student(format!(
                "{} cannot be the name of a file",
                shown(&path)
            ))),
            _ if node.is_of_packages() && !self.copies_packages => {
                let note = format!("{} was left out, to stay within the limits", shown(&path));
                self.notes.push(note);
                Ok(())
            }
            Kind::Folder => {
                self.has_met_packages |= node.is_of_packages();
                fs::create_dir_all(self.root.join(&path)).map_err(unwritable(&path))?;
                let children = node
                    .children(self.teachers_files)
                    .map_err(unreadable(&path))?;
                children.iter().try_for_each(|it| self.copy(it, &path))
            }
            Kind::File => node
                .read(|contents| self.write(contents, &path))
                .map_err(unreadable(&path))?,
            Kind::Link => {
                let target = node.target().map_err(unreadable(&path))?;
                self.links.push((path, target));
                Ok(())
            }
        }
    }

    /// Writes one file and counts its bytes, as the size that an archive declares may be false.
    fn write(&mut self, contents: &mut dyn Read, path: &Path) -> CopyResult {
        let mut bytes = Vec::new();
        let mut next = |bytes: &mut Vec<u8>| {
            bytes.clear();
            let read = contents.take(64 << 10).read_to_end(bytes);
            read.map_err(unreadable(path))
        };
        next(&mut bytes)?;
        let mut file = create(&self.root.join(path), &bytes).map_err(unwritable(path))?;
        while !bytes.is_empty() {
            let left = self.bytes_left.checked_sub(bytes.len() as u64);
            self.bytes_left = left.ok_or_else(past_size_limit)?;
            file.write_all(&bytes).map_err(unwritable(path))?;
            next(&mut bytes)?;
        }
        self.files.push(path.to_owned());
        Ok(())
    }

    /// Copies the file that each link leads to. No link is made, so none can lead out.
    fn copy_linked_files(&mut self) -> CopyResult {
        for (link, target) in std::mem::take(&mut self.links) {
            let inside = within(&link.with_file_name(&target));
            match inside.filter(|target| self.root.join(target).is_file()) {
                Some(target) => {
                    let file = File::open(self.root.join(target));
                    self.write(&mut file.map_err(unreadable(&link))?, &link)?;
                }
                None => self.notes.push(format!(
                    "the link {} was left out, as it leads to no file inside the submission",
                    shown(&link)
                )),
            }
        }
        Ok(())
    }

    /// The hash of all files as `copy` has them, data too, as any correction must be marked again.
    fn fingerprint(&self, copy: &Path) -> io::Result<String> {
        let mut all = blake3::Hasher::new();
        for file in &self.files {
            let mut contents = blake3::Hasher::new();
            contents.update_reader(File::open(copy.join(file))?)?;
            let name = file.to_string_lossy().replace(MAIN_SEPARATOR, "/");
            all.update(blake3::hash(name.as_bytes()).as_bytes());
            all.update(contents.finalize().as_bytes());
        }
        Ok(all.finalize().to_hex()[..16].to_owned())
    }
}

/// Creates a file, executable if it starts as a program does: archives and sites drop that bit.
fn create(path: &Path, start: &[u8]) -> io::Result<File> {
    let programs: [&[u8]; 3] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe"];
    let mut options = File::options();
    if programs.iter().any(|magic| start.starts_with(magic)) {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o755);
    }
    options.write(true).create_new(true).open(path)
}

fn is_plain(name: &str) -> bool {
    let parts: Vec<Component> = Path::new(name).components().collect();
    matches!(parts[..], [Component::Normal(_)]) && !(cfg!(windows) && name.contains(':'))
}

/// `path` without `.` and `..`, unless it leads out of the folder that it starts from.
fn within(path: &Path) -> Option<PathBuf> {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => plain.push(name),
            Component::CurDir => {}
            Component::ParentDir if plain.pop() => {}
            _ => return None,
        }
    }
    Some(plain)
}
