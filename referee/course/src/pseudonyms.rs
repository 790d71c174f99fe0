//! Names for publishing. They are drawn by lot and kept in a file, so no one can work them out.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_rules::Dice;
use broadside_text::{TextFile, excerpt, read_within};
use unicode_normalization::UnicodeNormalization;

use crate::export::{Submission, file_name, lasting_keys};
use crate::files::write_whole;
use crate::sheet::{SEPARATORS, Sheet, decode_within, encoding_advice};

const MOST_MIB: u64 = 4;
const HEADER: [&str; 2] = ["student", "pseudonym"];
const WORDS: [&str; 2] = [
    "Amber Bold Brisk Calm Coral Eager Gallant Jolly Keen Misty Nimble Quiet Salty Silver Stormy \
     Swift",
    "Albatross Cormorant Dolphin Gannet Heron Kraken Marlin Narwhal Orca Osprey Otter Pelican \
     Petrel Puffin Tern Walrus",
];

/// A pseudonym for each submission. `file` gains a row for whoever had none, and keeps all else.
pub fn pseudonyms(file: &Path, submissions: &[Submission], mut dice: Dice) -> Result<Vec<String>> {
    let refusal = |why| Error::input(format!("{}: {why}", file.display()));
    let mut list = List::read(file).map_err(refusal)?;
    let saved = list.names.clone();
    let keys = lasting_keys(submissions, &saved.keys().map(String::as_str).collect());
    // A student whose name was misread must not get a second pseudonym.
    let is_new = |key: &&str| !key.is_ascii() && !saved.contains_key(*key);
    let is_nobodys = |key: &String| !key.is_ascii() && !keys.contains(&key.as_str());
    if let Some(advice) = encoding_advice(&list.file)
        && keys.iter().any(is_new)
        && let Some(key) = saved.keys().find(|key| is_nobodys(key))
    {
        let key = excerpt(key, 80);
        return Err(refusal(format!("{key} matches nobody; the list {advice}")));
    }
    for key in keys.iter().filter(|key| !saved.contains_key(**key)) {
        list.add(key, &mut dice);
    }
    if !list.added.is_empty() {
        write_whole(file, &list.bytes())?;
    }
    Ok(keys.iter().map(|key| list.names[*key].clone()).collect())
}

/// The file of pseudonyms.
struct List {
    file: TextFile,
    /// The text of the new rows.
    added: String,
    separator: char,
    width: usize,
    /// Where the columns of [`HEADER`] are.
    columns: [usize; 2],
    names: BTreeMap<String, String>,
}

impl List {
    fn read(file: &Path) -> std::result::Result<List, String> {
        let bytes = match file.exists() {
            true => read_within(file, MOST_MIB << 20).map_err(|cause| cause.to_string())?,
            false => Vec::new(),
        };
        let mut file = decode_within(&bytes, MOST_MIB)?;
        if file.text.trim().is_empty() {
            file = TextFile::new((HEADER.join(",") + "\n").as_bytes())?;
        }
        let mut sheets = SEPARATORS.iter().map(|&it| Sheet::new(&file.text, it));
        let found = sheets.find_map(|sheet| Some((find_header(&sheet)?, sheet)));
        let ((header, columns), sheet) =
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
            file,
            added: String::new(),
            separator: sheet.separator.into(),
            width: sheet.width(header),
            columns,
            names,
        })
    }

    fn add(&mut self, key: &str, dice: &mut Dice) {
        let name = loop {
            let lists = WORDS.map(|words| Vec::from_iter(words.split(' ')));
            let [first, second] = lists.map(|words| words[dice.below(words.len())]);
            let name = format!("{first}-{second}-{}", 10 + dice.below(90));
            if !self.names.values().any(|it| it.eq_ignore_ascii_case(&name)) {
                break name;
            }
        };
        // Keys and pseudonyms begin with a letter or a digit, and need no quotes.
        let mut cells = vec![""; self.width];
        (cells[self.columns[0]], cells[self.columns[1]]) = (key, &name);
        let has_crlf = self.file.text.contains("\r\n");
        let line_end = if has_crlf { "\r\n" } else { "\n" };
        if self.added.is_empty() && !self.file.text.ends_with(['\r', '\n']) {
            self.added += line_end;
        }
        self.added += &(cells.join(&self.separator.to_string()) + line_end);
        self.names.insert(key.to_owned(), name);
    }

    fn bytes(&self) -> Vec<u8> {
        // A code page may lack the letters of a new name, so the file becomes UTF-8.
        if self.file.code_page().is_some() && !self.added.is_ascii() {
            return format!("\u{feff}{}{}", self.file.text, self.added).into();
        }
        let end = self.file.text.len();
        self.file.edited([(end..end, self.added.clone())])
    }
}

/// The row of [`HEADER`], and its columns.
fn find_header(sheet: &Sheet) -> Option<(usize, [usize; 2])> {
    (0..sheet.height()).find_map(|row| {
        let column = |name| {
            sheet
                .cells(row)
                .position(|it| it.to_ascii_lowercase() == name)
        };
        Some((row, [column(HEADER[0])?, column(HEADER[1])?]))
    })
}
