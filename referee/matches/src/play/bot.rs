//! A player that is a child process.

use std::time::Duration;

use broadside_launch::{Prepared, Rewrites};
use broadside_process::{Failure, Process, SpawnError};
use broadside_protocol::Message;

use super::forfeit::{Diagnose, FaultContext, no_reply};
use super::giving_up::GivingUp;
use super::notes::{GameNotes, MatchBytes};
use super::player::Answered;
use super::timekeeper::Timekeeper;
use super::watch::Watcher;
use super::{Player, Question, Traffic, Watch};
use crate::{Clock, Error, Fault, FaultKind, Logs, Result, SeatRecord, Warning};

/// The time between closing a bot's stdin and killing it.
const GRACE: Duration = Duration::from_millis(500);

pub struct Bot<'a> {
    prepared: &'a Prepared,
    process: Option<Process>,
    /// The count of its files' rewrites when the latest process started.
    rewrites: Rewrites,
    /// News is held back, to go out in one write with the next request.
    outbox: Vec<u8>,
    /// Where this game's lines begin in the outbox.
    game_begins: usize,
    time: Timekeeper,
    budget: Duration,
    game: GameNotes,
    was_asked: bool,
    /// The process that forfeited last had died before it read anything.
    died_at_start: bool,
    giving_up: GivingUp,
    dismissed: bool,
    logs: Logs,
    output_bytes: MatchBytes,
    /// The games that the present process has begun.
    process_games: u32,
    watcher: Watcher,
    rewrite_input: Option<fn(&str) -> String>,
    diagnose: Diagnose,
}

impl<'a> Bot<'a> {
    pub fn new(prepared: &'a Prepared, clock: Clock, diagnose: Diagnose) -> Self {
        Bot {
            prepared,
            process: None,
            rewrites: Rewrites::default(),
            outbox: Vec::with_capacity(2048),
            game_begins: 0,
            time: Timekeeper::new(clock),
            budget: Duration::MAX,
            game: GameNotes::default(),
            was_asked: false,
            died_at_start: false,
            giving_up: GivingUp::default(),
            dismissed: false,
            logs: Logs::Capped,
            output_bytes: MatchBytes::default(),
            process_games: 0,
            watcher: Watcher::default(),
            rewrite_input: None,
            diagnose,
        }
    }

    pub fn watched(mut self, name: &str, watch: Option<Watch>) -> Self {
        (self.watcher.name, self.watcher.watch) = (name.to_owned(), watch);
        self
    }

    pub fn keeping(mut self, logs: Logs) -> Self {
        self.logs = logs;
        self
    }

    /// From now on, every line that it is sent goes through `change`.
    pub fn rewrite_input(&mut self, change: fn(&str) -> String) {
        self.rewrite_input = Some(change);
    }

    pub fn time_taken_this_game(&self) -> Duration {
        self.time.taken
    }

    /// Closes its stdin, and tells how it had ended within `time`, and what it logged.
    pub fn wait_for_exit(&mut self, time: Duration) -> (Option<Failure>, String) {
        self.dismiss();
        let process = self.process.as_mut();
        let failure = process.and_then(|process| process.ask(&[], Some(time), &mut []).err());
        self.kill();
        (failure, self.game.log_text())
    }

    fn spawn(&mut self) -> Result<Option<Fault>> {
        if let Some(reason) = &self.prepared.unready {
            return Ok(Some(Fault::new(FaultKind::NoStart, reason)));
        }
        self.rewrites = self.prepared.require_unchanged()?;
        let mut process = match Process::spawn(&self.prepared.launch) {
            Ok(process) => process,
            Err(SpawnError::Referee(cause)) => return Err(Error::referee("start a bot")(cause)),
            Err(SpawnError::Program(cause)) => {
                let launch = &self.prepared.launch;
                let program = launch.shown(&launch.program);
                let problem = format!("cannot launch {}: {cause}", program.display());
                return Ok(Some(Fault::new(FaultKind::NoStart, problem)));
            }
        };
        process.echo_log(self.watcher.log_reader());
        self.logs.apply_to(&mut process);
        self.process = Some(process);
        self.process_games = 1;
        self.game.fresh = true;
        Ok(None)
    }

