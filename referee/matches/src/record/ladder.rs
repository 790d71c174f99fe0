//! A ladder's record, added up. A summary of it is saved, so that only the lines since then need
//! parsing. The summary is used only while the record still begins with the bytes that it sums up.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use broadside_process::Cancel;
use broadside_text::shown_path;
use serde::{Deserialize, Serialize};

use super::ladder_lock;
use super::line::{LineKind, append_line, unseal};
use super::reader::{Entry, Reader, folder_of};
use super::writer::cannot_be_saved;
use crate::tally::{MatchTally, PackedTally};
use crate::{Change, Error, Plan, Readers, Result, RunFolder, Style, Tally, Writer, write_whole};

const SUMMARY_FILE: &str = "summary.json";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

pub struct Ladder {
    pub plan: Plan,
    pub tally: Tally,
    record: PathBuf,
    progress: Progress,
}

/// How far the record has been read, and what it held besides games.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Progress {
    bytes: u64,
    /// The CRC-32 of those bytes.
    crc: u32,
    next_line: u64,
    last_match: u64,
    changes: Vec<Change>,
}

#[derive(Serialize, Deserialize)]
struct Summary {
    release: String,
    progress: Progress,
    plan: Plan,
    tally: PackedTally,
}

impl Ladder {
    pub fn read(folder: &RunFolder) -> Result<Ladder> {
        let record = folder.record(None);
        let mut ladder = match Ladder::from_summary(&record) {
            Some(ladder) => ladder,
            None => Ladder::from_first_plan(folder)?,
        };
        ladder.catch_up().map(|()| ladder)
    }

    /// The number of the last match that was begun, or 0.
    pub fn last_match(&self) -> u64 {
        self.progress.last_match
    }

    fn from_first_plan(folder: &RunFolder) -> Result<Ladder> {
        let (record, shown) = (folder.record(None), shown_path(folder.path()));
        if !record.exists() {
            return Err(Error::input(format!(
                "there is no ladder in {shown}; `broadside ladder add` makes one in a new folder"
            )));
        }
        let mut reader = Reader::open(&record, u64::MAX)?;
        let plan = match reader.next()? {
            Some(Entry::Plan(plan)) if plan.style.is_ladder() => Plan::clone(&plan),
            _ => {
                return Err(Error::input(format!(
                    "{shown} holds a run that is no ladder"
                )));
            }
        };
        let progress = Progress {
            bytes: reader.whole_length,
            crc: checksum(&record, 0, 0, reader.whole_length).map_err(unreadable(&record))?,
            next_line: reader.line() + 1,
            ..Progress::default()
        };
        Ok(Ladder {
            tally: Tally::new(&plan),
            plan,
            record,
            progress,
        })
    }

    fn from_summary(record: &Path) -> Option<Ladder> {
        let line = fs::read(record.with_file_name(SUMMARY_FILE)).ok()?;
        let (_, body) = unseal(line.strip_suffix(b"\n")?).ok()?;
        let Summary {
            release,
            progress,
            mut plan,
            tally,
        } = serde_json::from_slice(body).ok()?;
        if release != RELEASE || checksum(record, 0, 0, progress.bytes).ok()? != progress.crc {
            return None;
        }
        let folder = folder_of(record);
        for change in &progress.changes {
            plan.apply(change, &folder).ok()?;
        }
        Some(Ladder {
            tally: tally.unpack(&plan),
            plan,
            record: record.to_owned(),
            progress,
        })
    }

