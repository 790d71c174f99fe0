//! The folders that one confined process may write to, and that are removed when it has ended:
//! an empty scratch folder, and a copy of its own files to run in.

use std::ffi::{CString, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt, symlink};
use std::path::{Path, PathBuf};

use super::super::super::{groups, scratch, watchdog};
use super::super::check;
use crate::Launch;
use crate::own_files::{Entry, OwnFiles};

pub(crate) struct ScratchFolders(Vec<PathBuf>);

impl ScratchFolders {
    /// The folder that holds those of every process.
    pub fn root() -> io::Result<PathBuf> {
        let _starting = groups::start_one();
        // Only the sandbox promises that nothing outlives a killed referee.
        watchdog::ensure_running()?;
        watchdog::scratch_root()
    }

    /// Makes the folders, and changes `launch` to use them.
    pub fn make(launch: &mut Launch) -> io::Result<Self> {
        let root = Self::root()?;
        let home = scratch::create_in(&root)?;
        let mut folders = Self(vec![home.clone()]);
        let variables = ["HOME", "TMPDIR"].map(|name| (name.into(), home.clone().into()));
        launch.env.splice(..0, variables);
        launch.log_paths.insert(0, (home, "$TMPDIR".into()));
        if let Some(own) = &launch.sandbox.as_ref().and_then(|it| it.own.clone()) {
            let top = scratch::create_in(&root)?;
            folders.0.push(top.clone());
            let copy = OwnCopy { own, top };
            copy.fill()?;
            copy.move_in(launch);
        }
        let sandbox = launch.sandbox.get_or_insert_default();
        sandbox.writable.extend(folders.0.iter().cloned());
        Ok(folders)
    }
}

impl Drop for ScratchFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| scratch::remove(folder));
    }
}

struct OwnCopy<'a> {
    own: &'a OwnFiles,
    /// The folder that stands for `own.base`.
    top: PathBuf,
}

impl OwnCopy<'_> {
    fn place_of(&self, original: &Path) -> PathBuf {
        let inside = original.strip_prefix(&self.own.base);
        inside.map_or(original.into(), |inside| self.top.join(inside))
    }

    fn fill(&self) -> io::Result<()> {
        let (entries, runs_programs) = (&self.own.entries, runs_programs(&self.top)?);
        for (original, entry) in entries {
            let place = self.place_of(original);
            let made = match entry {
                Entry::Folder => fs::create_dir(place),
                Entry::Copy => copy(original, &place, runs_programs),
                Entry::Link => symlink(original, place),
                Entry::LinkTo(target) if entries.contains_key(target) => {
                    symlink(self.place_of(target), place)
                }
                Entry::LinkTo(target) => symlink(target, place),
            };
            made.map_err(|cause| {
                io::Error::new(cause.kind(), format!("cannot copy {original:?}: {cause}"))
            })?;
        }
        Ok(())
    }

    fn move_in(&self, launch: &mut Launch) {
        let dir = launch.dir.canonicalize().unwrap_or(launch.dir.clone());
        if let Some(program) = self.moved(launch.program.as_os_str(), &dir) {
            launch.program = program.into();
        }
        for word in &mut launch.args {
            let bytes = word.as_bytes();
            let value_at = bytes.iter().position(|&it| it == b'=').map(|at| at + 1);
            let moved_from = |at| {
                let (key, value) = bytes.split_at(at);
                let mut word = OsStr::from_bytes(key).to_owned();
                word.push(self.moved(OsStr::from_bytes(value), &dir)?);
                Some(word)
            };
            if let Some(moved) = moved_from(0).or_else(|| moved_from(value_at?)) {
                *word = moved;
            }
        }
        launch.dir = self.place_of(&dir);
        let shown = (self.top.clone(), self.own.base.clone());
        launch.log_paths.insert(0, shown);
    }

    /// The path in the copy, for a word that names an own file and would not find it there.
    fn moved(&self, word: &OsStr, dir: &Path) -> Option<OsString> {
        let (entries, path) = (&self.own.entries, dir.join(word));
        let folder = path.parent()?.canonicalize().ok()?;
        let named = folder.join(path.file_name()?);
        let is_new = || !named.exists() && entries.get(&folder) == Some(&Entry::Folder);
        let original = match entries.contains_key(&named) || is_new() {
            true => named,
            false => (path.canonicalize().ok()).filter(|real| entries.contains_key(real))?,
        };
        let finds_it = Path::new(word).is_relative() && original == path;
        (!finds_it).then(|| self.place_of(&original).into())
    }
}

/// Some systems mount their temporary folder with `noexec`.
fn runs_programs(folder: &Path) -> io::Result<bool> {
    let path = CString::new(folder.as_os_str().as_bytes())?;
    // SAFETY: the path ends with a zero, and all zeroes are a valid `statvfs` for the call to fill.
    unsafe {
        let mut mount: libc::statvfs = std::mem::zeroed();
        check(libc::statvfs(path.as_ptr(), &mut mount))?;
        Ok(mount.f_flag & libc::ST_NOEXEC == 0)
    }
}

fn copy(original: &Path, place: &Path, runs_programs: bool) -> io::Result<()> {
    // The original may have become a link or a named pipe since it was listed.
    let flags = libc::O_NOFOLLOW | libc::O_NONBLOCK;
    let mut from = match File::options()
        .read(true)
        .custom_flags(flags)
        .open(original)
    {
        Err(it) if it.kind() == io::ErrorKind::PermissionDenied => return symlink(original, place),
        opened => opened?,
    };
    let metadata = from.metadata()?;
    let mode = metadata.mode() & 0o777 | 0o600;
    let is_program = mode & 0o100 != 0;
    let is_library = |start: &mut [u8; 4]| from.read_at(start, 0).is_ok() && start == b"\x7fELF";
    if !runs_programs && (is_program || is_library(&mut [0; 4])) {
        return symlink(original, place);
    }
    let mut to = (File::options().write(true).create_new(true).mode(mode)).open(place)?;
    io::copy(&mut from, &mut to)?;
    // Python trusts a compiled module only if its source has kept its time.
    to.set_modified(metadata.modified()?)?;
    if is_program {
        // No file can be run while another thread's child, yet to `exec`, has it open for writing.
        // That child shares the first lock, so the second waits for it.
        to.lock()?;
        drop(to);
        File::open(place)?.lock_shared()?;
    }
    Ok(())
}
