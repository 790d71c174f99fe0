//! The teacher's own marks and corrections, from `--adjust`. A grading remembers them.

mod blank;
mod change;
mod file;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use broadside_matches::{Error, Result};
use broadside_text::{counted, excerpt, shown_path, some_of};
use serde::{Deserialize, Serialize};

pub(crate) use self::change::{Change, Subject};
use self::file::Row;
use crate::export::lasting_keys;
use crate::{Export, Gradebook, Id, Person, Rubric};

const LONGEST_REASON: usize = 2000;

/// What `grading.json` keeps of the latest `--adjust`.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct SavedAdjustments {
    file: PathBuf,
    rows: Vec<SavedRow>,
    /// By file name, the hash of each blank as it was written, to tell whether it was filled in.
    blanks: BTreeMap<String, String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct SavedRow {
    #[serde(flatten)]
    row: Row,
    /// The student's lasting key, once they have handed in.
    key: Option<String>,
    /// The hash of the student's files when the row was first applied.
    version: Option<String>,
}

/// A row that applies to a student of this download.
pub(crate) struct Entry {
    pub key: String,
    pub subject: Subject,
    pub change: Change,
    pub reason: String,
    /// Its place among the saved rows.
    index: usize,
}

pub(crate) struct Adjustments {
    pub saved: SavedAdjustments,
    entries: Vec<Entry>,
    /// By the key in this download, each student's lasting key.
    keys: HashMap<String, String>,
    pub warnings: Vec<String>,
}

/// Those whom a row may name.
pub(crate) struct Class<'a> {
    pub export: &'a Export,
    pub gradebook: Option<&'a Gradebook>,
}

impl Adjustments {
    /// Reads `file`, which takes the place of the `earlier` rows; with no file, takes those.
    /// `known` has the keys of all who were marked before.
    pub fn load(
        file: Option<&Path>,
        earlier: &SavedAdjustments,
        known: &BTreeSet<String>,
        rubric: &Rubric,
        class: &Class,
    ) -> Result<Adjustments> {
        let submissions = &class.export.submissions;
        let known = HashSet::from_iter(known.iter().map(String::as_str));
        let keys = submissions.iter().zip(lasting_keys(submissions, &known));
        let mut loaded = Adjustments {
            saved: earlier.clone(),
            entries: Vec::new(),
            keys: HashMap::from_iter(keys.map(|(it, key)| (it.key.clone(), key.into()))),
            warnings: Vec::new(),
        };
        let Some(path) = file else {
            let shown = shown_path(&earlier.file);
            loaded.interpret(rubric, class).map_err(|(line, why)| {
                Error::input(format!(
                    "{shown}, line {line}, as this grading remembers it: {why}\nMend the file, \
                     and give it with --adjust"
                ))
            })?;
            loaded.warn_if_file_changed();
            return Ok(loaded);
        };
        let read = file::read(path)?;
        loaded.saved.file = dunce::canonicalize(path).map_or(path.into(), unicode_path);
        loaded.saved.rows = Vec::from_iter(read.rows.into_iter().map(|row| {
            // A name that has changed since, as when blind marking ends, still means that student.
            let same = earlier.rows.iter().find(|it| it.row.student == row.student);
            let same = same.filter(|_| class.export.find(&row.student).is_err());
            SavedRow {
                key: same.and_then(|it| it.key.clone()),
                version: None,
                row,
            }
        }));
        loaded.interpret(rubric, class).map_err(|(line, why)| {
            let advice = read.advice.map(|advice| format!("\n  the file {advice}"));
            let (file, advice) = (shown_path(path), advice.unwrap_or_default());
            Error::input(format!("{file}, line {line}: {why}{advice}"))
        })?;
        loaded.take_over_from(earlier, path);
        Ok(loaded)
    }

    /// Finds each row's student and meaning. An error comes with its line.
    fn interpret(
        &mut self,
        rubric: &Rubric,
        class: &Class,
    ) -> std::result::Result<(), (usize, String)> {
        let present = HashSet::<&String>::from_iter(self.keys.values());
        let mut seen = HashMap::<_, Vec<(usize, Change, String)>>::new();
        let (mut waiting, mut teams) = (Vec::new(), Vec::new());
        for (index, SavedRow { row, key, .. }) in self.saved.rows.iter_mut().enumerate() {
            let at_line = |why: String| (row.line, why);
            let subject = Subject::of(row, rubric);
            if row.is_blank() {
                let is_awaited = |it: Subject| it.is_by_hand(rubric) || it == Subject::HandedIn;
                match row.reason.is_empty() || subject.is_ok_and(is_awaited) {
                    true => continue,
                    false => return Err(at_line("it has neither `set` nor `add`".into())),
                }
            }
            let subject = subject.map_err(at_line)?;
            let change = Change::of(row, subject, rubric).map_err(at_line)?;
            if key.is_none() {
                *key = match class.export.find(&row.student) {
                    _ if row.student.is_empty() => {
                        return Err(at_line("it names no student".into()));
                    }
                    Ok(submission) => {
                        if submission.people.len() > 1 && !subject.is_by_hand(rubric) {
                            teams.push(excerpt(&row.student, 100));
                        }
                        Some(self.keys[&submission.key].clone())
                    }
                    Err(_) if class.has_yet_to_hand_in(&row.student) => None,
                    Err(unknown) => return Err(at_line(unknown.to_string())),
                };
            }
            let who = key.clone().unwrap_or(row.student.to_lowercase());
            let others = seen.entry((who, subject)).or_default();
            let clashes = |(_, other, reason): &&(usize, Change, String)| {
                !matches!((other, change), (Change::Add(_), Change::Add(_)))
                    || (*other == change && *reason == row.reason)
            };
            if let Some((line, ..)) = others.iter().find(clashes) {
                return Err(at_line(format!(
                    "it clashes with line {line}, which is about the same student and item; keep \
                     one of them"
                )));
            }
            others.push((row.line, change, row.reason.clone()));
            match key.as_ref().filter(|key| present.contains(key)) {
                Some(key) => self.entries.push(Entry {
                    key: key.clone(),
                    subject,
                    change,
                    reason: excerpt(&row.reason, LONGEST_REASON),
                    index,
                }),
                None => waiting.push(excerpt(&row.student, 100)),
            }
        }
        self.warn(
            "not among these submissions, so their adjustments wait",
            waiting,
        );
        self.warn("an adjustment counts for the whole team of", teams);
        Ok(())
    }

