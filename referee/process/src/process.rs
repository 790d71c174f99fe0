//! A running bot: requests in, replies out.

use std::time::{Duration, Instant};

use crate::brisk::Pace;
use crate::clock::Turn;
use crate::launch::Role;
use crate::lines::Lines;
use crate::watched::{Interest, Watched, unless_interrupted};
use crate::{Failure, Launch, LogChunk, LogEcho, SpawnError};

/// How long a bot that has closed stdout may take to exit, which explains more.
const EXIT_AFTER_CLOSE: Duration = Duration::from_millis(200);
/// How often the pipes of a bot that is shutting down are emptied.
const GRACE_SLICE: Duration = Duration::from_millis(5);

/// A bot and all that it starts. Dropping it kills and reaps them, and removes their scratch
/// folder. On Linux the bot also ends with the thread that spawned it.
pub struct Process {
    watched: Watched,
    lines: Lines,
    pace: Pace,
    /// A limit that the bot passed out of turn, held until it owes a reply.
    pending: Option<Failure>,
}

impl Process {
    /// Starts the bot, without waiting for it to be ready.
    pub fn spawn(launch: &Launch) -> Result<Process, SpawnError> {
        Ok(Self {
            watched: Watched::spawn(launch, Role::Bot)?,
            lines: Lines::default(),
            pace: Pace::default(),
            pending: None,
        })
    }

    /// Writes `input` and waits for the next line of stdout that starts with `{`, which
    /// [`reply`](Self::reply) then holds. Returns the time charged, never more than `limit`.
    /// `idle` are the match's other bots, which are looked after during a long wait.
    pub fn ask(
        &mut self,
        input: &[u8],
        limit: Option<Duration>,
        idle: &mut [&mut Process],
    ) -> Result<Duration, Failure> {
        if self.watched.cancel.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        self.lines.expect_reply();
        self.exchange(input, limit, idle)
            .map_err(|it| unless_interrupted(it, &self.watched.cancel))
    }

    fn exchange(
        &mut self,
        mut unsent: &[u8],
        limit: Option<Duration>,
        idle: &mut [&mut Process],
    ) -> Result<Duration, Failure> {
        let mut now = self.wake()?;
        let mut turn = self.watched.clock.start_turn(now, limit);
        let mut replied = self.lines.find_reply(&mut self.watched.log)?;
        if self.pace.is_brisk(now, limit) && !replied {
            unsent = self.watched.child.stdin.write(unsent);
            if unsent.is_empty()
                && self
                    .pace
                    .read_reply(&mut self.watched, &mut self.lines, now)?
            {
                return self.settle(turn);
            }
            now = Instant::now();
        }
        self.watched.child.stop_blocking();
        let mut closed_at = None;
        loop {
            unsent = self.watched.child.stdin.write(unsent);
            if replied && unsent.is_empty() {
                return self.settle(turn);
            }
            let rest = turn.rest_of_slice(now);
            let interest = Interest {
                stdout: !replied,
                stdin: !unsent.is_empty(),
            };
            let ready = self.watched.child.wait(rest, interest)?;
            if ready.stderr {
                self.pace.break_streak();
                self.watched.drain_log();
            }
            if ready.stdout {
                self.read_stdout();
                replied = self.lines.find_reply(&mut self.watched.log)?;
            }
            if ready.exited && !replied {
                self.find_last_reply()?;
            }
            if ready.exited || (replied && unsent.is_empty()) {
                return self.settle(turn);
            }
            if rest.is_zero() {
                idle.iter_mut().for_each(|other| other.rest());
                self.end_slice(&mut turn, &mut closed_at)?;
            }
            now = Instant::now();
        }
    }

    /// Readies the bot for a request, and returns when its clock starts.
    fn wake(&mut self) -> Result<Instant, Failure> {
        if let Some(failure) = self.pending.take() {
            return Err(failure);
        }
        let now = Instant::now();
        let sampled = self.watched.sample_if_due(now)?;
        self.watched.child.thaw();
        Ok(if sampled { Instant::now() } else { now })
    }

    /// Looks after this bot while another thinks.
    pub fn rest(&mut self) {
        self.watched.child.stop_blocking();
        if self.watched.confined {
            self.watched.child.freeze();
        }
        self.watched.drain_log();
        if self.pending.is_none()
            && self.watched.memory.is_some()
            && let Err(failure) = self.watched.sample_if_due(Instant::now())
        {
            self.watched.child.kill();
            self.pending = Some(failure);
        }
    }

