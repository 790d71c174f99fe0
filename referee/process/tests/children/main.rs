//! The crate against real child processes.

mod support;

#[cfg(unix)]
mod pipes;
#[cfg(windows)]
mod windows;

#[cfg(target_os = "linux")]
mod cleanup;
#[cfg(target_os = "linux")]
mod clock;
#[cfg(target_os = "linux")]
mod languages;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod quotas;
#[cfg(target_os = "linux")]
mod sandbox;
