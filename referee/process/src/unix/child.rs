//! One child, its pipes and its process group.

use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::sync::OnceLock;
use std::time::Duration;

use libc::{POLLIN, POLLOUT};
use wait_timeout::ChildExt;

use super::groups::{self, Group};
use super::host::{Interrupter, Monitor};
use super::os::{Pid, check, has_ended, send_signal};
use super::pipes::{self, Input, Output, poll_entry};
use super::{start, watchdog};
use crate::launch::Role;
use crate::wait::{Interest, Ready};
use crate::{Exit, Failure, Launch, SpawnError};

pub(crate) struct Child {
    pub stdin: Input,
    pub stdout: Output,
    pub stderr: Output,
    pub monitor: Monitor,
    root: std::process::Child,
    /// The child's process group, until it has been killed.
    group: Option<Group>,
    frozen: bool,
    /// Set for as long as reads of stdout block, to interrupt them.
    interrupter: Option<Interrupter>,
}

impl Child {
    pub fn spawn(launch: &Launch, role: Role) -> Result<Self, SpawnError> {
        let starting = groups::start_one();
        // An unconfined child can do without the watchdog, and a confined one has it by now.
        let _ = watchdog::ensure_running();
        let mut group = Group::reserve();
        let mut command = launch.command();
        let (stdin, stdout, stderr) =
            pipes::connect(&mut command, role).map_err(SpawnError::Referee)?;
        let slot = group.slot;
        // SAFETY: `note_group` only makes a system call.
        unsafe { start::detach(&mut command, move |id| watchdog::note_group(slot, id)) };
        let (root, monitor) = Monitor::spawn(launch, role, command)?;
        group.fill(root.id() as Pid);
        drop(starting);

        let mut child = Self {
            stdin,
            stdout,
            stderr,
            monitor,
            root,
            group: Some(group),
            frozen: false,
            interrupter: None,
        };
        child.monitor.connect().map_err(SpawnError::Referee)?;
        Ok(child)
    }

    /// Waits for anything to happen, and answers a system call that waits for the referee.
    pub fn wait(&mut self, timeout: Duration, interest: Interest) -> Result<Ready, Failure> {
        let stdout = self.stdout.fd().filter(|_| interest.stdout);
        // Each entry slows every reply, and an exit closes stdout. If another process holds that
        // open, the exit is seen by the look without a timeout that ends each slice.
        let watch_exit = stdout.is_none() || timeout.is_zero();
        let [exit_fd, calls_fd] = self.monitor.fds();
        let mut entries = [
            poll_entry(stdout, POLLIN),
            poll_entry(self.stderr.fd(), POLLIN),
            poll_entry(exit_fd.filter(|_| watch_exit), POLLIN),
            poll_entry(calls_fd, POLLIN),
            poll_entry(self.stdin.fd().filter(|_| interest.stdin), POLLOUT),
        ];
        let millis = timeout.as_micros().div_ceil(1000) as libc::c_int;
        // SAFETY: the pointer and the length are those of `entries`.
        let polled = check(unsafe { libc::poll(entries.as_mut_ptr(), entries.len() as _, millis) });
        if let Some(error) = polled
            .err()
            .filter(|it| it.kind() != ErrorKind::Interrupted)
        {
            return Err(Failure::Referee(error));
        }
        let [stdout, stderr, exit, calls, _] = entries.map(|entry| entry.revents);
        if calls != 0 {
            let waiting = calls & POLLIN != 0;
            self.monitor.serve(waiting).map_err(Failure::Referee)?;
        }
        let must_ask = timeout.is_zero() && exit_fd.is_none();
        let ask = || has_ended(self.root.id() as Pid, libc::WNOHANG).unwrap_or(true);
        Ok(Ready {
            stdout: stdout != 0,
            stderr: stderr != 0,
            exited: exit != 0 || (must_ask && (self.group.is_none() || ask())),
        })
    }

    /// Makes reads of stdout block, for at most `tick` each, and tells whether they now do.
    pub fn block_on_stdout(&mut self, tick: Duration) -> bool {
        if let (None, Some(log)) = (&self.interrupter, self.stderr.fd()) {
            self.interrupter = Interrupter::start(log, tick).ok();
            let signalling = libc::O_NONBLOCK | libc::O_ASYNC;
            if self.interrupter.is_some()
                && !(self.stderr.set_flags(signalling) && self.stdout.set_flags(0))
            {
                self.stop_blocking();
            }
        }
        self.interrupter.is_some() && !self.stdout.is_closed()
    }

    /// Whether the child may have written to stderr while reads of stdout block.
    pub fn may_have_logged(&mut self) -> bool {
        self.interrupter.as_mut().is_none_or(Interrupter::has_fired)
    }

    pub fn stop_blocking(&mut self) {
        if self.interrupter.take().is_some() {
            self.stdout.set_flags(libc::O_NONBLOCK);
            self.stderr.set_flags(libc::O_NONBLOCK);
        }
    }

    /// How the child ended, once `wait` has said that it did. What it started ends too.
    pub fn exit(&mut self) -> Result<Exit, Failure> {
        self.kill();
        self.root.wait().map(Exit).map_err(Failure::Referee)
    }

    /// Waits for the child to exit, and tells whether there is no more to wait for.
    pub fn wait_for_exit(&mut self, timeout: Duration) -> bool {
        // `wait-timeout` panics if it finds no descriptors on its first use.
        static USED: OnceLock<()> = OnceLock::new();
        if USED.get().is_none() && UnixStream::pair().is_err() {
            return true;
        }
        let ready = self.wait(Duration::ZERO, Interest::default());
        if ready.map_or(true, |ready| ready.exited) {
            return true;
        }
        let status = self.root.wait_timeout(timeout);
        USED.get_or_init(|| ());
        !matches!(status, Ok(None))
    }

    /// Stops the whole group until `thaw`.
    pub fn freeze(&mut self) {
        self.frozen = true;
        self.signal_group(libc::SIGSTOP);
    }

    pub fn thaw(&mut self) {
        if std::mem::take(&mut self.frozen) {
            self.signal_group(libc::SIGCONT);
        }
    }

    fn signal_group(&self, signal: libc::c_int) {
        if self.group.is_some() {
            send_signal(-(self.root.id() as Pid), signal);
        }
    }

    /// Kills and reaps the child and all that it started.
    pub fn kill(&mut self) {
        self.stop_blocking();
        self.signal_group(libc::SIGKILL);
        if let Some(group) = self.group.take() {
            self.monitor.reap(&mut self.root, group);
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}
