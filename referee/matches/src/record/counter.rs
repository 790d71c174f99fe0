//! Counts the games that other referees add to a run, reading only what is new.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::Kind;
use super::line::unseal;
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

    /// Since the last call. It is for show only, so a file that cannot be read adds nothing.
    pub fn new_games(&mut self) -> u64 {
        let records = self.folder.records().into_iter();
        let counts = records.map(|path| {
            let offset = self.read_up_to.entry(path.clone()).or_default();
            count_games(&path, offset).unwrap_or(0)
        });
        counts.sum()
    }
}

fn count_games(path: &Path, offset: &mut u64) -> io::Result<u64> {
    let mut source = BufReader::new(File::open(path)?);
    source.seek(SeekFrom::Start(*offset))?;
    let (mut line, mut games) = (Vec::new(), 0);
    while source.read_until(b'\n', &mut line)? > 0
        && let Some(whole) = line.strip_suffix(b"\n")
    {
        games += u64::from(matches!(unseal(whole), Ok((Kind::Game, _))));
        *offset += line.len() as u64;
        line.clear();
    }
    Ok(games)
}
