//! The list of living bots. Each leads a process group and a session with its own id.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::os::{Pid, has_ended, send_signal, uninterrupted};
use super::watchdog;

const FREE: Pid = 0;
const RESERVED: Pid = -1;

static SLOTS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Held from before a `fork` until the child is in the list, so that it is not taken for an orphan.
static STARTING: RwLock<()> = RwLock::new(());

fn slots() -> MutexGuard<'static, Vec<Pid>> {
    SLOTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The ids of the living bots.
pub(super) fn leaders() -> Vec<Pid> {
    slots().iter().copied().filter(|&pid| pid > FREE).collect()
}

pub(super) fn start_one() -> RwLockReadGuard<'static, ()> {
    STARTING.read().unwrap_or_else(PoisonError::into_inner)
}

/// While this is held, every bot is in the list and no other starts.
pub(super) type StartsBlocked = RwLockWriteGuard<'static, ()>;

pub(super) fn block_starts() -> StartsBlocked {
    STARTING.write().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every group and waits for its leader, whom its owner is left to reap.
pub(super) fn kill_all(_: &StartsBlocked) {
    let mut leaders = leaders();
    leaders.retain(|&leader| send_signal(-leader, libc::SIGKILL));
    for leader in leaders {
        let _ = uninterrupted(|| has_ended(leader, 0));
    }
}

/// A slot in this list and in the watchdog's copy.
pub(super) struct Group {
    pub slot: usize,
}

impl Group {
    pub fn reserve() -> Self {
        let mut slots = slots();
        let free = slots.iter().position(|&pid| pid == FREE);
        let slot = free.unwrap_or_else(|| {
            slots.push(FREE);
            slots.len() - 1
        });
        slots[slot] = RESERVED;
        Self { slot }
    }

    pub fn fill(&mut self, leader: Pid) {
        slots()[self.slot] = leader;
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        watchdog::note_group(self.slot, FREE);
        slots()[self.slot] = FREE;
    }
}