    /// Reads the lines that were added since no match was last under way.
    fn catch_up(&mut self) -> Result<()> {
        let Ladder {
            plan,
            tally,
            record,
            progress,
        } = self;
        let mut reader = Reader::open_at(record, progress.next_line, progress.bytes)?;
        reader.plan = Some(Arc::new(plan.clone()));
        let mut open = HashMap::new();
        while let Some(entry) = reader.next()? {
            match entry {
                Entry::Plan(_) => {}
                Entry::Change(change) => {
                    if let Change::Version(_) = change {
                        tally.add_entrant();
                    }
                    progress.changes.push(change);
                }
                Entry::Match(it) => {
                    progress.last_match = progress.last_match.max(it.fixture.number)
                }
                Entry::Game(line) => {
                    let (attempt, fixture) = (&line.attempt, &line.attempt.fixture);
                    let played = open.entry(attempt.line);
                    let played = played.or_insert_with(|| MatchTally::new(fixture, &fixture.seats));
                    played.add(&attempt.plan, &line.position.game(line.body, fixture)?);
                    if played.is_complete() {
                        tally.add(open.remove(&attempt.line).expect("it was just added to"));
                    }
                }
            }
        }
        open.into_values().for_each(|played| tally.add(played));
        *plan = Arc::unwrap_or_clone(reader.plan.take().expect("it was given a plan"));
        let crc = checksum(record, progress.crc, progress.bytes, reader.whole_length);
        progress.crc = crc.map_err(unreadable(record))?;
        (progress.bytes, progress.next_line) = (reader.whole_length, reader.line());
        Ok(())
    }

    fn save_summary(&self) -> io::Result<()> {
        let summary = Summary {
            release: RELEASE.into(),
            progress: self.progress.clone(),
            plan: self.plan.without_versions(),
            tally: self.tally.pack(),
        };
        let mut line = Vec::new();
        append_line(&mut line, LineKind::Summary, &summary)?;
        write_whole(
            &self.record.with_file_name(SUMMARY_FILE),
            &line,
            Readers::Owner,
        )
    }
}

/// The one command that may add to a ladder's record just now.
pub struct LadderWriter {
    /// The ladder as it was when this command's turn began.
    pub ladder: Ladder,
    pub writer: Writer,
}

impl LadderWriter {
    /// Waits until no other command is writing.
    pub fn open(folder: &RunFolder, cancel: &Cancel) -> Result<LadderWriter> {
        let claim = ladder_lock::claim(folder, cancel)?;
        let ladder = Ladder::read(folder)?;
        let writer = claim.cut_to(ladder.progress.bytes)?;
        Ok(LadderWriter { ladder, writer })
    }

    /// Saves `changes`, and the ladder's settings if `style` has others.
    pub fn change(&self, style: &Style, changes: &[Change]) -> Result<()> {
        let mut lines = Vec::new();
        if *style != self.ladder.plan.style {
            let plan = Plan {
                style: style.clone(),
                ..self.ladder.plan.without_versions()
            };
            append_line(&mut lines, LineKind::Plan, &plan).map_err(cannot_be_saved)?;
        }
        // A change that does not fit would leave a record that no longer reads.
        let mut plan = self.ladder.plan.clone();
        for change in changes {
            let fits = plan.apply(change, Path::new(""));
            fits.map_err(|_| {
                Error::input("another command changed the ladder meanwhile; try again")
            })?;
            append_line(&mut lines, LineKind::Change, change).map_err(cannot_be_saved)?;
        }
        self.writer.append(&lines)
    }

    /// Ends the turn, and gives the ladder with all that was written in it.
    pub fn close(mut self) -> Result<Ladder> {
        self.writer.sync()?;
        self.ladder.catch_up()?;
        // Without a summary, the next command is only slower.
        drop(self.ladder.save_summary());
        Ok(self.ladder)
    }
}

/// Continues the checksum `so_far` over the bytes of a file from `from` up to `to`.
fn checksum(path: &Path, so_far: u32, from: u64, to: u64) -> io::Result<u32> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(from))?;
    let mut bytes = BufReader::with_capacity(1 << 18, file.take(to - from));
    let mut crc = crc32fast::Hasher::new_with_initial(so_far);
    while !bytes.fill_buf()?.is_empty() {
        crc.update(bytes.buffer());
        bytes.consume(bytes.buffer().len());
    }
    match bytes.get_ref().limit() {
        0 => Ok(crc.finalize()),
        _ => Err(io::ErrorKind::UnexpectedEof.into()),
    }
}

fn unreadable(record: &Path) -> impl FnOnce(io::Error) -> Error {
    Error::at_path(format!("read {}", record.display()))
}
