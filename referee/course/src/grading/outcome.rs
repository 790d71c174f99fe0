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
    #[serde(skip)]
    pub is_of_one_bot: bool,
    /// How the rubric asks for the marks to be printed.
    #[serde(skip)]
    pub rubric_format: Option<Format>,
}

impl Grading {
    /// The columns of [`Grading::spreadsheet`] that hold text, not figures.
    pub const TEXT_COLUMNS: [usize; 3] = [0, 1, 6];

    pub fn json(&self) -> Result<String> {
        serde_json::to_string(self).map_err(Error::input)
    }

    /// A header, and a row for each student.
    pub fn spreadsheet(&self) -> Vec<Vec<String>> {
        let students = &self.marks.students;
        let items = students.iter().take(1).flat_map(|it| &it.items);
        let items = items.flat_map(|it| [it.name.clone(), format!("{} margin", it.name)]);
        let first = "name id points max_points margin late problem".split(' ');
        let header = first.map(String::from).chain(items).collect();
        [header]
            .into_iter()
            .chain(students.iter().map(row))
            .collect()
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
        let csv = csv_text(&self.spreadsheet(), &Grading::TEXT_COLUMNS);
        // Without the byte-order mark, Excel garbles accents.
        write_whole(
            &folder.join("marks.csv"),
            format!("\u{feff}{csv}\n").as_bytes(),
        )
    }
}

fn row(mark: &Mark) -> Vec<String> {
    let mut row = vec![mark.name.clone(), mark.id.clone().unwrap_or_default()];
    row.extend([mark.points, mark.max_points, mark.margin].map(figure));
    row.extend([
        mark.late.to_string(),
        mark.problem.clone().unwrap_or_default(),
    ]);
    for item in &mark.items {
        row.extend([
            figure(item.points),
            item.margin.map(figure).unwrap_or_default(),
        ]);
    }
    row
}