    fn read_stdout(&mut self) -> usize {
        self.lines
            .fill(|space| self.watched.child.stdout.read(space))
    }

    /// Looks for a reply in what a bot wrote before it exited.
    fn find_last_reply(&mut self) -> Result<(), Failure> {
        while self.read_stdout() > 0 {
            if self.lines.find_reply(&mut self.watched.log)? {
                return Ok(());
            }
        }
        let exit = self.watched.child.exit()?;
        if exit.success() {
            self.lines.end_line();
            if self.lines.find_reply(&mut self.watched.log)? {
                return Ok(());
            }
        }
        Err(Failure::Exited(self.watched.check_exit(exit)?))
    }

    /// `closed_at` is the time charged when stdout was first seen closed.
    fn end_slice(
        &mut self,
        turn: &mut Turn,
        closed_at: &mut Option<Duration>,
    ) -> Result<(), Failure> {
        let outcome = self.watched.end_slice(turn, false);
        if !self.watched.child.stdout.is_closed() {
            return outcome;
        }
        let lingered = turn.charged - *closed_at.get_or_insert(turn.charged);
        match outcome {
            Err(Failure::Timeout(_)) => Err(Failure::ClosedStdout),
            Ok(()) if lingered > EXIT_AFTER_CLOSE => Err(Failure::ClosedStdout),
            other => other,
        }
    }

    fn settle(&mut self, mut turn: Turn) -> Result<Duration, Failure> {
        let clock = &mut self.watched.clock;
        if !clock.book_quick_reply(&mut turn, Instant::now()) {
            self.watched.end_slice(&mut turn, true)?;
        }
        Ok(turn.charged)
    }

    /// The line that the last `ask` returned, without a byte-order mark or spaces around it.
    pub fn reply(&self) -> &[u8] {
        self.lines.reply()
    }

    /// Stdout that was read but not consumed: part of a line, or surplus replies.
    pub fn unread(&self) -> &[u8] {
        self.lines.unread()
    }

    /// The last line of stdout during the last `ask` that was not a reply.
    pub fn stray_line(&self) -> Option<&str> {
        self.lines.stray()
    }

    /// Whether this process has ever printed a line that was not a reply.
    pub fn printed_stray_lines(&self) -> bool {
        self.lines.any_stray()
    }

    /// Tags the log text that follows.
    pub fn set_log_mark(&mut self, mark: u32) {
        self.watched.log.mark = mark;
    }

    pub fn echo_log(&mut self, echo: Option<LogEcho>) {
        self.watched.log.echo = echo;
    }

    /// The start and the end of the log since the last take. Costs nothing when it is empty.
    pub fn take_log(&mut self) -> Vec<LogChunk> {
        self.watched.log.take()
    }

    /// Adds to the log what is waiting on stderr, without blocking.
    pub fn drain_log(&mut self) {
        self.watched.drain_log();
    }

    /// Writes as much of `last_news` as the pipe takes, and closes stdin.
    pub fn hang_up(&mut self, last_news: &[u8]) {
        self.watched.child.stop_blocking();
        self.watched.child.thaw();
        self.watched.child.stdin.write(last_news);
        self.watched.child.stdin.close();
    }

    /// Gives the bot `grace` to exit, kills its tree, and returns the rest of its log.
    pub fn finish(mut self, grace: Duration) -> Vec<LogChunk> {
        self.hang_up(&[]);
        let start = Instant::now();
        loop {
            let left = grace.saturating_sub(start.elapsed());
            if left.is_zero()
                || self.watched.cancel.is_cancelled()
                || self.watched.child.linger(left.min(GRACE_SLICE))
            {
                break;
            }
            self.drain_log();
            self.log_last_words();
            if self.watched.sample_if_due(Instant::now()).is_err() {
                break;
            }
        }
        self.watched.child.kill();
        self.drain_log();
        self.log_last_words();
        self.take_log()
    }

    /// Logs the stray lines that are waiting on stdout, up to a pipeful.
    fn log_last_words(&mut self) {
        for _ in 0..16 {
            let count = self.read_stdout();
            loop {
                self.lines.expect_reply();
                match self.lines.find_reply(&mut self.watched.log) {
                    Ok(true) => {}
                    Ok(false) if count > 0 => break,
                    Ok(false) => return,
                    Err(_) => return self.lines = Lines::default(),
                }
            }
        }
    }
}