    fn exchange(&mut self, mut question: Question, idle: &mut [&mut Process]) -> Result<Answered> {
        let process_is_new = self.process.is_none();
        if process_is_new && let Some(fault) = self.spawn()? {
            return Ok(Err(fault.into()));
        }
        let process = self.process.as_mut().expect("it has been started");
        let allowance = self.time.allowance(process_is_new);
        let request_begins = self.outbox.len();
        let request = question.message(allowance.ms());
        request.write_line(&mut self.outbox);
        process.set_log_mark(self.time.requests);
        let replied_early = !process.unread().is_empty();
        let rewritten = self.rewrite_input.map(|by| rewritten(&self.outbox, by));
        let input = rewritten.as_ref().unwrap_or(&self.outbox);
        self.watcher.show(Traffic::ToBot, input);
        let asked = process.ask(input, allowance.limit, idle);
        if matches!(asked, Err(Failure::Exited(_) | Failure::ClosedStdout))
            && !self.game.fresh
            && self.time.requests == 0
        {
            self.forget_process_that_left(asked.err(), request_begins);
            return self.exchange(question, idle);
        }
        self.watcher.show(Traffic::FromBot, process.reply());
        self.time.settle(allowance, asked.as_ref().ok().copied());
        let expected = question.expects();
        let judged = asked.map(|_| -> Answered {
            let reply = expected.parse_with_debug(process.reply(), &mut |debug| {
                let (request, board) = (self.time.requests - 1, question.board());
                self.game.add_debug(request, debug, board, self.logs);
            })?;
            Ok(question.submit(&reply)?)
        });
        let (mut fault, failure) = match judged {
            Ok(Ok(event)) => {
                self.outbox.clear();
                return Ok(Ok(event));
            }
            Ok(Err(fault)) => (fault, None),
            Err(failure) => {
                let (fault, failure) = no_reply(failure, allowance.ms())?;
                (fault.into(), Some(failure))
            }
        };
        let mut process = self.retire().expect("it has been started");
        let has_died = matches!(failure, Some(Failure::Exited(_) | Failure::Resources(_)));
        self.died_at_start = has_died && process.ends_without_reading();
        let request = &self.outbox[request_begins..];
        fault.request = Some(String::from_utf8_lossy(request.trim_ascii_end()).into_owned());
        fault.keep_reply(match failure {
            None => process.reply(),
            Some(_) => process.unread(),
        });
        let context = FaultContext {
            process,
            failure,
            bot: self.prepared,
            request,
            expected,
            log: self.game.log_text(),
            replied_early,
            has_replied_before: !process_is_new,
            in_second_game: self.process_games == 2,
        };
        (self.diagnose)(&mut fault, context);
        Ok(Err(fault))
    }

    /// A bot may exit after a game. The next process hears only the new game's lines.
    fn forget_process_that_left(&mut self, failure: Option<Failure>, request_begins: usize) {
        if let Some(Failure::Exited(exit)) = failure
            && !exit.success()
        {
            let warning = Warning::FailsBetweenGames(exit.to_string());
            self.game.warnings.push(warning);
        }
        self.kill();
        self.outbox.truncate(request_begins);
        self.outbox.drain(..self.game_begins);
    }

    fn kill(&mut self) {
        drop(self.retire());
    }

    /// Takes the process out of play. What it logs from now on is lost.
    fn retire(&mut self) -> Option<Process> {
        let mut process = self.process.take()?;
        process.drain_log();
        process.echo_log(None);
        self.game.take_notes_from(&mut process);
        Some(process)
    }

    fn note_fault(&mut self, fault: &Fault) {
        self.outbox.clear();
        self.game.fault = Some(fault.kind);
        let died_at_start = std::mem::take(&mut self.died_at_start);
        self.giving_up
            .note_fault(fault.kind, !self.was_asked, died_at_start);
    }
}

fn rewritten(lines: &[u8], change: fn(&str) -> String) -> Vec<u8> {
    let lines = String::from_utf8_lossy(lines);
    let changed: String = lines.lines().map(|line| change(line) + "\n").collect();
    changed.into_bytes()
}

impl Player for Bot<'_> {
    fn hear(&mut self, news: &Message) {
        if let Message::Start(_) = news {
            self.game_begins = self.outbox.len();
            self.process_games += 1;
        }
        news.write_line(&mut self.outbox);
    }

    fn answer(&mut self, question: Question, idle: &mut [&mut Process]) -> Result<Answered> {
        if let Some(fault) = self.giving_up.fault() {
            self.outbox.clear();
            return Ok(Err(fault.into()));
        }
        if self.time.taken > self.budget {
            let problem = "it was not asked, because it had spent its time budget";
            let fault = Fault::new(FaultKind::Timeout, problem);
            self.game.over_budget = true;
            self.kill();
            self.note_fault(&fault);
            return Ok(Err(fault.into()));
        }
        let answered = self.exchange(question, idle)?;
        if let Err(fault) = &answered {
            self.prepared.require_own_fault(self.rewrites)?;
            self.note_fault(fault);
        }
        self.was_asked = true;
        Ok(answered)
    }

    fn set_budget(&mut self, budget: Duration) {
        self.budget = budget;
    }

    fn dismiss(&mut self) {
        self.dismissed = true;
        if let Some(process) = &mut self.process {
            self.watcher.show(Traffic::ToBot, &self.outbox);
            process.hang_up(&self.outbox);
        }
    }

    fn close_game(&mut self) -> SeatRecord {
        if let Some(process) = &mut self.process {
            self.game.take_notes_from(process);
        }
        if let Some(process) = self.process.take_if(|_| self.dismissed) {
            self.game.log.append(&mut process.finish(GRACE));
        }
        let notes = std::mem::take(&mut self.game);
        self.giving_up.close_game(notes.fault);
        notes.complete(self.time.close_game(), self.logs, &mut self.output_bytes)
    }

    fn process(&mut self) -> Option<&mut Process> {
        self.process.as_mut()
    }
}
