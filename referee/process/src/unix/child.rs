//! One child, its pipes and its process group.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use wait_timeout::ChildExt;

use super::{check, is_shortage};
use crate::clock::Usage;
use crate::launch::Role;
use crate::watched::{Interest, Ready};
use crate::{Activity, Exit, Failure, Launch, SpawnError};

pub(crate) struct Child {
    root: std::process::Child,
    stdin: Option<PipeWriter>,
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    killed: bool,
}

impl Child {
    pub fn spawn(launch: &Launch, role: Role) -> Result<Self, SpawnError> {
        if launch.sandbox.is_some() {
            super::sandbox_support().map_err(|why| SpawnError::Referee(io::Error::other(why)))?;
        }
        let mut command = launch.command();
        let mut connect = || -> io::Result<_> {
            let (stderr, log) = io::pipe()?;
            set_nonblocking(&stderr)?;
            if role == Role::Build {
                command
                    .stdin(Stdio::null())
                    .stdout(log.try_clone()?)
                    .stderr(log);
                return Ok((None, None, Some(stderr)));
            }
            let ((requests, stdin), (stdout, replies)) = (io::pipe()?, io::pipe()?);
            set_nonblocking(&stdin)?;
            set_nonblocking(&stdout)?;
            command.stdin(requests).stdout(replies).stderr(log);
            Ok((Some(stdin), Some(stdout), Some(stderr)))
        };
        let (stdin, stdout, stderr) = connect().map_err(SpawnError::Referee)?;
        let root = command
            .process_group(0)
            .spawn()
            .map_err(|error| match is_shortage(&error) {
                true => SpawnError::Referee(error),
                false => SpawnError::Program(error),
            })?;
        Ok(Self {
            root,
            stdin,
            stdout,
            stderr,
            killed: false,
        })
    }

    /// Returns what the pipe has no room for yet. Input for a closed pipe is dropped.
    pub fn write<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (Some(pipe), false) = (&mut self.stdin, bytes.is_empty()) else {
            return &[];
        };
        match pipe.write(bytes) {
            Ok(count) => &bytes[count..],
            Err(error) if is_transient(&error) => bytes,
            Err(_) => {
                self.stdin = None;
                &[]
            }
        }
    }

    pub fn wait(&mut self, timeout: Duration, interest: Interest) -> Result<Ready, Failure> {
        let watch = |fd: Option<i32>, events| libc::pollfd {
            fd: fd.unwrap_or(-1),
            events,
            revents: 0,
        };
        let mut fds = [
            watch(
                self.stdout
                    .as_ref()
                    .filter(|_| interest.stdout)
                    .map(AsRawFd::as_raw_fd),
                libc::POLLIN,
            ),
            watch(self.stderr.as_ref().map(AsRawFd::as_raw_fd), libc::POLLIN),
            watch(
                self.stdin
                    .as_ref()
                    .filter(|_| interest.stdin)
                    .map(AsRawFd::as_raw_fd),
                libc::POLLOUT,
            ),
        ];
        let millis = timeout.as_micros().div_ceil(1000) as i32;
        // SAFETY: `fds` is an array of three.
        let count = unsafe { libc::poll(fds.as_mut_ptr(), 3, millis) };
        Ok(Ready {
            stdout: fds[0].revents != 0,
            stderr: fds[1].revents != 0,
            exited: (count <= 0 || timeout.is_zero())
                && self.root.try_wait().map_err(Failure::Referee)?.is_some(),
        })
    }

    pub fn read_stdout(&mut self, buffer: &mut [u8]) -> usize {
        read(&mut self.stdout, buffer)
    }
    pub fn read_stderr(&mut self, buffer: &mut [u8]) -> usize {
        read(&mut self.stderr, buffer)
    }
    pub fn stdout_is_closed(&self) -> bool {
        self.stdout.is_none()
    }
    pub fn close_stdin(&mut self) {
        self.stdin = None;
    }
    pub fn exit(&mut self) -> Result<Exit, Failure> {
        self.root.wait().map(Exit::from).map_err(Failure::Referee)
    }
    pub fn linger(&mut self, timeout: Duration) -> bool {
        !matches!(self.root.wait_timeout(timeout), Ok(None))
    }
    pub fn sample(&mut self) -> Result<Usage, Failure> {
        Ok(Usage::default())
    }
    pub fn check_limits(&mut self) -> Result<(), Failure> {
        Ok(())
    }
    pub fn has_limits(&self) -> bool {
        false
    }
    pub fn refusal(&self) -> Option<String> {
        None
    }
    pub fn has_unread_input(&self) -> bool {
        false
    }
    pub fn activity(&self) -> Activity {
        Activity::Unknown
    }
    pub fn freeze(&mut self) {}
    pub fn thaw(&mut self) {}

    pub fn kill(&mut self) {
        if !std::mem::replace(&mut self.killed, true) {
            // SAFETY: `kill` takes no pointer.
            unsafe { libc::kill(-(self.root.id() as i32), libc::SIGKILL) };
            let _ = self.root.wait();
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

fn set_nonblocking(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: F_SETFL takes no pointer.
    check(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) }).map(drop)
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

fn read(pipe: &mut Option<PipeReader>, buffer: &mut [u8]) -> usize {
    match pipe.as_mut().map(|pipe| pipe.read(buffer)) {
        Some(Ok(count @ 1..)) => return count,
        Some(Err(error)) if is_transient(&error) => {}
        _ => *pipe = None,
    }
    0
}
