//! Measures the memory of a process tree.

use std::io;

use super::procfs::{self, bytes_of};
use super::tree::Member;
use super::{Pid, syscall};
use crate::limits;

const KCMP_VM: usize = 1;

/// The address space that one process may make writable. Java reserves a share of the machine's.
pub(super) fn backstop(limit: u64) -> u64 {
    // SAFETY: `sysconf` takes no pointer.
    let machine =
        unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) * libc::sysconf(libc::_SC_PAGESIZE) };
    limits::backstop(limit).saturating_add(machine.max(0) as u64 / 32)
}

/// What the members hold now, or the most that one of them ever held. The figure is exact only
/// when it passes `limit`.
pub(super) fn in_use(members: &[Member], limit: u64) -> io::Result<u64> {
    let (mut resident, mut peak, mut page_tables) = (Vec::new(), 0, 0);
    for member in members {
        let status =
            procfs::read(&format!("/proc/{}/status", member.live_thread))?.unwrap_or_default();
        resident.push(bytes_of(&status, "VmRSS") + bytes_of(&status, "VmSwap"));
        page_tables += bytes_of(&status, "VmPTE");
        peak = peak.max(bytes_of(&status, "VmHWM"));
    }
    let mut total: u64 = resident.iter().sum();
    if total + page_tables > limit && members.len() > 1 {
        total = without_double_counting(members, &resident)?;
    }
    Ok(peak.max(total + page_tables))
}

/// Shares out the pages that a `fork` left in several processes, which is slow.
fn without_double_counting(members: &[Member], resident: &[u64]) -> io::Result<u64> {
    let mut total = 0;
    for (member, &bytes) in members.iter().zip(resident) {
        let parent = members.iter().position(|other| other.pid == member.parent);
        let borrowed = parent.is_some_and(|index| {
            share_memory(member.pid, member.parent).unwrap_or(resident[index] == bytes)
        });
        if !borrowed {
            total += proportional_share(member.live_thread)?.unwrap_or(bytes);
        }
    }
    Ok(total)
}

/// A process's share of the memory that it maps, or `None` if it hides that.
fn proportional_share(pid: Pid) -> io::Result<Option<u64>> {
    let text = match std::fs::read_to_string(format!("/proc/{pid}/smaps_rollup")) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(None),
        other => super::unless_gone(other)?.unwrap_or_default(),
    };
    Ok(Some(bytes_of(&text, "Pss") + bytes_of(&text, "SwapPss")))
}

/// Whether two processes have one memory, as after a `vfork`. Containers often forbid asking.
fn share_memory(one: Pid, other: Pid) -> Option<bool> {
    // SAFETY: KCMP_VM takes no pointer.
    let order = unsafe { syscall!(SYS_kcmp, one, other, KCMP_VM, 0, 0) };
    order.ok().map(|order| order == 0)
}

/// The most that an ended child, or any process that it reaped, ever held. Leaves it unreaped.
pub(super) fn peak_of_ended(child: Pid, flags: libc::c_int) -> u64 {
    let flags = flags | libc::WEXITED | libc::WNOWAIT;
    // SAFETY: all zeroes are a valid `rusage`, which is all that either call writes.
    let (ended, own) = unsafe {
        let (mut ended, mut own): (libc::rusage, libc::rusage) = std::mem::zeroed();
        let _ = syscall!(SYS_waitid, libc::P_PID, child, 0, flags, &raw mut ended);
        libc::getrusage(libc::RUSAGE_SELF, &mut own);
        (ended.ru_maxrss, own.ru_maxrss)
    };
    // The figure includes the child's time as a copy of the referee.
    if ended > own { ended as u64 * 1024 } else { 0 }
}
