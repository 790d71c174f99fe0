//! Decides, once for each bot, which of its files are copied into a private folder and which linked.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use crate::Hidden;
use crate::limits::{COPIED_BYTES, COPIED_SUBFOLDER_ENTRIES, FOLDER_DEPTH};

/// What even the smallest file takes on disk.
const BLOCK: u64 = 4096;
/// Folders that tools fill, and that a bot does not write to.
const TOOL_FOLDERS: [&str; 2] = ["node_modules", ".git"];

/// What the private folder of each of a bot's processes starts with.
#[derive(Debug)]
pub struct OwnFiles {
    /// The real path of the folder that the private one stands for.
    pub base: PathBuf,
    /// By the real path of the original, so that a folder comes before what it holds.
    pub entries: BTreeMap<PathBuf, Entry>,
}

#[derive(Debug, PartialEq)]
pub enum Entry {
    Folder,
    Copy,
    /// A link to the original, which the sandbox keeps from being written.
    Link,
    /// The original is itself a link, to this.
    LinkTo(PathBuf),
}

type Found = Vec<(PathBuf, Metadata)>;

impl OwnFiles {
    pub(crate) fn list(
        own: &[PathBuf],
        empty: BTreeSet<PathBuf>,
        dir: &Path,
        args: &[OsString],
        hidden: &Hidden,
    ) -> Self {
        let dir = dir.canonicalize().unwrap_or_else(|_| dir.to_owned());
        let mut roots = Vec::from_iter(own.iter().flat_map(|path| path.canonicalize()));
        // What the referee reads there is not what the bot would.
        roots.retain(|path| !path.starts_with("/proc") && !path.starts_with("/sys"));
        roots.retain(|path| path.is_file() || path.is_dir());
        let mut scripts = Vec::from_iter(args.iter().flat_map(|it| dir.join(it).canonicalize()));
        scripts.retain(|path| roots.iter().any(|root| path.starts_with(root)));

        let holders = roots.iter().chain(&scripts).filter_map(|it| it.parent());
        let holds_all = |folder: &&Path| roots.iter().all(|root| root.starts_with(folder));
        let top = dir.ancestors().find(holds_all).unwrap_or(&dir);
        // One level up, so that the bot's folder keeps its name.
        let base = top.parent().unwrap_or(top).to_owned();
        let others = empty.iter().chain([&dir]).map(PathBuf::as_path);
        let needed = holders.chain(others).flat_map(Path::ancestors);
        let needed = needed.filter(|folder| folder.starts_with(&base) && *folder != base);
        let mut entries = BTreeMap::from_iter(needed.map(|it| (it.to_owned(), Entry::Folder)));

        let (mut found, mut subfolders) = (Found::new(), Vec::new());
        let mut unvisited = Vec::from_iter(roots.into_iter().filter_map(with_metadata));
        while let Some((path, metadata)) = unvisited.pop() {
            match (metadata.is_dir(), entries.get(&path)) {
                (true, Some(Entry::Folder)) => {
                    unvisited.extend(contents(&path, hidden).into_iter().flatten());
                }
                (true, Some(_)) => {}
                (true, None) => {
                    entries.insert(path.clone(), Entry::Link);
                    subfolders.extend(whole_if_small(path, metadata, hidden));
                }
                (false, _) => found.push((path, metadata)),
            }
        }
        subfolders.sort_by_key(|all| (all.len(), all[0].0.clone()));
        let mut count = 0;
        let fits = |all: &Found| {
            count += all.len();
            count <= COPIED_SUBFOLDER_ENTRIES
        };
        found.extend(subfolders.into_iter().take_while(fits).flatten());

        // A runtime looks beside the real script, so that comes first.
        found.sort_by_cached_key(|(path, it)| (!scripts.contains(path), it.len(), path.clone()));
        found.dedup_by(|a, b| a.0 == b.0);
        let mut room = COPIED_BYTES;
        for (path, metadata) in found {
            let entry = entry_for(&path, &metadata, &mut room);
            entries.insert(path, entry);
        }
        Self { base, entries }
    }
}

/// A file that is to be copied is taken off the `room` that is left.
fn entry_for(path: &Path, metadata: &Metadata, room: &mut u64) -> Entry {
    let size = metadata.len().max(BLOCK);
    if metadata.is_dir() {
        Entry::Folder
    } else if metadata.is_symlink() {
        let target = path.canonicalize().or_else(|_| path.read_link());
        target.map_or(Entry::Link, Entry::LinkTo)
    } else if metadata.is_file() && size <= *room {
        *room -= size;
        Entry::Copy
    } else {
        Entry::Link
    }
}

/// `folder` and all beneath it, unless that is better linked as one.
fn whole_if_small(folder: PathBuf, metadata: Metadata, hidden: &Hidden) -> Option<Found> {
    let is_a_tools = |path: &Path| {
        TOOL_FOLDERS.iter().any(|name| path.ends_with(name)) || path.join("pyvenv.cfg").exists()
    };
    let deepest = folder.iter().count() + FOLDER_DEPTH / 2;
    let mut all = vec![(folder, metadata)];
    for at in 0.. {
        let Some((path, metadata)) = all.get(at) else {
            break;
        };
        if metadata.is_dir() {
            if is_a_tools(path) || path.iter().count() > deepest {
                return None;
            }
            let inner = Vec::from_iter(contents(path, hidden)?.take(COPIED_SUBFOLDER_ENTRIES));
            all.extend(inner);
        }
        if all.len() > COPIED_SUBFOLDER_ENTRIES {
            return None;
        }
    }
    Some(all)
}

fn contents<'a>(
    folder: &Path,
    hidden: &'a Hidden,
) -> Option<impl Iterator<Item = (PathBuf, Metadata)> + use<'a>> {
    let paths = fs::read_dir(folder).ok()?.flatten().map(|it| it.path());
    let visible = paths.filter(|path| !hidden.contains(path));
    Some(visible.filter_map(with_metadata))
}

fn with_metadata(path: PathBuf) -> Option<(PathBuf, Metadata)> {
    path.symlink_metadata().ok().map(|it| (path, it))
}
