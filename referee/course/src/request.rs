//! What a teacher asks of a grading. The grading saves it, so its serialised form is stable.

use std::path::{Path, PathBuf};

use broadside_runs::{RunOptions, Saving};
use serde::{Deserialize, Serialize};

use crate::Holds;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GradingRequest {
    /// The folder that the request was made in; empty for the current one.
    #[serde(skip)]
    pub directory: PathBuf,
    /// A folder or archive of submissions, or one bot.
    pub submissions: PathBuf,
    /// What `submissions` holds; `None` tells that by its files.
    pub holds: Option<Holds>,
    /// A list of who is behind each login.
    #[serde(default)]
    pub roster: Option<PathBuf>,
    /// The time after which hand-ins and commits do not count, as it was typed.
    #[serde(default)]
    pub at: Option<String>,
    pub rubric: PathBuf,
    /// Whether to draw the league again, among all who have now handed in.
    #[serde(skip)]
    pub redraw: bool,
    /// The students whose games are to be played again, each by name or id.
    #[serde(skip)]
    pub afresh: Vec<String>,
    /// A file of adjustments. It is not saved here, since the grading remembers its rows.
    #[serde(skip)]
    pub adjust: Option<PathBuf>,
    pub seed_file: Option<PathBuf>,
    pub gradebook: Option<GradebookRequest>,
    /// Where to write the results, when marking one submission as Gradescope's autograder.
    pub gradescope_results: Option<PathBuf>,
    /// The rubric fills the gaps in these.
    pub options: RunOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GradebookRequest {
    pub file: PathBuf,
    /// Where to write the copy that has the marks.
    pub copy: PathBuf,
    pub column: Option<String>,
    /// Whether to scale the marks to the gradebook's maximum.
    pub scale: bool,
    /// For an assignment with a scale of labels, the least points for each after the first.
    #[serde(default)]
    pub bands: Vec<f64>,
}

impl GradingRequest {
    /// The same request with `change` made to each of its paths.
    pub(crate) fn with_paths(mut self, change: impl Fn(&Path) -> PathBuf) -> GradingRequest {
        let mut paths = vec![&mut self.directory, &mut self.submissions, &mut self.rubric];
        paths.extend(
            self.seed_file
                .iter_mut()
                .chain(&mut self.roster)
                .chain(&mut self.gradescope_results),
        );
        paths.extend(
            self.gradebook
                .iter_mut()
                .flat_map(|it| [&mut it.file, &mut it.copy]),
        );
        if let Saving::In(folder) = &mut self.options.saving {
            paths.push(folder);
        }
        paths.into_iter().for_each(|path| *path = change(path));
        if let Some(file) = self.options.terms.rules_file() {
            self.options.terms.rules = Some(change(file).to_string_lossy().into());
        }
        self
    }
}
