//! A system call that a child's filter refers to the referee: see seccomp_unotify(2).

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use super::super::os::uninterrupted;
use super::{Pid, check};
use crate::Excess;

/// A system call that waits for an answer.
pub(super) struct Call {
    pub number: libc::c_long,
    pub args: [u64; 6],
    pub thread: Pid,
    /// The first process of the caller's tree.
    pub root: Pid,
    id: u64,
    listener: RawFd,
}

pub(super) enum Answer {
    /// The kernel carries the call out.
    Proceed,
    /// The referee has carried it out.
    Done,
    Fail(i32),
    /// The call fails because of a limit.
    OverLimit(i32, Excess),
}

impl Call {
    pub fn receive(listener: &OwnedFd, root: Pid) -> Option<Self> {
        let (listener, request) = (listener.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV);
        // SAFETY: this request fills one notification, which it wants zeroed.
        let notice = unsafe {
            let mut notice: libc::seccomp_notif = std::mem::zeroed();
            check(libc::ioctl(listener, request, &mut notice)).ok()?;
            notice
        };
        Some(Self {
            number: notice.data.nr.into(),
            args: notice.data.args,
            thread: notice.pid as Pid,
            root,
            id: notice.id,
            listener,
        })
    }

    pub fn respond(self, errno: i32, flags: u32) {
        let response = libc::seccomp_notif_resp {
            id: self.id,
            val: 0,
            error: -errno,
            flags,
        };
        let request = libc::SECCOMP_IOCTL_NOTIF_SEND;
        // This fails if a signal has called the caller away. It then asks again.
        // SAFETY: this request reads one response.
        let _ = uninterrupted(|| check(unsafe { libc::ioctl(self.listener, request, &response) }));
    }

    /// The caller's memory, in which offsets are addresses.
    pub fn memory(&self) -> io::Result<File> {
        let path = format!("/proc/{}/mem", self.thread);
        let memory = File::options().read(true).write(true).open(path)?;
        // The caller may have died, and its id gone to another process, before that was opened.
        // SAFETY: this request reads one 64-bit id.
        check(unsafe { libc::ioctl(self.listener, libc::SECCOMP_IOCTL_NOTIF_ID_VALID, &self.id) })?;
        Ok(memory)
    }
}
