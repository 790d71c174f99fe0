//! Lists and reads the members of zip and tar archives. It writes none of them anywhere.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use broadside_text::excerpt;
use flate2::read::MultiGzDecoder;
use tar::EntryType;
use zip::ZipArchive;

use super::node::Kind;

const ENDINGS: [&str; 4] = [".zip", ".tar", ".tar.gz", ".tgz"];
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// What listing archives may still use up.
pub(super) struct Room {
    /// The parts of all paths, as each takes memory.
    pub parts: usize,
    /// A compressed tar has no index, so all of it is expanded first.
    pub expanded_bytes: u64,
}

pub(super) struct Member {
    pub path: String,
    pub kind: Kind,
    pub contents: Contents,
}

#[derive(Clone)]
pub(super) enum Contents {
    Zipped(Arc<Mutex<ZipArchive<BufReader<File>>>>, usize),
    Stretch {
        tar: Arc<Mutex<File>>,
        start: u64,
        length: u64,
    },
    /// Where a link leads.
    Text(String),
}

/// The name without its ending, if it is that of an archive that can be opened.
pub(super) fn archive_stem(name: &str) -> Option<&str> {
    ENDINGS.iter().find_map(|ending| {
        let (stem, rest) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        (!stem.is_empty() && rest.eq_ignore_ascii_case(ending)).then_some(stem)
    })
}

impl Room {
    pub const UNLIMITED: Room = Room {
        parts: usize::MAX,
        expanded_bytes: u64::MAX,
    };

    fn take_path(&mut self, path: &str) -> io::Result<()> {
        let left = self.parts.checked_sub(path.split('/').count());
        self.parts = left.ok_or_else(|| io::Error::other("it lists too many files and folders"))?;
        Ok(())
    }
}

/// Browsers expand a `.tar.gz` without renaming it, so its first bytes say whether it is packed.
pub(super) fn members(name: &str, mut file: File, room: &mut Room) -> io::Result<Vec<Member>> {
    if super::extension(name) == "zip" {
        return zip_members(file, room);
    }
    let mut magic = Vec::new();
    (&file).take(2).read_to_end(&mut magic)?;
    file.rewind()?;
    if magic == GZIP_MAGIC {
        file = expanded(file, room)?;
    }
    tar_members(file, room)
}

fn zip_members(file: File, room: &mut Room) -> io::Result<Vec<Member>> {
    let zip = ZipArchive::new(BufReader::new(file)).map_err(io::Error::other)?;
    let shared = Arc::new(Mutex::new(zip));
    let (zip, mut members) = (locked(&shared), Vec::new());
    for index in 0..zip.len() {
        let member = zip.by_index_data(index).map_err(io::Error::other)?;
        let path = member.name().map_err(io::Error::other)?.replace('\\', "/");
        room.take_path(&path)?;
        let kind = match () {
            () if path.ends_with('/') => Kind::Folder,
            () if member.is_symlink() => Kind::Link,
            () => Kind::File,
        };
        let contents = Contents::Zipped(shared.clone(), index);
        members.push(Member {
            path,
            kind,
            contents,
        });
    }
    Ok(members)
}

fn expanded(file: File, room: &mut Room) -> io::Result<File> {
    let mut tar = tempfile::tempfile()?;
    let mut bytes = MultiGzDecoder::new(file).take(room.expanded_bytes.saturating_add(1));
    let left = (room.expanded_bytes).checked_sub(io::copy(&mut bytes, &mut tar)?);
    room.expanded_bytes = left.ok_or(io::ErrorKind::QuotaExceeded)?;
    tar.rewind().map(|()| tar)
}

fn tar_members(file: File, room: &mut Room) -> io::Result<Vec<Member>> {
    let (tar, mut members) = (Arc::new(Mutex::new(file.try_clone()?)), Vec::new());
    for entry in tar::Archive::new(BufReader::new(file)).entries()? {
        let entry = entry?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        room.take_path(&path)?;
        let target = entry.link_name_bytes().unwrap_or_default();
        let target = String::from_utf8_lossy(&target).into_owned();
        let stretch = Contents::Stretch {
            tar: tar.clone(),
            start: entry.raw_file_position(),
            length: entry.size(),
        };
        let (kind, contents) = match entry.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => (Kind::Folder, stretch),
            EntryType::Regular | EntryType::Continuous => (Kind::File, stretch),
            EntryType::Symlink => (Kind::Link, Contents::Text(target)),
            EntryType::Link => (Kind::Link, Contents::Text(way_to_top(&path) + &target)),
            _ => {
                let reason = format!("`{}` is not a plain file", excerpt(&path, 80));
                (Kind::Refused(reason), stretch)
            }
        };
        members.push(Member {
            path,
            kind,
            contents,
        });
    }
    Ok(members)
}

/// A hard link names its target from the top of the archive.
fn way_to_top(path: &str) -> String {
    let depth = Path::new(path).iter().filter(|part| *part != ".").count();
    "../".repeat(depth.saturating_sub(1))
}

impl Contents {
    pub fn read<T>(&self, take: impl FnOnce(&mut dyn Read) -> T) -> io::Result<T> {
        Ok(match self {
            Contents::Zipped(zip, index) => {
                take(&mut locked(zip).by_index(*index).map_err(io::Error::other)?)
            }
            Contents::Stretch { tar, start, length } => {
                let mut tar = locked(tar);
                tar.seek(SeekFrom::Start(*start))?;
                take(&mut (&*tar).take(*length))
            }
            Contents::Text(text) => take(&mut text.as_bytes()),
        })
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
