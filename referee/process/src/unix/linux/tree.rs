//! Finds the processes and threads of one bot, and what they have done since the last look.

use std::collections::HashMap;
use std::io;
use std::time::{Duration, Instant};

use super::super::groups;
use super::procfs::{self, Stat, Times};
use super::{Pid, session_of};
use crate::Activity;
use crate::clock::Usage;
use crate::limits::RUNTIME_ALLOWANCE;

/// An id is taken a moment before its process appears, so new ids are tried for this long again.
const SECOND_LOOK: Duration = Duration::from_millis(100);
/// How often all processes are listed, in case one was missed all the same.
const FULL_SCAN: Duration = Duration::from_secs(1);
/// How the JVM names threads that a program never waits for, so their queueing excuses nothing.
const BACKGROUND_THREADS: [&str; 5] = [
    "C1 Compiler",
    "C2 Compiler",
    "G1 Service",
    "VM Periodic",
    "Monitor Defl",
];
/// How the JVM and Node name their other threads for compiling code and collecting garbage.
const RUNTIME_THREADS: [&str; 6] = ["GC Thread", "G1 ", "VM ", "node", "MainThread", "V8Worker"];

#[derive(Default)]
pub(super) struct Member {
    pub pid: Pid,
    pub parent: Pid,
    /// A living thread. `/proc` shows no memory or files for a first thread that has ended.
    pub live_thread: Pid,
    start_time: Option<u64>,
    cpu: Duration,
    reaped_cpu: Duration,
}

struct Thread {
    times: Times,
    state: char,
}

pub(super) struct Tree {
    root: Pid,
    /// No process can have left the root's session.
    confined: bool,
    /// False while a confined bot has yet to ask for a second process.
    pub may_have_forked: bool,
    pub members: Vec<Member>,
    threads: HashMap<Pid, Thread>,
    /// New processes are sought after the first id, which the second replaces after `SECOND_LOOK`.
    cursor: (Pid, Pid, Instant),
    last_full_scan: Instant,
    /// CPU of ended processes that was counted while they lived, and that their parents will
    /// report again.
    counted: Duration,
    allowance: Duration,
}

impl Member {
    fn new(pid: Pid) -> Self {
        Self {
            pid,
            live_thread: pid,
            ..Self::default()
        }
    }
}

impl Tree {
    pub fn new(root: Pid, confined: bool) -> Self {
        let now = Instant::now();
        Self {
            root,
            confined,
            may_have_forked: !confined,
            members: vec![Member::new(root)],
            threads: HashMap::new(),
            cursor: (root, root, now),
            last_full_scan: now,
            counted: Duration::ZERO,
            allowance: RUNTIME_ALLOWANCE,
        }
    }

    pub fn sample(&mut self) -> io::Result<Usage> {
        if self.may_have_forked {
            self.find_new_members()?;
        }
        let mut usage = Usage::default();
        let mut before = std::mem::take(&mut self.threads);
        let mut reaped = Duration::ZERO;
        for mut member in std::mem::take(&mut self.members) {
            let stat = Stat::of(member.pid, member.pid)?;
            let same = |stat: &Stat| member.start_time.is_none_or(|time| time == stat.start_time);
            let Some(stat) = stat.filter(same) else {
                self.counted += member.cpu + member.reaped_cpu;
                continue;
            };
            (member.parent, member.start_time) = (stat.parent, Some(stat.start_time));
            reaped += advance(&mut member.reaped_cpu, stat.reaped_cpu);
            let runtime_cpu = self.sample_threads(&mut member, stat, &mut before, &mut usage)?;
            let total = cpu_time(member.pid).unwrap_or_default();
            let cpu = advance(&mut member.cpu, total);
            usage.cpu += cpu - spend(&mut self.allowance, runtime_cpu.min(cpu));
            self.members.push(member);
        }
        usage.cpu += reaped - spend(&mut self.counted, reaped);
        usage.worked |= !before.is_empty();
        usage.maybe_queueing |= before.values().any(|ended| ended.state == 'R');
        Ok(usage)
    }

