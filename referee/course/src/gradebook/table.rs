//! Finds the header, the students' rows and the columns of a gradebook.

use broadside_text::{excerpt, listed};
use unicode_normalization::UnicodeNormalization;

use crate::sheet::{SEPARATORS, Sheet};

/// A title may stand above the header, within this many rows.
const HEADER_WITHIN: usize = 20;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Site {
    Canvas,
    Moodle,
}

pub(super) struct Table {
    pub sheet: Sheet,
    pub site: Site,
    header: usize,
    pub id_column: usize,
    pub students: Vec<usize>,
}

impl Table {
    pub fn find(text: &str) -> Result<Table, String> {
        let with = |separator| {
            let sheet = Sheet::new(text, separator);
            let mut rows = 0..sheet.height().min(HEADER_WITHIN);
            let found = rows.clone().find_map(|row| named_header(&sheet, row));
            let found = found.or_else(|| rows.find_map(|row| translated_header(&sheet, row)));
            found.map(|(site, header, id_column)| Table {
                sheet,
                site,
                header,
                id_column,
                students: Vec::new(),
            })
        };
        let candidates = SEPARATORS.into_iter().filter_map(with);
        let mut table = candidates
            .max_by_key(|table| table.sheet.width(table.header))
            .ok_or(
                "it is neither a Canvas gradebook, with the columns `Student` and `ID`, nor a \
                 Moodle grading worksheet, whose rows begin like `Participant 1234`",
            )?;
        if table.sheet.has_open_quote {
            return Err("a quotation mark in it is never closed".into());
        }
        let below = table.header + 1..table.sheet.height();
        table.students = below.filter(|&row| table.id(row).is_some()).collect();
        Ok(table)
    }

    pub fn headers(&self) -> impl Iterator<Item = String> {
        self.sheet.cells(self.header)
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.headers().position(|header| same(&header, name))
    }

    /// The number in a student's row.
    pub fn id(&self, row: usize) -> Option<String> {
        let cell = self.sheet.cell(row, self.id_column);
        let (word, digits) = word_and_number(cell.trim_end_matches(".0"))?;
        (word.is_empty() || self.site == Site::Moodle).then(|| digits.to_owned())
    }

    pub fn name(&self, row: usize) -> String {
        let cell = |name| Some(self.sheet.cell(row, self.column(name)?));
        let in_parts = || Some(format!("{} {}", cell("FirstName")?, cell("LastName")?));
        let name = cell("Student").or_else(in_parts).or(cell("Full name"));
        name.unwrap_or_else(|| self.sheet.cell(row, self.id_column + 1))
    }

    pub fn column_for_marks(&self, wanted: Option<&str>) -> Result<usize, String> {
        let headers: Vec<String> = self.headers().collect();
        let can_hold_marks = |&column: &usize| match self.site {
            Site::Canvas => title(&headers[column]).is_some(),
            Site::Moodle => !headers[column].is_empty() && !self.is_of_words(column),
        };
        let choices: Vec<usize> = (0..headers.len()).filter(can_hold_marks).collect();
        let wanted = wanted.or((self.site == Site::Moodle).then_some("Grade"));
        let is_wanted = |&column: &usize| {
            let names = [Some(&*headers[column]), title(&headers[column])];
            wanted.is_none_or(|wanted| names.into_iter().flatten().any(|it| same(it, wanted)))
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
        Err(format!(
            "{problem}; name one with --column: {}",
            listed(names, "or")
        ))
    }

    /// As a column of names is.
    fn is_of_words(&self, column: usize) -> bool {
        let has_letters =
            |row: &&usize| self.sheet.cell(**row, column).contains(char::is_alphabetic);
        column == self.id_column
            || 2 * self.students.iter().filter(has_letters).count() > self.students.len()
    }

    /// The value of a cell, with whichever mark it has for decimals and for thousands.
    pub fn number(&self, cell: &str) -> Option<f64> {
        let cell = String::from_iter(cell.nfkc());
        if cell.starts_with(|c: char| c.is_ascii_digit()) && cell.contains(['e', 'E']) {
            return cell.replace(',', ".").parse().ok();
        }
        let (whole, decimals) = self.split_number(&cell)?;
        let whole: String = whole.matches(|c: char| c.is_ascii_digit()).collect();
        format!("{whole}.{}", decimals.get(1..).unwrap_or_default())
            .parse()
            .ok()
    }

    /// The decimals keep their mark. Canvas writes two of them, so three digits are a thousand's.
    fn split_number<'c>(&self, cell: &'c str) -> Option<(&'c str, &'c str)> {
        let is_mark = |c: char| matches!(c, '.' | ',');
        let fits = |c: char| c.is_ascii_digit() || is_mark(c) || c.is_whitespace();
        if !cell.starts_with(|c: char| c.is_ascii_digit()) || !cell.chars().all(fits) {
            return None;
        }
        let (whole, decimals) = cell.split_at(cell.rfind(is_mark).unwrap_or(cell.len()));
        let is_thousand =
            self.site == Site::Canvas && decimals.len() == 4 && whole.len() <= 3 && whole != "0";
        match decimals.chars().next() {
            _ if is_thousand => Some((cell, "")),
            Some(mark) if whole.contains(mark) => None,
            _ => Some((whole, decimals)),
        }
    }

