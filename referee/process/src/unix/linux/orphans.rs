//! Ends what a bot leaves behind. A bot keeps its orphans beneath itself while it lives, and
//! they fall to the referee when it ends, even those that have left its group and session.

use std::time::Duration;

use super::super::groups::{self, StartsBlocked};
use super::super::os::{has_ended, send_signal, uninterrupted};
use super::super::watchdog;
use super::{Pid, check, procfs, session_of};

/// Process ids cannot go full circle within this time.
const RECENT: Duration = Duration::from_millis(500);
/// The most generations of orphans to end, so that an unconfined fork bomb cannot hold the referee.
const MOST_ROUNDS: usize = 1000;

/// Reaps a killed group that no member can have left.
pub(super) fn reap_group(leader: Pid) {
    while reap(-leader) {}
}

/// Ends the orphans of the bot `leader`, which has been reaped after living for `age`.
pub(super) fn end_orphans_of(leader: Pid, age: Duration) {
    let suspects = match age < RECENT {
        true => procfs::ids_after(leader),
        false => procfs::ids_in("/proc"),
    };
    if !orphans_among(suspects.unwrap_or_default(), true).is_empty() {
        end_orphans(&groups::block_starts(), true);
    }
}

/// Ends every descendant of any bot, once all bots have been killed.
pub(in crate::sys) fn end_all_orphans(blocked: &StartsBlocked) {
    if watchdog::id().is_some() || !groups::leaders().is_empty() {
        end_orphans(blocked, false);
    }
}

fn end_orphans(_: &StartsBlocked, spare_sessions: bool) {
    for _ in 0..MOST_ROUNDS {
        let everyone = procfs::ids_in("/proc").unwrap_or_default();
        let mut orphans = orphans_among(everyone, spare_sessions);
        orphans.retain(|&pid| kill_with_group(pid));
        if orphans.is_empty() {
            return;
        }
        for pid in orphans {
            reap(pid);
        }
    }
}

/// The referee's children that it did not start. Those that it starts by other means than this
/// crate share its session, which no descendant of a bot can join.
fn orphans_among(mut ids: Vec<Pid>, spare_sessions: bool) -> Vec<Pid> {
    ids.retain(|&pid| has_ended(pid, libc::WNOHANG).is_ok());
    if ids.is_empty() {
        return ids;
    }
    let (leaders, watchdog, own) = (groups::leaders(), watchdog::id(), session_of(0));
    ids.retain(|&pid| {
        let session = session_of(pid);
        let spared = spare_sessions && session.is_some_and(|id| leaders.contains(&id));
        session != own && Some(pid) != watchdog && !leaders.contains(&pid) && !spared
    });
    ids
}

fn kill_with_group(pid: Pid) -> bool {
    // SAFETY: `getpgid` takes no pointer.
    if let group @ 2.. = unsafe { libc::getpgid(pid) } {
        send_signal(-group, libc::SIGKILL);
    }
    send_signal(pid, libc::SIGKILL)
}

/// Waits for a child or, given its negated id, any child in a group. Tells whether there was one.
fn reap(target: Pid) -> bool {
    // SAFETY: `waitpid` accepts a null status.
    let wait = || check(unsafe { libc::waitpid(target, std::ptr::null_mut(), libc::__WALL) });
    uninterrupted(wait).is_ok()
}
