//! The person, seated as a player.

use std::sync::{Mutex, MutexGuard};

use broadside_matches::{Error, Fault, Player, Question, Result};
use broadside_process::Process;
use broadside_protocol::{Cell, Message, NO_CLOCK_MS, Reply};
use broadside_rules::{Action, Event, Rules, Stage};
use broadside_text::excerpt;
use ratatui::crossterm::event::KeyCode;

use crate::aiming::Aiming;
use crate::laying::Laying;
use crate::paper::Paper;
use crate::pointer::Pointer;
use crate::terminal::Terminal;

/// Holds the terminal until it is dropped.
pub struct Console<'a>(Mutex<Seat<'a>>);

struct Seat<'a> {
    terminal: Terminal,
    desk: Desk<'a>,
    /// Held back until the person has seen how the last game ended.
    next_game: Option<Message>,
    last_ship: Option<usize>,
    last_identification: Option<Vec<Cell>>,
}

/// All that is on the screen.
pub(crate) struct Desk<'a> {
    pub paper: Paper<'a>,
    pub task: Task,
    pub pointer: Pointer,
    /// Why the last key was refused.
    pub problem: Option<String>,
    /// The person's own board is the large one.
    pub swapped: bool,
    /// Reports scrolled off the bottom.
    pub scrolled: usize,
}

pub(crate) enum Task {
    Wait,
    Lay(Laying),
    Aim(Aiming),
}

impl<'a> Console<'a> {
    pub fn open(
        rules: &'a Rules,
        opponent: &str,
        cancel: broadside_process::Cancel,
    ) -> Result<Console<'a>> {
        Ok(Console(Mutex::new(Seat {
            terminal: Terminal::take_over(cancel).map_err(Error::referee("set up the terminal"))?,
            desk: Desk::new(Paper::new(rules, excerpt(opponent, 20))),
            next_game: None,
            last_ship: None,
            last_identification: None,
        })))
    }

    pub fn player(&self) -> Box<dyn Player + '_> {
        Box::new(Person(self.seat()))
    }

    /// Leaves the end of the last game on the screen until the person has seen it.
    pub fn linger(&self) {
        // Ctrl-C is as good a way to leave as Enter.
        let _ = self.seat().show_end(&mut []);
    }

    fn seat(&self) -> MutexGuard<'_, Seat<'a>> {
        self.0.lock().expect("a panic ends the program")
    }
}

struct Person<'c, 'a>(MutexGuard<'c, Seat<'a>>);

impl Player for Person<'_, '_> {
    fn hear(&mut self, news: &Message) {
        self.0.hear(news);
    }

    fn answer(
        &mut self,
        question: Question,
        idle: &mut [&mut Process],
    ) -> Result<std::result::Result<Event, Box<Fault>>> {
        self.0.answer(question, idle).map(Ok)
    }
}

impl Seat<'_> {
    fn hear(&mut self, news: &Message) {
        if self.desk.paper.end.is_some() {
            self.next_game = Some(news.clone());
        } else {
            if let Message::End { .. } = news {
                // Keys typed ahead must not dismiss the result unseen.
                self.terminal.forget_keys();
            }
            self.desk.paper.hear(news);
            self.draw();
        }
    }

    fn answer(&mut self, mut question: Question, idle: &mut [&mut Process]) -> Result<Event> {
        if let Some(start) = self.next_game.take() {
            self.show_end(idle)?;
            self.desk.paper.hear(&start);
            self.last_identification = None;
        }
        self.desk.paper.hear(&question.message(NO_CLOCK_MS));
        self.begin(question.request.stage);
        loop {
            let key = self.next_key(idle)?;
            let submit = |reply| question.submit(&reply).map_err(|broken| broken.problem);
            let pressed = self.desk.press(key);
            match pressed.and_then(|reply| reply.map(submit).transpose()) {
                Ok(Some(event)) => {
                    self.finish(&event.action);
                    return Ok(event);
                }
                unanswered => self.desk.problem = unanswered.err(),
            }
        }
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.desk.draw(frame));
    }

    fn next_key(&mut self, idle: &mut [&mut Process]) -> Result<KeyCode> {
        loop {
            idle.iter_mut().for_each(|bot| bot.tend_idle());
            self.draw();
            if let Some(key) = self.terminal.key()? {
                return Ok(key);
            }
        }
    }

    fn show_end(&mut self, idle: &mut [&mut Process]) -> Result<()> {
        loop {
            match self.next_key(idle)? {
                KeyCode::Enter | KeyCode::Esc => return Ok(()),
                key => drop(self.desk.press(key)),
            }
        }
    }

    fn begin(&mut self, stage: Stage) {
        let Desk { paper, pointer, .. } = &mut self.desk;
        self.desk.task = match stage {
            Stage::Place => Task::Lay(Laying::new(paper.luck.dice())),
            Stage::Identify => Task::Aim(Aiming::identification(
                paper,
                self.last_identification.take(),
            )),
            Stage::Turn => {
                let aiming = Aiming::turn(paper, self.last_ship);
                if let Some(ship) = aiming.ship {
                    pointer.cell = paper.sheet.ships[ship].berth.bow;
                }
                Task::Aim(aiming)
            }
        };
        (self.desk.swapped, self.desk.scrolled) = (false, 0);
    }

    fn finish(&mut self, action: &Action) {
        match *action {
            Action::Identify(ref cells) => self.last_identification = Some(cells.clone()),
            Action::Fire { ship, .. } => self.last_ship = ship,
            Action::Move { ship, .. } => self.last_ship = Some(ship),
            _ => {}
        }
        let paper = &mut self.desk.paper;
        paper.sheet.did(paper.rules, action);
        (self.desk.task, self.desk.problem) = (Task::Wait, None);
        self.draw();
    }
}

impl<'a> Desk<'a> {
    pub fn new(paper: Paper<'a>) -> Self {
        Desk {
            pointer: Pointer::new(paper.rules.board()),
            paper,
            task: Task::Wait,
            problem: None,
            swapped: false,
            scrolled: 0,
        }
    }

    pub fn press(&mut self, key: KeyCode) -> std::result::Result<Option<Reply>, String> {
        const PAGE: usize = 8;
        let (paper, pointer) = (&self.paper, &mut self.pointer);
        match (key, &mut self.task) {
            (KeyCode::Char('/'), _) => self.swapped = !self.swapped,
            (KeyCode::PageUp, _) => self.scrolled = (self.scrolled + PAGE).min(paper.news.len()),
            (KeyCode::PageDown, _) => self.scrolled = self.scrolled.saturating_sub(PAGE),
            (_, Task::Lay(laying)) => return laying.press(key, paper.rules, pointer),
            (_, Task::Aim(aiming)) => return aiming.press(key, paper, pointer),
            (_, Task::Wait) => {
                pointer.press(key);
                pointer.typed.clear();
            }
        }
        Ok(None)
    }
}
