//! Puts a child under its limits, and watches it while it runs.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixDatagram;
use std::process::{Child, Command};
use std::sync::Once;
use std::time::Instant;

use super::super::groups::Group;
use super::super::start::{self, before_exec};
use super::notification::{Answer, Call};
use super::sandbox::{self, Sandbox};
use super::tree::Tree;
use super::{
    Pid, is_shortage, listener, lower_limit, memory, orphans, own, set_option, syscall, unless_gone,
};
use crate::clock::Usage;
use crate::launch::Role;
use crate::{Activity, Excess, Failure, Launch, SpawnError};

pub(crate) struct Monitor {
    root: Pid,
    born: Instant,
    /// A descriptor that becomes readable when the root exits. Kernels before 5.3 have none.
    exit: Option<OwnedFd>,
    tree: Tree,
    memory: Option<u64>,
    /// The most memory that the root held, once it has ended.
    final_peak: Option<u64>,
    /// All shared memory asked for. It stays allocated when unmapped in part, which sampling misses.
    shared_bytes: u64,
    /// The socket over which the child sends the listener.
    handover: Option<UnixDatagram>,
    listener: Option<OwnedFd>,
    /// The last limit that made a call fail.
    refusal: Option<Excess>,
    sandbox: Option<Sandbox>,
}

impl Monitor {
    /// Starts the child. Call `connect` next, once a failure would kill the child.
    pub fn spawn(
        launch: &Launch,
        role: Role,
        mut command: Command,
    ) -> Result<(Child, Self), SpawnError> {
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
        unsafe { before_exec(&mut command, step) };

        let confine = |confinement| Sandbox::new(confinement, launch, role, &mut command);
        let sandbox = launch.sandbox.as_ref().map(confine).transpose();
        let sandbox = sandbox.map_err(SpawnError::Referee)?;
        let stages = sandbox.as_ref().map(|_| sandbox::stages());
        let handover =
            listener::filter(&mut command, stages, backstop).map_err(SpawnError::Referee)?;
        if let Some(sandbox) = &sandbox {
            sandbox.add_quota(&mut command);
        }
        let child = start::spawn(command)?;
        let root = child.id() as Pid;
        let monitor = Self {
            root,
            born: Instant::now(),
            exit: None,
            tree: Tree::new(root, sandbox.is_some()),
            memory: launch.memory,
            final_peak: None,
            shared_bytes: 0,
            handover,
            listener: None,
            refusal: None,
            sandbox,
        };
        Ok((child, monitor))
    }

    pub fn connect(&mut self) -> io::Result<()> {
        // SAFETY: the call takes no pointer, and the new descriptor has no other owner.
        self.exit =
            unless_gone(unsafe { syscall!(SYS_pidfd_open, self.root, 0).map(|fd| own(fd)) })?;
        self.listener = self.handover.take().map_or(Ok(None), listener::receive)?;
        Ok(())
    }

    /// The descriptors that become readable when the root exits, and when a call waits for `serve`.
    pub fn fds(&self) -> [Option<RawFd>; 2] {
        [&self.exit, &self.listener].map(|fd| fd.as_ref().map(AsRawFd::as_raw_fd))
    }

    /// Answers the call that is `waiting`. If none is, the last caller has gone.
    pub fn serve(&mut self, waiting: bool) -> io::Result<()> {
        if !waiting {
            self.listener = None;
            return Ok(());
        }
        let receive = |listener| Call::receive(listener, self.root);
        let Some(call) = self.listener.as_ref().and_then(receive) else {
            return Ok(());
        };
        let answer = match (call.number, &mut self.sandbox) {
            (libc::SYS_mmap, _) => Ok(self.judge_mapping(&call)),
            (_, Some(sandbox)) => sandbox.judge(&call),
            (_, None) => Ok(Answer::Proceed),
        };
        let (errno, flags) = match answer {
            Ok(Answer::Proceed) => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Answer::Done) => (0, 0),
            Ok(Answer::Fail(errno)) => (errno, 0),
            Ok(Answer::OverLimit(errno, limit)) => {
                self.refusal = Some(limit);
                (errno, 0)
            }
            Err(error) if is_shortage(&error) => return Err(error),
            Err(error) => (error.raw_os_error().unwrap_or(libc::EINVAL), 0),
        };
        call.respond(errno, flags);
        self.tree.may_have_forked |= self.sandbox.as_ref().is_some_and(|it| it.count.has_forked);
        Ok(())
    }

    fn judge_mapping(&mut self, call: &Call) -> Answer {
        let Some(limit) = self.memory else {
            return Answer::Proceed;
        };
        let shared = (libc::MAP_SHARED | libc::MAP_ANONYMOUS) as u64;
        let counts = self.sandbox.is_some() && call.args[3] & shared == shared;
        let asked = call.args[1].saturating_add(if counts { self.shared_bytes } else { 0 });
        if asked > memory::backstop(limit) / 2 {
            return Answer::OverLimit(libc::ENOMEM, Excess::MemoryAsked { asked, limit });
        }
        if counts {
            self.shared_bytes = asked;
        }
        Answer::Proceed
    }

    /// Reaps the killed `group`, and ends what it left behind.
    pub(in crate::sys) fn reap(&mut self, root: &mut Child, group: Group) {
        // Reaping would lose the root's peak memory.
        let peak = |_| memory::peak_of_ended(self.root, 0);
        self.final_peak = Some(self.memory.map_or(0, peak));
        self.tree.members.clear();
        self.tree.may_have_forked = false;
        self.listener = None;
        let _ = root.wait();
        if let Some(sandbox) = &mut self.sandbox {
            orphans::reap_group(self.root);
            sandbox.disk.due = Instant::now();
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
        if let Some(limit) = self.memory {
            let held = memory::in_use(members, limit).map_err(Failure::Referee)?;
            let peak_if_ended = || memory::peak_of_ended(self.root, libc::WNOHANG);
            let used = held.max(self.final_peak.unwrap_or_else(peak_if_ended));
            if used > limit {
                return Err(Failure::Resources(Excess::MemoryUsed { used, limit }));
            }
        }
        if let Some(sandbox) = &mut self.sandbox
            && let Some(excess) = sandbox.disk.excess(members).map_err(Failure::Referee)?
        {
            return Err(Failure::Resources(excess));
        }
        Ok(())
    }

    /// The last thing that the child asked for and was denied by a limit.
    pub fn refusal(&self) -> Option<Excess> {
        let full_disk = || self.sandbox.as_ref()?.disk.refusal();
        self.refusal.or_else(full_disk)
    }

    pub fn activity(&self) -> Activity {
        match (self.tree.activity(), &self.sandbox) {
            (Activity::Sleeping, Some(it)) if it.handlers.changed_alarm => {
                Activity::SleepingPastAlarm
            }
            (activity, _) => activity,
        }
    }
}
