//! Puts a child under its limits, and watches it while it runs.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::process::Command;
use std::sync::Once;
use std::time::Instant;

use super::super::groups::Group;
use super::super::start::before_exec;
use super::listener::{self, Handover};
use super::sandbox::{self, Sandbox};
use super::supervisor::Supervisor;
use super::tree::Tree;
use super::{Pid, lower_limit, memory, orphans, own, set_option, syscall, unless_gone};
use crate::clock::Usage;
use crate::launch::Role;
use crate::{Activity, Excess, Failure, Launch};

/// What is made ready before a child starts.
pub(in crate::sys) struct Setup {
    memory: Option<u64>,
    sandbox: Option<Sandbox>,
    handover: Option<Handover>,
}

impl Setup {
    pub fn new(launch: &Launch, role: Role, command: &mut Command) -> io::Result<Self> {
        static ADOPT_ORPHANS: Once = Once::new();
        ADOPT_ORPHANS.call_once(|| drop(set_option(libc::PR_SET_CHILD_SUBREAPER, 1)));

        let backstop = launch.memory.map(memory::backstop);
        let step = move || {
            set_option(libc::PR_SET_PDEATHSIG, libc::SIGKILL)?;
            // Emulators lack this, and there orphans go unwatched.
            let _ = set_option(libc::PR_SET_CHILD_SUBREAPER, 1);
            backstop.map_or(Ok(()), |bytes| lower_limit(libc::RLIMIT_DATA as _, bytes))
        };
        // SAFETY: the step only makes system calls.
        unsafe { before_exec(command, step) };

        let confine = |confinement| Sandbox::new(confinement, launch, role, command);
        let sandbox = launch.sandbox.as_ref().map(confine).transpose()?;
        let handover = match (&sandbox, backstop) {
            (None, None) => None,
            _ => {
                let stages = sandbox.as_ref().map(|_| sandbox::stages());
                Some(listener::filter(command, stages, backstop)?)
            }
        };
        if let Some(sandbox) = &sandbox {
            sandbox.add_quota(command);
        }
        Ok(Self {
            memory: launch.memory,
            sandbox,
            handover,
        })
    }

    pub fn monitor(self, root: Pid) -> Monitor {
        Monitor {
            root,
            born: Instant::now(),
            exit: None,
            tree: Tree::new(root, self.sandbox.is_some()),
            supervisor: Supervisor::new(root, self.memory),
            setup: self,
            final_peak: None,
        }
    }
}

pub(crate) struct Monitor {
    root: Pid,
    born: Instant,
    /// A descriptor that becomes readable when the root exits. Kernels before 5.3 have none.
    exit: Option<OwnedFd>,
    tree: Tree,
    supervisor: Supervisor,
    setup: Setup,
    /// The most memory that the root held, once it has ended.
    final_peak: Option<u64>,
}

impl Monitor {
    pub(in crate::sys) fn connect(&mut self) -> io::Result<()> {
        // SAFETY: the call takes no pointer, and the new descriptor has no other owner.
        self.exit =
            unless_gone(unsafe { syscall!(SYS_pidfd_open, self.root, 0).map(|fd| own(fd)) })?;
        if let Some(handover) = self.setup.handover.take() {
            self.supervisor.listener = handover.receive()?;
        }
        Ok(())
    }

    pub(in crate::sys) fn exit_fd(&self) -> Option<RawFd> {
        self.exit.as_ref().map(AsRawFd::as_raw_fd)
    }

    pub(in crate::sys) fn calls_fd(&self) -> Option<RawFd> {
        self.supervisor.listener.as_ref().map(AsRawFd::as_raw_fd)
    }

    /// Answers the call that is `waiting`. If none is, the last caller has gone.
    pub(in crate::sys) fn serve(&mut self, waiting: bool) -> io::Result<()> {
        if !waiting {
            self.supervisor.listener = None;
            return Ok(());
        }
        self.supervisor.serve(self.setup.sandbox.as_mut())?;
        self.tree.may_have_forked |= self.setup.sandbox.as_ref().is_some_and(Sandbox::has_forked);
        Ok(())
    }

    /// Notes the root's peak memory, which reaping would lose. Call once the group has been killed.
    pub(in crate::sys) fn before_reaping(&mut self) {
        let peak = self
            .setup
            .memory
            .map(|_| memory::peak_of_ended(self.root, 0));
        self.final_peak = peak.or(Some(0));
        self.tree.members.clear();
        self.tree.may_have_forked = false;
        self.supervisor.listener = None;
    }

    pub(in crate::sys) fn after_reaping(&mut self, group: Group) {
        if let Some(sandbox) = &mut self.setup.sandbox {
            orphans::reap_group(self.root);
            sandbox.disk.measure_next_time();
        } else {
            drop(group);
            orphans::end_orphans_of(self.root, self.born.elapsed());
        }
    }

    /// What the tree has done since the last sample. Fails if it has passed a limit.
    pub fn sample(&mut self) -> Result<Usage, Failure> {
        let usage = self.tree.sample().map_err(Failure::Referee)?;
        self.check_limits()?;
        Ok(usage)
    }

    pub fn check_limits(&mut self) -> Result<(), Failure> {
        let members = &self.tree.members;
        if let Some(limit) = self.setup.memory {
            let held = memory::in_use(members, limit).map_err(Failure::Referee)?;
            let peak_if_ended = || memory::peak_of_ended(self.root, libc::WNOHANG);
            let used = held.max(self.final_peak.unwrap_or_else(peak_if_ended));
            if used > limit {
                return Err(Failure::Resources(Excess::MemoryUsed { used, limit }));
            }
        }
        if let Some(sandbox) = &mut self.setup.sandbox
            && let Some(excess) = sandbox.disk.excess(members).map_err(Failure::Referee)?
        {
            return Err(Failure::Resources(excess));
        }
        Ok(())
    }

    /// The last thing that the child asked for and was denied by a limit.
    pub fn refusal(&self) -> Option<Excess> {
        let full_disk = || self.setup.sandbox.as_ref()?.disk.refusal();
        self.supervisor.refusal.or_else(full_disk)
    }

    pub fn activity(&self) -> Activity {
        self.tree.activity()
    }
}
