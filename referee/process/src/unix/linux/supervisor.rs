//! Answers the system calls that a child's filter refers to the referee: see seccomp_unotify(2).

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};

use super::sandbox::Sandbox;
use super::{Pid, check, is_shortage, memory};
use crate::watched::size;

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
    /// Fails because of a limit, which the text names.
    OverLimit(i32, String),
}

impl Call {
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

pub(super) struct Supervisor {
    root: Pid,
    memory: Option<u64>,
    /// Shared memory stays allocated when it is unmapped in part, so sampling can miss it.
    shared_bytes: u64,
    pub listener: Option<OwnedFd>,
    /// The last limit that made a call fail.
    pub refusal: Option<String>,
}

impl Supervisor {
    pub fn new(root: Pid, memory: Option<u64>) -> Self {
        Self {
            root,
            memory,
            shared_bytes: 0,
            listener: None,
            refusal: None,
        }
    }

    /// Call only when the listener is readable.
    pub fn serve(&mut self, sandbox: Option<&mut Sandbox>) -> io::Result<()> {
        let Some(call) = self.receive() else {
            return Ok(());
        };
        let answer = match (call.number, sandbox) {
            (libc::SYS_mmap, sandbox) => Ok(self.judge_mapping(&call, sandbox.is_some())),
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
        let response = libc::seccomp_notif_resp {
            id: call.id,
            val: 0,
            error: -errno,
            flags,
        };
        // This fails if a signal has called the caller away. It then asks again.
        let send = || {
            // SAFETY: this request reads one response.
            check(unsafe { libc::ioctl(call.listener, libc::SECCOMP_IOCTL_NOTIF_SEND, &response) })
        };
        while send().is_err_and(|error| error.kind() == io::ErrorKind::Interrupted) {}
        Ok(())
    }

    fn receive(&self) -> Option<Call> {
        let listener = self.listener.as_ref()?.as_raw_fd();
        // SAFETY: this request fills one notification, which it wants zeroed.
        let notice = unsafe {
            let mut notice: libc::seccomp_notif = std::mem::zeroed();
            check(libc::ioctl(
                listener,
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &mut notice,
            ))
            .ok()?;
            notice
        };
        Some(Call {
            number: notice.data.nr.into(),
            args: notice.data.args,
            thread: notice.pid as Pid,
            root: self.root,
            id: notice.id,
            listener,
        })
    }

    fn judge_mapping(&mut self, call: &Call, confined: bool) -> Answer {
        let Some(limit) = self.memory else {
            return Answer::Proceed;
        };
        let shared = (libc::MAP_SHARED | libc::MAP_ANONYMOUS) as u64;
        let counts = confined && call.args[3] & shared == shared;
        let asked = call.args[1].saturating_add(if counts { self.shared_bytes } else { 0 });
        if asked > memory::backstop(limit) / 2 {
            let (asked, limit) = (size(asked), size(limit));
            let limit = format!("asked for {asked} of memory; the limit is {limit}");
            return Answer::OverLimit(libc::ENOMEM, limit);
        }
        if counts {
            self.shared_bytes = asked;
        }
        Answer::Proceed
    }
}
