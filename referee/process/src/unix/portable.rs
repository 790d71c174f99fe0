//! Stands in for what only Linux offers: a child is neither measured nor confined.

use std::fs::File;
use std::io;
use std::os::fd::RawFd;
use std::process::{Child, Command};

use super::groups::{Group, StartsBlocked};
use crate::clock::Usage;
use crate::launch::Role;
use crate::{Activity, Excess, Failure, Launch, SpawnError};

#[path = "../linux_only.rs"]
mod linux_only;

pub use linux_only::{CoreClaim, claim_core, sandbox_support};
pub(crate) use linux_only::{ScratchFolders, time_queued};

pub(super) fn end_all_orphans(_: &StartsBlocked) {}

pub(super) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn close_all_on_exec() -> bool {
    false
}

pub(crate) struct Monitor;

impl Monitor {
    pub fn spawn(_: &Launch, _: Role, command: Command) -> Result<(Child, Self), SpawnError> {
        Ok((super::start::spawn(command)?, Self))
    }

    pub(super) fn connect(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub fn fds(&self) -> [Option<RawFd>; 2] {
        [None; 2]
    }

    pub(super) fn serve(&mut self, _: bool) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn reap(&mut self, root: &mut Child, _: Group) {
        let _ = root.wait();
    }

    pub fn sample(&mut self) -> Result<Usage, Failure> {
        Ok(Usage::default())
    }

    pub fn check_limits(&mut self) -> Result<(), Failure> {
        Ok(())
    }

    pub fn refusal(&self) -> Option<Excess> {
        None
    }

    pub fn activity(&self) -> Activity {
        Activity::Unknown
    }
}

/// Only Linux can aim a pipe's signal at one thread.
pub(super) enum Interrupter {}

impl Interrupter {
    pub fn start(_: RawFd, _: std::time::Duration) -> io::Result<Self> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn has_fired(&mut self) -> bool {
        match *self {}
    }
}
