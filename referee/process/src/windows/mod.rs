//! Child processes on Windows. Each runs in a job object, which ends with the referee.

mod activity;
mod child;
mod job;
#[path = "../linux_only.rs"]
mod linux_only;
mod pipes;

use std::path::{Path, PathBuf};
use std::process::ExitStatus;

pub(crate) use child::Child;
pub use linux_only::{CoreClaim, claim_core, sandbox_support};
pub(crate) use linux_only::{ScratchFolders, time_queued};
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::core::BOOL;

use crate::cancel::{self, Cancel};

/// Call first in `main`. Windows needs nothing set up.
pub fn init() {}

/// Call before exit. Windows itself ends every job when the referee's handles close.
pub fn shutdown() {}

/// The first Ctrl-C cancels the token; the second exits, which ends every bot.
pub fn catch_interrupts() -> Cancel {
    // SAFETY: the handler is an ordinary function, which Windows calls on a thread of its own.
    unsafe { SetConsoleCtrlHandler(Some(on_interrupt), 1) };
    cancel::ON_SIGNAL.clone()
}

extern "system" fn on_interrupt(_: u32) -> BOOL {
    if cancel::ON_SIGNAL.cancel() {
        std::process::exit(cancel::EXIT_STATUS);
    }
    1
}

pub(crate) fn create_private_folder(_: Option<u32>) -> std::io::Result<PathBuf> {
    let folder = tempfile::Builder::new().prefix("broadside-").tempdir()?;
    Ok(folder.keep())
}

pub(crate) fn remove_private_folder(folder: &Path) {
    let _ = std::fs::remove_dir_all(folder);
}

/// The exception that ended a child, if one did.
pub(crate) fn cause_of_death(status: ExitStatus) -> Option<String> {
    Some(match status.code()? as u32 {
        0xC000_0005 => "an access violation".into(),
        0xC000_0094 => "a division by zero".into(),
        0xC000_00FD => "a stack overflow".into(),
        0xC000_0135 => "the lack of a DLL, whose folder must be on PATH".into(),
        0xC000_0409 => "an abort or a buffer overrun".into(),
        code @ 0xC000_0000..=0xCFFF_FFFF => format!("exception {code:#X}"),
        _ => return None,
    })
}
