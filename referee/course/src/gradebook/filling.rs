//! Puts marks and comments into a copy of a gradebook.

use std::collections::{BTreeMap, BTreeSet};

use broadside_text::{counted, excerpt};

use super::comment::{comment, is_replaceable};
use super::{Gradebook, Index};
use crate::export::Person;
use crate::figure;
use crate::sheet::{encoding_advice, letters};

/// Sites' words for a student who is excused, or was not given the assignment.
const NOT_TO_BE_MARKED: [&str; 3] = ["EX", "N/A", "EXEMPT"];
/// How Blackboard's cells begin until they have a mark.
const NOT_YET_MARKED: [&str; 3] = ["Needs Grading", "Needs Marking", "In Progress"];
/// `No` in the languages of many sites.
const NO: &str = "no non nein não nee nej nei ei nie ne nem nu ez hayır tidak không нет ні не όχι \
    否 いいえ 아니오 아니요 לא لا خیر";

/// What goes into one student's row.
pub struct Grade<'a> {
    pub person: &'a Person,
    /// `None` while a part of the mark is missing. The row is then left alone.
    pub points: Option<f64>,
    /// A sentence or two, for a gradebook that has a column for comments.
    pub summary: &'a str,
}

/// The copy of a gradebook, with the marks in it.
pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// Whoever is on one side only, rows that were left alone, and marks that were replaced.
    pub warnings: Vec<String>,
}

impl Gradebook {
    pub fn fill(&self, grades: &[Grade]) -> Filled {
        let people = Vec::from_iter(grades.iter().map(|it| it.person));
        let (index, mut warnings) = (Index::new(&self.grades, &people), Vec::new());
        let mut claims: BTreeMap<usize, Vec<&Grade>> = BTreeMap::new();
        for grade in grades {
            match index.rows_of(grade.person) {
                Ok(rows) => {
                    (rows.into_iter()).for_each(|row| claims.entry(row).or_default().push(grade))
                }
                Err(why) => warnings.push(format!("{} is not in the gradebook{why}", grade.person)),
            }
        }
        let mut has_unmatched_name = !warnings.is_empty();
        let (mut edits, mut marks, mut replaced, mut kept_comments) = (Vec::new(), 0, 0, 0);
        let (sheet, format) = (&self.grades.sheet, self.grades.format);
        let decimal_mark = self.grades.decimal_mark(self.column);
        let lock = (format.lock_column)(&self.grades, self.column);
        let comments = (format.comment_column)(&self.grades, self.column);
        for &row in &self.grades.students {
            let who = index.who(row);
            let Some(claims) = claims.get(&row) else {
                warnings.push(format!("{who} is in the gradebook, with no submission"));
                continue;
            };
            if let Some(why) = self.reason_to_leave(row, claims, lock) {
                warnings.push(format!("the row of {who} was left alone, as {why}"));
                continue;
            }
            let (grade, Some(points)) = (claims[0], claims[0].points) else {
                continue;
            };
            let new = match &self.scale {
                Some(scale) => scale.label(points).to_owned(),
                None => figure(points).replace('.', decimal_mark),
            };
            replaced += usize::from(self.has_other_mark(row, &new, points));
            let mut cells = BTreeMap::from([(self.column, new)]);
            match comments.filter(|_| !grade.summary.is_empty()) {
                Some(column) if is_replaceable(&sheet.cell(row, column)) => {
                    cells.insert(column, comment(grade.summary));
                }
                column => kept_comments += usize::from(column.is_some()),
            }
            edits.extend(sheet.edits(row, cells));
            marks += 1;
            if index.fits_by_number_alone(row, grade.person) {
                has_unmatched_name = true;
                warnings.push(format!(
                    "the mark of {} went to {who}, who has that number but another name",
                    grade.person
                ));
            }
        }
        if replaced > 0 {
            let earlier = counted(replaced, "earlier mark");
            warnings.push(format!("the copy of the gradebook replaces {earlier}"));
        }
        if kept_comments > 0 {
            let kept = counted(kept_comments, "comment");
            warnings.push(format!(
                "the gradebook keeps {kept} of yours in place of a summary"
            ));
        }
        warnings.extend(lock.and_then(|column| self.doubt_about_locks(column)));
        let advice = encoding_advice(&self.file).filter(|_| has_unmatched_name);
        warnings.extend(advice.map(|advice| format!("the gradebook {advice}")));
        Filled {
            marks,
            bytes: self.file.edited(edits),
            warnings,
        }
    }

    /// Why none of the grades that claim `row` may go into it.
    fn reason_to_leave(
        &self,
        row: usize,
        claims: &[&Grade],
        lock: Option<usize>,
    ) -> Option<String> {
        let cell = |column| self.grades.sheet.cell(row, column);
        let old = cell(self.column);
        Some(match claims {
            [one, other, ..] => format!("both {} and {} fit it", one.person, other.person),
            _ if NOT_TO_BE_MARKED.contains(&&*old.to_ascii_uppercase()) => {
                format!("it says `{old}`")
            }
            _ if lock.is_some_and(|column| is_no(&cell(column))) => format!(
                "its mark is locked; unlock it in {}, and download the file again",
                self.grades.site
            ),
            _ => return None,
        })
    }

    fn has_other_mark(&self, row: usize, new: &str, points: f64) -> bool {
        let old = self.grades.sheet.cell(row, self.column);
        let is_unmarked = old.is_empty() || NOT_YET_MARKED.iter().any(|it| old.starts_with(it));
        !is_unmarked && old != new && self.grades.number(&old) != Some(crate::rounded(points))
    }

    /// A warning if some rows are locked, in a language whose `No` is not known.
    fn doubt_about_locks(&self, column: usize) -> Option<String> {
        let answers = BTreeSet::from_iter(self.grades.cells(column).filter(|it| !it.is_empty()));
        (answers.len() > 1 && !answers.iter().any(|it| is_no(it))).then(|| {
            format!(
                "{} will ignore the rows that say no under `{}`",
                self.grades.site,
                excerpt(&self.grades.heading(column), 60)
            )
        })
    }
}

fn is_no(cell: &str) -> bool {
    let cell = letters(cell);
    NO.split_whitespace().any(|no| letters(no) == cell)
}
