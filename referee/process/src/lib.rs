//! Internal to Broadside: child processes, their clock and their sandbox.
//!
//! [`Process`] and [`run`] are the same on every system. They stand on `sys::Child`, of which
//! Unix and Windows each have one; only Linux measures and confines what it starts.

// This crate is the one place where the project calls the operating system directly.
#![allow(unsafe_code)]
#![warn(clippy::undocumented_unsafe_blocks)]

mod cancel;
mod clock;
mod fast_path;
mod file_system;
mod hidden;
mod launch;
pub mod limits;
mod lines;
mod log;
mod log_paths;
mod outcome;
mod own_files;
mod private_folder;
mod process;
mod timed_child;
mod wait;

#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod sys;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cancel::{Cancel, before_forced_exit};
pub use file_system::{Locked, lock_file, sync_file, take_file_system_warnings};
pub use hidden::Hidden;
pub use launch::{Confinement, Launch, SpawnError};
pub use limits::Excess;
pub use log::{LogChunk, LogEcho};
pub use outcome::{Activity, Exit, Failure, Stall};
pub use own_files::OwnFiles;
pub use private_folder::PrivateFolder;
pub use process::Process;
pub use sys::{CoreClaim, catch_interrupts, claim_core, init, sandbox_support, shutdown};
pub use timed_child::{Finished, run};

/// The id for [`Launch::user`], if this process is root's and so can take it.
pub fn unprivileged_user() -> Option<u32> {
    const NOBODY: u32 = 65_534;
    #[cfg(unix)]
    // SAFETY: `geteuid` takes no argument.
    let is_root = unsafe { libc::geteuid() } == 0;
    #[cfg(not(unix))]
    let is_root = false;
    is_root.then_some(NOBODY)
}

/// Lists the files and folders in `own`, all of which the bot must be allowed to read, for the
/// private folder of a bot that starts in `dir` with `args`. It also gets the `empty` folders.
pub fn own_files(
    own: &[PathBuf],
    empty: BTreeSet<PathBuf>,
    dir: &Path,
    args: &[OsString],
    hidden: &Hidden,
) -> Arc<OwnFiles> {
    // Other bots' scratch folders may lie inside this one's folder.
    let hidden = hidden.and(sys::ScratchFolders::root());
    Arc::new(OwnFiles::list(own, empty, dir, args, &hidden))
}

/// How many cores this process may use, given its affinity and any container quota.
pub fn usable_cores() -> usize {
    // Counted once, since a pinned thread sees only its own core.
    static CORES: std::sync::OnceLock<usize> = std::sync::OnceLock::new();
    *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
}
