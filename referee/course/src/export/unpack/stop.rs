//! Why a copy stopped, and whose fault that is.

use std::io::{self, ErrorKind};
use std::path::Path;

use broadside_matches::Error;
use broadside_text::excerpt;

pub(super) const MOST_MIB: u64 = 128;

pub(super) enum Stop {
    Student(String),
    PastLimit(String),
    Referee(Error),
}

pub(super) type CopyResult<T = ()> = std::result::Result<T, Stop>;

pub(super) fn shown(path: &Path) -> String {
    format!("`{}`", excerpt(&path.to_string_lossy(), 80))
}

pub(super) fn past_size_limit() -> Stop {
    Stop::PastLimit(format!("{MOST_MIB} MiB"))
}

/// Says whose fault a failed read is: a damaged archive is the student's, a failing disk is not.
pub(super) fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Stop {
    move |cause| match cause.raw_os_error() {
        None => Stop::Student(format!("{} cannot be unpacked: {cause}", shown(path))),
        Some(_) if cause.kind() == ErrorKind::PermissionDenied => {
            Stop::Student(format!("{} cannot be read: {cause}", shown(path)))
        }
        Some(_) => Stop::Referee(Error::referee(format!("read {}", shown(path)))(cause)),
    }
}

pub(super) fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> Stop {
    use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory};
    move |cause| match cause.kind() {
        AlreadyExists | IsADirectory | NotADirectory => {
            Stop::Student(format!("it holds {} twice", shown(path)))
        }
        InvalidFilename | InvalidInput => {
            Stop::Student(format!("{} cannot be the name of a file", shown(path)))
        }
        _ => Stop::Referee(Error::referee(format!("unpack {}", shown(path)))(cause)),
    }
}
