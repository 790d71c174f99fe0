//! Names for publishing. They are drawn by lot and kept in a file, so no one can work them out.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_rules::Dice;
use broadside_text::excerpt;
use unicode_normalization::UnicodeNormalization;

use crate::Submission;
use crate::export::{file_name, lasting_keys};
use crate::files::write_whole;
use crate::sheet::{Encoding, SEPARATORS, Sheet, decode_within, read_within};

const MOST_MIB: u64 = 4;
const HEADER: [&str; 2] = ["student", "pseudonym"];
const FIRST: [&str; 16] = [
    "Amber", "Bold", "Brisk", "Calm", "Coral", "Eager", "Gallant", "Jolly", "Keen", "Misty",
    "Nimble", "Quiet", "Salty", "Silver", "Stormy", "Swift",
];
const SECOND: [&str; 16] = [
    "Albatross",
    "Cormorant",
    "Dolphin",
    "Gannet",
    "Heron",
    "Kraken",
    "Marlin",
    "Narwhal",
    "Orca",
    "Osprey",
    "Otter",
    "Pelican",
    "Petrel",
    "Puffin",
    "Tern",
    "Walrus",
];

/// One for each submission. `file` gains a row for whoever had none, and keeps all else.
pub fn pseudonyms(file: &Path, submissions: &[Submission], mut dice: Dice) -> Result<Vec<String>> {
    let refusal = |why| Error::input(format!("{}: {why}", file.display()));
    let mut list = List::read(file).map_err(refusal)?;
    let saved = list.names.clone();
    let keys = lasting_keys(submissions, &saved.keys().map(String::as_str).collect());
    for key in keys.iter().filter(|key| !saved.contains_key(**key)) {
        list.add(key, &mut dice);
    }
    if list.names.len() > saved.len() {
        write_whole(file, &list.encoding.encode(&list.text))?;
    }
    Ok(keys.iter().map(|key| list.names[*key].clone()).collect())
}

struct List {
    encoding: Encoding,
    text: String,
    separator: char,
    width: usize,
    /// Those of [`HEADER`].
    columns: [usize; 2],
    names: BTreeMap<String, String>,
}

impl List {
    fn read(file: &Path) -> std::result::Result<List, String> {
        let bytes = match file.exists() {
            true => read_within(file, MOST_MIB).map_err(|cause| cause.to_string())?,
            false => Vec::new(),
        };
        let (encoding, mut text) = decode_within(&bytes, MOST_MIB)?;
        if text.trim_start_matches('\u{feff}').trim().is_empty() {
            text = HEADER.join(",") + "\n";
        }
        let found = SEPARATORS
            .into_iter()
            .find_map(|it| with_header(Sheet::new(&text, it)));
        let (sheet, header, columns) =
            found.ok_or("it lacks the columns `student` and `pseudonym`")?;
        let (mut names, mut taken) = (BTreeMap::new(), HashSet::new());
        for row in header + 1..sheet.height() {
            let [key, name] =
                columns.map(|column| String::from_iter(sheet.cell(row, column).nfc()));
            let is_sound = !name.is_empty()
                && !key.is_empty()
                && taken.insert(file_name(&name).to_lowercase());
            if is_sound {
                names.entry(key).or_insert(file_name(&name));
            } else if !(key.is_empty() && name.is_empty()) {
                let row = excerpt(if key.is_empty() { &name } else { &key }, 80);
                return Err(format!(
                    "the row of {row} needs a student, and one pseudonym that no one else has"
                ));
            }
        }
        Ok(List {
            encoding,
            text,
            separator: sheet.separator.into(),
            width: sheet.width(header),
            columns,
            names,
        })
    }

    fn add(&mut self, key: &str, dice: &mut Dice) {
        let name = loop {
            let [first, second] = [FIRST, SECOND].map(|words| words[dice.below(words.len())]);
            let name = format!("{first}-{second}-{}", 10 + dice.below(90));
            if !self.names.values().any(|it| it.eq_ignore_ascii_case(&name)) {
                break name;
            }
        };
        // Keys and pseudonyms begin with a letter or a digit, and need no quotes.
        let mut cells = vec![""; self.width];
        (cells[self.columns[0]], cells[self.columns[1]]) = (key, &name);
        let line_end = if self.text.contains("\r\n") {
            "\r\n"
        } else {
            "\n"
        };
        if !self.text.ends_with(['\r', '\n']) {
            self.text += line_end;
        }
        self.text += &(cells.join(&self.separator.to_string()) + line_end);
        // A code page may lack the letters of the new name.
        if matches!(self.encoding, Encoding::OneByte) && !key.is_ascii() {
            (self.encoding, self.text) = (Encoding::Utf8, format!("\u{feff}{}", self.text));
        }
        self.names.insert(key.to_owned(), name);
    }
}

/// Also gives the header's row and its columns.
fn with_header(sheet: Sheet) -> Option<(Sheet, usize, [usize; 2])> {
    let (row, columns) = (0..sheet.height()).find_map(|row| {
        let column = |name| {
            sheet
                .cells(row)
                .position(|it| it.eq_ignore_ascii_case(name))
        };
        Some((row, [column(HEADER[0])?, column(HEADER[1])?]))
    })?;
    Some((sheet, row, columns))
}
