//! Child processes on Unix. `host` holds what only Linux can do, or a stand-in for it.

mod child;
mod groups;
mod os;
mod pipes;
mod private_folder;
mod referee;
mod scratch;
mod start;
mod watchdog;

#[cfg(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
))]
#[path = "linux/mod.rs"]
mod host;
#[cfg(not(all(
    target_os = "linux",
    any(target_arch = "x86_64", target_arch = "aarch64")
)))]
#[path = "portable.rs"]
mod host;

pub(crate) use child::Child;
pub use host::{CoreClaim, claim_core, sandbox_support};
pub(crate) use host::{ScratchFolders, time_queued};
pub(crate) use os::cause_of_death;
pub(crate) use private_folder::{create_private_folder, remove_private_folder};
pub use referee::{catch_interrupts, init, shutdown};
