//! A finished grading, as JSON and as a spreadsheet.

use std::path::PathBuf;

use broadside_matches::{Error, Result};
use broadside_runs::Format;
use broadside_text::csv_text;
use serde::Serialize;

use crate::files::write_whole;
use crate::{Mark, Marks, figure};

/// Serialised, it is `marks.json`.
#[derive(Serialize)]
pub struct Grading {
    pub(super) format: u32,
    pub rules: String,
    pub seed: String,
    /// Where it is saved, if it is.
    #[serde(rename = "run")]
    pub folder: Option<PathBuf>,
    #[serde(flatten)]
    pub marks: Marks,
    /// The file in which to fill in the marks and times that are missing.
    pub blank: Option<PathBuf>,
    /// The names of what was written in `folder` beside the marks and the feedback.
    #[serde(skip)]
    pub extras: Vec<&'static str>,
    #[serde(skip)]
    pub is_of_one_bot: bool,
    /// How the rubric asks for the marks to be printed.
    #[serde(skip)]
    pub rubric_format: Option<Format>,
}

impl Grading {
    /// The columns of [`Grading::spreadsheet`] that hold text, not figures.
    pub fn text_columns(&self) -> Vec<usize> {
        let items = self.marks.students.first().map_or(0, |it| it.items.len());
        let changes = self.has_changes().then_some(7 + 2 * items + 2);
        [0, 1, 6].into_iter().chain(changes).collect()
    }

    /// Whether any mark can differ from the computed one. Only then are there columns for that.
    fn has_changes(&self) -> bool {
        let has_changes = |it: &Mark| it.lateness.is_some() || !it.changes().is_empty();
        self.marks.students.iter().any(has_changes)
    }

    pub fn json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(Error::input)
    }

    /// A header, and a row for each student.
    pub fn spreadsheet(&self) -> Vec<Vec<String>> {
        let students = &self.marks.students;
        let items = students.iter().take(1).flat_map(|it| &it.items);
        let items = items.flat_map(|it| [it.name.clone(), format!("{} margin", it.name)]);
        let first = "name id points max_points margin late problem".split(' ');
        let has_changes = self.has_changes();
        let last = ["computed", "late_penalty", "changes"].map(String::from);
        let last = last.into_iter().filter(|_| has_changes);
        let header = first.map(String::from).chain(items).chain(last).collect();
        let rows = students.iter().map(|mark| row(mark, has_changes));
        [header].into_iter().chain(rows).collect()
    }

    /// Writes `marks.json` and `marks.csv`. Unsaved marks lose their paths, which lead nowhere.
    pub(super) fn save(&mut self) -> Result<()> {
        let Some(folder) = &self.folder else {
            for mark in &mut self.marks.students {
                mark.feedback = None;
                mark.items.iter_mut().for_each(|item| item.record = None);
            }
            return Ok(());
        };
        write_whole(&folder.join("marks.json"), (self.json()? + "\n").as_bytes())?;
        let csv = csv_text(&self.spreadsheet(), &self.text_columns());
        // Without the byte-order mark, Excel garbles accents.
        write_whole(
            &folder.join("marks.csv"),
            format!("\u{feff}{csv}\n").as_bytes(),
        )
    }
}

fn row(mark: &Mark, with_changes: bool) -> Vec<String> {
    let points = |points: Option<f64>| points.map_or("missing".into(), figure);
    let mut row = vec![mark.name.clone(), mark.id.clone().unwrap_or_default()];
    row.extend([
        points(mark.points),
        figure(mark.max_points),
        figure(mark.margin),
        mark.late.map_or("unknown".into(), |late| late.to_string()),
        mark.problem.clone().unwrap_or_default(),
    ]);
    for item in &mark.items {
        let margin = item.margin.map(figure).unwrap_or_default();
        row.extend([points(item.points), margin]);
    }
    if with_changes {
        let penalty = mark.lateness.as_ref().map_or(0.0, |it| it.penalty);
        row.extend([mark.computed, penalty].map(figure));
        row.push(mark.changes().join("; "));
    }
    row
}
