//! Reads the file of `--adjust` into rows of text.

use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_text::{excerpt, nearest, read_within, shown_path};
use serde::{Deserialize, Serialize};

use crate::sheet::{SEPARATORS, Sheet, decode_within, encoding_advice, letters};

pub(super) const COLUMNS: [&str; 5] = ["student", "item", "set", "add", "reason"];
const MOST_MIB: u64 = 4;
/// A title may stand above the header, within this many rows.
const HEADER_WITHIN: usize = 20;

/// One row as the teacher wrote it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Row {
    pub line: usize,
    pub student: String,
    pub item: String,
    pub set: String,
    pub add: String,
    pub reason: String,
}

pub(super) struct AdjustmentsFile {
    pub rows: Vec<Row>,
    /// What to add to a refusal, if the file's encoding had to be guessed.
    pub advice: Option<String>,
}

impl Row {
    pub fn cells(&self) -> [&str; 5] {
        [
            &self.student,
            &self.item,
            &self.set,
            &self.add,
            &self.reason,
        ]
        .map(String::as_str)
    }

    /// Whether it changes nothing, as in a blank that is not yet filled in.
    pub fn is_blank(&self) -> bool {
        self.set.is_empty() && self.add.is_empty()
    }
}

pub(super) fn read(path: &Path) -> Result<AdjustmentsFile> {
    let shown = shown_path(path);
    let bytes = read_within(path, MOST_MIB << 20);
    let bytes = bytes.map_err(Error::at_path(format!("read {shown}")))?;
    let file = decode_within(&bytes, MOST_MIB);
    let file = file.map_err(|why| Error::input(format!("{shown}: {why}")))?;
    let refusal = |(line, why)| Error::input(format!("{shown}, line {line}: {why}"));
    Ok(AdjustmentsFile {
        rows: rows(&file.text).map_err(refusal)?,
        advice: encoding_advice(&file),
    })
}

/// The rows below the header that are not empty. An error comes with its line.
fn rows(text: &str) -> std::result::Result<Vec<Row>, (usize, String)> {
    let with_header = |separator| {
        let sheet = Sheet::new(text, separator);
        let has = |row, name| sheet.column(row, name).is_some();
        let is_header = |&row: &usize| has(row, "student") && (has(row, "set") || has(row, "add"));
        let header = (0..sheet.height().min(HEADER_WITHIN)).find(is_header)?;
        Some((sheet, header))
    };
    let Some((sheet, header)) = SEPARATORS.into_iter().find_map(with_header) else {
        return Err((1, format!("expected the header `{}`", COLUMNS.join(","))));
    };
    let mut lines = vec![1];
    for row in 0..sheet.height() {
        let breaks: usize = sheet.cells(row).map(|it| it.matches('\n').count()).sum();
        lines.push(lines[row] + 1 + breaks);
    }
    if sheet.has_open_quote {
        let why = "a quotation mark is never closed";
        return Err((lines[sheet.height() - 1], why.into()));
    }
    check_header(&sheet, header).map_err(|why| (lines[header], why))?;
    let columns = COLUMNS.map(|name| sheet.column(header, name));
    let mut rows = Vec::new();
    for (row, &line) in (lines.iter().enumerate().take(sheet.height())).skip(header + 1) {
        let mut beyond = sheet.cells(row).skip(sheet.width(header));
        if beyond.any(|cell| !cell.is_empty()) {
            let separator = char::from(sheet.separator).escape_default();
            let why = "it has more cells than the header; put quotes around a cell that holds";
            return Err((line, format!("{why} `{separator}`")));
        }
        let cells = columns.map(|it| it.map_or(String::new(), |it| plain(&sheet.cell(row, it))));
        if cells.iter().any(|cell| !cell.is_empty()) {
            let [student, item, set, add, reason] = cells;
            rows.push(Row {
                line,
                student,
                item,
                set,
                add,
                reason,
            });
        }
    }
    Ok(rows)
}

/// Other columns are the teacher's own notes, unless one looks like a slip that would lose marks.
fn check_header(sheet: &Sheet, header: usize) -> std::result::Result<(), String> {
    let names = Vec::from_iter(sheet.cells(header).map(|cell| letters(&cell)));
    let count = |name: &str| names.iter().filter(|it| *it == name).count();
    if let Some(twice) = COLUMNS.into_iter().find(|name| count(name) > 1) {
        return Err(format!("the column `{twice}` is there twice"));
    }
    for name in names.iter().filter(|it| !COLUMNS.contains(&it.as_str())) {
        if let Some(meant) = nearest(name, COLUMNS.into_iter().filter(|it| count(it) == 0)) {
            let name = excerpt(name, 40);
            return Err(format!("unknown column `{name}`; did you mean `{meant}`?"));
        }
    }
    Ok(())
}

/// A cell on one line, without the apostrophes that keep a spreadsheet from seeing a formula.
fn plain(cell: &str) -> String {
    let parts = cell.split(';').map(|part| {
        let starts_formula = |text: &&str| {
            let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
            text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
        };
        part.strip_prefix('\'')
            .filter(starts_formula)
            .unwrap_or(part)
    });
    let cell = Vec::from_iter(parts).join(";");
    Vec::from_iter(cell.split_whitespace()).join(" ")
}
