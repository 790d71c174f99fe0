//! Why a command stops. A bot's fault is never one of these: that is a result.

use std::fmt::Display;
use std::io;

use broadside_launch::Changed;
use broadside_text::settings::SettingsError;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Bad arguments or input. Nothing was played, nothing overwritten.
    #[error("{0}")]
    Input(String),
    /// Bad input of one kind: a bot that cannot be found, understood or built.
    #[error("{0}")]
    Bot(String),
    /// A record that this release wrote, or could have, and that no longer reads.
    #[error("{0}")]
    Damaged(String),
    /// Something that a bot needs was edited, moved or deleted during the run.
    #[error(transparent)]
    Changed(#[from] Changed),
    /// The referee itself failed, and no bot is to blame.
    #[error("cannot {doing}: {cause}")]
    Referee { doing: String, cause: io::Error },
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    pub fn input(reason: impl Display) -> Error {
        Error::Input(reason.to_string())
    }

    /// Wraps a failure of the referee's own, for `map_err`. `doing` completes "cannot …".
    pub fn referee(doing: impl Display) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Referee {
            doing: doing.to_string(),
            cause,
        }
    }

    /// Wraps a failure on a path that the user chose, where most are theirs to mend.
    pub fn at_path(doing: impl Display) -> impl FnOnce(io::Error) -> Error {
        use io::ErrorKind::*;
        move |cause| match cause.kind() {
            NotFound | PermissionDenied | AlreadyExists | NotADirectory | IsADirectory
            | ReadOnlyFilesystem | InvalidFilename => {
                Error::input(format!("cannot {doing}: {cause}"))
            }
            _ => Error::referee(doing)(cause),
        }
    }
}

impl From<SettingsError> for Error {
    fn from(error: SettingsError) -> Error {
        Error::input(error)
    }
}

impl From<broadside_launch::Error> for Error {
    fn from(error: broadside_launch::Error) -> Error {
        use broadside_launch::Error::*;
        match error {
            Bot(reason) => Error::Bot(reason),
            Toolchain(lack) => Error::Input(lack.to_string()),
            Changed(change) => Error::Changed(change),
            Referee(cause) => Error::referee("get a bot ready")(cause),
            Interrupted => Error::Interrupted,
        }
    }
}
