//! A child with its clock and its log. A build needs no more; a bot adds requests and replies.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::clock::{Clock, Moment, Turn};
use crate::launch::Role;
use crate::limits::{BUILD_OUTPUT_END_BYTES, LOG_END_BYTES};
use crate::log::Log;
use crate::sys::{Child, ScratchFolders};
use crate::wait::Interest;
use crate::{Activity, Cancel, Excess, Exit, Failure, Launch, SpawnError, Stall, sandbox_support};

#[derive(Debug)]
pub struct Finished {
    pub outcome: Result<Exit, Failure>,
    /// The start and the end of stdout and stderr together.
    pub output: String,
}

/// Runs `launch` with no input and on the fair clock, then ends all that it started.
pub fn run(launch: &Launch, limit: Duration) -> Result<Finished, SpawnError> {
    let mut timed = TimedChild::spawn(launch, Role::Build)?;
    let outcome = timed.wait_for_exit(limit);
    let outcome = outcome.map_err(|it| it.unless_interrupted(&launch.cancel, sleep));
    timed.child.kill();
    timed.drain_log();
    let chunks = timed.log.take().into_iter();
    let output = chunks.map(|chunk| chunk.text).collect();
    Ok(Finished { outcome, output })
}

pub(crate) struct TimedChild {
    pub child: Child,
    pub clock: Clock,
    pub log: Log,
    pub memory: Option<u64>,
    pub confined: bool,
    pub cancel: Cancel,
    /// The folder that the child started in, and the one that this stands for.
    pub dirs: [PathBuf; 2],
    /// Dropped after `child`, which must end first.
    _folders: Option<ScratchFolders>,
}

impl TimedChild {
    pub fn spawn(launch: &Launch, role: Role) -> Result<Self, SpawnError> {
        let (mut launch, mut folders) = (Cow::Borrowed(launch), None);
        if launch.sandbox.is_some() {
            sandbox_support().map_err(|why| SpawnError::Referee(io::Error::other(why)))?;
            folders = Some(ScratchFolders::make(launch.to_mut()).map_err(SpawnError::Referee)?);
        }
        let (end_bytes, strict) = match role {
            Role::Bot => (LOG_END_BYTES, launch.sandbox.is_some()),
            Role::Build => (BUILD_OUTPUT_END_BYTES, false),
        };
        Ok(Self {
            child: Child::spawn(&launch, role)?,
            clock: Clock::new(strict, Moment::now()),
            log: Log::new(end_bytes, &launch.log_paths),
            memory: launch.memory,
            confined: launch.sandbox.is_some(),
            cancel: launch.cancel.clone(),
            dirs: [launch.dir.clone(), launch.shown(&launch.dir)],
            _folders: folders,
        })
    }

    fn wait_for_exit(&mut self, limit: Duration) -> Result<Exit, Failure> {
        let mut turn = self.clock.start_turn(Instant::now(), Some(limit));
        loop {
            let rest = turn.rest_of_slice(Instant::now());
            let ready = self.child.wait(rest, Interest::default())?;
            if ready.stderr {
                self.drain_log();
            }
            if ready.exited {
                let exit = self.child.exit()?;
                return self.check_exit(exit);
            }
            if rest.is_zero() {
                self.end_slice(&mut turn, false)?;
            }
        }
    }

    /// Reads a pipeful of stderr at most, so that a flood cannot hold the referee. Tells
    /// whether there was any.
    #[inline(never)]
    pub fn drain_log(&mut self) -> bool {
        let mut buffer = [0; 8192];
        // On Windows a queue lies behind the pipe, so more can wait, and a short read is not the last.
        let most_reads = if cfg!(windows) { 32 } else { 8 };
        for earlier_reads in 0..most_reads {
            let count = self.child.stderr.read(&mut buffer);
            self.log.push(&buffer[..count]);
            if count == 0 || (cfg!(unix) && count < buffer.len()) {
                return count > 0 || earlier_reads > 0;
            }
        }
        true
    }

    /// Takes a sample between turns, if one is due, and tells whether it did.
    pub fn sample_if_due(&mut self, now: Instant) -> Result<bool, Failure> {
        let due = self.clock.wants_sample(now);
        if due {
            let moment = Moment::now();
            self.clock.book_idle(moment, self.child.monitor.sample()?);
        }
        Ok(due)
    }

    /// Charges the slice that has just ended, and fails if the child has passed any limit.
    pub fn end_slice(&mut self, turn: &mut Turn, replied: bool) -> Result<(), Failure> {
        if self.cancel.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        let moment = Moment::now();
        let usage = self.child.monitor.sample()?;
        self.clock.book_slice(turn, moment, usage, replied);
        if !turn.is_late(replied) {
            // The time that the sample took is the referee's.
            turn.start_slice(Instant::now());
            return Ok(());
        }
        self.drain_log();
        self.check_shortage()?;
        Err(Failure::Timeout(Stall {
            unread_input: self.child.stdin.is_unread(),
            activity: match replied {
                true => Activity::Unknown,
                false => self.child.monitor.activity(),
            },
            ceiling: !turn.over_limit(),
        }))
    }

    /// Fails if a limit lies behind this exit.
    pub fn check_exit(&mut self, exit: Exit) -> Result<Exit, Failure> {
        self.drain_log();
        self.child.monitor.check_limits()?;
        if !exit.success() {
            self.check_shortage()?;
        }
        Ok(exit)
    }

    /// Fails if the child was denied memory or processes, which explains a crash or a hang.
    fn check_shortage(&self) -> Result<(), Failure> {
        if let Some(refusal) = self.child.monitor.refusal() {
            return Err(Failure::Resources(refusal));
        }
        match self.memory {
            Some(limit) if self.log.reports_lack_of_memory() => {
                Err(Failure::Resources(Excess::OutOfMemory { limit }))
            }
            _ => Ok(()),
        }
    }
}
