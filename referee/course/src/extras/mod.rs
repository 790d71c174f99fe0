//! What a grading writes beside the marks and the feedback, anew each time.

mod chart;
mod feedback_zip;
mod overview;
mod sources;

use std::path::Path;

use broadside_matches::Result;
use broadside_text::shown_path;

use crate::files::write_whole;
use crate::folder::GradingFolder;
use crate::supplied::Supplied;
use crate::{Export, ExportKind, Mark, Marks, Rubric, Submission};

pub(crate) struct Extras<'a> {
    pub rubric: &'a Rubric,
    pub export: &'a Export,
    pub supplied: Option<&'a Supplied>,
}

impl Extras<'_> {
    /// Gives the names of what it wrote. Where the teacher has something of that name, it warns.
    pub fn write(
        &self,
        folder: &mut GradingFolder,
        marks: &mut Marks,
    ) -> Result<Vec<&'static str>> {
        let mut written = Vec::new();
        let mut write = |name: &'static str,
                         marks: &mut Marks,
                         write: &dyn Fn(&Path, &Marks) -> Result<()>| {
            match folder.claim(name)? {
                Some(path) => write(&path, marks).map(|()| written.push(name))?,
                None => marks.warnings.push(format!(
                    "{} was there before the grading, so it is left as it is; move it, and run this again",
                    shown_path(&folder.path().join(name))
                )),
            }
            Ok::<_, broadside_matches::Error>(())
        };
        if self.export.kind != ExportKind::OneBot {
            write("feedback.zip", marks, &|path, marks| {
                write_whole(path, &feedback_zip::pack(&self.teams(marks))?)
            })?;
            write("sources", marks, &|path, marks| {
                sources::write_own(path, &self.teams(marks), self.supplied)
            })?;
            write("base-code", marks, &|path, marks| {
                sources::write_base(path, &self.teams(marks), self.supplied)
            })?;
        }
        write("overview.html", marks, &|path, marks| {
            write_whole(path, overview::page(self.rubric, marks).as_bytes())
        })?;
        Ok(written)
    }

    /// Each submission, with the mark that its people share.
    fn teams<'m>(&'m self, marks: &'m Marks) -> Vec<(&'m Submission, &'m Mark)> {
        let people = self
            .export
            .submissions
            .iter()
            .flat_map(|it| (0..it.people.len()).map(move |member| (it, member)));
        let firsts = people
            .zip(&marks.students)
            .filter(|((_, member), _)| *member == 0);
        firsts
            .map(|((submission, _), mark)| (submission, mark))
            .collect()
    }
}
