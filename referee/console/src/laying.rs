//! Laying a fleet, ship by ship or at random.

use broadside_protocol::Reply;
use broadside_rules::{Berth, Dice, Fleet, Rules};
use ratatui::crossterm::event::KeyCode;

use crate::pointer::Pointer;

pub(crate) struct Laying {
    pub berths: Vec<Berth>,
    down: bool,
    dice: Dice,
}

impl Laying {
    pub fn new(dice: Dice) -> Laying {
        Laying {
            berths: Vec::new(),
            down: false,
            dice,
        }
    }

    /// Where the next ship would lie, if any is left.
    pub fn next(&self, rules: &Rules, pointer: &Pointer) -> Option<Berth> {
        let size = rules.ships().get(self.berths.len())?.size;
        Some(Berth {
            bow: pointer.cell,
            down: self.down && size > 1,
            size,
        })
    }

    /// Gives the reply once the person has agreed to the whole fleet.
    pub fn press(
        &mut self,
        key: KeyCode,
        rules: &Rules,
        pointer: &mut Pointer,
    ) -> Result<Option<Reply>, String> {
        if pointer.press(key) {
            return Ok(None);
        }
        match key {
            KeyCode::Char(' ') => self.down = !self.down,
            KeyCode::Tab => self.berths = rules.random_fleet(&mut self.dice).berths().to_vec(),
            KeyCode::Backspace => drop(self.berths.pop()),
            KeyCode::Esc => self.berths.clear(),
            KeyCode::Enter => return self.lay(rules, pointer),
            _ => {}
        }
        Ok(None)
    }

    fn lay(&mut self, rules: &Rules, pointer: &mut Pointer) -> Result<Option<Reply>, String> {
        pointer.take()?;
        let Some(berth) = self.next(rules, pointer) else {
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
