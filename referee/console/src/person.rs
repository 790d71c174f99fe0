//! The person, seated as a player.

use std::sync::{Mutex, MutexGuard};

use broadside_matches::{Error, Fault, Player, Question, Result};
use broadside_process::Process;
use broadside_protocol::{Message, NO_CLOCK_MS};
use broadside_rules::{Action, Event, Rules, Stage};
use broadside_text::excerpt;
use ratatui::crossterm::event::KeyCode;

use crate::aiming::Aiming;
use crate::knowledge::Knowledge;
use crate::placing::Placing;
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
    pub fn open(
        rules: &'a Rules,
        opponent: &str,
        cancel: broadside_process::Cancel,
    ) -> Result<Console<'a>> {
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
        if self.screen.known.end.is_some() {
            self.next_game = Some(news.clone());
        } else {
            if let Message::End { .. } = news {
                // Keys typed ahead must not dismiss the result unseen.
                self.terminal.forget_keys();
            }
            self.screen.known.hear(news);
            self.draw();
        }
    }

    fn answer(&mut self, mut question: Question, idle: &mut [&mut Process]) -> Result<Event> {
        if let Some(start) = self.next_game.take() {
            self.show_end(idle)?;
            self.screen.known.hear(&start);
        }
        self.screen.known.hear(&question.message(NO_CLOCK_MS));
        self.begin(question.request.stage);
        loop {
            let key = self.next_key(idle)?;
            let submit = |reply| question.submit(&reply).map_err(|broken| broken.problem);
            let pressed = self.screen.press(key);
            match pressed.and_then(|reply| reply.map(submit).transpose()) {
                Ok(Some(event)) => {
                    self.finish(&event.action);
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

    fn begin(&mut self, stage: Stage) {
        let Screen { known, cursor, .. } = &mut self.screen;
        self.screen.task = match stage {
            Stage::Place => Task::Place(Placing::new(known.secret.dice())),
            Stage::Identify => Task::Aim(Aiming::identification(known)),
            Stage::Turn => {
                let aiming = Aiming::turn(known);
                if let Some(ship) = aiming.ship {
                    cursor.cell = known.sheet.ships[ship].berth.bow;
                }
                Task::Aim(aiming)
            }
        };
        (self.screen.swapped, self.screen.scrolled) = (false, 0);
    }

    fn finish(&mut self, action: &Action) {
        self.screen.known.did(action);
        (self.screen.task, self.screen.problem) = (Task::Wait, None);
        self.draw();
    }
}
