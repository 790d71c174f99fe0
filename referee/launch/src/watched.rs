//! One file that a bot needs, as it was when the bot was entered.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Beyond this many bytes only the length counts, so that a huge sparse file costs no time.
const MOST_HASHED: u64 = 256 << 20;
/// An editor empties or removes a file before it writes it, and gets this long to finish.
const SAVE_TIME: Duration = Duration::from_millis(100);

/// What has become of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Gone,
    Edited,
    /// It was written to and has its old content, so nobody knows what it held in between.
    Rewritten,
}

/// What the system says of a file without opening it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    pub inode: u64,
    /// Unlike `modified`, this time cannot be set back.
    touched: (i64, i64),
    /// The owner's rights to read and run it.
    rights: u32,
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let (inode, touched, mode) = {
            use std::os::unix::fs::MetadataExt;
            (file.ino(), (file.ctime(), file.ctime_nsec()), file.mode())
        };
        #[cfg(not(unix))]
        let (inode, touched, mode) = (0, (0, 0), 0_u32);
        Self {
            length: file.len(),
            modified: file.modified().ok(),
            inode,
            touched,
            rights: mode & 0o500,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Watched {
    pub path: PathBuf,
    /// Without a stamp, it need only be there.
    stamp: Option<Stamp>,
    /// Without a hash, any write is an edit.
    pub hash: Option<blake3::Hash>,
}

impl Watched {
    pub fn presence(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            stamp: None,
            hash: None,
        }
    }

    /// For a file that is too large to read for each bot. One that is gone is noticed at a look.
    pub fn stamp(path: &Path) -> Self {
        Self {
            stamp: Some(path.metadata().map(|it| Stamp::of(&it)).unwrap_or_default()),
            ..Self::presence(path)
        }
    }

    pub fn content(path: &Path) -> io::Result<Self> {
        let stamp = Stamp::of(&path.metadata()?);
        let mut hasher = blake3::Hasher::new();
        hasher.update(&stamp.length.to_le_bytes());
        // Pipes and devices have no length, and may never answer.
        if stamp.length > 0 {
            hasher.update_reader(File::open(path)?.take(MOST_HASHED))?;
        }
        Ok(Self {
            path: path.to_owned(),
            stamp: Some(stamp),
            hash: Some(hasher.finalize()),
        })
    }

    /// What has happened since the last look. Only a file with a new stamp is read.
    pub fn look(&mut self) -> Option<Change> {
        let change = self.look_once()?;
        let length = self.stamp.map_or(0, |it| it.length);
        let is_short = || self.path.metadata().map_or(true, |it| it.len() < length);
        if change == Change::Rewritten || self.hash.is_none() {
            return Some(change);
        }
        if is_short() {
            std::thread::sleep(SAVE_TIME);
        }
        self.look_once().or(Some(Change::Rewritten))
    }

    fn look_once(&mut self) -> Option<Change> {
        let Ok(now) = self.path.metadata().map(|it| Stamp::of(&it)) else {
            return Some(Change::Gone);
        };
        let before = self.stamp.filter(|before| *before != now)?;
        if before.rights & !now.rights != 0 {
            return Some(Change::Edited);
        }
        if self.hash.is_none() {
            let is_same = (before.length, before.modified) == (now.length, now.modified);
            return (!is_same).then_some(Change::Edited);
        }
        match Self::content(&self.path) {
            Ok(again) if again.hash == self.hash => {
                *self = again;
                Some(Change::Rewritten)
            }
            _ => Some(Change::Edited),
        }
    }
}
