//! Names for publishing. They are drawn by lot and kept in a file, so no one can work them out.

use std::collections::HashSet;
use std::path::Path;

use broadside_matches::{Error, Result};
use broadside_rules::Dice;
use broadside_text::{excerpt, read_text};

use crate::Submission;
use crate::export::file_name;
use crate::folder::write_whole;

const LIMIT_KIB: u64 = 4096;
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

/// One for each submission. `file` gains a row for whoever had none.
pub fn pseudonyms(file: &Path, submissions: &[Submission], mut dice: Dice) -> Result<Vec<String>> {
    let mut rows = match file.exists() {
        true => read(file).map_err(|why| Error::input(format!("{}: {why}", file.display())))?,
        false => Vec::new(),
    };
    let (known, mut names) = (rows.len(), Vec::new());
    for Submission { key, .. } in submissions {
        if rows.iter().all(|row| row[0] != *key) {
            rows.push([key.clone(), draw(&rows, &mut dice)]);
        }
        names.extend(
            rows.iter()
                .find(|row| row[0] == *key)
                .map(|it| it[1].clone()),
        );
    }
    if rows.len() > known {
        // Keys and pseudonyms begin with a letter or a digit, and need no quotes.
        let lines = rows.iter().map(|row| row.join(",") + "\n");
        let text = HEADER.join(",") + "\n" + &lines.collect::<String>();
        write_whole(file, text.as_bytes())?;
    }
    Ok(names)
}

fn draw(taken: &[[String; 2]], dice: &mut Dice) -> String {
    loop {
        let [first, second] = [FIRST, SECOND].map(|words| words[dice.below(words.len())]);
        let name = format!("{first}-{second}-{}", 10 + dice.below(90));
        if !taken.iter().any(|row| row[1].eq_ignore_ascii_case(&name)) {
            return name;
        }
    }
}

fn read(file: &Path) -> std::result::Result<Vec<[String; 2]>, String> {
    let text = read_text(file, LIMIT_KIB).map_err(|cause| cause.to_string())?;
    let cells = |line: &str| {
        let cells = line
            .split([',', ';', '\t'])
            .map(|cell| cell.trim().trim_matches('"'));
        Vec::from_iter(cells.filter(|cell| !cell.is_empty()).map(str::to_owned))
    };
    let mut rows = text.lines().map(cells).filter(|row| !row.is_empty());
    let is_header = |row: Vec<String>| row.iter().map(|it| it.to_lowercase()).eq(HEADER);
    if !rows.next().is_none_or(is_header) {
        return Err("it does not begin with the columns `student` and `pseudonym`".into());
    }
    let mut seen = HashSet::new();
    let pair = |row: Vec<String>| match &row[..] {
        [key, name] if seen.insert(file_name(name).to_lowercase()) => {
            Ok([key.clone(), file_name(name)])
        }
        _ => Err(format!(
            "the row of {} needs one pseudonym that no one else has",
            excerpt(&row[0], 80)
        )),
    };
    rows.map(pair).collect()
}
