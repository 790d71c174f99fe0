//! Writes a file for `--adjust` with an empty row for everything that only the teacher can give.

use std::fs;
use std::path::{Path, PathBuf};

use broadside_matches::Result;
use broadside_text::{csv_text, shown_path};

use super::Adjustments;
use super::change::HANDED_IN;
use super::file::{self, COLUMNS, Row};
use crate::files::{is_same_file, write_whole};
use crate::{Export, Mark};

impl Adjustments {
    /// Gives the file in which to fill in what `marks` lack, if they lack anything. It also holds
    /// the adjustments so far. A blank that the teacher has written in is never replaced.
    pub fn write_blank(
        &mut self,
        folder: &Path,
        export: &Export,
        marks: &[Mark],
    ) -> Result<Option<PathBuf>> {
        let wanted = wanted_rows(export, marks);
        let (in_use, rows) = (self.saved.file.clone(), &self.saved.rows);
        let rows = Vec::from_iter(rows.iter().map(|it| it.row.clone()));
        let is_for = |row: &Row, wanted: &Row| row.cells()[..2] == wanted.cells()[..2];
        if wanted.is_empty() {
            return Ok(None);
        } else if in_use.exists()
            && wanted
                .iter()
                .all(|it| rows.iter().any(|row| is_for(row, it)))
        {
            return Ok(Some(in_use));
        }
        let has_content = |row: &&Row| !row.is_blank() || !row.reason.is_empty();
        let kept = Vec::from_iter(rows.iter().filter(has_content));
        let added = (wanted.iter()).filter(|it| !kept.iter().any(|row| is_for(row, it)));
        let cells = kept.iter().copied().chain(added).map(Row::cells);
        let table = [COLUMNS].into_iter().chain(cells);
        let table = Vec::from_iter(table.map(|row| row.map(String::from).to_vec()));
        // Without the byte-order mark, Excel garbles accents.
        let text = format!("\u{feff}{}\n", csv_text(&table, &[0, 1, 4]));
        let mut names = (1..).map(|number| match number {
            1 => "by-hand.csv".to_owned(),
            _ => format!("by-hand-{number}.csv"),
        });
        loop {
            let name = names.next().expect("the names do not end");
            let path = folder.join(&name);
            let is_untouched = |bytes: Vec<u8>| self.saved.blanks.get(&name) == Some(&hash(&bytes));
            if !path.exists() || fs::read(&path).is_ok_and(is_untouched) {
                write_whole(&path, text.as_bytes())?;
                self.saved.blanks.insert(name, hash(text.as_bytes()));
                return Ok(Some(path));
            }
            let is_unread = |row: &Row| {
                !row.is_blank() && !rows.iter().any(|it| it.cells()[..2] == row.cells()[..2])
            };
            let has_unread_rows =
                file::read(&path).map_or(true, |it| it.rows.iter().any(is_unread));
            if has_unread_rows && !is_same_file(&path, &in_use) {
                let file = shown_path(&path);
                let warning =
                    format!("what you wrote in {file} counts once it is given with --adjust");
                self.warnings.push(warning);
                if rows.is_empty() {
                    return Ok(Some(path));
                }
            }
        }
    }
}

/// A row for each missing mark, and for each unknown time that the site calls late.
fn wanted_rows(export: &Export, marks: &[Mark]) -> Vec<Row> {
    let (mut rows, mut marks) = (Vec::new(), marks.iter());
    for submission in &export.submissions {
        // The members of a team share their mark.
        let team = Vec::from_iter(marks.by_ref().take(submission.people.len()));
        let name = submission.people[0].to_string();
        let is_clear = export.find(&name).is_ok();
        let student = if is_clear { &name } else { &submission.key };
        let mark = team[0];
        let lacks_time = mark
            .lateness
            .as_ref()
            .is_some_and(|it| it.minutes.is_none());
        let time = (lacks_time && mark.late == Some(true)).then_some(HANDED_IN);
        let items = mark.items.iter().filter(|item| item.points.is_none());
        rows.extend(items.map(|item| &*item.name).chain(time).map(|item| Row {
            student: student.clone(),
            item: item.into(),
            ..Row::default()
        }));
    }
    rows
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex().to_string()
}
