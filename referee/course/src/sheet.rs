//! A CSV file that can be written again with some cells changed and every other byte as it was.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use encoding_rs::WINDOWS_1252;

/// Those that spreadsheet programs save in, the commonest first.
static CODE_PAGES: [Reading; 11] = {
    use encoding_rs::*;
    [
        Reading(None),
        Reading(Some(WINDOWS_1250)),
        Reading(Some(WINDOWS_1251)),
        Reading(Some(WINDOWS_1253)),
        Reading(Some(WINDOWS_1254)),
        Reading(Some(WINDOWS_1255)),
        Reading(Some(WINDOWS_1256)),
        Reading(Some(WINDOWS_1257)),
        Reading(Some(GBK)),
        Reading(Some(SHIFT_JIS)),
        Reading(Some(EUC_KR)),
    ]
};

pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";

/// No more of a file than [`decode_within`] needs to take it or refuse it.
pub(crate) fn read_within(path: &Path, most_mib: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take((most_mib << 20) + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(crate) fn decode_within(bytes: &[u8], most_mib: u64) -> Result<(Encoding, String), String> {
    if bytes.len() as u64 > most_mib << 20 {
        return Err(format!("it is larger than the limit of {most_mib} MiB"));
    }
    Encoding::decode(bytes).ok_or_else(|| "its UTF-16 is damaged".into())
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Utf8,
    Utf16 {
        big_endian: bool,
    },
    /// Read as Windows-1252, which gives every byte back whatever the code page really was.
    OneByte,
}

/// What a cell's text really says, if the file is in another code page than it was read in.
pub(crate) struct Reading(Option<&'static encoding_rs::Encoding>);

impl Reading {
    pub fn of(&self, cell: String) -> String {
        match self.0 {
            Some(page) => page
                .decode_without_bom_handling(&WINDOWS_1252.encode(&cell).0)
                .0
                .into(),
            None => cell,
        }
    }
}

impl Encoding {
    pub fn readings(self) -> &'static [Reading] {
        match self {
            Encoding::OneByte => &CODE_PAGES,
            _ => &CODE_PAGES[..1],
        }
    }

    /// The text keeps its byte-order mark and its line endings.
    fn decode(bytes: &[u8]) -> Option<(Encoding, String)> {
        let big_endian = match bytes {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => false,
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => true,
            _ => {
                let one_byte = || WINDOWS_1252.decode_without_bom_handling(bytes).0;
                return Some(match str::from_utf8(bytes) {
                    Ok(text) => (Encoding::Utf8, text.to_owned()),
                    Err(_) => (Encoding::OneByte, one_byte().into_owned()),
                });
            }
        };
        let (pairs, []) = bytes.as_chunks() else {
            return None;
        };
        let unit = [u16::from_le_bytes, u16::from_be_bytes][usize::from(big_endian)];
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        let text = String::from_utf16(&units).ok()?;
        Some((Encoding::Utf16 { big_endian }, text))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        match self {
            Encoding::Utf8 => text.into(),
            Encoding::OneByte => WINDOWS_1252.encode(text).0.into_owned(),
            Encoding::Utf16 { big_endian } => {
                let pair = [u16::to_le_bytes, u16::to_be_bytes][usize::from(big_endian)];
                text.encode_utf16().flat_map(pair).collect()
            }
        }
    }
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

    /// Without its quotes and the space around it; empty past the end of the row.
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

    /// The text with a number in `column` of some rows.
    pub fn with(&self, column: usize, numbers: &BTreeMap<usize, String>) -> String {
        let (mut written, mut copied) = (String::new(), 0);
        for (&row, number) in numbers {
            let cells = &self.rows[row];
            let end = cells.last().map_or(0, |last| last.end);
            let span = cells.get(column).cloned().unwrap_or(end..end);
            written += &self.text[copied..span.start];
            let (separator, missing) = (self.separator.into(), column + 1);
            written.extend((cells.len()..missing).map(|_| -> char { separator }));
            match self.text[span.clone()].starts_with('"') || number.contains(separator) {
                true => written += &format!("\"{number}\""),
                false => written += number,
            }
            copied = span.end;
        }
        written + &self.text[copied..]
    }
}
