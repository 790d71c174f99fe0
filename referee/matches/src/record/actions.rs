//! A game's actions as bits, six to a character. Reports are left out: the rules give them again.

use broadside_protocol::{Cell, Move};
use broadside_rules::{Action, Berth, Fleet, Kind, Rules};

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

// A salvo begins with a 1. All else begins with a 0 and one of these, in two bits.
const PLACE: usize = 0;
const MOVE: usize = 1;
const IDENTIFY: usize = 2;
const FORFEIT: usize = 3;

const SHOT_COUNT_BITS: u32 = 6;
const CELL_COUNT_BITS: u32 = 10;
const STEP_BITS: u32 = 7;
const STEP_OFFSET: isize = 64;

/// The bits needed to tell `count` things apart.
fn width(count: usize) -> u32 {
    count.next_power_of_two().ilog2()
}

fn full_salvo(rules: &Rules, ship: Option<usize>) -> Option<usize> {
    match rules.kind() {
        Kind::Moored(moored) => Some(moored.shots.into()),
        Kind::Moving(_) => Some(rules.ships().get(ship?)?.shots.into()),
    }
}

pub(crate) struct ActionWriter<'r> {
    rules: &'r Rules,
    text: String,
    pending: usize,
    pending_bits: u32,
}

impl<'r> ActionWriter<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        ActionWriter {
            rules,
            text: String::with_capacity(512),
            pending: 0,
            pending_bits: 0,
        }
    }

    /// `action` must be one that a game has accepted.
    pub fn push(&mut self, action: &Action) {
        match action {
            Action::Fire { ship, cells } => {
                self.bits(1, 1);
                ship.iter().for_each(|&ship| self.ship(ship));
                if !self.flag(Some(cells.len()) == full_salvo(self.rules, *ship)) {
                    self.bits(cells.len(), SHOT_COUNT_BITS);
                }
                cells.iter().for_each(|&cell| self.cell(cell));
            }
            Action::Place(fleet) => {
                self.bits(PLACE, 3);
                self.fleet(fleet);
            }
            Action::Move { ship, by } => {
                self.bits(MOVE, 3);
                self.ship(*ship);
                for steps in [by.south, by.east] {
                    self.bits((isize::from(steps) + STEP_OFFSET) as usize, STEP_BITS);
                }
            }
            Action::Identify(cells) => {
                self.bits(IDENTIFY, 3);
                self.bits(cells.len(), CELL_COUNT_BITS);
                cells.iter().for_each(|&cell| self.cell(cell));
            }
            Action::Forfeit { stand_in } => {
                self.bits(FORFEIT, 3);
                self.flag(stand_in.is_some());
                stand_in.iter().for_each(|fleet| self.fleet(fleet));
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.bits(0, (6 - self.pending_bits) % 6);
        self.text
    }

    fn bits(&mut self, value: usize, count: u32) {
        self.pending = self.pending << count | value;
        self.pending_bits += count;
        while self.pending_bits >= 6 {
            self.pending_bits -= 6;
            let character = ALPHABET[self.pending >> self.pending_bits & 63];
            self.text.push(character.into());
        }
    }

    fn flag(&mut self, value: bool) -> bool {
        self.bits(value.into(), 1);
        value
    }

    fn ship(&mut self, ship: usize) {
        self.bits(ship, width(self.rules.ships().len()));
    }

    fn cell(&mut self, cell: Cell) {
        let board = self.rules.board();
        self.bits(board.index(cell), width(board.area()));
    }

    fn fleet(&mut self, fleet: &Fleet) {
        for berth in fleet.berths() {
            self.cell(berth.bow);
            if berth.size > 1 {
                self.flag(berth.down);
            }
        }
    }
}

pub(crate) struct ActionReader<'a> {
    rules: &'a Rules,
    text: std::str::Bytes<'a>,
    pending: usize,
    pending_bits: u32,
}

impl<'a> ActionReader<'a> {
    pub fn new(rules: &'a Rules, text: &'a str) -> Self {
        ActionReader {
            rules,
            text: text.bytes(),
            pending: 0,
            pending_bits: 0,
        }
    }

    /// Whether only padding is left.
    pub fn is_spent(&self) -> bool {
        self.text.len() == 0 && self.pending == 0
    }

    /// The next action, or `None` if the bits run out or are no action.
    pub fn action(&mut self) -> Option<Action> {
        if self.flag()? {
            let ship = match self.rules.settings().moving {
                true => Some(self.ship()?),
                false => None,
            };
            let count = match self.flag()? {
                true => full_salvo(self.rules, ship)?,
                false => self.bits(SHOT_COUNT_BITS)?,
            };
            let cells = self.cells(count)?;
            return Some(Action::Fire { ship, cells });
        }
        Some(match self.bits(2)? {
            PLACE => Action::Place(self.fleet()?),
            MOVE => {
                let (ship, south, east) = (self.ship()?, self.steps()?, self.steps()?);
                let by = Move { south, east };
                Action::Move { ship, by }
            }
            IDENTIFY => {
                let count = self.bits(CELL_COUNT_BITS)?;
                Action::Identify(self.cells(count)?)
            }
            _ if !self.flag()? => Action::Forfeit { stand_in: None },
            _ => Action::Forfeit {
                stand_in: Some(self.fleet()?),
            },
        })
    }

    fn bits(&mut self, count: u32) -> Option<usize> {
        while self.pending_bits < count {
            let character = self.text.next()?;
            self.pending = self.pending << 6 | ALPHABET.iter().position(|&c| c == character)?;
            self.pending_bits += 6;
        }
        self.pending_bits -= count;
        let value = self.pending >> self.pending_bits;
        self.pending &= (1 << self.pending_bits) - 1;
        Some(value)
    }

    fn flag(&mut self) -> Option<bool> {
        Some(self.bits(1)? == 1)
    }

    fn steps(&mut self) -> Option<i8> {
        Some((self.bits(STEP_BITS)? as isize - STEP_OFFSET) as i8)
    }

    fn ship(&mut self) -> Option<usize> {
        let ships = self.rules.ships().len();
        self.bits(width(ships)).filter(|&ship| ship < ships)
    }

    fn cell(&mut self) -> Option<Cell> {
        let board = self.rules.board();
        let index = self.bits(width(board.area()))?;
        (index < board.area()).then(|| board.cell(index))
    }

    fn cells(&mut self, count: usize) -> Option<Vec<Cell>> {
        (0..count).map(|_| self.cell()).collect()
    }

    fn fleet(&mut self) -> Option<Fleet> {
        let rules = self.rules;
        let berths = rules.ships().iter().map(|ship| {
            let (bow, size) = (self.cell()?, ship.size);
            let down = size > 1 && self.flag()?;
            Some(Berth { bow, down, size })
        });
        Fleet::new(rules, berths.collect::<Option<_>>()?).ok()
    }
}
