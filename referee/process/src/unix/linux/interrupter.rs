//! Lets a thread block in `read` with no `poll` before it, and still not miss a deadline or a log.

use std::cell::Cell;
use std::io;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};
use std::time::Duration;

use libc::c_int;

use super::{check, syscall};

/// The signal that interrupts. It is ignored by default, never queued, and otherwise unused.
const SIGNAL: c_int = libc::SIGURG;
// From fcntl(2). The libc crate lacks them.
pub(super) const F_SETSIG: c_int = 10;
pub(super) const F_SETOWN_EX: c_int = 15;
const F_OWNER_TID: c_int = 0;

thread_local! {
    static SIGNALS_SEEN: Cell<u32> = const { Cell::new(0) };
}

extern "C" fn on_signal(_: c_int) {
    SIGNALS_SEEN.set(SIGNALS_SEEN.get().wrapping_add(1));
}

/// Interrupts its thread's system calls at every `tick`, and whenever `log`, while it has
/// `O_ASYNC` set, is written to. The tick repeats, since one may come just before the `read`.
pub(in crate::sys) struct Interrupter {
    timer: c_int,
    seen: u32,
}

impl Interrupter {
    pub fn start(log: RawFd, tick: Duration) -> io::Result<Self> {
        // SAFETY: all zeroes are valid for these structures, each pointer outlives its call, and
        // the handler touches only a thread-local counter that needs no initialising.
        unsafe {
            // Without SA_RESTART, so that the `read` returns.
            let mut action: libc::sigaction = std::mem::zeroed();
            action.sa_sigaction = on_signal as extern "C" fn(c_int) as libc::sighandler_t;
            check(libc::sigaction(SIGNAL, &action, null_mut()))?;
            let mut set = std::mem::zeroed();
            libc::sigaddset(&mut set, SIGNAL);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &set, null_mut());

            let thread = libc::gettid();
            check(libc::fcntl(log, F_SETSIG, SIGNAL))?;
            let owner = [F_OWNER_TID, thread];
            check(libc::fcntl(log, F_SETOWN_EX, owner.as_ptr()))?;

            let mut event: libc::sigevent = std::mem::zeroed();
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, SIGNAL);
            event.sigev_notify_thread_id = thread;
            let (clock, mut timer) = (libc::CLOCK_MONOTONIC, 0);
            syscall!(SYS_timer_create, clock, &raw const event, &raw mut timer)?;
            // Behind by one, so that what was logged before now is looked for too.
            let seen = SIGNALS_SEEN.get().wrapping_sub(1);
            let interrupter = Self { timer, seen };
            let mut period: libc::itimerspec = std::mem::zeroed();
            period.it_interval.tv_nsec = tick.subsec_nanos().into();
            period.it_value = period.it_interval;
            syscall!(SYS_timer_settime, timer, 0, &raw const period, null::<u8>())?;
            Ok(interrupter)
        }
    }

    /// Whether the thread has been interrupted since the last call.
    pub fn has_fired(&mut self) -> bool {
        let signals = SIGNALS_SEEN.get();
        std::mem::replace(&mut self.seen, signals) != signals
    }
}

impl Drop for Interrupter {
    fn drop(&mut self) {
        // SAFETY: the call takes no pointer.
        let _ = unsafe { syscall!(SYS_timer_delete, self.timer) };
    }
}
