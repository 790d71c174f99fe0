//! A player that is a child process.

use std::time::Duration;

use broadside_launch::Prepared;
use broadside_process::{Failure, LogChunk, Process, SpawnError};
use broadside_protocol::Message;

use super::diagnosis::{self, Evidence};
use super::player::Answered;
use super::timekeeper::Timekeeper;
use super::{Player, Question, Warning};
use crate::{Clock, Error, Fault, FaultKind, Result, SeatRecord};

/// Between closing a bot's stdin and killing it.
const GRACE: Duration = Duration::from_millis(500);
/// Once a bot's logs in a match pass this, only those of games that it forfeits are kept.
const MATCH_LOG_BYTES: usize = 256 * 1024;
const TIMEOUTS_RUNNING: u32 = 3;

pub(crate) struct Bot<'a> {
    prepared: &'a Prepared,
    process: Option<Process>,
    /// News is held back, to go out in one write with the next request.
    outbox: Vec<u8>,
    /// Where this game's lines begin in the outbox.
    game_begins: usize,
    time: Timekeeper,
    game: GameNotes,
    was_asked: bool,
    timeouts_running: u32,
    /// Why it is no longer asked in this match.
    written_off: Option<&'static str>,
    dismissed: bool,
    log_bytes: usize,
}

#[derive(Default)]
struct GameNotes {
    fresh: bool,
    timed_out: bool,
    forfeited: bool,
    log: Vec<LogChunk>,
    warnings: Vec<Warning>,
}

impl<'a> Bot<'a> {
    pub fn new(prepared: &'a Prepared, clock: Clock) -> Self {
        Bot {
            prepared,
            process: None,
            outbox: Vec::with_capacity(2048),
            game_begins: 0,
            time: Timekeeper::new(clock),
            game: GameNotes::default(),
            was_asked: false,
            timeouts_running: 0,
            written_off: None,
            dismissed: false,
            log_bytes: 0,
        }
    }

    fn exchange(&mut self, mut question: Question, idle: &mut [&mut Process]) -> Result<Answered> {
        let process_is_new = self.process.is_none();
        let process = match &mut self.process {
            Some(process) => process,
            None => match Process::spawn(&self.prepared.launch) {
                Ok(process) => self.process.insert(process),
                Err(SpawnError::Referee(cause)) => {
                    return Err(Error::referee("start a bot")(cause));
                }
                Err(SpawnError::Program(cause)) => {
                    return Ok(Err(diagnosis::no_start(self.prepared, &cause).into()));
                }
            },
        };
        self.game.fresh |= process_is_new;
        let allowance = self.time.allowance(process_is_new);
        let request_begins = self.outbox.len();
        question
            .message(allowance.ms())
            .write_line(&mut self.outbox);
        process.set_log_mark(self.time.requests());
        let replied_early = !process.unread().is_empty();
        let asked = process.ask(&self.outbox, allowance.limit, idle);
        if matches!(asked, Err(Failure::Exited(_) | Failure::ClosedStdout))
            && !self.game.fresh
            && self.time.requests() == 0
        {
            self.forget_process_that_left(asked.err(), request_begins);
            return self.exchange(question, idle);
        }
        self.time.settle(allowance, asked.as_ref().ok().copied());
        let expected = question.expects();
        let judged = asked.map(|_| {
            let reply = expected
                .parse(process.reply())
                .map_err(Box::<Fault>::from)?;
            question.submit(&reply).map_err(Box::<Fault>::from)
        });
        let evidence = Evidence {
            process,
            language: self.prepared.language,
            request: &self.outbox[request_begins..],
            expected,
            allowed_ms: allowance.ms(),
            replied_early,
        };
        let answered = match judged {
            Ok(Ok(event)) => Ok(event),
            Ok(Err(fault)) => Err(evidence.bad_reply(fault)),
            Err(failure) => Err(evidence.no_reply(failure)?),
        };
        self.outbox.clear();
        Ok(answered)
    }

    /// A bot may exit after a game. The next process hears only the new game's lines.
    fn forget_process_that_left(&mut self, failure: Option<Failure>, request_begins: usize) {
        if let Some(Failure::Exited(exit)) = failure
            && !exit.success()
        {
            self.game
                .warnings
                .push(Warning::FailsBetweenGames(exit.to_string()));
        }
        self.kill();
        self.outbox.truncate(request_begins);
        self.outbox.drain(..self.game_begins);
    }

    fn kill(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.drain_log();
            self.game.take_notes_from(&mut process);
        }
    }

    fn note_fault(&mut self, fault: &Fault) {
        self.kill();
        self.outbox.clear();
        self.game.forfeited = true;
        self.game.timed_out = fault.kind == FaultKind::Timeout;
        if self.game.timed_out && !self.was_asked {
            self.written_off = Some("it timed out on its first request of the match");
        } else if self.game.timed_out && self.timeouts_running + 1 == TIMEOUTS_RUNNING {
            self.written_off = Some("it timed out in three games running");
        }
    }
}

impl GameNotes {
    fn take_notes_from(&mut self, process: &mut Process) {
        self.log.append(&mut process.take_log());
        if process.printed_stray_lines() {
            self.warnings.push(Warning::PrintsToStdout);
        }
    }
}

impl Player for Bot<'_> {
    fn hear(&mut self, news: &Message) {
        if let Message::Start(_) = news {
            self.game_begins = self.outbox.len();
        }
        news.write_line(&mut self.outbox);
    }

    fn answer(&mut self, question: Question, idle: &mut [&mut Process]) -> Result<Answered> {
        if let Some(reason) = self.written_off {
            self.outbox.clear();
            let problem = format!("it was not asked, because {reason}");
            return Ok(Err(Box::new(Fault::new(FaultKind::Timeout, problem))));
        }
        let answered = self.exchange(question, idle)?;
        if let Err(fault) = &answered {
            self.note_fault(fault);
        }
        self.was_asked = true;
        Ok(answered)
    }

    fn dismiss(&mut self) {
        self.dismissed = true;
        if let Some(process) = &mut self.process {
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
        self.timeouts_running = if notes.timed_out {
            self.timeouts_running + 1
        } else {
            0
        };
        let mut log: Vec<_> = notes
            .log
            .into_iter()
            .map(|chunk| (chunk.mark, chunk.text))
            .collect();
        let over_budget = self.log_bytes >= MATCH_LOG_BYTES;
        self.log_bytes += log.iter().map(|(_, text)| text.len()).sum::<usize>();
        if over_budget && !notes.forfeited && !log.is_empty() {
            log = vec![(
                0,
                "[left out: this bot's logs passed 256 KiB in this match]\n".into(),
            )];
        }
        SeatRecord {
            fresh: notes.fresh,
            log,
            warnings: notes.warnings,
            ..self.time.close_game()
        }
    }

    fn process(&mut self) -> Option<&mut Process> {
        self.process.as_mut()
    }
}
