//! Appends to a record. Whatever happens, the file is whole lines and at most one torn last one.

use std::cmp::Ordering;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::line::{Header, LineKind, append_line};
use crate::{Error, Lock, Plan, Readers, Result, RunFolder, SavedRun, Shard, write_whole};

/// A power cut loses at most this much play, which `resume` plays again.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

pub struct Writer {
    file: File,
    state: Mutex<State>,
    claim: Claim,
}

struct State {
    /// After a failed write the last line may be torn, and nothing may follow it.
    failure: Option<(io::ErrorKind, String)>,
    /// The length of the record, unless someone else has changed it.
    length: u64,
    synced: Instant,
}

/// The right to add to a saved run. Its records stay untouched until [`Claim::into_writer`].
pub struct Claim {
    pub(super) path: PathBuf,
    pub(super) lock: Lock,
}

impl Claim {
    fn lock(path: PathBuf) -> Result<Claim> {
        let lock = Lock::take(&path.with_extension("lock"), &path).map_err(not_locked(&path))?;
        Ok(Claim { path, lock })
    }

    /// Shards play side by side, but the whole run cannot be claimed while any of them is playing.
    pub fn take(folder: &RunFolder, shard: Option<Shard>) -> Result<(Claim, SavedRun)> {
        let records = folder.require_records()?;
        if shard.is_none() {
            for record in records {
                Claim::lock(record)?;
            }
        }
        let claim = Claim::lock(folder.record(shard))?;
        Ok((claim, SavedRun::open_to_play(folder)?))
    }

    /// Cuts off a torn last line, and saves the plan of `saved` unless the record ends under it.
    pub fn into_writer(self, saved: &SavedRun) -> Result<Writer> {
        let Some(record) = saved.file(&self.path) else {
            return Writer::begin(self, saved.plan());
        };
        let mut plan = self.placed(saved.plan());
        // A record of release 0.1.0 gets no new plan merely to say where it is.
        if record.plan.folder.is_none() && record.plan.entrants == plan.entrants {
            plan.folder = None;
        }
        let writer = self.cut_to(record.whole_length)?;
        if *record.plan != plan {
            let mut line = Vec::new();
            append_line(&mut line, LineKind::Plan, &plan).map_err(cannot_be_saved)?;
            writer.append(&line)?;
            // Tasks on other machines are about to read the plan.
            writer.sync()?;
        }
        Ok(writer)
    }

    /// Cuts off all that follows the first `length` bytes, and writes on from there.
    pub(super) fn cut_to(self, length: u64) -> Result<Writer> {
        let cut = || {
            self.lock.check()?;
            // Windows does not let a file opened for appending be cut.
            let file = OpenOptions::new().write(true).open(&self.path)?;
            file.set_len(length.min(file.metadata()?.len()))
        };
        cut().map_err(self.failed())?;
        Writer::open(self, length)
    }

    /// `plan` as it is saved in this record.
    fn placed(&self, plan: &Plan) -> Plan {
        let folder = dunce::canonicalize(Path::new(".").join(&self.path).with_file_name("."));
        Plan {
            // JSON cannot hold a path that is not Unicode.
            folder: folder.ok().filter(|folder| folder.to_str().is_some()),
            ..plan.clone()
        }
    }

    fn failed(&self) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::referee(format!("write to {}", self.path.display()))(cause)
    }
}

fn not_locked(record: &Path) -> impl FnOnce(io::Error) -> Error {
    move |cause| match cause.kind() {
        io::ErrorKind::WouldBlock => Error::input(format!(
            "another referee is writing to {}; wait for it, or choose another --out",
            record.display()
        )),
        _ => Error::at_path(format!("lock {}", record.display()))(cause),
    }
}

pub(super) fn cannot_be_saved(cause: io::Error) -> Error {
    Error::input(format!("this run cannot be saved: {cause}"))
}

impl Writer {
    /// Starts the record of a new run, or of one shard of it.
    pub fn create(folder: &RunFolder, plan: &Plan) -> Result<Writer> {
        let shown = folder.path().display();
        fs::create_dir_all(folder.path())
            .map_err(Error::at_path(format!("save the run in {shown}")))?;
        let claim = Claim::lock(folder.record(plan.shard))?;
        if claim.path.exists() || (plan.shard.is_none() && folder.holds_run()) {
            return Err(Error::input(format!(
                "{shown} already holds a run; finish that with `broadside resume`, or choose \
                 another --out"
            )));
        }
        Writer::begin(claim, plan)
    }

    fn begin(mut claim: Claim, plan: &Plan) -> Result<Writer> {
        let header = Header {
            format: plan.format(),
            release: env!("CARGO_PKG_VERSION").into(),
        };
        let mut opening = Vec::new();
        append_line(&mut opening, LineKind::Header, &header)
            .and_then(|()| append_line(&mut opening, LineKind::Plan, &claim.placed(plan)))
            .map_err(cannot_be_saved)?;
        let doing = format!("save the run in {}", claim.path.display());
        write_whole(&claim.path, &opening, Readers::Usual).map_err(Error::at_path(doing))?;
        let held = claim.lock.hold(&claim.path);
        held.map_err(not_locked(&claim.path))?;
        Writer::open(claim, opening.len() as u64)
    }

    fn open(claim: Claim, length: u64) -> Result<Writer> {
        let file = OpenOptions::new().append(true).open(&claim.path);
        let file = file.map_err(Error::at_path(format!("write to {}", claim.path.display())))?;
        let state = Mutex::new(State {
            failure: None,
            length,
            synced: Instant::now(),
        });
        Ok(Writer { file, state, claim })
    }

    pub(crate) fn append(&self, lines: &[u8]) -> Result<()> {
        let mut state = self.state.lock().expect("no writer panics");
        let written = self.check(&state);
        let written = written.and_then(|()| (&self.file).write_all(lines));
        written
            .inspect_err(|cause| state.failure = Some((cause.kind(), cause.to_string())))
            .map_err(self.claim.failed())?;
        state.length += lines.len() as u64;
        if state.synced.elapsed() < SYNC_INTERVAL {
            return Ok(());
        }
        state.synced = Instant::now();
        drop(state);
        self.sync()
    }

    /// Makes sure that all that was written is on the disk, under the record's name.
    pub fn sync(&self) -> Result<()> {
        let synced = broadside_process::sync_file(&self.file);
        let checked = self.check(&self.state.lock().expect("no writer panics"));
        checked.and(synced).map_err(self.claim.failed())
    }

    /// Fails unless the record is as this writer left it.
    fn check(&self, state: &State) -> io::Result<()> {
        if let Some((kind, cause)) = &state.failure {
            return Err(io::Error::new(*kind, cause.as_str()));
        }
        self.claim.lock.check()?;
        let accident = match self.file.metadata()?.len().cmp(&state.length) {
            Ordering::Equal => return Ok(()),
            Ordering::Less => "another program cut it short while in use",
            Ordering::Greater => "another program added to it while in use",
        };
        Err(io::Error::other(accident))
    }
}
