//! A teacher's gradebook from a course site, to be filled in.

mod grade_sheet;
mod matching;

use std::collections::BTreeMap;
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_text::{TextFile, counted, read_within, shown_path};

use crate::export::Person;
use crate::figure;
use crate::sheet::{decode_within, encoding_advice};
use crate::sites::SITES;
pub(crate) use grade_sheet::{GradeSheet, GradebookFormat, title, word_and_number};
use matching::Index;

const MOST_MIB: u64 = 16;
/// Canvas's words for a student who is excused, or was not given the assignment.
const NOT_TO_BE_MARKED: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    file: TextFile,
    grades: GradeSheet,
    column: usize,
}

/// The copy of a gradebook, with the marks in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// Whoever is on one side only, and marks that were replaced.
    pub warnings: Vec<String>,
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
        Ok(Gradebook {
            column: column.map_err(|why| why + &advice)?,
            grades,
            file,
        })
    }

    /// What the course site says that the assignment is out of.
    pub fn maximum(&self) -> Option<f64> {
        let maximum = self.grades.number(&self.grades.maximum(self.column)?);
        maximum.filter(|&maximum| maximum > 0.0)
    }

    /// How many of `people` have a row.
    pub fn count_found<'a>(&self, people: impl Iterator<Item = &'a Person>) -> usize {
        let people = Vec::from_iter(people);
        let index = Index::new(&self.grades, &people);
        people.iter().filter(|it| index.rows_of(it).is_ok()).count()
    }

    pub fn fill(&self, marks: &[(&Person, f64)]) -> Filled {
        let people = Vec::from_iter(marks.iter().map(|(person, _)| *person));
        let (index, mut warnings) = (Index::new(&self.grades, &people), Vec::new());
        let mut claims: BTreeMap<usize, Vec<(&Person, f64)>> = BTreeMap::new();
        for &(person, points) in marks {
            match index.rows_of(person) {
                Ok(rows) => rows
                    .into_iter()
                    .for_each(|row| claims.entry(row).or_default().push((person, points))),
                Err(why) => warnings.push(format!("{person} is not in the gradebook{why}")),
            }
        }
        let mut has_unmatched_name = !warnings.is_empty();
        let (mut edits, mut replaced) = (Vec::new(), 0);
        let decimal_mark = self.grades.decimal_mark(self.column);
        for &row in &self.grades.students {
            let (who, old) = (index.who(row), self.grades.sheet.cell(row, self.column));
            let left_alone = format!("the row of {who} was left alone, as");
            match claims.get(&row).map_or(&[][..], Vec::as_slice) {
                [] => warnings.push(format!("{who} is in the gradebook, with no submission")),
                [_] if NOT_TO_BE_MARKED.contains(&&*old.to_ascii_uppercase()) => {
                    warnings.push(format!("{left_alone} it says `{old}`"));
                }
                [(person, points)] => {
                    let new = figure(*points);
                    let differs = self.grades.number(&old) != new.parse().ok();
                    replaced += usize::from(!old.is_empty() && differs);
                    let new = new.replace('.', decimal_mark);
                    edits.push(self.grades.sheet.edit(row, self.column, &new));
                    if index.fits_by_number_alone(row, person) {
                        has_unmatched_name = true;
                        warnings.push(format!(
                            "the mark of {person} went to {who}, who has that number but another name"
                        ));
                    }
                }
                [(one, _), (other, _), ..] => {
                    warnings.push(format!("{left_alone} both {one} and {other} fit it"));
                }
            }
        }
        if replaced > 0 {
            let earlier = counted(replaced, "earlier mark");
            warnings.push(format!("the copy of the gradebook replaces {earlier}"));
        }
        let advice = encoding_advice(&self.file).filter(|_| has_unmatched_name);
        warnings.extend(advice.map(|advice| format!("the gradebook {advice}")));
        Filled {
            marks: edits.len(),
            bytes: self.file.edited(edits),
            warnings,
        }
    }
}
