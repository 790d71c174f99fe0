//! Watches where a class hands in, while its ladder is played.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use broadside_matches::{Error, Ladder, Result, RunFolder};
use broadside_runs::{Cancel, Event, Events, LadderRequest, LadderRun, RunOutcome, run_ladder};
use broadside_text::{printable, shown_path};

use super::inbox::{CANNOT_BE_UNCONFINED, Inbox, admit};
use crate::intake::require_sandbox;
use crate::{Export, Holds, Selection};

const PAUSE: Duration = Duration::from_millis(500);
/// A hand-in that has not changed for this long is taken to be whole.
const QUIET: Duration = Duration::from_secs(3);
/// A refusal that may lapse is looked at again after this long.
const RETRY: Duration = Duration::from_secs(600);

/// Plays the ladder, and meanwhile takes in what is handed in at `inbox`.
pub fn run_following(
    run: &LadderRun,
    inbox: &Inbox,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<RunOutcome> {
    require_sandbox(CANNOT_BE_UNCONFINED)?;
    Ladder::read(&RunFolder::at(&run.folder))?;
    let shown = shown_path(&inbox.path);
    inbox
        .path
        .metadata()
        .map_err(Error::at_path(format!("read {shown}")))?;
    let request = LadderRequest {
        folder: run.folder.clone(),
        machine: run.machine,
        ..LadderRequest::default()
    };
    let mut follower = Follower {
        left_out: Vec::from_iter(
            inbox
                .left_out(&request)
                .into_iter()
                .flat_map(dunce::canonicalize),
        ),
        request,
        inbox,
        events,
        whole: Sighting::new(0),
        hand_ins: HashMap::new(),
        told: HashSet::new(),
    };
    let has_ended = Cancel::default();
    thread::scope(|scope| {
        scope.spawn(|| {
            while !has_ended.is_cancelled() {
                follower.look(&has_ended);
                thread::sleep(PAUSE);
            }
        });
        let outcome = run_ladder(run, events, cancel);
        has_ended.cancel();
        outcome
    })
}

/// How some files last looked.
struct Sighting {
    stamp: u64,
    /// When they are to be taken in if they stay so. `None` once they have been.
    due: Option<Instant>,
}

impl Sighting {
    fn new(stamp: u64) -> Sighting {
        Sighting {
            stamp,
            due: Some(Instant::now() + QUIET),
        }
    }

    /// Tells whether `stamp` is a change.
    fn update(&mut self, stamp: u64) -> bool {
        let has_changed = self.stamp != stamp;
        if has_changed {
            *self = Sighting::new(stamp);
        }
        has_changed
    }

    fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }
}

struct Follower<'a> {
    request: LadderRequest,
    inbox: &'a Inbox,
    left_out: Vec<PathBuf>,
    events: &'a dyn Events,
    whole: Sighting,
    /// Each submission by its key. One that keeps changing holds up no other.
    hand_ins: HashMap<String, Sighting>,
    told: HashSet<String>,
}

impl Follower<'_> {
    /// No failure here stops the ladder: it is told once, and the next change brings another try.
    fn look(&mut self, cancel: &Cancel) {
        let mut stamp = DefaultHasher::new();
        add_to_stamp(&self.inbox.path, &self.left_out, &mut stamp);
        let has_changed = self.whole.update(stamp.finish());
        let is_quiet = self.whole.is_due();
        if !has_changed && !is_quiet && !self.hand_ins.values().any(Sighting::is_due) {
            return;
        }
        self.whole.due = self.whole.due.filter(|_| !is_quiet);
        let selection = Selection {
            left_out: &self.left_out,
            at: None,
        };
        let is_empty = self
            .inbox
            .path
            .read_dir()
            .is_ok_and(|mut it| it.next().is_none());
        match Export::open(&self.inbox.path, Some(Holds::Class), selection) {
            Ok(export) => self.take_in(&export, cancel),
            Err(error) => {
                self.hand_ins.clear();
                if is_quiet && !is_empty {
                    self.warn_once(&error.to_string());
                }
            }
        }
    }

    fn take_in(&mut self, export: &Export, cancel: &Cancel) {
        let keys = HashSet::<&String>::from_iter(export.submissions.iter().map(|it| &it.key));
        self.hand_ins.retain(|key, _| keys.contains(key));
        let mut due = Vec::new();
        for (at, submission) in export.submissions.iter().enumerate() {
            let stamp = submission.stamp();
            let sighting = self
                .hand_ins
                .entry(submission.key.clone())
                .or_insert(Sighting::new(stamp));
            sighting.update(stamp);
            due.extend(sighting.is_due().then_some(at));
        }
        if due.is_empty() {
            return;
        }
        export.warnings.iter().for_each(|it| self.warn_once(it));
        let again = match admit(&self.request, self.inbox, export, &due, self.events, cancel) {
            Ok(added) => {
                added
                    .iter()
                    .filter(|it| it.new)
                    .for_each(|it| self.events.report(Event::Added(it)));
                added.iter().any(|it| it.for_now)
            }
            Err(Error::Interrupted) => return,
            Err(error) => {
                self.warn_once(&error.to_string());
                true
            }
        };
        for at in due {
            if let Some(sighting) = self.hand_ins.get_mut(&export.submissions[at].key) {
                sighting.due = again.then(|| Instant::now() + RETRY);
            }
        }
    }

    fn warn_once(&mut self, text: &str) {
        if self.told.insert(text.to_owned()) {
            self.events.report(Event::Warning(printable(text)));
        }
    }
}

/// Adds the name, size and time of everything at `path`. Only a link at `path` itself is followed.
fn add_to_stamp(path: &Path, left_out: &[PathBuf], stamp: &mut DefaultHasher) {
    let mut unread = Vec::from_iter(dunce::canonicalize(path));
    while let Some(path) = unread.pop() {
        match path.symlink_metadata() {
            _ if left_out.contains(&path) => {}
            Ok(found) if found.is_dir() => {
                unread.extend(
                    path.read_dir()
                        .into_iter()
                        .flatten()
                        .flatten()
                        .map(|it| it.path()),
                );
            }
            found => (path, found.map(|it| (it.len(), it.modified().ok())).ok()).hash(stamp),
        }
    }
}
