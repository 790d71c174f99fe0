//! Samples what a confined program keeps on disk.

use std::collections::{HashMap, HashSet};
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::super::tree::Member;
use super::super::{procfs, unless_gone};
use crate::Excess;
use crate::limits::{DELETED_MAPPED_FILES, FOLDER_DEPTH, Quota};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);
const LONGEST_INTERVAL: Duration = Duration::from_millis(500);

pub(in super::super) struct Disk {
    /// The canonical paths of the folders that it may write to, the scratch folder among them.
    pub folders: Vec<PathBuf>,
    quota: Quota,
    /// When the next measure may be taken.
    pub due: Instant,
    is_full: bool,
    /// What the program was given, which does not count.
    given_bytes: u64,
    given_entries: usize,
}

#[derive(Default)]
struct DiskUse {
    entries: usize,
    /// File sizes by device and inode, so that a file with several names or descriptors counts once.
    sizes: HashMap<(u64, u64), u64>,
    /// The inodes of deleted files that are still mapped, whose size nothing tells.
    mapped: HashSet<String>,
    /// A folder is nested too deep, or a folder or a process is closed to the referee.
    incomplete: bool,
}

impl Disk {
    pub fn new(folders: Vec<PathBuf>, quota: Quota) -> Self {
        Self {
            folders,
            quota,
            due: Instant::now(),
            is_full: false,
            given_bytes: 0,
            given_entries: 0,
        }
    }

    pub fn exempt_present_files(&mut self) -> io::Result<()> {
        let found = self.in_folders(usize::MAX)?;
        (self.given_bytes, self.given_entries) = (found.sizes.values().sum(), found.entries);
        Ok(())
    }

    fn in_folders(&self, most_entries: usize) -> io::Result<DiskUse> {
        let mut found = DiskUse::default();
        for folder in &self.folders {
            found.add_folder(folder, 0, most_entries)?;
        }
        Ok(found)
    }

    /// Names the limit that the program has passed, if a measure is due and finds one.
    pub fn excess(&mut self, members: &[Member]) -> io::Result<Option<Excess>> {
        let start = Instant::now();
        if start < self.due {
            return Ok(None);
        }
        let (limit, files) = (self.quota.disk_bytes, self.quota.files);
        let mut found = self.in_folders(files + self.given_entries)?;
        for member in members {
            found.add_unlinked_files(member)?;
            found.add_mapped_files(member, &self.folders)?;
        }
        self.due = start + (start.elapsed() * 10).clamp(SHORTEST_INTERVAL, LONGEST_INTERVAL);
        let used = (found.sizes.values().sum::<u64>()).saturating_sub(self.given_bytes);
        self.is_full = used == limit || found.sizes.values().any(|&size| size == limit);
        Ok(if used > limit {
            Some(Excess::DiskUsed { used, limit })
        } else if found.entries > files + self.given_entries {
            Some(Excess::Files { limit: files })
        } else if found.mapped.len() > DELETED_MAPPED_FILES {
            Some(Excess::DeletedMappedFiles)
        } else {
            found.incomplete.then_some(Excess::HiddenDiskUse)
        })
    }

    /// Reports a full disk: one file that fills the quota makes writes fail without passing it.
    pub fn refusal(&self) -> Option<Excess> {
        let limit = self.quota.disk_bytes;
        self.is_full.then_some(Excess::OutOfDisk { limit })
    }
}

impl DiskUse {
    fn add_folder(&mut self, folder: &Path, depth: usize, most_entries: usize) -> io::Result<()> {
        let entries = match fs::read_dir(folder) {
            Ok(entries) if depth <= FOLDER_DEPTH => entries,
            Err(error) if !hides_contents(&error) => {
                return unless_gone::<()>(Err(error)).map(drop);
            }
            _ => {
                self.incomplete = true;
                return Ok(());
            }
        };
        for entry in entries.map_while(Result::ok) {
            self.entries += 1;
            if self.entries > most_entries {
                break;
            }
            match entry.metadata() {
                Ok(metadata) if metadata.is_dir() => {
                    self.add_folder(&entry.path(), depth + 1, most_entries)?;
                }
                Ok(metadata) => self.add_file(&metadata),
                Err(error) => self.incomplete |= hides_contents(&error),
            }
        }
        Ok(())
    }

    fn add_unlinked_files(&mut self, member: &Member) -> io::Result<()> {
        let folder = format!("/proc/{}/fd", member.live_thread);
        for fd in procfs::ids_in(&folder)? {
            if let Ok(metadata) = fs::metadata(format!("{folder}/{fd}"))
                && metadata.is_file()
                && metadata.nlink() == 0
            {
                self.add_file(&metadata);
            }
        }
        Ok(())
    }

    fn add_mapped_files(&mut self, member: &Member, folders: &[PathBuf]) -> io::Result<()> {
        let process = format!("/proc/{}", member.live_thread);
        let maps = match fs::read(format!("{process}/maps")) {
            // So it is for one that runs an unreadable program, or is ending and has no memory.
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                let status = procfs::read(&format!("{process}/status"))?.unwrap_or_default();
                self.incomplete |= procfs::bytes_of(&status, "VmRSS") > 0;
                return Ok(());
            }
            other => unless_gone(other)?.unwrap_or_default(),
        };
        let is_own = |path: &Path| folders.iter().any(|folder| path.starts_with(folder));
        for line in String::from_utf8_lossy(&maps).lines() {
            if let Some(mapping) = line.strip_suffix(" (deleted)")
                && let Some((fields, path)) = mapping.find('/').map(|at| mapping.split_at(at))
                && is_own(Path::new(path))
            {
                self.mapped
                    .extend(fields.split_whitespace().last().map(String::from));
            }
        }
        Ok(())
    }

    fn add_file(&mut self, file: &Metadata) {
        self.sizes.insert((file.dev(), file.ino()), file.len());
    }
}

fn hides_contents(error: &io::Error) -> bool {
    [Some(libc::EACCES), Some(libc::ENAMETOOLONG)].contains(&error.raw_os_error())
}
