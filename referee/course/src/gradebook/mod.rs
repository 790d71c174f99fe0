//! A teacher's gradebook from a course site, to be filled in.

mod comment;
mod filling;
mod grade_sheet;
mod hand_ins;
mod matching;
mod scale;

use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_text::{TextFile, read_within, shown_path};

use crate::export::Person;
use crate::sheet::{decode_within, encoding_advice};
use crate::sites::SITES;
pub use filling::{Filled, Grade};
pub(crate) use grade_sheet::{GradeSheet, GradebookFormat, Ids, word_and_number};
use matching::Index;
pub(crate) use scale::Scale;

const MOST_MIB: u64 = 16;

pub struct Gradebook {
    file: TextFile,
    grades: GradeSheet,
    column: usize,
    /// The labels that the assignment takes in place of numbers.
    pub(crate) scale: Option<Scale>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let shown = shown_path(path);
        let bytes = read_within(path, MOST_MIB << 20);
        let bytes = bytes.map_err(Error::at_path(format!("read {shown}")))?;
        Gradebook::parse(&bytes, column).map_err(|why| Error::input(format!("{shown}: {why}")))
    }

    pub fn parse(bytes: &[u8], column: Option<&str>) -> std::result::Result<Gradebook, String> {
        let file = decode_within(bytes, MOST_MIB)?;
        let formats = (SITES.iter().rev()).filter_map(|it| Some((it.name, it.gradebook.as_ref()?)));
        let grades = GradeSheet::find(&file.text, &Vec::from_iter(formats))?;
        let advice = encoding_advice(&file).filter(|_| column.is_some_and(|it| !it.is_ascii()));
        let advice = advice.map_or(String::new(), |advice| format!("\n  it {advice}"));
        let column = grades.column_for_marks(column);
        let column = column.map_err(|why| why + &advice)?;
        let labels = grades.maximum(column).unwrap_or_default();
        let scale = Scale::of(&labels);
        if let Some(advice) =
            encoding_advice(&file).filter(|_| scale.is_some() && !labels.is_ascii())
        {
            return Err(format!("it has a scale, and {advice}"));
        }
        Ok(Gradebook {
            column,
            scale,
            grades,
            file,
        })
    }

    /// What the course site says that the assignment is out of.
    pub fn maximum(&self) -> Option<f64> {
        let maximum = self.grades.number(&self.grades.maximum(self.column)?);
        maximum.filter(|&maximum| maximum > 0.0 && self.scale.is_none())
    }

    /// How many of `people` have a row.
    pub fn count_found<'a>(&self, people: impl Iterator<Item = &'a Person>) -> usize {
        let people = Vec::from_iter(people);
        let index = Index::new(&self.grades, &people);
        people.iter().filter(|it| index.rows_of(it).is_ok()).count()
    }
}
