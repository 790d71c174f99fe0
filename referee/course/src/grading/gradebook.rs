//! The gradebook is checked before any game, and filled in after the last.

use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_runs::{Event, Events};
use broadside_text::{counted, shown_path};

use crate::export::extension;
use crate::files::{is_same_file, write_whole};
use crate::{Export, Grade, Gradebook, GradebookRequest, Mark, Marks, Rubric, figure};

impl GradebookRequest {
    pub(super) fn open(
        &self,
        export: &Export,
        rubric: &Rubric,
        rubric_file: &Path,
        events: &dyn Events,
    ) -> Result<Gradebook> {
        let (mut book, copy) = (
            Gradebook::read(&self.file, self.column.as_deref())?,
            &self.copy,
        );
        let is_sheet = ["csv".into(), extension(&self.file)].contains(&extension(copy));
        let is_input = is_same_file(&self.file, copy) || is_same_file(rubric_file, copy);
        if is_input || (copy.exists() && !(is_sheet && copy.is_file())) {
            return Err(Error::input(format!(
                "--gradebook-out would overwrite {}; name a new file",
                shown_path(copy)
            )));
        }
        let people = export.submissions.iter().flat_map(|it| &it.people);
        if book.count_found(people) == 0 {
            let doubt = "none of these students is in the gradebook; is it this class's?";
            events.report(Event::Warning(doubt.into()));
        }
        if let Some(scale) = &mut book.scale {
            scale
                .divide(&self.bands, rubric.points())
                .map_err(Error::input)?;
            let told = format!("the assignment has a scale, so points become labels: {scale}");
            events.report(match self.bands.is_empty() {
                true => Event::Warning(format!("{told}. --bands sets other bounds")),
                false => Event::Note(told),
            });
            return Ok(book);
        } else if !self.bands.is_empty() {
            return Err(Error::input(
                "--bands needs a Moodle assignment that is graded on a scale",
            ));
        }
        let points = figure(rubric.points());
        match book.maximum().map(figure) {
            None if self.scale => {
                return Err(Error::input(
                    "--scale needs the assignment's maximum, and the gradebook gives none",
                ));
            }
            Some(maximum) if !self.scale && maximum != points => {
                events.report(Event::Warning(format!(
                    "the rubric is out of {points} and the gradebook out of {maximum}; --scale converts the marks"
                )));
            }
            None => events.report(Event::Warning(format!(
                "cannot read the assignment's maximum in the gradebook, so the marks are written \
                 as they are, out of {points}; check that it is out of as much"
            ))),
            _ => {}
        }
        Ok(book)
    }

    pub(super) fn fill(
        &self,
        book: &Gradebook,
        marks: &mut Marks,
        events: &dyn Events,
    ) -> Result<()> {
        let maximum = book.maximum().filter(|_| self.scale);
        let points = |mark: &Mark| match maximum {
            Some(maximum) if mark.max_points > 0.0 => {
                Some(mark.points? * maximum / mark.max_points)
            }
            _ => mark.points,
        };
        let given = marks.students.iter().map(|it| Grade {
            person: &it.person,
            points: points(it),
            summary: &it.comment,
        });
        let filled = book.fill(&Vec::from_iter(given));
        write_whole(&self.copy, &filled.bytes)?;
        let (count, copy) = (counted(filled.marks, "mark"), shown_path(&self.copy));
        events.report(Event::Note(format!("wrote {count} to {copy}")));
        marks.warnings.extend(filled.warnings);
        Ok(())
    }
}
