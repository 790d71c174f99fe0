//! The sandbox: Landlock for files, seccomp for system calls, and quotas. See `docs/sandbox.md`.

mod affinity;
mod calls;
mod disk;
mod files;
mod handlers;
mod metadata;
mod process_count;
mod scratch_folders;

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};

pub(super) use calls::stages;
use disk::Disk;
use handlers::Handlers;
use process_count::ProcessCount;
pub(crate) use scratch_folders::ScratchFolders;

use super::super::os::set_handler;
use super::super::start::before_exec;
use super::super::watchdog;
use super::notification::{Answer, Call};
use super::{Pid, listener, lower_limit, procfs, session_of, set_option, syscall};
use crate::launch::Role;
use crate::limits::{BOT_QUOTA, BUILD_QUOTA};
use crate::{Confinement, Launch};

const CAPABILITY_VERSION_3: u32 = 0x2008_0522;

/// Says which guarantee this system cannot give.
pub fn sandbox_support() -> Result<(), String> {
    // Only success is kept, since a shortage of descriptors or threads may pass.
    static SUPPORTED: AtomicBool = AtomicBool::new(false);
    if SUPPORTED.load(Ordering::Relaxed) {
        return Ok(());
    }

    if files::landlock_version() < 1 {
        let why = "this system cannot keep a bot from other files and processes: that needs \
            Linux 5.13 or later with Landlock turned on";
        return Err(why.into());
    }
    listener::probe().map_err(|error| {
        format!(
            "this system cannot keep a bot off the network or limit its processes: \
            that needs a seccomp filter with a listener ({error})"
        )
    })?;
    let own = std::process::id() as Pid;
    match procfs::Stat::of(own, own) {
        Ok(Some(_)) => SUPPORTED.store(true, Ordering::Relaxed),
        Ok(None) => Err("this system cannot limit a bot's memory or time: that needs /proc")?,
        Err(error) => Err(format!("cannot read /proc: {error}"))?,
    }
    Ok(())
}

/// The referee's side of one confined process tree.
pub(super) struct Sandbox {
    pub disk: Disk,
    pub count: ProcessCount,
    pub handlers: Handlers,
}

impl Sandbox {
    /// Adds all of the sandbox to `command` but the seccomp filter and the quota.
    pub fn new(
        confinement: &Confinement,
        launch: &Launch,
        role: Role,
        command: &mut Command,
    ) -> io::Result<Self> {
        let quota = match role {
            Role::Bot => BOT_QUOTA,
            Role::Build => BUILD_QUOTA,
        };
        let scratch_root = watchdog::scratch_root()?;
        let writable = confinement.writable.iter().map(|it| it.canonicalize());
        let writable = writable.collect::<io::Result<Vec<_>>>()?;

        command.env("PATH", "/usr/local/bin:/usr/bin:/bin");
        command.env("LANG", "C.UTF-8");
        command.envs(launch.env.iter().map(|(name, value)| (name, value)));

        let rules = files::rules(confinement, &writable, &scratch_root)?;
        let step = move || {
            set_option(libc::PR_SET_NO_NEW_PRIVS, 1)?;
            files::enforce(&rules)?;
            drop_capabilities()
        };
        // SAFETY: the step only makes system calls.
        unsafe { before_exec(command, step) };
        let mut disk = Disk::new(writable, quota);
        if confinement.own.is_some() {
            disk.exempt_present_files()?;
        }
        Ok(Self {
            disk,
            count: ProcessCount::new(quota),
            handlers: Handlers::default(),
        })
    }

    /// Has the child lower its limits. Call it after the steps that open descriptors in the child.
    pub fn add_quota(&self, command: &mut Command) {
        let quota = self.count.quota;
        let step = move || {
            // A write past the limit then fails, instead of killing the bot.
            set_handler(libc::SIGXFSZ, libc::SIG_IGN);
            lower_limit(libc::RLIMIT_FSIZE as _, quota.disk_bytes)?;
            lower_limit(libc::RLIMIT_NOFILE as _, quota.open_files)?;
            // Queued signals are counted for each user, so one bot could use up the others'.
            lower_limit(libc::RLIMIT_SIGPENDING as _, 1024)?;
            // Unlike 0, a limit of 1 also stops a dump from being piped to the system's crash handler.
            lower_limit(libc::RLIMIT_CORE as _, 1)
        };
        // SAFETY: the step only makes system calls.
        unsafe { before_exec(command, step) };
    }

    /// Decides a call that `stages` refers to the referee.
    pub fn judge(&mut self, call: &Call) -> io::Result<Answer> {
        match call.number {
            libc::SYS_rt_sigaction => self.handlers.edit(call),
            libc::SYS_sched_setaffinity => affinity::judge(call),
            number if calls::SIGNALLING.contains(&number) => Ok(judge_signal(call)),
            number if calls::CLONING.contains(&number) => self.count.judge(call),
            _ => metadata::change(call, &self.disk.folders),
        }
    }
}

/// A bot may signal its own group, which is all of its session.
fn judge_signal(call: &Call) -> Answer {
    match call.args[0] as Pid {
        target if target == 0 || target == -call.root => Answer::Proceed,
        ..0 => Answer::Fail(libc::EPERM),
        target => match session_of(target) {
            Some(session) if session == call.root => Answer::Proceed,
            Some(_) => Answer::Fail(libc::EPERM),
            None => Answer::Fail(libc::ESRCH),
        },
    }
}

/// Drops every capability. With no new privileges, not even root gets them back at `exec`.
fn drop_capabilities() -> io::Result<()> {
    let (header, none) = ([CAPABILITY_VERSION_3, 0], [0_u32; 6]);
    // SAFETY: version 3 takes a header of two words and two sets of three.
    unsafe { syscall!(SYS_capset, header.as_ptr(), none.as_ptr()).map(drop) }
}
