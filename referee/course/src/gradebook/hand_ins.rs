//! What Moodle's worksheet says of each hand-in: its time, whether it is late, and any extension.

use super::matching::Index;
use super::{Gradebook, Ids};
use crate::{Person, Submission, Time};

impl Gradebook {
    /// Fills in what the download does not say of `submissions`.
    pub(crate) fn tell_hand_ins(&self, submissions: &mut [Submission]) {
        let people = Vec::from_iter(submissions.iter().flat_map(|it| &it.people));
        let index = Index::new(&self.grades, &people);
        let Some(status_column) = self.status_column() else {
            return;
        };
        let time_column = self.time_column();
        for submission in submissions {
            let rows = index.rows_of(&submission.people[0]).unwrap_or_default();
            let Some(&row) = rows.first() else { continue };
            let cell = |column| self.grades.sheet.cell(row, column);
            let time = time_column.and_then(|column| cell(column).parse().ok());
            submission.handed_in = submission.handed_in.or(time);
            let status = cell(status_column);
            let parts = Vec::from_iter(status.split(" - "));
            // The only date in a status is that of an extension.
            let extension = parts.iter().find_map(|part| part.parse::<Time>().ok());
            submission.extension = submission.extension.or(extension);
            let is_late = parts.iter().any(|part| part.ends_with(" late"));
            let is_known = is_late || parts[0] == "Submitted for grading";
            submission.late = submission.late.or(is_known.then_some(is_late));
        }
    }

    /// Whether `person` has a row that is none of those who handed in.
    pub(crate) fn has_without_submission<'a>(
        &self,
        person: &Person,
        handed_in: impl Iterator<Item = &'a Person>,
    ) -> bool {
        let people = Vec::from_iter(handed_in);
        let index = Index::new(&self.grades, &people);
        let mut taken = people.iter().flat_map(|it| index.rows_of(it)).flatten();
        (index.rows_of(person)).is_ok_and(|rows| !taken.any(|row| rows.contains(&row)))
    }

    /// Only Moodle has a status. In most languages it is called by one of these names.
    fn status_column(&self) -> Option<usize> {
        let names = ["Status", "Statut", "Estado", "Estatus", "Stato"];
        let named = names.iter().find_map(|name| self.grades.column(name));
        let is_moodle = self.grades.format.ids == Ids::SameOrTeams;
        is_moodle.then(|| named.unwrap_or(self.grades.id_column))
    }

    /// In any language, `Last modified (submission)` and `Last modified (grade)` are the two
    /// columns after the mark's that end in a bracket.
    fn time_column(&self) -> Option<usize> {
        let headers = self.grades.sheet.cells(self.grades.header).enumerate();
        let bracketed = (headers.skip(self.column)).filter(|(_, it)| it.ends_with([')', '）']));
        let translated = match &Vec::from_iter(bracketed)[..] {
            [(submission, _), _] => Some(*submission),
            _ => None,
        };
        self.grades
            .column("Last modified (submission)")
            .or(translated)
    }
}
