//! Lists and reads the members of zip and tar archives. It writes none of them anywhere.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use broadside_text::excerpt;
use flate2::read::MultiGzDecoder;
use tar::EntryType;
use zip::ZipArchive;

use super::file_names::extension;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MOST_PARTS_OF_A_COMMIT: usize = 1_000_000;

/// What listing archives may still use up.
pub(super) struct Allowance {
    /// How many parts all paths may have, as each takes memory.
    pub parts: usize,
    /// How far compressed tars may expand. They have no index, so each is expanded whole.
    pub expanded_bytes: u64,
}

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    Folder,
    File,
    Link,
    /// Something that must not be unpacked, and why.
    Refused(String),
}

/// A member of an archive, beginning with its path.
pub(super) type Member = (String, Kind, Contents);

#[derive(Clone)]
pub(super) enum Contents {
    Zipped(Arc<Mutex<ZipArchive<BufReader<File>>>>, usize),
    InTar {
        tar: Arc<Mutex<File>>,
        start: u64,
        length: u64,
    },
    /// Where a link leads, or a file that was made here.
    Text(String),
}

impl Allowance {
    pub const UNLIMITED: Allowance = Allowance {
        parts: usize::MAX,
        expanded_bytes: u64::MAX,
    };

    fn take_path(&mut self, path: &str) -> io::Result<()> {
        let left = self.parts.checked_sub(path.split('/').count());
        self.parts = left.ok_or_else(|| io::Error::other("it lists too many files and folders"))?;
        Ok(())
    }
}

/// Lists an archive. Browsers expand a `.tar.gz` without renaming it, so its first bytes say
/// whether it is packed.
pub(super) fn members(name: &str, mut file: File, left: &mut Allowance) -> io::Result<Vec<Member>> {
    if extension(name) == "zip" {
        return zip_members(file, left);
    }
    let mut magic = Vec::new();
    (&file).take(2).read_to_end(&mut magic)?;
    file.rewind()?;
    if magic == GZIP_MAGIC {
        file = expanded(file, left)?;
    }
    tar_members(&Arc::new(Mutex::new(file)), 0, left)
}

fn zip_members(file: File, allowance: &mut Allowance) -> io::Result<Vec<Member>> {
    let zip = ZipArchive::new(BufReader::new(file)).map_err(io::Error::other)?;
    let shared = Arc::new(Mutex::new(zip));
    let (zip, mut members) = (locked(&shared), Vec::new());
    for index in 0..zip.len() {
        let member = zip.by_index_data(index).map_err(io::Error::other)?;
        let path = member.name().map_err(io::Error::other)?.replace('\\', "/");
        allowance.take_path(&path)?;
        let kind = match () {
            () if path.ends_with('/') => Kind::Folder,
            () if member.is_symlink() => Kind::Link,
            () => Kind::File,
        };
        members.push((path, kind, Contents::Zipped(shared.clone(), index)));
    }
    Ok(members)
}

fn expanded(file: File, allowance: &mut Allowance) -> io::Result<File> {
    let mut tar = tempfile::tempfile()?;
    let mut bytes = MultiGzDecoder::new(file).take(allowance.expanded_bytes.saturating_add(1));
    let left = (allowance.expanded_bytes).checked_sub(io::copy(&mut bytes, &mut tar)?);
    allowance.expanded_bytes = left.ok_or(io::ErrorKind::QuotaExceeded)?;
    tar.rewind().map(|()| tar)
}

/// A temporary file for many tar archives, since a file for each would be too many to keep open.
pub(super) struct TarFile(Arc<Mutex<File>>);

impl TarFile {
    pub fn new() -> io::Result<TarFile> {
        Ok(TarFile(Arc::new(Mutex::new(tempfile::tempfile()?))))
    }

    /// Lists the archive that `write` adds.
    pub fn append(
        &self,
        write: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Vec<Member>> {
        let mut file = locked(&self.0).try_clone()?;
        let start = file.seek(SeekFrom::End(0))?;
        if let Err(cause) = write(&mut file) {
            return file.set_len(start).and(Err(cause));
        }
        let mut allowance = Allowance {
            parts: MOST_PARTS_OF_A_COMMIT,
            ..Allowance::UNLIMITED
        };
        tar_members(&self.0, start, &mut allowance)
    }
}

/// Lists the archive that begins at `start` in `tar`.
fn tar_members(
    tar: &Arc<Mutex<File>>,
    start: u64,
    allowance: &mut Allowance,
) -> io::Result<Vec<Member>> {
    let (mut file, mut members) = (locked(tar).try_clone()?, Vec::new());
    file.seek(SeekFrom::Start(start))?;
    for entry in tar::Archive::new(BufReader::new(file)).entries()? {
        let entry = entry?;
        let path = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        allowance.take_path(&path)?;
        let target = entry.link_name_bytes().unwrap_or_default();
        let target = String::from_utf8_lossy(&target).into_owned();
        let in_tar = Contents::InTar {
            tar: tar.clone(),
            start: start + entry.raw_file_position(),
            length: entry.size(),
        };
        let (kind, contents) = match entry.header().entry_type() {
            EntryType::XGlobalHeader => continue,
            EntryType::Directory => (Kind::Folder, in_tar),
            EntryType::Regular | EntryType::Continuous => (Kind::File, in_tar),
            EntryType::Symlink => (Kind::Link, Contents::Text(target)),
            EntryType::Link => (Kind::Link, Contents::Text(way_to_top(&path) + &target)),
            _ => {
                let reason = format!("`{}` is not a plain file", excerpt(&path, 80));
                (Kind::Refused(reason), in_tar)
            }
        };
        members.push((path, kind, contents));
    }
    Ok(members)
}

/// The `../` that lead from `path` to the top of the archive, where a hard link's target starts.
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
            Contents::InTar { tar, start, length } => {
                let mut tar = locked(tar);
                tar.seek(SeekFrom::Start(*start))?;
                take(&mut (&*tar).take(*length))
            }
            Contents::Text(text) => take(&mut text.as_bytes()),
        })
    }

    /// A number that differs once the contents do. A zip has one, so nothing is expanded.
    pub fn stamp(&self) -> Option<u64> {
        if let Contents::Zipped(zip, index) = self {
            return Some(locked(zip).by_index_raw(*index).ok()?.crc32().into());
        }
        let mut hasher = blake3::Hasher::new();
        self.read(|contents| hasher.update_reader(contents).map(drop))
            .ok()?
            .ok()?;
        Some(u64::from_le_bytes(
            *hasher.finalize().as_bytes().first_chunk()?,
        ))
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
