//! Counts the games that other referees add to a run, reading only what is new.

use std::collections::HashMap;
use std::path::PathBuf;

use super::reader::Reader;
use crate::RunFolder;

pub struct GameCounter {
    folder: RunFolder,
    read_up_to: HashMap<PathBuf, u64>,
}

impl GameCounter {
    pub fn new(folder: &RunFolder) -> GameCounter {
        let lengths = folder.records().into_iter().filter_map(|path| {
            let length = path.metadata().ok()?.len();
            Some((path, length))
        });
        GameCounter {
            folder: folder.clone(),
            read_up_to: lengths.collect(),
        }
    }

    /// The games added since the last call. They are only shown, so an unreadable file adds none.
    pub fn new_games(&mut self) -> u64 {
        let mut games = 0;
        for path in self.folder.records() {
            let offset = self.read_up_to.entry(path.clone()).or_default();
            if let Ok(mut reader) = Reader::open_at(&path, 1, *offset) {
                games += reader.count_games();
                *offset = reader.whole_length;
            }
        }
        games
    }
}
