//! Pipes that never block their user. Windows cannot poll a pipe, so each has a thread that
//! moves bytes between it and a bounded queue.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Builder;
use std::time::Duration;

use windows_sys::Win32::System::Pipes::{CreatePipe, PeekNamedPipe};

const QUEUE_BYTES: usize = 64 * 1024;
/// How long the last output of a killed child may take to reach its queue.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Queue {
    bytes: VecDeque<u8>,
    /// A thread is moving bytes for this queue, and more may come.
    open: bool,
}

impl Queue {
    pub fn has_bytes(&self) -> bool {
        !self.bytes.is_empty()
    }

    pub fn has_room(&self) -> bool {
        self.bytes.len() < QUEUE_BYTES
    }
}

#[derive(Default)]
pub(super) struct Queues {
    pub stdin: Queue,
    pub stdout: Queue,
    pub stderr: Queue,
    pub killed: bool,
    /// The `Child` has gone, so its threads should too.
    pub abandoned: bool,
}

type Which = fn(&mut Queues) -> &mut Queue;

/// The queues of one child.
#[derive(Clone, Default)]
pub(super) struct Hub(Arc<(Mutex<Queues>, Condvar)>);

impl Hub {
    fn lock(&self) -> MutexGuard<'_, Queues> {
        self.0.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn update<T>(&self, change: impl FnOnce(&mut Queues) -> T) -> T {
        let result = change(&mut self.lock());
        self.0.1.notify_all();
        result
    }

    pub fn wait_until(
        &self,
        timeout: Duration,
        mut ready: impl FnMut(&mut Queues) -> bool,
    ) -> MutexGuard<'_, Queues> {
        let waiting = |queues: &mut Queues| !ready(queues) && !queues.abandoned;
        let result = self.0.1.wait_timeout_while(self.lock(), timeout, waiting);
        result.unwrap_or_else(PoisonError::into_inner).0
    }

    /// Makes a pipe, and returns the referee's end and the child's.
    pub fn input(&self) -> io::Result<(Input, PipeReader)> {
        let ((reader, writer), hub) = (pipe()?, self.clone());
        self.lock().stdin.open = true;
        Builder::new().spawn(move || hub.feed(writer))?;
        let watched = Some((reader.try_clone()?, 0));
        Ok((Input(self.clone(), watched), reader))
    }

    /// Makes a pipe, and returns the referee's end and the child's.
    pub fn output(&self, which: Which) -> io::Result<(Output, PipeWriter)> {
        let ((reader, writer), hub) = (pipe()?, self.clone());
        which(&mut self.lock()).open = true;
        Builder::new().spawn(move || hub.collect(reader, which))?;
        Ok((Output(self.clone(), which), writer))
    }

    fn feed(&self, pipe: PipeWriter) {
        let mut pipe = File::from(OwnedHandle::from(pipe));
        loop {
            let due = |queues: &mut Queues| queues.stdin.has_bytes() || !queues.stdin.open;
            let bytes = Vec::from(self.wait_until(Duration::MAX, due).stdin.bytes.clone());
            if bytes.is_empty() || pipe.write_all(&bytes).is_err() {
                return self.update(|queues| queues.stdin = Queue::default());
            }
            // On a pipe this waits until the child has read everything, or has gone. So the queue
            // holds just the input that is unread.
            let _ = pipe.sync_all();
            self.update(|queues| drop(queues.stdin.bytes.drain(..bytes.len())));
        }
    }

    fn collect(&self, mut pipe: PipeReader, which: Which) {
        let mut buffer = vec![0; QUEUE_BYTES];
        while let Ok(count @ 1..) = pipe.read(&mut buffer) {
            self.update(|queues| which(queues).bytes.extend(&buffer[..count]));
            let has_room = |queues: &mut Queues| which(queues).has_room();
            if self.wait_until(Duration::MAX, has_room).abandoned {
                break;
            }
        }
        self.update(|queues| which(queues).open = false);
    }
}

/// A pipe as large as on Linux. With the usual 4 KiB, a bot that logs much would wait on its clock.
fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the attributes may be null, and the two new handles have no other owner.
    unsafe {
        match CreatePipe(&mut reader, &mut writer, null(), QUEUE_BYTES as u32) {
            0 => Err(io::Error::last_os_error()),
            _ => Ok((
                PipeReader::from_raw_handle(reader),
                PipeWriter::from_raw_handle(writer),
            )),
        }
    }
}

/// Also holds the child's end and the bytes written, for [`Input::was_never_read`].
pub(crate) struct Input(Hub, Option<(PipeReader, usize)>);
pub(crate) struct Output(Hub, Which);

impl Input {
    /// Queues what fits, and returns the rest. Bytes for a closed pipe are dropped.
    pub fn write<'a>(&mut self, bytes: &'a [u8]) -> &'a [u8] {
        self.0.update(|Queues { stdin, .. }| {
            if !stdin.open {
                return &[][..];
            }
            let (now, later) = bytes.split_at(bytes.len().min(QUEUE_BYTES - stdin.bytes.len()));
            stdin.bytes.extend(now);
            self.1.iter_mut().for_each(|it| it.1 += now.len());
            later
        })
    }

    /// Whether the child has left input unread, or has closed its end.
    pub fn is_unread(&self) -> bool {
        let stdin = &self.0.lock().stdin;
        stdin.has_bytes() || !stdin.open
    }

    /// Whether all that was written is still in the pipe. False after [`Input::stop_watching`].
    /// The child must have ended, since a look waits for any read that is under way.
    pub fn was_never_read(&self) -> bool {
        self.1.as_ref().is_some_and(|(end, written)| {
            let (end, mut waiting) = (end.as_raw_handle(), 0);
            // SAFETY: the handle is open, and every pointer but `waiting` may be null.
            let looked =
                unsafe { PeekNamedPipe(end, null_mut(), 0, null_mut(), &mut waiting, null_mut()) };
            looked != 0 && waiting as usize == *written
        })
    }

    pub fn stop_watching(&mut self) {
        self.1 = None;
    }

    /// Closes the pipe once the queue has been written.
    pub fn close(&mut self) {
        self.0.update(|queues| queues.stdin.open = false);
    }
}

impl Output {
    /// Reads what is waiting, which may be nothing.
    pub fn read(&mut self, buffer: &mut [u8]) -> usize {
        let Self(hub, which) = self;
        let settled = |queues: &mut Queues| {
            !queues.killed || which(queues).has_bytes() || !which(queues).open
        };
        drop(hub.wait_until(LAST_OUTPUT, settled));
        hub.update(|queues| {
            let bytes = &mut which(queues).bytes;
            bytes.make_contiguous();
            bytes.read(buffer).unwrap_or(0)
        })
    }

    pub fn is_closed(&self) -> bool {
        let mut queues = self.0.lock();
        let queue = self.1(&mut queues);
        !queue.open && !queue.has_bytes()
    }
}
