//! A teacher's own export from Canvas or Moodle, to be filled in.

mod matching;
mod table;

use std::collections::BTreeMap;
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_text::{counted, printable};

use crate::sheet::{Encoding, decode_within, read_within};
use crate::{Person, figure};
use matching::Index;
use table::Table;

const MOST_MIB: u64 = 16;
/// Canvas's words for a student who is excused, or was not given the assignment.
const NOT_TO_BE_MARKED: [&str; 2] = ["EX", "N/A"];

pub struct Gradebook {
    table: Table,
    encoding: Encoding,
    column: usize,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub marks: usize,
    /// Whoever is on one side only, and marks that were replaced.
    pub warnings: Vec<String>,
}

impl Gradebook {
    pub fn read(path: &Path, column: Option<&str>) -> Result<Gradebook> {
        let shown = printable(&path.to_string_lossy());
        let bytes = read_within(path, MOST_MIB).map_err(Error::at_path(format!("read {shown}")))?;
        Gradebook::parse(&bytes, column).map_err(|why| Error::input(format!("{shown}: {why}")))
    }

    pub fn parse(bytes: &[u8], column: Option<&str>) -> std::result::Result<Gradebook, String> {
        let (encoding, text) = decode_within(bytes, MOST_MIB)?;
        if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err("it is a spreadsheet program's own file; save it as CSV".into());
        }
        let table = Table::find(&text)?;
        Ok(Gradebook {
            column: table.column_for_marks(column)?,
            table,
            encoding,
        })
    }

    /// What the course site says that the assignment is out of.
    pub fn maximum(&self) -> Option<f64> {
        let maximum = self.table.number(&self.table.maximum(self.column)?);
        maximum.filter(|&maximum| maximum > 0.0)
    }

    /// How many of `people` have a row.
    pub fn count_found<'a>(&self, people: impl Iterator<Item = &'a Person>) -> usize {
        let people = Vec::from_iter(people);
        self.index(&people).count_found(&people)
    }

    /// A file does not say which code page it is in, so the one is taken in which most names fit.
    fn index(&self, people: &[&Person]) -> Index {
        let indices = self.encoding.readings().iter().rev();
        let indices = indices.map(|reading| Index::new(&self.table, people, reading));
        let best = indices.max_by_key(|index| index.count_found(people));
        best.expect("every encoding has a reading")
    }

    pub fn fill(&self, marks: &[(&Person, f64)]) -> Filled {
        let people = Vec::from_iter(marks.iter().map(|(person, _)| *person));
        let (index, mut warnings) = (self.index(&people), Vec::new());
        let mut claims: BTreeMap<usize, Vec<(&Person, f64)>> = BTreeMap::new();
        for &(person, points) in marks {
            match index.rows_of(person) {
                Ok(rows) => rows
                    .into_iter()
                    .for_each(|row| claims.entry(row).or_default().push((person, points))),
                Err(why) => warnings.push(format!("{person} is not in the gradebook{why}")),
            }
        }
        let (mut numbers, mut replaced) = (BTreeMap::new(), 0);
        let decimal_mark = self.table.decimal_mark(self.column);
        for &row in &self.table.students {
            let (who, old) = (index.who(row), self.table.sheet.cell(row, self.column));
            match claims.get(&row).map_or(&[][..], Vec::as_slice) {
                [] => warnings.push(format!("{who} is in the gradebook, with no submission")),
                [_] if NOT_TO_BE_MARKED
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(&old)) =>
                {
                    warnings.push(format!(
                        "the row of {who} was left alone, as it says `{old}`"
                    ));
                }
                [(person, points)] => {
                    let new = figure(*points);
                    replaced +=
                        usize::from(!old.is_empty() && self.table.number(&old) != new.parse().ok());
                    numbers.insert(row, new.replace('.', decimal_mark));
                    if index.fits_by_number_alone(row, person) {
                        warnings.push(format!(
                            "the mark of {person} went to {who}, who has that number but another name"
                        ));
                    }
                }
                [(one, _), (other, _), ..] => warnings.push(format!(
                    "the row of {who} was left alone, as both {one} and {other} fit it"
                )),
            }
        }
        if replaced > 0 {
            let earlier = counted(replaced, "earlier mark");
            warnings.push(format!("the copy of the gradebook replaces {earlier}"));
        }
        let text = self.table.sheet.with(self.column, &numbers);
        Filled {
            bytes: self.encoding.encode(&text),
            marks: numbers.len(),
            warnings,
        }
    }
}
