//! Lets a thread block in `read` with no `poll` before it, and still not miss a deadline or a log.

use std::cell::Cell;
use std::io;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};
use std::time::Duration;

use libc::c_int;

use super::{check, syscall};

/// Ignored by default, never queued, and used by nothing else in the referee.
const NUDGE: c_int = libc::SIGURG;
// From fcntl(2). The libc crate lacks them.
const F_SETSIG: c_int = 10;
const F_SETOWN_EX: c_int = 15;
const F_OWNER_TID: c_int = 0;

thread_local! {
    static NUDGES: Cell<u32> = const { Cell::new(0) };
}

extern "C" fn on_nudge(_: c_int) {
    NUDGES.set(NUDGES.get().wrapping_add(1));
}

/// Interrupts its thread's system calls at every `tick`, and whenever `log`, while it has
/// `O_ASYNC` set, is written to. The tick repeats, since one may come just before the `read`.
pub(in crate::sys) struct Nudger {
    timer: c_int,
    seen: u32,
}

impl Nudger {
    pub fn start(log: RawFd, tick: Duration) -> io::Result<Self> {
        // SAFETY: all zeroes are valid for these structures, each pointer outlives its call, and
        // the handler touches only a thread-local counter that needs no initialising.
        unsafe {
            // Without SA_RESTART, so that the `read` returns.
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_nudge as extern "C" fn(c_int) as libc::sighandler_t;
            check(libc::sigaction(NUDGE, &action, null_mut()))?;
            let mut nudge = std::mem::zeroed();
            libc::sigaddset(&mut nudge, NUDGE);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &nudge, null_mut());

            let thread = libc::gettid();
            check(libc::fcntl(log, F_SETSIG, NUDGE))?;
            check(libc::fcntl(
                log,
                F_SETOWN_EX,
                [F_OWNER_TID, thread].as_ptr(),
            ))?;

            let mut event: libc::sigevent = std::mem::zeroed();
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, NUDGE);
            event.sigev_notify_thread_id = thread;
            let mut timer: c_int = 0;
            syscall!(
                SYS_timer_create,
                libc::CLOCK_MONOTONIC,
                &raw const event,
                &raw mut timer
            )?;
            // Behind by one, so that what was logged before now is looked for too.
            let seen = NUDGES.get().wrapping_sub(1);
            let nudger = Self { timer, seen };
            let mut period: libc::itimerspec = std::mem::zeroed();
            period.it_interval.tv_nsec = tick.subsec_nanos().into();
            period.it_value = period.it_interval;
            syscall!(SYS_timer_settime, timer, 0, &raw const period, null::<u8>())?;
            Ok(nudger)
        }
    }

    /// Whether the thread has been nudged since the last call.
    pub fn has_nudged(&mut self) -> bool {
        let nudges = NUDGES.get();
        std::mem::replace(&mut self.seen, nudges) != nudges
    }
}

impl Drop for Nudger {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        let _ = unsafe { syscall!(SYS_timer_delete, self.timer) };
    }
}
