//! The person, seated as a player.

use std::sync::{Mutex, MutexGuard};

use broadside_matches::{Error, Fault, Player, Question, Result};
use broadside_process::{Cancel, Process};
use broadside_protocol::{Message, NO_CLOCK_MS};
use broadside_rules::{Event, Rules};
use broadside_text::excerpt;
use ratatui::crossterm::event::KeyCode;

use crate::knowledge::Knowledge;
use crate::screen::{Screen, Task};
use crate::terminal::Terminal;

/// The console holds the terminal until it is dropped.
pub struct Console<'a>(Mutex<Seat<'a>>);

struct Seat<'a> {
    terminal: Terminal,
    screen: Screen<'a>,
    /// The next `start`, held back until the person has seen how the last game ended.
    next_game: Option<Message>,
}

impl<'a> Console<'a> {
    pub fn open(rules: &'a Rules, opponent: &str, cancel: Cancel) -> Result<Self> {
        Ok(Console(Mutex::new(Seat {
            terminal: Terminal::take_over(cancel).map_err(Error::referee("set up the terminal"))?,
            screen: Screen::new(Knowledge::new(rules, excerpt(opponent, 20))),
            next_game: None,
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
        let seat = &mut self.0;
        if seat.screen.known.end.is_some() {
            seat.next_game = Some(news.clone());
            return;
        }
        if let Message::End { .. } = news {
            // Keys typed ahead must not dismiss the result unseen.
            seat.terminal.forget_keys();
        }
        seat.screen.known.hear(news);
        seat.draw();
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
    fn answer(&mut self, mut question: Question, idle: &mut [&mut Process]) -> Result<Event> {
        if let Some(start) = self.next_game.take() {
            self.show_end(idle)?;
            self.screen.known.hear(&start);
        }
        self.screen.known.hear(&question.message(NO_CLOCK_MS));
        self.screen.begin(question.request.stage);
        loop {
            let key = self.next_key(idle)?;
            let submit = |reply| question.submit(&reply).map_err(|broken| broken.problem);
            let pressed = self.screen.press(key);
            match pressed.and_then(|reply| reply.map(submit).transpose()) {
                Ok(Some(event)) => {
                    self.screen.known.did(&event.action);
                    (self.screen.task, self.screen.problem) = (Task::Wait, None);
                    self.draw();
                    return Ok(event);
                }
                unanswered => self.screen.problem = unanswered.err(),
            }
        }
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.screen.draw(frame));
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
                key => drop(self.screen.press(key)),
            }
        }
    }
}
