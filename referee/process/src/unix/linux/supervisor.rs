//! Answers the system calls that a child's filter refers to the referee.

use std::io;
use std::os::fd::OwnedFd;

use super::notification::{Answer, Call};
use super::sandbox::Sandbox;
use super::{Pid, is_shortage, memory};
use crate::Excess;

pub(super) struct Supervisor {
    root: Pid,
    memory: Option<u64>,
    /// All shared memory asked for. It stays allocated when unmapped in part, which sampling misses.
    shared_bytes: u64,
    pub listener: Option<OwnedFd>,
    /// The last limit that made a call fail.
    pub refusal: Option<Excess>,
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

    /// Answers one call. It blocks unless the listener is readable.
    pub fn serve(&mut self, sandbox: Option<&mut Sandbox>) -> io::Result<()> {
        let receive = |listener| Call::receive(listener, self.root);
        let Some(call) = self.listener.as_ref().and_then(receive) else {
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
        call.respond(errno, flags);
        Ok(())
    }

    fn judge_mapping(&mut self, call: &Call, confined: bool) -> Answer {
        let Some(limit) = self.memory else {
            return Answer::Proceed;
        };
        let shared = (libc::MAP_SHARED | libc::MAP_ANONYMOUS) as u64;
        let counts = confined && call.args[3] & shared == shared;
        let asked = call.args[1].saturating_add(if counts { self.shared_bytes } else { 0 });
        if asked > memory::backstop(limit) / 2 {
            return Answer::OverLimit(libc::ENOMEM, Excess::MemoryAsked { asked, limit });
        }
        if counts {
            self.shared_bytes = asked;
        }
        Answer::Proceed
    }
}
