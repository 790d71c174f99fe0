//! Edits a confined program's signal handlers before the kernel reads them.
//!
//! Until the referee has taken up a call, a signal makes it fail with EINTR unless the handler
//! restarts calls. No program expects that of `fork`, `kill` or `chmod`. The kernel cannot restart
//! only those, so these signals then do not end a blocking `read` or `wait` either.

use std::io;
use std::os::unix::fs::FileExt;

use libc::{SA_NOCLDWAIT, SA_RESTART, SIG_DFL, SIG_IGN, SIGALRM, SIGCHLD, SIGUSR1, SIGUSR2, c_int};

use super::super::notification::{Answer, Call};
use super::super::unless_gone;

/// The signals that reach a program in the ordinary course of things, also while it waits.
pub(super) const RESTARTING: [c_int; 4] = [SIGCHLD, SIGALRM, SIGUSR1, SIGUSR2];

#[derive(Default)]
pub(in super::super) struct Handlers {
    /// The program had asked for SIGALRM to interrupt its calls.
    pub changed_alarm: bool,
}

impl Handlers {
    pub fn edit(&mut self, call: &Call) -> io::Result<Answer> {
        let Some(memory) = unless_gone(call.memory())? else {
            return Ok(Answer::Proceed);
        };
        // The kernel's `sigaction` starts with the handler and the flags.
        let mut words = [[0; 8]; 2];
        memory.read_exact_at(words.as_flattened_mut(), call.args[1])?;
        let [mut handler, mut flags] = words.map(usize::from_ne_bytes);
        let signal = call.args[0] as c_int;
        if ![SIG_DFL, SIG_IGN].contains(&handler) && flags & SA_RESTART as usize == 0 {
            flags |= SA_RESTART as usize;
            self.changed_alarm |= signal == SIGALRM;
        }
        // Children must not be reaped unseen, which would discard their CPU time.
        if signal == SIGCHLD {
            flags &= !(SA_NOCLDWAIT as usize);
            handler = if handler == SIG_IGN { SIG_DFL } else { handler };
        }
        let edited = [handler, flags].map(usize::to_ne_bytes);
        if edited != words {
            memory.write_all_at(edited.as_flattened(), call.args[1])?;
        }
        Ok(Answer::Proceed)
    }
}