    /// Moves a member's threads from `before`, and returns the CPU used by its runtime's own.
    fn sample_threads(
        &mut self,
        member: &mut Member,
        first: Stat,
        before: &mut HashMap<Pid, Thread>,
        usage: &mut Usage,
    ) -> io::Result<Duration> {
        let pid = member.pid;
        let many = first.threads > 1;
        let mut stats = vec![(pid, first)];
        if many {
            let ids = procfs::ids_in(&format!("/proc/{pid}/task"))?;
            for id in ids.into_iter().filter(|&id| id != pid) {
                stats.extend(Stat::of(pid, id)?.map(|stat| (id, stat)));
            }
        }
        let living = stats.iter().find(|(_, stat)| stat.state != 'Z');
        member.live_thread = living.map_or(pid, |(id, _)| *id);

        let mut runtime_cpu = Duration::ZERO;
        for (
            id,
            Stat {
                name, mut state, ..
            },
        ) in stats
        {
            let now = Times::of(pid, id)?;
            let mut times = before.remove(&id).map(|old| old.times).unwrap_or_default();
            let queued = advance(&mut times.queued, now.queued);
            let ran = advance(&mut times.ran, now.ran);
            let among = |names: &[&str]| id != pid && names.iter().any(|it| name.starts_with(it));
            let background = among(&BACKGROUND_THREADS);
            if background || among(&RUNTIME_THREADS) {
                runtime_cpu += ran;
            }
            if !background {
                usage.worked |= !ran.is_zero();
                usage.queued += queued;
                usage.maybe_queueing |= state == 'R';
            } else if state == 'R' {
                state = 'S';
            }
            self.threads.insert(id, Thread { times, state });
        }
        Ok(runtime_cpu)
    }

    fn find_new_members(&mut self) -> io::Result<()> {
        let (older, newer, since) = self.cursor;
        if since.elapsed() > SECOND_LOOK {
            self.cursor = (newer, procfs::newest_id().unwrap_or(newer), Instant::now());
        }
        let ids = if self.last_full_scan.elapsed() > FULL_SCAN {
            self.last_full_scan = Instant::now();
            procfs::ids_in("/proc")?
        } else {
            procfs::ids_after(older)?
        };
        let mut known_sessions = groups::leaders();
        known_sessions.extend([0, session_of(0).unwrap_or(0)]);
        for pid in ids {
            let Some(session) = session_of(pid) else {
                continue;
            };
            let detached = !self.confined && !known_sessions.contains(&session);
            // Only a process has a CPU clock under its own id; a thread has none.
            if (session != self.root && !detached) || self.holds(pid) || cpu_time(pid).is_none() {
                continue;
            }
            if !detached || Stat::of(pid, pid)?.is_some_and(|stat| self.holds(stat.parent)) {
                self.members.push(Member::new(pid));
            }
        }
        Ok(())
    }

    fn holds(&self, pid: Pid) -> bool {
        self.members.iter().any(|member| member.pid == pid)
    }

    /// What the threads were doing at the last sample.
    pub fn activity(&self) -> Activity {
        let any = |state| self.threads.values().any(|thread| thread.state == state);
        if any('R') {
            Activity::Computing
        } else if any('T') {
            Activity::Stopped
        } else if self.threads.keys().any(|&id| reads_stdin(id)) {
            Activity::WaitingForInput
        } else if any('S') {
            Activity::Sleeping
        } else {
            Activity::Unknown
        }
    }
}

fn reads_stdin(thread: Pid) -> bool {
    let call = procfs::read(&format!("/proc/{thread}/syscall"));
    let on_stdin = |number| format!("{number} 0x0 ");
    let reads = [libc::SYS_read, libc::SYS_readv].map(on_stdin);
    matches!(call, Ok(Some(call)) if reads.iter().any(|read| call.starts_with(read)))
}

/// The CPU time of a process, its ended threads included.
fn cpu_time(pid: Pid) -> Option<Duration> {
    // SAFETY: all zeroes are a valid clock and time, and each call writes one of them.
    unsafe {
        let (mut clock, mut time): (libc::clockid_t, libc::timespec) = std::mem::zeroed();
        let known = libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0;
        known.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    }
}

/// Moves a counter forward to `now`, and returns by how much.
fn advance(counter: &mut Duration, now: Duration) -> Duration {
    let step = now.saturating_sub(*counter);
    *counter += step;
    step
}

/// Takes as much of `wanted` as `balance` holds.
fn spend(balance: &mut Duration, wanted: Duration) -> Duration {
    let taken = wanted.min(*balance);
    *balance -= taken;
    taken
}
