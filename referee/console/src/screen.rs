//! The state of the screen, and how a key changes it.

use broadside_protocol::Reply;
use broadside_rules::Stage;
use ratatui::crossterm::event::KeyCode;

use crate::aiming::Aiming;
use crate::cursor::Cursor;
use crate::knowledge::Knowledge;
use crate::placing::Placing;

pub(crate) struct Screen<'a> {
    pub known: Knowledge<'a>,
    pub task: Task,
    pub cursor: Cursor,
    /// Why the last key was refused.
    pub problem: Option<String>,
    /// Whether the person's own board is the large one.
    pub swapped: bool,
    /// How many lines of reports are scrolled off the bottom.
    pub scrolled: usize,
}

pub(crate) enum Task {
    Wait,
    Place(Placing),
    Aim(Aiming),
}

impl<'a> Screen<'a> {
    pub fn new(known: Knowledge<'a>) -> Self {
        Screen {
            cursor: Cursor::new(known.rules.board()),
            known,
            task: Task::Wait,
            problem: None,
            swapped: false,
            scrolled: 0,
        }
    }

    pub fn begin(&mut self, stage: Stage) {
        let Screen { known, cursor, .. } = self;
        self.task = match stage {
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
        (self.swapped, self.scrolled) = (false, 0);
    }

    pub fn press(&mut self, key: KeyCode) -> Result<Option<Reply>, String> {
        const PAGE: usize = 8;
        let (known, cursor) = (&self.known, &mut self.cursor);
        match (key, &mut self.task) {
            (KeyCode::Char('/'), _) => self.swapped = !self.swapped,
            (KeyCode::PageUp, _) => self.scrolled = (self.scrolled + PAGE).min(known.news.len()),
            (KeyCode::PageDown, _) => self.scrolled = self.scrolled.saturating_sub(PAGE),
            (_, Task::Place(placing)) => return placing.press(key, known.rules, cursor),
            (_, Task::Aim(aiming)) => return aiming.press(key, known, cursor),
            (_, Task::Wait) => {
                cursor.press(key);
                cursor.typed.clear();
            }
        }
        Ok(None)
    }
}
