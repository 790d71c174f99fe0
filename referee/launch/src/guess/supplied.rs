//! Whether the files that a teacher supplies are a program, or only libraries for one.

use std::path::{Path, PathBuf};

use super::entry;
use super::project::{Project, ProjectKind};
use super::python::is_package;
use crate::bot_toml::BotToml;
use crate::language::Compiler;
use crate::paths::{among, lower_name};
use crate::source_file::SourceFile;
use crate::tree::{Access, FileTree};
use crate::{Error, Language, file_type, skim};

/// The files that steer a build without being a project's own, beside the languages' project files.
const STEERING_FILES: &str =
    "build.rs tsconfig.json directory.build.props directory.build.targets .cargo";

/// A folder's program, as it is to be started whatever files are put beside it.
pub struct FixedProgram {
    /// The folder that holds the project, as an absolute path.
    pub root: PathBuf,
    /// The file that it starts in, unless a project file decides that. It is relative to `root`.
    pub entry: Option<PathBuf>,
    pub language: Option<Language>,
    /// The `bot.toml` that keeps any other file from being taken for the entry, if it needs one.
    pub bot_toml: Option<String>,
    is_made: bool,
}

impl FixedProgram {
    /// The program in `folder`, unless that holds only libraries and data.
    pub fn supplied_in(folder: &Path) -> Result<Option<FixedProgram>, Error> {
        let project = match Project::of(folder, Access::Confined) {
            Err(Error::Bot(_)) if !folder.join("bot.toml").exists() => return Ok(None),
            project => project?,
        };
        let is_program = match &project.guesses.kind.chosen {
            ProjectKind::Entry(entry) => {
                is_named(&project) || starts_by_itself(&project.tree, &entry.chosen)
            }
            _ => true,
        };
        Ok(is_program.then(|| FixedProgram::of(&project)))
    }

    /// The bot in `folder`. Where there is doubt of its entry, that is left open, and so reported.
    pub fn of_bot(folder: &Path) -> Option<FixedProgram> {
        let project = Project::of(folder, Access::Confined).ok()?;
        let mut program = FixedProgram::of(&project);
        program.bot_toml.take_if(|_| !project.rivals().is_empty());
        Some(program)
    }

    fn of(project: &Project) -> FixedProgram {
        let (tree, kind) = (&project.tree, &project.guesses.kind.chosen);
        let entry = match kind {
            ProjectKind::Entry(entry) => Some(entry.chosen.clone()),
            _ => None,
        };
        let naming = |entry: &PathBuf| {
            let rest = tree
                .top_file("bot.toml")
                .map(|it| skim::read(&tree.root.join(it)));
            let entry = serde_json::json!(entry.to_string_lossy().replace('\\', "/"));
            format!("main = {entry}\n{}", rest.unwrap_or_default())
        };
        FixedProgram {
            root: tree.root.clone(),
            bot_toml: entry.as_ref().filter(|_| !is_named(project)).map(naming),
            entry,
            language: project.language(),
            is_made: *kind == ProjectKind::Make,
        }
    }

    /// Whether `file`, put beside the program, could change how it is built or where it starts.
    pub fn is_steered_by(&self, file: &Path) -> bool {
        let is_c = |it: Language| matches!(it.row().compiler, Some(Compiler::CFamily(_)));
        let is_steering =
            |part: &Path| among(STEERING_FILES, &lower_name(part)) || part.ends_with("src/bin");
        let is_library = file.iter().any(|part| part == "node_modules");
        let steers = file_type::is_project_file(file)
            || Language::with(|row| row.version_files, &lower_name(file)).is_some()
            || file.ancestors().any(is_steering)
            // A Makefile is passed over for a program in another language.
            || (self.is_made && Language::of_file(file).is_some_and(|it| !is_c(it)));
        steers && !is_library
    }
}

fn is_named(project: &Project) -> bool {
    BotToml::of(&project.tree).is_ok_and(|it| it.main.is_some())
}

/// A library may read the referee's lines too, but only once it is called.
fn starts_by_itself(tree: &FileTree, entry: &Path) -> bool {
    let (file, path) = (SourceFile::read(&tree.root, entry), tree.root.join(entry));
    let Some(language) = file.language else {
        return false;
    };
    let is_statement = |line: &str| {
        let first = skim::words(line)
            .next()
            .filter(|word| line.starts_with(word));
        let called = line.split_once('(').map(|it| it.0);
        first.is_some_and(|it| {
            among("for while if try await with", it) || called.is_some_and(|it| !it.contains(' '))
        })
    };
    let starts = match language.row().main_function {
        Some(_) => file.has_main,
        None => {
            !path.parent().is_some_and(is_package) && skim::read(&path).lines().any(is_statement)
        }
    };
    starts && entry::reads_input(&file, &SourceFile::read_all(tree, language))
}
