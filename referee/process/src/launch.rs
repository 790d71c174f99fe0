//! What to start, and why it did not start.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use crate::{Cancel, Hidden, OwnFiles};

/// A program, and the conditions that it runs under.
#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub dir: PathBuf,
    /// Variables added to the referee's environment or, in the sandbox, to a clean one.
    pub env: Vec<(OsString, OsString)>,
    /// Bytes of memory for the whole process tree.
    pub memory: Option<u64>,
    pub sandbox: Option<Confinement>,
    /// On Unix, the user and group id that root runs it under, in place of a sandbox.
    pub user: Option<u32>,
    /// Paths to replace in the log, in this order, each with the path to show in its place.
    pub log_paths: Vec<(PathBuf, PathBuf)>,
    /// Ends every wait for the program.
    pub cancel: Cancel,
}

/// The files that a confined program may use, besides the system's and its scratch folder.
#[derive(Clone, Debug, Default)]
pub struct Confinement {
    /// Files and folders to read and run. Those that do not exist are skipped.
    pub readable: Vec<PathBuf>,
    /// Folders that a build writes to.
    pub writable: Vec<PathBuf>,
    /// Paths that are unreadable even beneath a readable folder. A `readable` path at or beneath
    /// one of these stays readable.
    pub hidden: Hidden,
    /// With these, a bot runs in a private copy of its files.
    pub own: Option<Arc<OwnFiles>>,
}

#[derive(Debug, thiserror::Error)]
pub enum SpawnError {
    /// The program is at fault: it is missing, say, or not executable.
    #[error(transparent)]
    Program(io::Error),
    /// The referee ran out of something, or could not set up the sandbox.
    #[error(transparent)]
    Referee(io::Error),
}

/// A build has no stdin, one stream for all its output, and a larger quota.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Bot,
    Build,
}

impl Launch {
    /// `program` in `dir`, with no arguments and no limits.
    pub fn new(program: impl Into<PathBuf>, dir: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            dir: dir.into(),
            ..Self::default()
        }
    }

    /// Lets the program's own user, if it has one, write to `path` and all beneath it.
    pub fn hand_over(&self, path: &Path) -> io::Result<()> {
        let mut paths = Vec::from_iter(self.user.map(|_| path.to_owned()));
        while let Some(path) = paths.pop() {
            #[cfg(unix)]
            if std::os::unix::fs::MetadataExt::uid(&path.symlink_metadata()?) == 0 {
                std::os::unix::fs::lchown(&path, self.user, self.user)?;
            } else {
                // An earlier step has been here, and may have left links.
                continue;
            }
            if path.symlink_metadata()?.is_dir() {
                for entry in path.read_dir()? {
                    paths.push(entry?.path());
                }
            }
        }
        Ok(())
    }

    /// `path` as the log would show it.
    pub fn shown(&self, path: &Path) -> PathBuf {
        let replace = |path: PathBuf, (real, shown): &(PathBuf, PathBuf)| {
            let replaced = path.strip_prefix(real).map(|rest| shown.join(rest));
            replaced.unwrap_or(path)
        };
        self.log_paths.iter().fold(path.to_owned(), replace)
    }

    pub(crate) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.dir);
        #[cfg_attr(unix, allow(clippy::match_single_binding))]
        match self.args.as_slice() {
            // `cmd` does not undo the usual quoting. With `/S` it takes off one pair of quotes, and
            // runs the rest as it stands.
            #[cfg(windows)]
            [flags @ .., strip, run, line] if strip == "/S" && run == "/C" => {
                let line = OsString::from_iter(["\"".as_ref(), line.as_os_str(), "\"".as_ref()]);
                command.args(flags).args([strip, run]);
                std::os::windows::process::CommandExt::raw_arg(&mut command, line)
            }
            args => command.args(args),
        };
        if self.sandbox.is_some() {
            command.env_clear();
        }
        #[cfg(unix)]
        if let Some(user) = self.user {
            use std::os::unix::process::CommandExt;
            command.uid(user).gid(user).env_clear();
            command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
            command.env("LANG", "C.UTF-8").env("HOME", "/tmp");
        }
        command.envs(self.env.iter().map(|(name, value)| (name, value)));
        command
    }
}
