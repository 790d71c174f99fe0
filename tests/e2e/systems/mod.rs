//! What differs between operating systems and file systems.

#[cfg(target_os = "linux")]
mod file_systems;
mod student;
mod toolchains;
