//! The gradebook is checked before any game, and filled in after the last.

use std::path::{Path, PathBuf};

use broadside_course::{Export, Gradebook, Mark, Marks, Rubric, figure, write_whole};
use broadside_matches::{Error, Result};
use broadside_text::counted;
use clap::Args;

use super::is_same_file;
use crate::output;

#[derive(Args)]
#[command(next_help_heading = "The gradebook")]
pub struct GradebookFlags {
    /// Your export of the Canvas gradebook, or Moodle's grading worksheet
    #[arg(long, value_name = "FILE.csv", requires = "gradebook_out")]
    gradebook: Option<PathBuf>,

    /// Where to write its copy, with the marks filled in
    #[arg(long, value_name = "FILE.csv", requires = "gradebook")]
    gradebook_out: Option<PathBuf>,

    /// The column for the marks [default: Moodle's `Grade`, or Canvas's only assignment]
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,

    /// Scale the marks to the maximum that the gradebook gives
    #[arg(long, requires = "gradebook")]
    scale: bool,
}

impl GradebookFlags {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.gradebook.iter().chain(&self.gradebook_out).cloned()
    }

    pub fn check(
        &self,
        export: &Export,
        rubric: &Rubric,
        rubric_file: &Path,
    ) -> Result<Option<Gradebook>> {
        let (Some(path), Some(out)) = (&self.gradebook, &self.gradebook_out) else {
            return Ok(None);
        };
        let book = Gradebook::read(path, self.column.as_deref())?;
        let is_csv = out
            .extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("csv"));
        let is_input = [path, rubric_file].iter().any(|it| is_same_file(it, out));
        if is_input || (out.exists() && !(is_csv && out.is_file())) {
            return Err(Error::input(format!(
                "--gradebook-out would overwrite {}; name a new file",
                output::shown_path(out)
            )));
        }
        let people = export.submissions.iter().flat_map(|it| &it.people);
        if book.count_found(people) == 0 {
            output::warning("none of these students is in the gradebook; is it this class's?");
        }
        match book.maximum() {
            None if self.scale => Err(Error::input(
                "--scale needs the assignment's maximum, and the gradebook gives none",
            )),
            Some(maximum) if !self.scale && figure(maximum) != figure(rubric.points()) => {
                output::warning(format!(
                    "the rubric is out of {} and the gradebook out of {}; --scale converts the marks",
                    figure(rubric.points()),
                    figure(maximum)
                ));
                Ok(Some(book))
            }
            _ => Ok(Some(book)),
        }
    }

    pub fn fill(&self, book: Option<Gradebook>, marks: &mut Marks) -> Result<()> {
        let (Some(book), Some(out)) = (book, &self.gradebook_out) else {
            return Ok(());
        };
        let maximum = book.maximum().filter(|_| self.scale);
        let points = |mark: &Mark| match maximum {
            Some(maximum) if mark.max_points > 0.0 => mark.points * maximum / mark.max_points,
            _ => mark.points,
        };
        let given = Vec::from_iter(marks.students.iter().map(|it| (&it.person, points(it))));
        let filled = book.fill(&given);
        write_whole(out, &filled.bytes)?;
        let count = counted(filled.marks, "mark");
        output::note(format!("wrote {count} to {}", output::shown_path(out)));
        marks.warnings.extend(filled.warnings);
        Ok(())
    }
}
