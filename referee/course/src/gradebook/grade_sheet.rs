//! Finds the header, the students' rows and the columns of a gradebook.

use std::ops::Range;

use broadside_text::{excerpt, listed};
use unicode_normalization::UnicodeNormalization;

use crate::export::is_number;
use crate::sheet::{SEPARATORS, Sheet, same_letters};

/// A title may stand above the header, within this many rows.
const HEADER_WITHIN: usize = 20;

type FindHeader = fn(&Sheet, Range<usize>) -> Option<(usize, usize)>;

/// How a course site lays out its gradebook.
pub(crate) struct GradebookFormat {
    /// How to know such a file, for the message about one that is no gradebook.
    pub description: &'static str,
    /// Finds the header among these rows. Gives its row, and the column that rows go by.
    pub find_header: FindHeader,
    /// The id in a cell of that column; `None` if the row is no student's.
    pub id_in: fn(&str) -> Option<&str>,
    pub ids: Ids,
    /// The name in a student's row, where no header that is known says which cell holds it.
    pub name_by_place: fn(&GradeSheet, usize) -> String,
    /// The title of a column, if it can hold marks.
    pub title: fn(&GradeSheet, usize) -> Option<String>,
    /// The column for marks, on a site whose file is about one assignment.
    pub usual_column: fn(&GradeSheet) -> Option<usize>,
    /// What the marks in a column are out of, or the labels of their scale, one a line.
    pub maximum: fn(&GradeSheet, usize) -> Option<String>,
    /// The column that says whether the marks in a column can be changed.
    pub lock_column: fn(&GradeSheet, usize) -> Option<usize>,
    /// The column for a comment to the student on the marks in a column.
    pub comment_column: fn(&GradeSheet, usize) -> Option<usize>,
    /// Whether marks have two decimals, so that `1,000` is a thousand.
    pub has_two_decimals: bool,
}

/// What the ids in a site's download have to do with those in its gradebook.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ids {
    Same,
    /// A number in a download may be a team's, and so by chance some student's too.
    SameOrTeams,
    Unrelated,
}

/// The cells of a gradebook, and where its parts lie.
pub(crate) struct GradeSheet {
    pub sheet: Sheet,
    pub site: &'static str,
    pub format: &'static GradebookFormat,
    pub header: usize,
    pub id_column: usize,
    /// The rows that are students'.
    pub students: Vec<usize>,
}

impl GradeSheet {
    /// Reads `text` in the first of `formats` that fits. Each comes with the name of its site.
    pub fn find(
        text: &str,
        formats: &[(&'static str, &'static GradebookFormat)],
    ) -> Result<GradeSheet, String> {
        let with = |separator| {
            let sheet = Sheet::new(text, separator);
            let rows = 0..sheet.height().min(HEADER_WITHIN);
            let (&(site, format), (header, id_column)) = (formats.iter())
                .find_map(|it| Some((it, (it.1.find_header)(&sheet, rows.clone())?)))?;
            Some(GradeSheet {
                sheet,
                site,
                format,
                header,
                id_column,
                students: Vec::new(),
            })
        };
        let candidates = SEPARATORS.into_iter().filter_map(with);
        let Some(mut found) = candidates.max_by_key(|it| it.sheet.width(it.header)) else {
            let known = Vec::from_iter(formats.iter().map(|(_, format)| format.description));
            return Err(format!("it is neither {}", known.join(";\n  nor ")));
        };
        if found.sheet.has_open_quote {
            return Err("a quotation mark in it is never closed".into());
        }
        let below = found.header + 1..found.sheet.height();
        found.students = below.filter(|&row| found.id(row).is_some()).collect();
        Ok(found)
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.sheet.column(self.header, name)
    }

    /// The id in a student's row.
    pub fn id(&self, row: usize) -> Option<String> {
        let cell = self.sheet.cell(row, self.id_column);
        (self.format.id_in)(&cell).map(str::to_owned)
    }

    pub fn name(&self, row: usize) -> String {
        let cell = |name| Some(self.sheet.cell(row, self.column(name)?));
        let in_parts = || Some(format!("{} {}", cell("First Name")?, cell("Last Name")?));
        let name = cell("Student").or_else(in_parts).or(cell("Full name"));
        name.unwrap_or_else(|| (self.format.name_by_place)(self, row))
    }