    /// Keeps the versions of the rows that are unchanged, and warns of the rows that are gone.
    fn take_over_from(&mut self, earlier: &SavedAdjustments, path: &Path) {
        let mut gone = Vec::new();
        for old in earlier.rows.iter().filter(|it| !it.row.is_blank()) {
            let is_same_subject = |new: &&mut SavedRow| {
                let is_same_student = match &old.key {
                    Some(_) => new.key == old.key,
                    None => new.row.student == old.row.student,
                };
                let is_same_item = new.row.item.to_lowercase() == old.row.item.to_lowercase();
                is_same_student && is_same_item && !new.row.is_blank()
            };
            let successors = Vec::from_iter(self.saved.rows.iter_mut().filter(is_same_subject));
            if successors.is_empty() {
                gone.push(excerpt(&old.row.student, 100));
            }
            for new in successors
                .into_iter()
                .filter(|it| it.row.says_same(&old.row))
            {
                new.version.clone_from(&old.version);
            }
        }
        let (file, count) = (shown_path(path), counted(gone.len(), "earlier adjustment"));
        self.warn(&format!("{file} leaves out, and so undoes, {count}"), gone);
    }

    fn warn_if_file_changed(&mut self) {
        let remembered = self.saved.rows.iter().map(|it| it.row.cells());
        if let Ok(now) = file::read(&self.saved.file)
            && !now.rows.iter().map(Row::cells).eq(remembered)
        {
            self.warnings.push(format!(
                "{} has changed, and these marks follow it as it was; give it with --adjust again",
                shown_path(&self.saved.file)
            ));
        }
    }

    fn warn(&mut self, text: &str, mut names: Vec<String>) {
        names.sort();
        names.dedup();
        let warning = some_of(names).map(|names| format!("{text}: {names}"));
        self.warnings.extend(warning);
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entries of the student with this lasting key, in the file's order.
    pub fn of<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a Entry> + Clone {
        self.entries.iter().filter(move |entry| entry.key == key)
    }

    /// Notes which `version` of a student's files their new rows are about. Gives a warning if
    /// older rows were about other files. An extension is not about any files.
    pub fn note_version(&mut self, key: &str, version: &str) -> Option<String> {
        let mut lines = Vec::new();
        let is_about_files = |it: &&Entry| it.key == key && it.subject != Subject::Deadline;
        for entry in self.entries.iter().filter(is_about_files) {
            let saved = &mut self.saved.rows[entry.index];
            if saved.version.get_or_insert_with(|| version.into()) != version {
                lines.push(format!("line {}", saved.row.line));
            }
        }
        let file = shown_path(Path::new(self.saved.file.file_name()?));
        Some(format!(
            "has handed in anew since the adjustment on {} of {file}, which still applies. To \
             confirm it, change its points or its reason",
            some_of(lines)?
        ))
    }

    /// The file that the adjustments came from, which no bot may read.
    pub fn file(&self) -> Option<PathBuf> {
        Some(self.saved.file.clone()).filter(|file| file.is_absolute())
    }
}

impl Row {
    /// Whether both rows give the same value for the same reason, however a number is spelled.
    fn says_same(&self, other: &Row) -> bool {
        let is_same = |a: &str, b: &str| {
            a == b || change::number(a).is_ok_and(|a| change::number(b) == Ok(a))
        };
        is_same(&self.set, &other.set)
            && is_same(&self.add, &other.add)
            && self.reason == other.reason
    }
}

impl Class<'_> {
    /// Whether the gradebook knows a student whom no submission could be taken for.
    fn has_yet_to_hand_in(&self, name: &str) -> bool {
        let person = Person::new(name, Id::None);
        let people = self.export.submissions.iter().flat_map(|it| &it.people);
        (self.gradebook).is_some_and(|book| book.has_without_submission(&person, people))
    }
}

/// JSON cannot hold a path that is not Unicode.
fn unicode_path(path: PathBuf) -> PathBuf {
    path.to_string_lossy().as_ref().into()
}
