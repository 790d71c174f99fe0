//! Keeps a match on one core, where its processes wake each other fastest.

use std::marker::PhantomData;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};

use libc::cpu_set_t;

const SET_BYTES: usize = size_of::<cpu_set_t>();

/// A core that one thread and its bots have to themselves. Dropping it unpins the thread.
pub struct CoreClaim {
    /// A socket name is a lock that all users share, and that ends with its process.
    _lock: UnixDatagram,
    before: cpu_set_t,
    _stays_on_its_thread: PhantomData<*const ()>,
}

/// Pins the calling thread, and the bots that it starts, to a core that it may use and that no
/// referee on the machine has claimed.
pub fn claim_core() -> Option<CoreClaim> {
    // Has the cores counted while this thread still sees them all.
    crate::usable_cores();
    let count = libc::CPU_SETSIZE as usize;
    // SAFETY: all zeroes are an empty set, its size is passed, and each core is below `count`.
    unsafe {
        let (mut before, mut only): (cpu_set_t, cpu_set_t) = std::mem::zeroed();
        super::check(libc::sched_getaffinity(0, SET_BYTES, &mut before)).ok()?;
        // The scheduler's own choice first: it also knows of referees in other containers.
        let current = libc::sched_getcpu().max(0) as usize;
        let (core, _lock) = (0..count)
            .map(|offset| (current + offset) % count)
            .filter(|&core| libc::CPU_ISSET(core, &before))
            .find_map(|core| Some((core, lock(core)?)))?;
        libc::CPU_SET(core, &mut only);
        pin(&only).then(|| CoreClaim {
            _lock,
            before,
            _stays_on_its_thread: PhantomData,
        })
    }
}

fn lock(core: usize) -> Option<UnixDatagram> {
    let name = SocketAddr::from_abstract_name(format!("broadside-core-{core}")).ok()?;
    UnixDatagram::bind_addr(&name).ok()
}

fn pin(cores: &cpu_set_t) -> bool {
    // SAFETY: the size is that of the set.
    unsafe { libc::sched_setaffinity(0, SET_BYTES, cores) == 0 }
}

impl Drop for CoreClaim {
    fn drop(&mut self) {
        pin(&self.before);
    }
}