    pub fn heading(&self, column: usize) -> String {
        self.sheet.cell(self.header, column)
    }

    /// The students' cells in a column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = String> {
        (self.students.iter()).map(move |&row| self.sheet.cell(row, column))
    }

    pub fn column_for_marks(&self, wanted: Option<&str>) -> Result<usize, String> {
        if let (None, Some(usual)) = (wanted, (self.format.usual_column)(self)) {
            return Ok(usual);
        }
        let titled = |column| Some((column, (self.format.title)(self, column)?));
        let choices = Vec::from_iter((0..self.sheet.width(self.header)).filter_map(titled));
        let is_wanted = |(column, title): &&(usize, String)| {
            let names = [&self.heading(*column), title];
            wanted.is_none_or(|wanted| names.iter().any(|it| same_letters(it, wanted)))
        };
        let problem = match (
            &Vec::from_iter(choices.iter().filter(is_wanted))[..],
            wanted,
        ) {
            ([(column, _)], _) => return Ok(*column),
            _ if choices.is_empty() => {
                return Err(format!(
                    "it has no column for an assignment's marks; make one in {}, and export it again",
                    self.site
                ));
            }
            ([], Some(wanted)) => format!("it has no column `{}` for marks", excerpt(wanted, 60)),
            _ => "several columns could take the marks".into(),
        };
        let name = |(column, title): &(usize, String)| {
            let is_shared = choices.iter().filter(|it| it.1 == *title).count() > 1;
            match is_shared {
                true => format!("`{}`", excerpt(&self.heading(*column), 120)),
                false => format!("`{}`", excerpt(title, 120)),
            }
        };
        let names = listed(choices.iter().take(40).map(name), "or");
        Err(format!("{problem}; name one with --column: {names}"))
    }

    /// The value of a cell, with whichever mark it has for decimals and for thousands.
    pub fn number(&self, cell: &str) -> Option<f64> {
        let cell = String::from_iter(cell.nfkc());
        if cell.starts_with(|c: char| c.is_ascii_digit()) && cell.contains(['e', 'E']) {
            return cell.replace(',', ".").parse().ok();
        }
        let (whole, decimals) = self.split_number(&cell)?;
        let whole: String = whole.matches(|c: char| c.is_ascii_digit()).collect();
        let decimals = decimals.get(1..).unwrap_or_default();
        format!("{whole}.{decimals}").parse().ok()
    }

    /// Splits a number into its whole part and its decimals, which keep their mark.
    fn split_number<'c>(&self, cell: &'c str) -> Option<(&'c str, &'c str)> {
        let is_mark = |c: char| matches!(c, '.' | ',');
        let fits = |c: char| c.is_ascii_digit() || is_mark(c) || c.is_whitespace();
        if !cell.starts_with(|c: char| c.is_ascii_digit()) || !cell.chars().all(fits) {
            return None;
        }
        let (whole, decimals) = cell.split_at(cell.rfind(is_mark).unwrap_or(cell.len()));
        let is_thousand =
            self.format.has_two_decimals && decimals.len() == 4 && whole.len() <= 3 && whole != "0";
        match decimals.chars().next() {
            _ if is_thousand => Some((cell, "")),
            Some(mark) if whole.contains(mark) => None,
            _ => Some((whole, decimals)),
        }
    }

    /// The cell that says what the marks in `column` are out of.
    pub fn maximum(&self, column: usize) -> Option<String> {
        self.students.first()?;
        (self.format.maximum)(self, column)
    }

    /// The decimal mark of the file's own numbers, or else the one that goes with its separator.
    pub fn decimal_mark(&self, column: usize) -> &'static str {
        let rows = self.header + 1..self.sheet.height();
        let cells = rows.flat_map(|row| self.sheet.cells(row));
        let mut numbers = self.maximum(column).into_iter().chain(cells);
        let mark = numbers.find_map(|it| self.split_number(&it)?.1.chars().next());
        let is_comma = mark.map_or(self.sheet.separator == b';', |mark| mark == ',');
        if is_comma { "," } else { "." }
    }
}

/// Splits `Participant 1234` into its word and its number.
pub(crate) fn word_and_number(cell: &str) -> Option<(&str, &str)> {
    let (word, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    is_number(digits).then_some((word.trim(), digits))
}
