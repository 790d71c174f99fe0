//! Appends to a record. Whatever happens, the file is whole lines and at most one torn last one.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::line::{FORMAT, Header, LineKind, append_line};
use crate::{Error, Plan, Result, RunFolder, SavedRun, Shard};

/// A power cut loses at most this much play, which `resume` plays again.
const SYNC_INTERVAL: Duration = Duration::from_secs(10);

pub struct Writer {
    file: File,
    state: Mutex<State>,
    claim: Claim,
}

struct State {
    /// After a failed write the last line may be torn, and nothing may follow it.
    failure: Option<io::ErrorKind>,
    synced: Instant,
}

/// The right to add to a saved run. Its records stay untouched until [`Claim::into_writer`].
pub struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    fn lock(path: PathBuf) -> Result<Claim> {
        lock(&path).map(|_lock| Claim { path, _lock })
    }

    /// Shards play side by side, but the whole run cannot be claimed while any of them is playing.
    pub fn take(folder: &RunFolder, shard: Option<Shard>) -> Result<(Claim, SavedRun)> {
        let records = folder.require_records()?;
        if shard.is_none() {
            records.iter().try_for_each(|path| lock(path).map(drop))?;
        }
        Ok((Claim::lock(folder.record(shard))?, SavedRun::open(folder)?))
    }

    /// Cuts off a torn last line, and saves the plan of `saved` unless the record ends under it.
    pub fn into_writer(self, saved: &SavedRun) -> Result<Writer> {
        let Some(record) = saved.file(&self.path) else {
            return Writer::begin(self, saved.plan());
        };
        let writer = Writer::open(self)?;
        // Windows does not let a file opened for appending be cut.
        let file = OpenOptions::new().write(true).open(&writer.claim.path);
        file.and_then(|file| file.set_len(record.whole_length))
            .map_err(writer.failed())?;
        if *record.plan != *saved.plan() {
            let mut line = Vec::new();
            append_line(&mut line, LineKind::Plan, saved.plan()).map_err(cannot_be_saved)?;
            writer.append(&line)?;
            // Tasks on other machines are about to read the plan.
            writer.sync()?;
        }
        Ok(writer)
    }
}

fn cannot_be_saved(cause: io::Error) -> Error {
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

    fn begin(claim: Claim, plan: &Plan) -> Result<Writer> {
        let header = Header {
            format: FORMAT,
            release: env!("CARGO_PKG_VERSION").into(),
        };
        let mut opening = Vec::new();
        append_line(&mut opening, LineKind::Header, &header)
            .and_then(|()| append_line(&mut opening, LineKind::Plan, plan))
            .map_err(cannot_be_saved)?;
        let doing = format!("save the run in {}", claim.path.display());
        write_whole(&claim.path, &opening).map_err(Error::at_path(doing))?;
        Writer::open(claim)
    }

    fn open(claim: Claim) -> Result<Writer> {
        let file = OpenOptions::new().append(true).open(&claim.path);
        let file = file.map_err(Error::at_path(format!("write to {}", claim.path.display())))?;
        let state = Mutex::new(State {
            failure: None,
            synced: Instant::now(),
        });
        Ok(Writer { file, state, claim })
    }

    pub(crate) fn append(&self, lines: &[u8]) -> Result<()> {
        let mut state = self.state.lock().expect("no writer panics");
        let written = match state.failure {
            Some(failure) => Err(failure.into()),
            None => (&self.file).write_all(lines),
        };
        written
            .inspect_err(|cause| state.failure = Some(cause.kind()))
            .map_err(self.failed())?;
        if state.synced.elapsed() < SYNC_INTERVAL {
            return Ok(());
        }
        state.synced = Instant::now();
        drop(state);
        self.sync()
    }

    pub(crate) fn sync(&self) -> Result<()> {
        self.file.sync_data().map_err(self.failed())
    }

    fn failed(&self) -> impl FnOnce(io::Error) -> Error {
        |cause| Error::referee(format!("write to {}", self.claim.path.display()))(cause)
    }
}

/// A record appears with its plan, or not at all.
fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    // `File` makes the draft, so that its permissions are the usual ones and not private.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(contents)?;
    draft.persist(path).map(drop).map_err(|failed| failed.error)
}

/// Locks a file beside the record, because a lock on Windows also keeps readers out.
fn lock(record: &Path) -> Result<File> {
    let path = record.with_extension("lock");
    let failed = || Error::at_path(format!("lock {}", path.display()));
    let file = OpenOptions::new().append(true).create(true).open(&path);
    let file = file.map_err(failed())?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        // Some network file systems have no locks.
        Err(TryLockError::Error(cause)) if cause.kind() == io::ErrorKind::Unsupported => Ok(file),
        Err(TryLockError::Error(cause)) => Err(failed()(cause)),
        Err(TryLockError::WouldBlock) => Err(Error::input(format!(
            "another referee is writing to {}; wait for it, or choose another --out",
            record.display()
        ))),
    }
}
