//! A running bot: requests in, replies out.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::clock::Turn;
use crate::fast_path::FastPath;
use crate::launch::Role;
use crate::lines::Lines;
use crate::timed_child::TimedChild;
use crate::wait::Interest;
use crate::{Failure, Launch, LogChunk, LogEcho, SpawnError};

/// How long to wait for a bot to exit once it has closed stdout, since an exit code tells its
/// author more than "closed its stdout". The wait is longer outside Linux, where the clock also
/// counts the time that the bot spends waiting for a core.
const EXIT_AFTER_CLOSE: Duration = match cfg!(target_os = "linux") {
    true => Duration::from_millis(200),
    false => Duration::from_secs(2),
};
/// How often the pipes of a bot that is shutting down are emptied.
const GRACE_SLICE: Duration = Duration::from_millis(5);

/// A bot and all that it starts. Dropping it kills and reaps them, and removes their private
/// folders. On Linux the bot also ends with the thread that spawned it.
pub struct Process {
    timed: TimedChild,
    lines: Lines,
    fast_path: FastPath,
    /// A limit that the bot passed out of turn, held until it owes a reply.
    pending: Option<Failure>,
}

impl Process {
    /// Starts the bot, without waiting for it to be ready.
    pub fn spawn(launch: &Launch) -> Result<Process, SpawnError> {
        Ok(Self {
            timed: TimedChild::spawn(launch, Role::Bot)?,
            lines: Lines::default(),
            fast_path: FastPath::default(),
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
        if self.timed.cancel.is_cancelled() {
            return Err(Failure::Interrupted);
        }
        self.lines.expect_reply();
        self.exchange(input, limit, idle)
            .map_err(|it| it.unless_interrupted(&self.timed.cancel, std::thread::sleep))
    }

    fn exchange(
        &mut self,
        mut unsent: &[u8],
        limit: Option<Duration>,
        idle: &mut [&mut Process],
    ) -> Result<Duration, Failure> {
        let mut now = self.ready_for_request()?;
        let mut turn = self.timed.clock.start_turn(now, limit);
        let mut replied = self.lines.find_reply(&mut self.timed.log)?;
        if self.fast_path.applies(now, limit) && !replied {
            unsent = self.timed.child.stdin.write(unsent);
            let (timed, lines) = (&mut self.timed, &mut self.lines);
            if unsent.is_empty() && self.fast_path.read_reply(timed, lines, now)? {
                return self.charge_reply(turn);
            }
            now = Instant::now();
        }
        self.timed.child.stop_blocking();
        let mut closed_at = None;
        loop {
            unsent = self.timed.child.stdin.write(unsent);
            if replied && unsent.is_empty() {
                return self.charge_reply(turn);
            }
            let rest = turn.rest_of_slice(now);
            let interest = Interest {
                stdout: !replied,
                stdin: !unsent.is_empty(),
            };
            let ready = self.timed.child.wait(rest, interest)?;
            if ready.stderr {
                self.fast_path.streak = 0;
                self.timed.drain_log();
            }
            if ready.stdout {
                self.read_stdout();
                replied = self.lines.find_reply(&mut self.timed.log)?;
            }
            if ready.exited && !replied {
                self.find_last_reply()?;
            }
            if ready.exited || (replied && unsent.is_empty()) {
                return self.charge_reply(turn);
            }
            if rest.is_zero() {
                idle.iter_mut().for_each(|other| other.tend_idle());
                self.end_slice(&mut turn, &mut closed_at)?;
            }
            now = Instant::now();
        }
    }

    /// Readies the bot for a request, and returns when its clock starts.
    fn ready_for_request(&mut self) -> Result<Instant, Failure> {
        if let Some(failure) = self.pending.take() {
            return Err(failure);
        }
        let now = Instant::now();
        let sampled = self.timed.sample_if_due(now)?;
        self.timed.child.thaw();
        Ok(if sampled { Instant::now() } else { now })
    }

    /// Looks after this bot while another thinks: empties its log pipe, checks its memory and, in
    /// the sandbox, stops it.
    pub fn tend_idle(&mut self) {
        self.timed.child.stop_blocking();
        if self.timed.confined {
            self.timed.child.freeze();
        }
        self.timed.drain_log();
        if self.pending.is_none()
            && self.timed.memory.is_some()
            && let Err(failure) = self.timed.sample_if_due(Instant::now())
        {
            self.timed.child.kill();
            self.pending = Some(failure);
        }
    }

    fn read_stdout(&mut self) -> usize {
        self.lines.fill(|space| self.timed.child.stdout.read(space))
    }

    /// Looks for a reply in what a bot wrote before it exited.
    fn find_last_reply(&mut self) -> Result<(), Failure> {
        while self.read_stdout() > 0 {
            if self.lines.find_reply(&mut self.timed.log)? {
                return Ok(());
            }
        }
        let exit = self.timed.child.exit()?;
        if exit.success() {
            self.lines.end_line();
            if self.lines.find_reply(&mut self.timed.log)? {
                return Ok(());
            }
        }
        Err(Failure::Exited(self.timed.check_exit(exit)?))
    }

    /// Charges a slice without a reply. `closed_at` is the time charged when stdout was first seen
    /// closed.
    fn end_slice(
        &mut self,
        turn: &mut Turn,
        closed_at: &mut Option<Duration>,
    ) -> Result<(), Failure> {
        let outcome = self.timed.end_slice(turn, false);
        if !self.timed.child.stdout.is_closed() {
            return outcome;
        }
        let lingered = turn.charged - *closed_at.get_or_insert(turn.charged);
        match outcome {
            Err(Failure::Timeout(_)) => Err(Failure::ClosedStdout),
            Ok(()) if lingered > EXIT_AFTER_CLOSE => Err(Failure::ClosedStdout),
            other => other,
        }
    }

    fn charge_reply(&mut self, mut turn: Turn) -> Result<Duration, Failure> {
        self.timed.child.stdin.stop_watching();
        let clock = &mut self.timed.clock;
        if !clock.book_quick_reply(&mut turn, Instant::now()) {
            self.timed.end_slice(&mut turn, true)?;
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
        Some(self.lines.stray.as_str()).filter(|line| !line.is_empty())
    }

    /// Whether this process has ever printed a line that was not a reply.
    pub fn printed_stray_lines(&self) -> bool {
        self.lines.any_stray
    }

    /// Ends the bot, and tells whether it had neither read a byte of its input nor replied.
    pub fn ends_without_reading(&mut self) -> bool {
        self.timed.child.kill();
        self.timed.child.stdin.was_never_read()
    }

    pub fn is_confined(&self) -> bool {
        self.timed.confined
    }

    /// Whether `path`, or a folder on the way to it, is there for the bot's author but was left out
    /// of the copy that the bot runs in.
    pub fn was_not_given(&self, path: &Path) -> bool {
        let [copy, original] = &self.timed.dirs;
        let beside = path.strip_prefix(original.parent().unwrap_or(original));
        let path = beside.map_or(path.into(), |rest| Path::new("..").join(rest));
        let is_left_out = |part| original.join(part).exists() && !copy.join(part).exists();
        path.ancestors().any(is_left_out)
    }

    /// Tags the log text that follows.
    pub fn set_log_mark(&mut self, mark: u32) {
        self.timed.log.mark = mark;
    }

    /// Keeps this many bytes from each end of the log, in place of the usual.
    pub fn keep_log_ends(&mut self, bytes: usize) {
        self.timed.log.end_bytes = bytes;
    }

    pub fn echo_log(&mut self, echo: Option<LogEcho>) {
        self.timed.log.echo = echo;
    }

    /// The start and the end of the log since the last take. Costs nothing when it is empty.
    pub fn take_log(&mut self) -> Vec<LogChunk> {
        self.timed.log.take()
    }

    /// Adds to the log what is waiting on stderr, without blocking.
    pub fn drain_log(&mut self) {
        self.timed.drain_log();
    }

    /// Writes as much of `last_news` as the pipe takes, and closes stdin.
    pub fn hang_up(&mut self, last_news: &[u8]) {
        self.timed.child.stop_blocking();
        self.timed.child.thaw();
        self.timed.child.stdin.write(last_news);
        self.timed.child.stdin.close();
    }

    /// Gives the bot `grace` to exit, kills its tree, and returns the rest of its log.
    pub fn finish(mut self, grace: Duration) -> Vec<LogChunk> {
        self.hang_up(&[]);
        let start = Instant::now();
        loop {
            let left = grace.saturating_sub(start.elapsed());
            if left.is_zero()
                || self.timed.cancel.is_cancelled()
                || self.timed.child.wait_for_exit(left.min(GRACE_SLICE))
            {
                break;
            }
            self.drain_log();
            self.log_remaining_stdout();
            if self.timed.sample_if_due(Instant::now()).is_err() {
                break;
            }
        }
        self.timed.child.kill();
        self.drain_log();
        self.log_remaining_stdout();
        self.take_log()
    }

    /// Logs the stray lines that are waiting on stdout, up to a pipeful.
    fn log_remaining_stdout(&mut self) {
        for _ in 0..16 {
            let count = self.read_stdout();
            loop {
                self.lines.expect_reply();
                match self.lines.find_reply(&mut self.timed.log) {
                    Ok(true) => {}
                    Ok(false) if count > 0 => break,
                    Ok(false) => return,
                    Err(_) => return self.lines = Lines::default(),
                }
            }
        }
    }
}
