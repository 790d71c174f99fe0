//! The referee's ends of a child's standard streams. None blocks, unless told to.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::process::{Command, Stdio};

use super::os::check;
use crate::launch::Role;

pub(crate) struct Input {
    pipe: Option<PipeWriter>,
    /// The child's end and the bytes written, kept for [`Input::was_never_read`].
    watched: Option<(PipeReader, usize)>,
}

pub(crate) struct Output(Option<PipeReader>);

/// Gives `command` its streams, and returns the other ends of stdin, stdout and stderr.
pub(super) fn connect(command: &mut Command, role: Role) -> io::Result<(Input, Output, Output)> {
    let (stderr, log) = output()?;
    if role == Role::Build {
        command.stdin(Stdio::null());
        command.stdout(log.try_clone()?).stderr(log);
        let (pipe, watched) = (None, None);
        return Ok((Input { pipe, watched }, Output(None), stderr));
    }
    let (stdout, replies) = output()?;
    let (requests, stdin) = io::pipe()?;
    set_flags(stdin.as_raw_fd(), libc::O_NONBLOCK)?;
    let (pipe, watched) = (Some(stdin), Some((requests.try_clone()?, 0)));
    command.stdin(requests).stdout(replies).stderr(log);
    Ok((Input { pipe, watched }, stdout, stderr))
}

fn output() -> io::Result<(Output, PipeWriter)> {
    let (reader, writer) = io::pipe()?;
    set_flags(reader.as_raw_fd(), libc::O_NONBLOCK)?;
    Ok((Output(Some(reader)), writer))
}

fn set_flags(pipe: RawFd, flags: libc::c_int) -> io::Result<()> {
    // SAFETY: F_SETFL takes no pointer.
    check(unsafe { libc::fcntl(pipe, libc::F_SETFL, flags) }).map(drop)
}

fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}

impl Input {
    /// Writes what fits, and returns the rest. Bytes for a closed pipe are dropped.
    pub fn write<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        let (Some(pipe), false) = (&mut self.pipe, bytes.is_empty()) else {
            return &[];
        };
        match pipe.write(bytes) {
            Ok(count) => {
                self.watched.iter_mut().for_each(|it| it.1 += count);
                &bytes[count..]
            }
            Err(error) if is_transient(&error) => bytes,
            Err(_) => &[],
        }
    }

    /// Whether written bytes wait in the pipe, or the child has closed its end.
    pub fn is_unread(&self) -> bool {
        let Some(fd) = self.fd() else { return false };
        let mut entry = poll_entry(Some(fd), libc::POLLOUT);
        // SAFETY: `poll` is given one entry.
        unsafe { libc::poll(&mut entry, 1, 0) };
        bytes_waiting(fd) > 0 || entry.revents != libc::POLLOUT
    }

    /// Whether all that was written is still in the pipe. False after [`Input::stop_watching`].
    pub fn was_never_read(&self) -> bool {
        let watched = self.watched.as_ref();
        watched.is_some_and(|(end, written)| bytes_waiting(end.as_raw_fd()) == *written)
    }

    pub fn stop_watching(&mut self) {
        self.watched = None;
    }

    pub fn close(&mut self) {
        self.pipe = None;
    }

    pub(super) fn fd(&self) -> Option<RawFd> {
        self.pipe.as_ref().map(AsRawFd::as_raw_fd)
    }
}

fn bytes_waiting(pipe: RawFd) -> usize {
    let mut count: libc::c_int = 0;
    // SAFETY: FIONREAD writes one int.
    unsafe { libc::ioctl(pipe, libc::FIONREAD, &mut count) };
    count as usize
}

impl Output {
    /// Reads what is waiting, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        match self.0.as_mut().map(|pipe| pipe.read(buffer)) {
            Some(Ok(count @ 1..)) => return count,
            Some(Err(error)) if is_transient(&error) => {}
            _ => self.0 = None,
        }
        0
    }

    /// Sets the pipe's flags, and tells whether it could.
    pub(super) fn set_flags(&self, flags: libc::c_int) -> bool {
        self.fd().is_some_and(|pipe| set_flags(pipe, flags).is_ok())
    }

    pub fn is_closed(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn fd(&self) -> Option<RawFd> {
        self.0.as_ref().map(AsRawFd::as_raw_fd)
    }
}

/// An entry for `poll`, which skips one without a descriptor.
pub(super) fn poll_entry(fd: Option<RawFd>, events: libc::c_short) -> libc::pollfd {
    libc::pollfd {
        fd: fd.unwrap_or(-1),
        events,
        revents: 0,
    }
}
