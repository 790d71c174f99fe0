//! `grading.json`: what a grading remembers from one run to the next.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use broadside_launch::Source;
use broadside_matches::{Error, Relocation, Result, RunFolder};
use broadside_runs::{Machine, Saving};
use serde::{Deserialize, Serialize};

use crate::GradingRequest;
use crate::adjustments::SavedAdjustments;
use crate::files::is_same_file;

pub(crate) const STATE_FILE: &str = "grading.json";
/// The newest format that this release reads, and the one that it writes.
pub(crate) const FORMAT: u32 = 2;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct GradingState {
    pub format: u32,
    pub seed: String,
    /// The folder in which the latest request was made.
    pub directory: PathBuf,
    #[serde(flatten)]
    pub latest: Option<SavedRequest>,
    /// The key of everyone marked so far.
    pub students: BTreeSet<String>,
    /// Who was in the league when its lots were drawn.
    pub field: Vec<Version>,
    /// By key, the fingerprint that the code of each of the field had then.
    #[serde(default)]
    pub field_code: BTreeMap<String, String>,
    /// By key, how often a student has been marked afresh.
    #[serde(default)]
    pub attempts: BTreeMap<String, u32>,
    /// The records that the latest marks were read from, relative to `records/`.
    #[serde(default)]
    pub records: BTreeSet<String>,
    /// Those of `records` that count for two students.
    #[serde(default)]
    pub shared_records: BTreeSet<String>,
    /// Where the league has several rule sets: for each, those of the field who cannot play it.
    #[serde(default)]
    pub sitting_out: BTreeMap<String, BTreeSet<String>>,
    /// The names that the grading has taken in its folder, of those that a teacher might use too.
    #[serde(default)]
    pub own_names: BTreeSet<String>,
    /// By name, the revision of each built-in bot when the class was marked. By default, 1.
    #[serde(default)]
    pub revisions: BTreeMap<String, u32>,
    #[serde(default)]
    pub adjustments: SavedAdjustments,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedRequest {
    Request(Box<GradingRequest>),
    /// Format 1 saved the command line, which only the command line's parser can read.
    Arguments(Vec<String>),
}

/// One state of one student's submission.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Version {
    pub key: String,
    pub fingerprint: String,
    /// One more each time that the student is marked afresh.
    #[serde(default)]
    pub attempt: u32,
}

impl Version {
    /// Whether both are the same files of the same student.
    pub fn is_same_bot(&self, other: &Version) -> bool {
        (&self.key, &self.fingerprint) == (&other.key, &other.fingerprint)
    }

    /// Makes a folder's `name` particular to this attempt.
    pub fn label(&self, name: &str) -> String {
        match self.attempt {
            0 => name.to_owned(),
            attempt => format!("{name}.{attempt}"),
        }
    }
}

impl GradingState {
    /// Reads the state in `folder`; `None` if it holds no grading.
    pub fn read(folder: &Path) -> Result<Option<GradingState>> {
        let path = folder.join(STATE_FILE);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = fs::read(&path).map_err(Error::at_path(format!("read {}", path.display())))?;
        let damaged =
            |why: String| Error::Damaged(format!("cannot read {}: {why}", path.display()));
        match serde_json::from_slice::<Self>(&bytes).map_err(|why| damaged(why.to_string()))? {
            state if (1..=FORMAT).contains(&state.format) => Ok(Some(state)),
            _ => Err(damaged("another release of Broadside wrote it".into())),
        }
    }
}

/// A grading on the disk, which can be resumed or verified.
pub struct SavedGrading {
    folder: PathBuf,
    state: GradingState,
}

impl SavedGrading {
    /// The grading in `folder` or, with none named, in the newest default folder if that holds one.
    pub fn find(folder: Option<&Path>) -> Result<Option<SavedGrading>> {
        let folder = folder.map(Path::to_owned).or_else(RunFolder::last_used);
        let Some(folder) = folder.and_then(|folder| std::path::absolute(folder).ok()) else {
            return Ok(None);
        };
        Ok(GradingState::read(&folder)?.map(|state| SavedGrading { folder, state }))
    }

    pub fn request(&self) -> Result<SavedRequest> {
        let lost = || Error::Damaged("the grading's saved request is damaged".into());
        self.state.latest.clone().ok_or_else(lost)
    }

    /// The request that finishes this grading on `machine`, given the `earlier` one that it saved.
    pub fn resume(self, earlier: GradingRequest, machine: Machine) -> Result<GradingRequest> {
        let began_in = &self.state.directory;
        let relocation = self.relocation(&earlier);
        let directory = relocation.path(began_in);
        let place = format!("go to {}, where the grading began", directory.display());
        directory.metadata().map_err(Error::at_path(place))?;
        let is_here = is_same_file(&directory, Path::new("."));
        let mut request = earlier.with_paths(|path| {
            let moved = relocation.path(&began_in.join(path));
            let is_as_typed = is_here && moved == directory.join(path);
            if is_as_typed { path.to_owned() } else { moved }
        });
        (request.redraw, request.afresh) = (false, Vec::new());
        request.options.saving = Saving::In(self.folder);
        let pin = machine.pin.or(request.options.machine.pin);
        request.options.machine = Machine { pin, ..machine };
        Ok(request)
    }

    /// How the files of the `earlier` request have moved with the grading.
    fn relocation(&self, earlier: &GradingRequest) -> Relocation {
        let began_in = &self.state.directory;
        let default_parent = Path::new(RunFolder::DEFAULT_PARENT);
        let is_default = (self.folder.parent()).is_some_and(|it| it.ends_with(default_parent));
        let name = self.folder.file_name().filter(|_| is_default);
        let out = earlier.options.saving.named_folder().cloned();
        let out = out.or(name.map(|name| default_parent.join(name)));
        let was = out.map(|out| began_in.join(out));
        let files = [&earlier.rubric, &earlier.submissions];
        let files = files.map(|file| Source::Path(began_in.join(file)));
        Relocation::find(was.as_deref(), &self.folder, &files)
    }
}

/// The runs that a grading's marks were read from; `None` if `folder` holds no grading.
pub fn runs_of_grading(folder: &Path) -> Option<Vec<RunFolder>> {
    folder.join(STATE_FILE).is_file().then(|| {
        let trials = entries(folder.join("records"))
            .flat_map(entries)
            .flat_map(entries);
        let runs = trials.map(|path| RunFolder::at(&path));
        runs.filter(RunFolder::holds_run).collect()
    })
}

/// What `folder` holds, or nothing if it cannot be read.
fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}
