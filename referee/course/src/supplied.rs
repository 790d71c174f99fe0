//! The teacher's files, which `provide` lays over each submission.

use std::fs;
use std::path::{Path, PathBuf};

use broadside_launch::{FixedProgram, Language, is_source};
use broadside_matches::{Error, Result};
use broadside_runs::Cancel;
use broadside_starters::{STARTERS, Starter};
use broadside_text::{decode, excerpt, shown_path, some_of};

use crate::export::{Node, Unpacked, copy_folder};
use crate::files::{files_in, without_folder};

pub(crate) struct Supplied {
    /// A copy, so that an edit during the marking reaches no student.
    pub root: PathBuf,
    /// The paths are relative to `root`.
    pub files: Vec<PathBuf>,
    program: Option<FixedProgram>,
    /// The file that students are to write, if the program is a starter's.
    wanted: Option<&'static Path>,
}

/// Where a student's files go among the supplied ones.
struct Layout {
    /// The files under `from` go under `to`, and all others stay.
    from: PathBuf,
    to: PathBuf,
    /// The file that is taken for the wanted one, though it has another name.
    renamed: Option<PathBuf>,
}

impl Supplied {
    /// Copies `folder` into `scratch`, and finds out whether it holds a program.
    pub fn read(folder: &Path, scratch: &Path, cancel: &Cancel) -> Result<Supplied> {
        let refusal =
            |why: String| Error::input(format!("cannot provide {}: {why}", shown_path(folder)));
        let real = dunce::canonicalize(folder).map_err(|cause| refusal(cause.to_string()))?;
        if real.read_dir().is_ok_and(|mut it| it.next().is_none()) {
            return Err(refusal("it is empty".into()));
        }
        let copy = copy_folder(&Node::on_disk(&real), scratch, cancel)?
            .folder
            .map_err(refusal)?;
        let program = FixedProgram::supplied_in(&copy)
            .map_err(|why| refusal(without_folder(&why.to_string(), &copy)))?;
        let root = program.as_ref().map_or(copy, |it| it.root.clone());
        if let Some(starter) = Starter::of_folder(&root).filter(|_| program.is_some()) {
            return Err(refusal(format!(
                "its `{}` would replace the one that each student hands in; take that file out",
                starter.strategy
            )));
        }
        let files = files_in(&root);
        let wanted = program.as_ref().and_then(|it| wanted_file(it, &files));
        Ok(Supplied {
            root,
            files,
            program,
            wanted,
        })
    }

    /// Says what the files were taken for.
    pub fn describe(&self) -> String {
        match self.program.as_ref().map(|it| &it.entry) {
            Some(Some(entry)) => format!("every bot starts in the supplied {}", shown_path(entry)),
            Some(None) => "the supplied files decide how every bot is built and started".into(),
            None => "the supplied files hold no program, so they are libraries for the students' \
                     own (if they are one, add a `bot.toml` that names its `main`)"
                .into(),
        }
    }

    /// Makes inside `parent` a copy of the student's files in `own` with the supplied ones over them.
    pub fn lay_over(&self, own: &Path, parent: &Path, cancel: &Cancel) -> Result<Unpacked> {
        let (handed_in, own_bot) = (
            files_in(own),
            self.program
                .is_none()
                .then(|| FixedProgram::of_bot(own))
                .flatten(),
        );
        // A copy is never made empty, so this is no fault of the student's.
        if handed_in.is_empty() {
            let cause = std::io::Error::other("it was deleted during the grading");
            return Err(Error::referee(format!("read {}", shown_path(own)))(cause));
        }
        let layout = self.layout(own, &handed_in, own_bot.as_ref());
        let (mut files, mut replaced, mut passed_over) = (Vec::new(), Vec::new(), Vec::new());
        let mut has_own_code = false;
        for file in &handed_in {
            let place = match (layout.renamed.as_ref(), self.wanted) {
                (Some(renamed), Some(wanted)) if renamed == file => wanted.to_owned(),
                _ => file
                    .strip_prefix(&layout.from)
                    .map_or(file.clone(), |inside| layout.to.join(inside)),
            };
            let shown = || format!("`{}`", excerpt(&file.to_string_lossy(), 80));
            if let Some(supplied) = self
                .files
                .iter()
                .find(|it| it.as_os_str().eq_ignore_ascii_case(&place))
            {
                replaced.extend(
                    (text_of(&own.join(file)) != text_of(&self.root.join(supplied))).then(shown),
                );
            } else if self
                .program
                .as_ref()
                .is_some_and(|it| it.is_steered_by(&place))
            {
                passed_over.push(shown());
            } else {
                has_own_code |= is_source(&place);
                files.push((place, Node::on_disk(&own.join(file))));
            }
        }
        files.extend(
            self.files
                .iter()
                .map(|it| (it.clone(), Node::on_disk(&self.root.join(it)))),
        );
        if let Some(text) = self
            .program
            .as_ref()
            .or(own_bot.as_ref())
            .and_then(|it| it.bot_toml.as_ref())
        {
            files.retain(|it| !it.0.as_os_str().eq_ignore_ascii_case("bot.toml"));
            files.push(("bot.toml".into(), Node::of_text(text)));
        }
        let mut laid = copy_folder(&Node::of_files(files), parent, cancel)?;
        if self.program.is_some() && !has_own_code {
            let wanted = self
                .wanted
                .map(|it| format!(", such as `{}`", it.display()));
            laid.folder = Err(format!(
                "it holds no code but what is supplied{}",
                wanted.map_or(String::new(), |it| format!("; hand in your own{it}"))
            ));
        }
        laid.doubts.extend(
            some_of(replaced).map(|it| format!("the supplied files replace their own {it}")),
        );
        laid.notes
            .extend(laid.doubts.iter().map(|it| it.replacen("their", "your", 1)));
        laid.notes.extend(
            some_of(passed_over)
                .map(|it| format!("the supplied files decide the build, and not {it}")),
        );
        if let Some((renamed, wanted)) = layout.renamed.zip(self.wanted) {
            laid.notes.push(format!(
                "`{}` was taken for `{}`",
                excerpt(&renamed.to_string_lossy(), 80),
                wanted.display()
            ));
        }
        Ok(laid)
    }