    /// In any language, Moodle puts it in the column after the mark's.
    pub fn maximum(&self, column: usize) -> Option<String> {
        let first = *self.students.first()?;
        let (row, column) = match self.site {
            Site::Moodle => (first, self.column("Maximum Grade").unwrap_or(column + 1)),
            Site::Canvas => {
                let is_label = |cell: String| same(&cell, "Points Possible");
                let mut rows = self.header..self.sheet.height();
                let row = rows.find(|&row| self.sheet.cells(row).any(is_label))?;
                (row, column)
            }
        };
        Some(self.sheet.cell(row, column))
    }

    /// That of the file's own numbers, or else the one that goes with its separator.
    pub fn decimal_mark(&self, column: usize) -> &'static str {
        let rows = self.header + 1..self.sheet.height();
        let cells = rows.flat_map(|row| self.sheet.cells(row));
        let mut numbers = self.maximum(column).into_iter().chain(cells);
        let mark = numbers.find_map(|it| self.split_number(&it)?.1.chars().next());
        let is_comma = mark.map_or(self.sheet.separator == b';', |mark| mark == ',');
        if is_comma { "," } else { "." }
    }
}

type Header = (Site, usize, usize);

fn named_header(sheet: &Sheet, row: usize) -> Option<Header> {
    let column = |name| sheet.cells(row).position(|cell| same(&cell, name));
    match (column("Student").or(column("LastName")), column("ID")) {
        (Some(_), Some(id)) => Some((Site::Canvas, row, id)),
        _ => Some((Site::Moodle, row, column("Identifier")?)),
    }
}

/// The row above the first that begins with a word and a number.
fn translated_header(sheet: &Sheet, row: usize) -> Option<Header> {
    let is_filled = |&row: &usize| sheet.cells(row).filter(|it| !it.is_empty()).count() >= 2;
    let is_student = |row| word_and_number(&sheet.cell(row, 0)).is_some_and(|it| !it.0.is_empty());
    let next = (row + 1..sheet.height()).find(is_filled)?;
    (is_filled(&row) && !is_student(row) && is_student(next)).then_some((Site::Moodle, row, 0))
}

/// `Participant 1234`, in its two parts.
pub(super) fn word_and_number(cell: &str) -> Option<(&str, &str)> {
    let (word, digits) = cell.split_at(cell.find(|c: char| c.is_ascii_digit())?);
    let is_number = digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then_some((word.trim(), digits))
}

/// The title in Canvas's `Title (123)`.
fn title(header: &str) -> Option<&str> {
    let (title, id) = header.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])?;
    id.parse::<u64>().is_ok().then_some(title.trim())
}

fn same(header: &str, name: &str) -> bool {
    super::matching::letters(header) == super::matching::letters(name)
}
