//! Counts a confined bot's processes and threads as it asks for them. RLIMIT_NPROC cannot: it
//! counts all that a user runs, and does not bind root.

use std::io;

use libc::{CLONE_FILES, CLONE_THREAD, EAGAIN, EPERM};

use super::super::notification::{Answer, Call};
use super::super::procfs::{self, Stat};
use super::super::{Pid, session_of};
use crate::Excess;
use crate::limits::Quota;

/// The flags that a `clone` may have. They leave out namespaces, tracing, and taking the referee as parent.
const ORDINARY_FLAGS: libc::c_int = libc::CLONE_VM
    | libc::CLONE_FS
    | CLONE_FILES
    | libc::CLONE_SIGHAND
    | libc::CLONE_PIDFD
    | libc::CLONE_VFORK
    | CLONE_THREAD
    | libc::CLONE_SYSVSEM
    | libc::CLONE_SETTLS
    | libc::CLONE_PARENT_SETTID
    | libc::CLONE_CHILD_CLEARTID
    | libc::CLONE_DETACHED
    | libc::CLONE_CHILD_SETTID;

pub(in super::super) struct ProcessCount {
    pub quota: Quota,
    /// Both counts are upper bounds, since nothing reports an end, and are redone at the quota.
    processes: usize,
    threads: usize,
    pub has_forked: bool,
}

impl ProcessCount {
    pub fn new(quota: Quota) -> Self {
        Self {
            quota,
            processes: 1,
            threads: 1,
            has_forked: false,
        }
    }

    pub fn judge(&mut self, call: &Call) -> io::Result<Answer> {
        let flags = match call.number {
            libc::SYS_clone => call.args[0] as libc::c_int,
            _ => 0,
        };
        let is_thread = flags & CLONE_THREAD != 0;
        // A thread with descriptors of its own could hide files from the disk quota.
        let hides_files = is_thread && flags & CLONE_FILES == 0;
        if hides_files || ![0, libc::SIGCHLD].contains(&(flags & !ORDINARY_FLAGS)) {
            return Ok(Answer::Fail(EPERM));
        }
        if self.limit_reached(is_thread).is_some() {
            self.recount(call.root)?;
        }
        if let Some(excess) = self.limit_reached(is_thread) {
            return Ok(Answer::OverLimit(EAGAIN, excess));
        }
        self.threads += 1;
        self.processes += usize::from(!is_thread);
        self.has_forked |= !is_thread;
        Ok(Answer::Proceed)
    }

    fn limit_reached(&self, is_thread: bool) -> Option<Excess> {
        let (processes, threads) = (self.quota.processes, self.quota.threads);
        if !is_thread && self.processes >= processes {
            return Some(Excess::Processes { limit: processes });
        }
        (self.threads >= threads).then_some(Excess::Threads { limit: threads })
    }

    fn recount(&mut self, root: Pid) -> io::Result<()> {
        (self.processes, self.threads) = (0, 0);
        for pid in procfs::ids_in("/proc")? {
            if session_of(pid) == Some(root) {
                self.processes += 1;
                self.threads += Stat::of(pid, pid)?.map_or(1, |stat| stat.threads);
            }
        }
        Ok(())
    }
}