    /// Lines up the folder of the student's code with that of the supplied program.
    fn layout(&self, own: &Path, handed_in: &[PathBuf], own_bot: Option<&FixedProgram>) -> Layout {
        let Some(program) = &self.program else {
            let root = own_bot.and_then(|it| it.root.strip_prefix(own).ok());
            return Layout {
                from: root.map(Path::to_owned).unwrap_or_default(),
                to: PathBuf::new(),
                renamed: None,
            };
        };
        let is_named = |file: &Path, other: &Path| {
            file.file_name()
                .zip(other.file_name())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
        };
        let is_wanted = |file: &Path| self.wanted.is_some_and(|it| is_named(file, it));
        let is_supplied = |file: &Path| self.files.iter().any(|it| is_named(file, it));
        let sources = Vec::from_iter(handed_in.iter().filter(|it| is_source(it)));
        let order = |it: &&&PathBuf| {
            (
                !is_wanted(it),
                Language::of_file(it) != program.language,
                it.iter().count(),
                !is_supplied(it),
            )
        };
        let first = sources.iter().min_by_key(order).copied();
        let is_alone = sources.iter().filter(|it| !is_supplied(it)).count() == 1;
        let lone = sources
            .iter()
            .find(|it| is_alone && !is_supplied(it))
            .copied();
        let renamed = first.filter(|it| is_wanted(it)).or(lone);
        let renamed = renamed.zip(self.wanted).filter(|(it, wanted)| {
            it.extension()
                .zip(wanted.extension())
                .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b))
                && it.file_name() != wanted.file_name()
                && !it.ends_with("__init__.py")
        });
        // A Python package is imported from the folder above it.
        let is_package = |folder: &&Path| {
            folder.file_name().is_some() && own.join(folder).join("__init__.py").exists()
        };
        let from = first
            .and_then(|it| it.ancestors().skip(1).find(|it| !is_package(it)))
            .unwrap_or(Path::new(""));
        let shallowest = self
            .files
            .iter()
            .filter(|it| is_source(it))
            .min_by_key(|it| it.iter().count());
        let to = program
            .entry
            .as_ref()
            .or(shallowest)
            .and_then(|it| it.parent())
            .unwrap_or(Path::new(""));
        // A whole project keeps what lies beside its `src`.
        let above = from
            .ancestors()
            .nth(to.iter().count())
            .filter(|_| from.ends_with(to));
        let (from, to) = above.map_or((from, to), |above| (above, Path::new("")));
        Layout {
            from: from.into(),
            to: to.into(),
            renamed: renamed.map(|it| it.0.clone()),
        }
    }
}

/// The strategy file of the starter in the program's language, if the program asks for it.
fn wanted_file(program: &FixedProgram, files: &[PathBuf]) -> Option<&'static Path> {
    let starter = STARTERS.iter().find(|it| {
        program
            .language
            .is_some_and(|language| language.id() == it.id)
    })?;
    let wanted = Path::new(starter.strategy);
    let name = wanted.file_stem()?.to_str()?;
    let is_beside = program
        .entry
        .as_ref()
        .is_none_or(|it| it.parent() == wanted.parent());
    let asks = |file: &PathBuf| is_source(file) && text_of(&program.root.join(file)).contains(name);
    (is_beside && !files.iter().any(|it| it == wanted) && files.iter().any(asks)).then_some(wanted)
}

/// A file's text, the same however an editor saved it.
pub(crate) fn text_of(file: &Path) -> String {
    decode(&fs::read(file).unwrap_or_default()).replace("\r\n", "\n")
}
