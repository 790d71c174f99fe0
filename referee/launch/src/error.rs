use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::Language;
use crate::guard::Changed;
use crate::paths::quoted;

/// Why a bot cannot be launched, by whose doing it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bot is at fault: it is not there, cannot be made sense of, or does not build.
    #[error("{0}")]
    Bot(String),
    /// An interpreter or compiler cannot be used on this machine.
    #[error("{0}")]
    Toolchain(ToolError),
    /// The bot changed while it was being made ready.
    #[error(transparent)]
    Changed(#[from] Changed),
    /// The referee itself failed, as on a full disk.
    #[error(transparent)]
    Referee(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

#[derive(Debug)]
pub struct ToolError {
    pub tool: PathBuf,
    pub problem: ToolProblem,
    pub named_by: NamedBy,
}

#[derive(Debug, PartialEq)]
pub enum ToolProblem {
    /// The tool is not installed. Its language, if known, says what to install.
    Missing(Option<Language>),
    /// The tool failed when it was asked where it is installed.
    Broken { failure: String, output: String },
    /// The system refused to start the tool, for this cause.
    CannotStart(String),
    /// The tool lies in this folder, which the bot's user may not enter.
    InPrivateFolder(PathBuf),
}

/// Who asked for a tool.
#[derive(Debug, PartialEq)]
pub enum NamedBy {
    /// Broadside chose it, as the usual tool for the bot's files.
    Default,
    /// The `#!` line of this script names it.
    Shebang(PathBuf),
    BotToml,
    CommandLine,
}

impl Error {
    pub fn tool(tool: impl Into<PathBuf>, problem: ToolProblem) -> Self {
        Self::Toolchain(ToolError {
            tool: tool.into(),
            problem,
            named_by: NamedBy::Default,
        })
    }

    pub(crate) fn missing(tool: impl Into<PathBuf>, language: Option<Language>) -> Self {
        Self::tool(tool, ToolProblem::Missing(language))
    }

    /// Records who asked for the tool, unless a more direct request is known already.
    pub(crate) fn named_by(mut self, who: NamedBy) -> Self {
        if let Self::Toolchain(error) = &mut self
            && error.named_by == NamedBy::Default
        {
            error.named_by = who;
        }
        self
    }

    /// A failure to read one of the bot's files, which is the bot's only when the file is at fault.
    pub(crate) fn reading(path: &Path, error: io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound, PermissionDenied};
        let message = format!("cannot read {}: {error}", quoted(path));
        match error.kind() {
            NotFound => Self::Bot(format!("{} does not exist", quoted(path))),
            PermissionDenied | NotADirectory | InvalidFilename => Self::Bot(message),
            kind => Self::Referee(io::Error::new(kind, message)),
        }
    }
}

impl fmt::Display for ToolError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tool = quoted(&self.tool);
        match &self.problem {
            ToolProblem::Missing(language) => {
                if let NamedBy::Shebang(script) = &self.named_by {
                    let script = quoted(script);
                    write!(f, "the `#!` line of {script} names a missing interpreter; ")?;
                }
                let advice = language.map(Language::how_to_install);
                let advice = advice.unwrap_or("install it, or add its folder to PATH".into());
                write!(f, "this bot needs {tool}, which was not found: {advice}")
            }
            ToolProblem::Broken { failure, output } => {
                write!(f, "{tool} does not work ({failure}):\n{output}")?;
                let advice = Language::of_program(&self.tool).map(Language::how_to_install);
                advice.map_or(Ok(()), |it| write!(f, "\nIf it is only a stub, {it}"))
            }
            ToolProblem::CannotStart(cause) => write!(f, "cannot start {tool}: {cause}"),
            ToolProblem::InPrivateFolder(folder) => {
                let why = "which an unprivileged user may not enter";
                write!(f, "it needs {}, {why}", folder.display())
            }
        }
    }
}
