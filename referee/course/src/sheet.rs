//! CSV files, with the place of each cell, so that one can be changed and the rest left alone.

use std::collections::BTreeMap;
use std::ops::Range;

use broadside_text::TextFile;
use unicode_normalization::UnicodeNormalization;

pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";

pub(crate) fn decode_within(bytes: &[u8], most_mib: u64) -> Result<TextFile, String> {
    if bytes.len() as u64 > most_mib << 20 {
        return Err(format!("it is larger than the limit of {most_mib} MiB"));
    }
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("it is a spreadsheet program's own file; save it as CSV".into());
    }
    Ok(TextFile::new(bytes)?)
}

/// Advice for when names in `file` match nobody, if its encoding had to be guessed.
pub(crate) fn encoding_advice(file: &TextFile) -> Option<String> {
    let guess = file.code_page()?;
    Some(format!(
        "is not in UTF-8 and was read as {guess}, which may have garbled names; save it as CSV UTF-8"
    ))
}

pub(crate) struct Sheet {
    text: String,
    pub separator: u8,
    /// Where each cell lies in the text, with its quotes. The `csv` crate does not tell that.
    rows: Vec<Vec<Range<usize>>>,
    pub has_open_quote: bool,
}

impl Sheet {
    pub fn new(text: &str, separator: u8) -> Sheet {
        let bytes = text.as_bytes();
        let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
        let (mut rows, mut row) = (Vec::new(), Vec::new());
        let (mut in_quotes, mut is_quoted) = (false, false);
        for (at, &byte) in bytes.iter().enumerate().skip(start) {
            match byte {
                b'"' if is_quoted || bytes[start..at].iter().all(|&it| it == b' ') => {
                    (in_quotes, is_quoted) = (!in_quotes, true);
                }
                _ if in_quotes => {}
                b'\n' if at > 0 && bytes[at - 1] == b'\r' => start = at + 1,
                _ if byte == separator || byte == b'\r' || byte == b'\n' => {
                    row.push(start..at);
                    (start, is_quoted) = (at + 1, false);
                    if byte != separator {
                        rows.push(std::mem::take(&mut row));
                    }
                }
                _ => {}
            }
        }
        row.push(start..bytes.len());
        rows.push(row);
        Sheet {
            text: text.to_owned(),
            separator,
            rows,
            has_open_quote: in_quotes,
        }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self, row: usize) -> usize {
        self.rows[row].len()
    }

    /// A cell without its quotes and the space around it; empty past the end of the row.
    pub fn cell(&self, row: usize, column: usize) -> String {
        let span = self.rows[row].get(column).cloned();
        let raw = self.text[span.unwrap_or_default()].trim();
        match raw.strip_prefix('"').and_then(|it| it.strip_suffix('"')) {
            Some(inner) => inner.replace("\"\"", "\"").trim().to_owned(),
            None => raw.to_owned(),
        }
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = String> {
        (0..self.width(row)).map(move |column| self.cell(row, column))
    }

    /// The first column in which `row` says `name`.
    pub fn column(&self, row: usize, name: &str) -> Option<usize> {
        self.cells(row).position(|cell| same_letters(&cell, name))
    }

    /// The ranges of the text to replace, and with what, to put `texts` in these columns of a row.
    pub fn edits(&self, row: usize, texts: BTreeMap<usize, String>) -> Vec<(Range<usize>, String)> {
        let (cells, separator) = (&self.rows[row], char::from(self.separator));
        let (end, mut width) = (cells.last().map_or(0, |last| last.end), cells.len());
        let edit = |(column, text): (usize, String)| {
            let span = cells.get(column).cloned().unwrap_or(end..end);
            let missing_cells = String::from_iter((width..=column).map(|_| separator));
            width = width.max(column + 1);
            let needs_quotes = text.contains([separator, '"', '\n']);
            let text = match needs_quotes || self.text[span.clone()].starts_with('"') {
                true => format!("\"{}\"", text.replace('"', "\"\"")),
                false => text,
            };
            (span, missing_cells + &text)
        };
        texts.into_iter().map(edit).collect()
    }
}

/// `text` without case, accents, spaces and punctuation, which file names lose.
pub(crate) fn letters(text: &str) -> String {
    let letters = text.nfkd().filter(|c| c.is_alphanumeric());
    letters.flat_map(char::to_lowercase).collect()
}

pub(crate) fn same_letters(one: &str, other: &str) -> bool {
    letters(one) == letters(other)
}
