//! A folder with one file, folder or archive for each student, and how to tell it from one bot's.

use std::path::PathBuf;

use broadside_matches::{Error, Result};
use broadside_text::excerpt;

use super::file_names::{among, language_of, stem};
use super::node::Node;
use super::submission::{Id, Person, Submission};

const PROJECT_FILES: &str =
    "bot.toml cargo.toml cmakelists.txt go.mod makefile package.json pom.xml pyproject.toml";
const PROGRAM_NAMES: &str = "__main__ bot index main my_bot mybot strategy";
const PROJECT_FOLDERS: &str =
    "bin build data doc docs env include lib node_modules out src target test tests vendor venv";
const PAPERWORK: &str = "licence license readme requirements";
const IMPORTS: [&str; 3] = ["import ", "require(", "#include"];
/// One student may keep so many earlier bots beside the present one.
const SPARE_COPIES: usize = 1;
/// From this many entries that could be students', a project file is taken to be the teacher's.
const CLEARLY_A_CLASS: usize = 8;

pub(super) fn sort(entries: &[Node], teachers_files: &[PathBuf]) -> Vec<Submission> {
    let short = |entry: &Node| match entry.is_folder() {
        true => entry.name.clone(),
        false => stem(&entry.name).to_owned(),
    };
    let names: Vec<String> = entries.iter().map(short).collect();
    let submission = |(entry, name): (&Node, &String)| {
        let is_shared = names.iter().filter(|other| *other == name).count() > 1;
        let person = Person::new(if is_shared { &entry.name } else { name }, Id::None);
        let mut submission = Submission::new(person);
        submission.add(entry.clone(), teachers_files);
        submission
    };
    entries.iter().zip(&names).map(submission).collect()
}

/// Whether it is a file such as a README, which lies beside a class's work as well as beside a bot.
pub(super) fn is_paperwork(entry: &Node) -> bool {
    !entry.is_folder() && language_of(&entry.name).is_none() && among(PAPERWORK, stem(&entry.name))
}

/// Whether the entries are one bot and not a class. Signs of both are an error.
pub(super) fn is_one_bot(entries: &[Node], shown: &str) -> Result<bool> {
    let is_bots = |entry: &&Node| match entry.is_folder() {
        true => entry.name == "src",
        false => {
            among(PROJECT_FILES, &entry.name)
                || (language_of(&entry.name).is_some() && among(PROGRAM_NAMES, stem(&entry.name)))
        }
    };
    let Some(sign) = entries.iter().find(is_bots) else {
        return Ok(is_one_program(entries));
    };
    let is_students = |entry: &&Node| match entry.is_folder() {
        true => !among(PROJECT_FOLDERS, &entry.name),
        false => entry.is_archive(),
    };
    let mut students: Vec<&Node> = entries.iter().filter(is_students).collect();
    if language_of(&sign.name).is_some() {
        let others = entries.iter().filter(|it| it.name != sign.name);
        let bots: Vec<&Node> = others.filter(|it| looks_like_whole_bot(it)).collect();
        students.extend(bots.iter().filter(|_| bots.len() > SPARE_COPIES));
    }
    match students.first() {
        None => Ok(true),
        Some(student) if students.len() < CLEARLY_A_CLASS => Err(Error::input(format!(
            "{shown} could be one bot, as it holds `{}`, or a class, as it holds `{}`; say which \
             with --as bot or --as class",
            excerpt(&sign.name, 60),
            excerpt(&student.name, 60)
        ))),
        Some(_) => Ok(false),
    }
}

/// Whether a source file quotes `place`, as one must that reads the referee's messages.
pub(crate) fn looks_like_whole_bot(entry: &Node) -> bool {
    let quotes = |text: String| text.contains("\"place\"") || text.contains("'place'");
    language_of(&entry.name).is_some() && quotes(entry.preview())
}

/// Whether these are one source file with its paperwork and the files that it imports.
fn is_one_program(entries: &[Node]) -> bool {
    let sources: Vec<&Node> = entries.iter().filter(|it| !is_paperwork(it)).collect();
    let is_source = |it: &&Node| !it.is_folder() && language_of(&it.name).is_some();
    let imports_the_rest = |main: &&Node| {
        let text = main.preview();
        let is_import = |line: &&str| IMPORTS.iter().any(|it| line.contains(it));
        let lines = text.lines().filter(is_import);
        let is_break = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
        let words: Vec<&str> = lines.flat_map(|line| line.split(is_break)).collect();
        let mut rest = sources.iter().filter(|it| it.name != main.name);
        rest.all(|other| words.contains(&stem(&other.name)))
    };
    entries.len() > 1 && sources.iter().all(is_source) && sources.iter().any(imports_the_rest)
}
