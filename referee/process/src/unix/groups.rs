//! The table of living bots. Each leads a process group and a session with its own id.

use std::sync::{Mutex, MutexGuard, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use super::{Pid, has_ended, send_signal, warden};

const FREE: Pid = 0;
const RESERVED: Pid = -1;

static TABLE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
/// Shared from before a `fork` until the child is in the table, where it cannot pass for a stray.
static STARTING: RwLock<()> = RwLock::new(());

fn table() -> MutexGuard<'static, Vec<Pid>> {
    TABLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The ids of the living bots.
pub(super) fn leaders() -> Vec<Pid> {
    table().iter().copied().filter(|&pid| pid > FREE).collect()
}

pub(super) fn start_one() -> RwLockReadGuard<'static, ()> {
    STARTING.read().unwrap_or_else(PoisonError::into_inner)
}

/// While this is held, every bot is in the table and no other starts.
pub(super) struct Settled {
    _lock: RwLockWriteGuard<'static, ()>,
}

pub(super) fn settle() -> Settled {
    let _lock = STARTING.write().unwrap_or_else(PoisonError::into_inner);
    Settled { _lock }
}

impl Settled {
    /// Kills every group and waits for its leader, whom its owner is left to reap.
    pub fn kill_all(&self) {
        let mut leaders = leaders();
        leaders.retain(|&leader| send_signal(-leader, libc::SIGKILL));
        for leader in leaders {
            while has_ended(leader, 0).is_err_and(|error| error.raw_os_error() == Some(libc::EINTR))
            {
            }
        }
    }
}

/// A slot in this table and in the warden's copy.
pub(super) struct Group {
    slot: usize,
}

impl Group {
    pub fn reserve() -> Self {
        let mut table = table();
        let free = table.iter().position(|&pid| pid == FREE);
        let slot = free.unwrap_or_else(|| {
            table.push(FREE);
            table.len() - 1
        });
        table[slot] = RESERVED;
        Self { slot }
    }

    pub fn slot(&self) -> usize {
        self.slot
    }

    pub fn fill(&mut self, leader: Pid) {
        table()[self.slot] = leader;
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        warden::note_group(self.slot, FREE);
        table()[self.slot] = FREE;
    }
}
