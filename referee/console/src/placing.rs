//! Placing a fleet, ship by ship or at random.

use broadside_protocol::Reply;
use broadside_rules::{Berth, Dice, Fleet, Rules};
use ratatui::crossterm::event::KeyCode;

use crate::cursor::Cursor;

pub(crate) struct Placing {
    pub berths: Vec<Berth>,
    down: bool,
    dice: Dice,
}

impl Placing {
    pub fn new(dice: Dice) -> Placing {
        Placing {
            berths: Vec::new(),
            down: false,
            dice,
        }
    }

    /// Where the next ship would lie, if any is left.
    pub fn next(&self, rules: &Rules, cursor: &Cursor) -> Option<Berth> {
        let size = rules.ships().get(self.berths.len())?.size;
        Some(Berth {
            bow: cursor.cell,
            down: self.down && size > 1,
            size,
        })
    }

    /// Gives the reply once the person has agreed to the whole fleet.
    pub fn press(
        &mut self,
        key: KeyCode,
        rules: &Rules,
        cursor: &mut Cursor,
    ) -> Result<Option<Reply>, String> {
        if cursor.press(key) {
            return Ok(None);
        }
        match key {
            KeyCode::Char(' ') => self.down = !self.down,
            KeyCode::Tab => self.berths = rules.random_fleet(&mut self.dice).berths().to_vec(),
            KeyCode::Backspace => drop(self.berths.pop()),
            KeyCode::Esc => self.berths.clear(),
            KeyCode::Enter => return self.place(rules, cursor),
            _ => {}
        }
        Ok(None)
    }

    fn place(&mut self, rules: &Rules, cursor: &mut Cursor) -> Result<Option<Reply>, String> {
        cursor.take()?;
        let Some(berth) = self.next(rules, cursor) else {
            let fleet = Fleet::new(rules, self.berths.clone()).map_err(|broken| broken.problem)?;
            return Ok(Some(fleet.reply(rules)));
        };
        if !rules.board().contains(berth.stern()) {
            let class = &rules.ships()[self.berths.len()].class;
            return Err(format!("from {} the {class} runs off the board", berth.bow));
        }
        let berths = [&self.berths[..], &[berth]].concat();
        Fleet::check_so_far(rules, &berths).map_err(|broken| broken.problem)?;
        self.berths = berths;
        Ok(None)
    }
}
