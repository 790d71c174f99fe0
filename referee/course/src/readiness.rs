//! Turns a submission into a bot or into the reason for a zero. Only the teacher's lack is an error.

use std::path::{Path, PathBuf};

use broadside_launch::{
    Change, Changed, Error, Language, NamedBy, Options, Prepared, Source, ToolError, ToolProblem,
};
use broadside_matches::{Error as RunError, Result as RunResult};
use broadside_text::{listed, printable};

use crate::Submission;
use crate::export::{Unpacked, extension};
use crate::files::{files_in, without_folder};
use crate::supplied::Supplied;

pub(crate) struct Builder<'a> {
    pub options: Options,
    /// This folder takes the place of the usual build cache.
    pub cache: Option<&'a Path>,
    /// The languages that are allowed; an empty list allows all.
    pub languages: &'a [Language],
    pub supplied: Option<&'a Supplied>,
}

pub struct Built {
    /// The folder of the unpacked copy.
    pub folder: PathBuf,
    pub prepared: Prepared,
    pub fingerprint: String,
}

pub struct Readiness {
    /// The reason has several lines, and is safe to print.
    pub bot: Result<Built, String>,
    /// The unpacked copy, which is named by the hash of its files.
    pub own_files: Option<PathBuf>,
    pub notes: Vec<String>,
    /// For the teacher: each choice that was made in unpacking, and how to overrule it.
    pub doubts: Vec<String>,
}

impl Builder<'_> {
    /// Unpacks `submission` inside `parent`, and builds it.
    pub fn ready(&self, submission: &Submission, parent: &Path) -> RunResult<Readiness> {
        let Unpacked {
            mut folder,
            mut notes,
            mut doubts,
        } = submission.unpack(parent, &self.options.cancel)?;
        let own_files = folder.clone().ok();
        if let Some((supplied, own)) = self.supplied.zip(own_files.as_deref()) {
            let laid = supplied.lay_over(own, parent, &self.options.cancel)?;
            folder = laid.folder;
            notes.extend(laid.notes);
            doubts.extend(laid.doubts);
        }
        let bot = match folder.as_deref().map(|folder| (folder, self.build(folder))) {
            Err(reason) => Err(reason.clone()),
            Ok((_, Ok(built))) => Ok(built),
            Ok((folder, Err(_))) if !folder.exists() => {
                let student = submission.people[0].to_string();
                return Err(Changed::new(&student, folder, Change::Gone).into());
            }
            Ok((folder, Err(Error::Bot(reason)))) => Err(without_folder(&reason, folder)),
            Ok((folder, Err(Error::Toolchain(lack)))) => {
                return Err(RunError::input(format!(
                    "cannot run the submission of {}: {}\nThat is no fault of the student's. Mend \
                     it and run the command again, or rule the language out with `languages` in \
                     the rubric",
                    submission.people[0],
                    without_folder(&lack.to_string(), folder)
                )));
            }
            Ok((_, Err(failure))) => return Err(failure.into()),
        };
        let safe = |text: String| text.lines().map(printable).collect::<Vec<_>>().join("\n");
        Ok(Readiness {
            bot: bot.map_err(safe),
            own_files,
            notes: notes.iter().map(|note| printable(note)).collect(),
            doubts,
        })
    }

    pub(crate) fn build(&self, folder: &Path) -> Result<Built, Error> {
        let source = Source::Path(folder.to_owned());
        let language = source.language();
        if language.is_some() {
            self.require_allowed(language)?;
        }
        // A Makefile would fail for want of the compiler, and look like the student's mistake.
        let written_in = language.filter(|&it| is_written_in(folder, it));
        written_in.map_or(Ok(()), Language::require_toolchain)?;
        let prepared = match self.cache {
            Some(cache) => broadside_launch::prepare_in(&source, &self.options, Some(cache)),
            None => broadside_launch::prepare(&source, &self.options),
        };
        let prepared = match prepared {
            Err(Error::Toolchain(lack)) if self.is_own_choice(folder, language, &lack) => {
                return Err(Error::Bot(lack.to_string()));
            }
            prepared => prepared?,
        };
        self.require_allowed(language)?;
        self.require_access(&prepared)?;
        Ok(Built {
            folder: folder.to_owned(),
            fingerprint: prepared.fingerprint.clone(),
            prepared,
        })
    }

    /// Whether a program is missing only because the student's `#!` line or `bot.toml` names it.
    fn is_own_choice(&self, folder: &Path, language: Option<Language>, lack: &ToolError) -> bool {
        let holds_jar = || files_in(folder).iter().any(|file| extension(file) == "jar");
        let is_its_own =
            |&it: &Language| is_written_in(folder, it) || (it == Language::Java && holds_jar());
        let Some(language) = language.filter(is_its_own) else {
            return true;
        };
        use ToolProblem::{Broken, Missing};
        matches!(lack.named_by, NamedBy::Shebang(_) | NamedBy::BotToml)
            && matches!(lack.problem, Missing(_) | Broken { .. })
            && language.works_here(&self.options)
    }

    fn require_allowed(&self, language: Option<Language>) -> Result<(), Error> {
        if self.languages.is_empty() || language.is_some_and(|it| self.languages.contains(&it)) {
            return Ok(());
        }
        let found = language.map_or("no language that is known".into(), |it| it.to_string());
        Err(Error::Bot(format!(
            "it is written in {found}, and the rubric allows {}",
            listed(self.languages, "or")
        )))
    }

    /// Refuses a program that the bot's user cannot get to, such as an interpreter in root's home,
    /// which would otherwise look like every student's failure to start.
    fn require_access(&self, bot: &Prepared) -> Result<(), Error> {
        let launch = &bot.launch;
        let paths = [&launch.program, &launch.dir].map(dunce::canonicalize);
        let mut folders = paths.iter().flatten().flat_map(|it| it.ancestors().skip(1));
        let private = folders.find(|folder| launch.user.is_some() && is_private(folder));
        let problem = private.map(|folder| ToolProblem::InPrivateFolder(folder.into()));
        problem.map_or(Ok(()), |it| Err(Error::tool(&launch.program, it)))
    }
}

#[cfg(unix)]
fn is_private(folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let is_private = |it: std::fs::Metadata| it.uid() == 0 && it.mode() & 0o001 == 0;
    folder.metadata().is_ok_and(is_private)
}

#[cfg(not(unix))]
fn is_private(_: &Path) -> bool {
    false
}

fn is_written_in(folder: &Path, language: Language) -> bool {
    files_in(folder)
        .iter()
        .any(|file| Language::of_file(file) == Some(language))
}

/// One line that says why there is no bot.
pub fn headline(reason: &str) -> String {
    broadside_text::excerpt(reason.lines().next().unwrap_or_default(), 200)
}
