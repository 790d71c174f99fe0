//! Finds the header, the students' rows and the columns of a gradebook.

use std::ops::Range;

use broadside_text::{excerpt, listed};
use unicode_normalization::UnicodeNormalization;

use crate::export::is_number;
use crate::sheet::{SEPARATORS, Sheet, same_letters};

/// A title may stand above the header, within this many rows.
const HEADER_WITHIN: usize = 20;

type RowAndColumn = (usize, usize);

/// How a course site lays out its gradebook.
pub(crate) struct GradebookFormat {
    /// How to know such a file, for the message about one that is no gradebook.
    pub description: &'static str,
    /// Finds the header among these rows. Gives its row, and the column of the students' numbers.
    pub find_header: fn(&Sheet, Range<usize>) -> Option<RowAndColumn>,
    pub can_hold_marks: fn(&GradeSheet, usize) -> bool,
    /// The header of the column for marks, unless the user names another.
    pub usual_column: Option<&'static str>,
    /// The row and column of the cell that says what a column's marks are out of.
    pub find_maximum: fn(&GradeSheet, usize) -> Option<RowAndColumn>,
    /// Whether a word stands before a student's number, as in `Participant 1234`.
    pub has_word_before_id: bool,
    /// Whether marks have two decimals, so that `1,000` is a thousand.
    pub has_two_decimals: bool,
    /// Whether a number in a download may be a team's, and so by chance some student's too.
    pub numbers_teams: bool,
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
            return Err(format!("it is neither {}", known.join(", nor ")));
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

    /// The number in a student's row.
    pub fn id(&self, row: usize) -> Option<String> {
        let cell = self.sheet.cell(row, self.id_column);
        let (word, digits) = word_and_number(cell.trim_end_matches(".0"))?;
        (word.is_empty() || self.format.has_word_before_id).then(|| digits.to_owned())
    }

    pub fn name(&self, row: usize) -> String {
        let cell = |name| Some(self.sheet.cell(row, self.column(name)?));
        let in_parts = || Some(format!("{} {}", cell("FirstName")?, cell("LastName")?));
        let name = cell("Student").or_else(in_parts).or(cell("Full name"));
        name.unwrap_or_else(|| self.sheet.cell(row, self.id_column + 1))
    }

    pub fn column_for_marks(&self, wanted: Option<&str>) -> Result<usize, String> {
        let headers: Vec<String> = self.sheet.cells(self.header).collect();
        let can_hold_marks = |&column: &usize| (self.format.can_hold_marks)(self, column);
        let choices: Vec<usize> = (0..headers.len()).filter(can_hold_marks).collect();
        let wanted = wanted.or(self.format.usual_column);
        let is_wanted = |&column: &usize| {
            let names = [Some(&*headers[column]), title(&headers[column])];
            wanted.is_none_or(|wanted| names.iter().flatten().any(|it| same_letters(it, wanted)))
        };
        let fitting: Vec<usize> = choices.iter().copied().filter(is_wanted).collect();
        let problem = match (&fitting[..], wanted) {
            ([column], _) => return Ok(*column),
            _ if choices.is_empty() => {
                return Err("it has no column for an assignment, such as `Title (123)`".into());
            }
            ([], Some(wanted)) => format!("it has no column `{}` for marks", excerpt(wanted, 60)),
            _ => "several columns could take the marks".into(),
        };
        let names = choices.iter().take(40);
        let names = names.map(|&column| format!("`{}`", excerpt(&headers[column], 60)));
        let names = listed(names, "or");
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
        let (row, column) = (self.format.find_maximum)(self, column)?;
        Some(self.sheet.cell(row, column))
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

/// The title in a header such as `Title (123)`.
pub(crate) fn title(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    id.parse::<u64>().is_ok().then_some(title.trim())
}
