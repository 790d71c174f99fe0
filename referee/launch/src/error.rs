use std::io;
use std::path::Path;

use broadside_text::printable;

/// Why a bot cannot be launched, by whose doing it is.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The bot's own: it is not there, cannot be made sense of, or does not build.
    #[error("{0}")]
    Bot(String),
    /// This machine lacks a tool; the text says what to install.
    #[error("{0}")]
    Toolchain(String),
    /// The referee's own failure, such as a full disk.
    #[error(transparent)]
    Referee(#[from] io::Error),
    #[error("interrupted")]
    Interrupted,
}

impl Error {
    /// A failure to read one of the bot's files, which is the bot's only when the file is at fault.
    pub(crate) fn reading(path: &Path, error: io::Error) -> Self {
        use io::ErrorKind::{InvalidFilename, NotADirectory, NotFound, PermissionDenied};
        match error.kind() {
            NotFound => Self::Bot(format!("{} does not exist", quoted(path))),
            PermissionDenied | NotADirectory | InvalidFilename => {
                Self::Bot(format!("cannot read {}: {error}", quoted(path)))
            }
            kind => Self::Referee(io::Error::new(
                kind,
                format!("cannot read {}: {error}", quoted(path)),
            )),
        }
    }
}

/// A path or word for a message, harmless in a terminal.
pub(crate) fn quoted(path: impl AsRef<Path>) -> String {
    format!("`{}`", printable(&path.as_ref().to_string_lossy()))
}

/// The first few of `paths`, for a message.
pub(crate) fn listed(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> String {
    const SHOWN: usize = 6;
    let all: Vec<String> = paths.into_iter().map(quoted).collect();
    match all.len().saturating_sub(SHOWN) {
        0 => all.join(", "),
        more => format!("{} and {more} more", all[..SHOWN].join(", ")),
    }
}
