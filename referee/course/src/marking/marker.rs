//! What every stage of marking works with.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, MutexGuard};

use broadside_launch::{Options, Source};
use broadside_matches::{Entrant, Error, Plan, Result, in_parallel};
use broadside_runs::{Event, Events, Machine};

use super::student::{ReadyBot, StudentsBot};
use crate::adjustments::Adjustments;
use crate::folder::GradingFolder;
use crate::readiness::{Builder, Built};
use crate::saved::Version;
use crate::{ExportKind, Rubric};

/// The folder in `records/` for the games of bots that get no mark.
const SAMPLES: &str = "_samples";

/// Paths relative to `records/`. The `shared` ones count for two students.
#[derive(Default)]
pub(crate) struct RecordsUsed {
    pub all: BTreeSet<String>,
    pub shared: BTreeSet<String>,
}

pub(crate) struct Marker<'a> {
    pub rubric: &'a Rubric,
    /// The seed, rules and limits. This plan's style and entrants are not used.
    pub terms: &'a Plan,
    pub rules_file: Option<&'a Path>,
    pub folder: &'a mut GradingFolder,
    pub builder: Builder<'a>,
    pub machine: Machine,
    pub adjustments: &'a mut Adjustments,
    pub export_kind: ExportKind,
    pub is_of_one_bot: bool,
    /// Whether students see their feedback at once, and may hand in again. It then quotes nothing
    /// that a bot wrote in a marked game, where it could have noted the fleets.
    pub tells_at_once: bool,
    /// Whether the sample bots are to play the items, for the overview.
    pub has_overview: bool,
    pub events: &'a dyn Events,
    /// The records that have been read or played so far.
    pub records_used: Mutex<RecordsUsed>,
}

impl Marker<'_> {
    /// Does `job` for all `items` in parallel, as a stage of the progress called `name`.
    pub(super) fn stage<T: Sync, U: Send + Sync>(
        &self,
        name: &str,
        items: &[T],
        job: impl Fn(&T) -> Result<U> + Sync,
    ) -> Result<Vec<U>> {
        let steps = items.len();
        self.events.report(Event::Stage { name, steps });
        let jobs = self.events.watch().map_or(self.machine.jobs(), |_| 1);
        in_parallel(items, jobs, |item| {
            if self.builder.options.cancel.is_cancelled() {
                return Err(Error::Interrupted);
            }
            job(item).inspect(|_| self.events.report(Event::StepDone))
        })
    }

    /// Readies a bot of the teacher's. It never runs as a submission's user, who could stop it.
    pub(super) fn teachers_bot(&self, source: &Source) -> Result<ReadyBot> {
        let name = broadside_launch::names(std::slice::from_ref(source)).remove(0);
        let options = Options {
            user: None,
            ..self.builder.options.clone()
        };
        let prepared = broadside_launch::prepare(source, &options)?;
        Ok(ReadyBot {
            records: self.folder.all_records().join(SAMPLES).join(&name),
            entrant: self.entrant(&name, source.clone(), prepared.fingerprint.clone()),
            prepared,
        })
    }

    pub(super) fn students_bot(&self, key: &str, built: Built) -> StudentsBot {
        let fingerprint = built.folder.file_name().unwrap_or_default();
        let version = Version {
            key: key.to_owned(),
            fingerprint: fingerprint.to_string_lossy().into(),
            attempt: self.folder.state.attempts.get(key).copied().unwrap_or(0),
        };
        let ready = ReadyBot {
            entrant: self.entrant(key, Source::Path(built.folder), built.fingerprint),
            prepared: built.prepared,
            records: self.folder.records(&version),
        };
        StudentsBot { version, ready }
    }

    pub(super) fn records_used(&self) -> MutexGuard<'_, RecordsUsed> {
        self.records_used
            .lock()
            .expect("noting a path does not panic")
    }

    /// Notes that a mark is read from the record at `path`, which may be `shared` by two.
    pub(super) fn note_record(&self, path: &Path, shared: bool) {
        if let Ok(inside) = path.strip_prefix(self.folder.all_records())
            && !inside.starts_with(SAMPLES)
        {
            let (inside, mut used) = (
                inside.to_string_lossy().replace('\\', "/"),
                self.records_used(),
            );
            used.shared.extend(shared.then(|| inside.clone()));
            used.all.insert(inside);
        }
    }

    fn entrant(&self, name: &str, source: Source, fingerprint: String) -> Entrant {
        Entrant {
            name: name.to_owned(),
            revision: 1,
            source,
            fingerprint,
            first_fingerprint: None,
            clock: self.terms.clock,
            memory: self.terms.memory,
        }
    }
}
