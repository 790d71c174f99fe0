//! Stands in for what only Linux offers: a child is neither measured nor confined.

use std::fs::File;
use std::io;
use std::os::fd::RawFd;
use std::process::Command;

use super::groups::{Group, StartsBlocked};
use super::os::Pid;
use crate::clock::Usage;
use crate::launch::Role;
use crate::{Activity, Excess, Failure, Launch};

#[path = "../linux_only.rs"]
mod linux_only;

pub(crate) use linux_only::time_queued;
pub use linux_only::{CoreClaim, claim_core, sandbox_support};

pub(super) fn end_all_orphans(_: &StartsBlocked) {}

pub(super) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(super) fn close_all_on_exec() -> bool {
    false
}

pub(super) struct Setup;

impl Setup {
    pub fn new(_: &Launch, _: Role, _: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn monitor(self, _: Pid) -> Monitor {
        Monitor
    }
}

pub(crate) struct Monitor;

impl Monitor {
    pub(super) fn connect(&mut self) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn exit_fd(&self) -> Option<RawFd> {
        None
    }

    pub(super) fn calls_fd(&self) -> Option<RawFd> {
        None
    }

    pub(super) fn serve(&mut self, _: bool) -> io::Result<()> {
        Ok(())
    }

    pub(super) fn before_reaping(&mut self) {}

    pub(super) fn after_reaping(&mut self, _: Group) {}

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
    pub fn start(_: std::os::fd::RawFd, _: std::time::Duration) -> std::io::Result<Self> {
        Err(std::io::ErrorKind::Unsupported.into())
    }

    pub fn has_fired(&mut self) -> bool {
        match *self {}
    }
}
