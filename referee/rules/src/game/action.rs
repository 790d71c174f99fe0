//! What players do, and the whole truth of what came of it.

use broadside_protocol::{Cell, Message, Move, Reply, Report, Salvo, Steps};
use broadside_text::counted;

use crate::violation::{all_on_board, known_class};
use crate::{Fleet, Rules, Violation};

/// Ships are given by their position in [`Rules::ships`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Place(Fleet),
    Fire {
        ship: Option<usize>,
        cells: Vec<Cell>,
    },
    Move {
        ship: usize,
        by: Move,
    },
    /// Compared as a set. From a reply they come sorted, each cell once.
    Identify(Vec<Cell>),
    /// In a ring, a player that placed no fleet leaves a stand-in for the others to fire at.
    Forfeit {
        stand_in: Option<Fleet>,
    },
}

impl Action {
    /// Judges all that does not depend on the state of a game.
    pub fn from_reply(rules: &Rules, reply: &Reply) -> Result<Action, Violation> {
        let ship_of = |class: &str| known_class(rules, class);
        Ok(match reply {
            Reply::Place { ships } => Action::Place(Fleet::from_reply(rules, ships)?),
            Reply::Fire { ship, fire } => Action::Fire {
                ship: ship.as_deref().map(ship_of).transpose()?,
                cells: all_on_board(rules.board(), fire)?,
            },
            Reply::Move { ship, steps } => {
                let ship = ship_of(ship)?;
                let by = whole_move(rules, ship, *steps)?;
                Action::Move { ship, by }
            }
            Reply::Identify { cells } => {
                let mut cells = all_on_board(rules.board(), cells)?;
                cells.sort_unstable();
                cells.dedup();
                Action::Identify(cells)
            }
        })
    }

    /// A reply that takes this action; none does for a forfeit.
    pub fn reply(&self, rules: &Rules) -> Option<Reply> {
        let class = |ship: usize| rules.ships()[ship].class.clone();
        let targets = |cells: &[Cell]| cells.iter().map(|&cell| cell.into()).collect();
        Some(match self {
            Action::Place(fleet) => fleet.reply(rules),
            Action::Fire { ship, cells } => Reply::Fire {
                ship: ship.map(class),
                fire: targets(cells),
            },
            Action::Move { ship, by } => Reply::Move {
                ship: class(*ship),
                steps: (*by).into(),
            },
            Action::Identify(cells) => Reply::Identify {
                cells: targets(cells),
            },
            Action::Forfeit { .. } => return None,
        })
    }
}

pub(super) fn whole_move(rules: &Rules, ship: usize, steps: Steps) -> Result<Move, Violation> {
    let (ship, taken) = (&rules.ships()[ship], steps.count());
    if taken != u32::from(ship.steps) {
        let needed = counted(ship.steps, "step");
        let problem = format!("the {} moves exactly {needed}, not {taken}", ship.class);
        return Err(Violation::new(problem));
    }
    let opposed = || format!("the move {steps} holds opposite steps, which no move may");
    steps.as_move().ok_or_else(|| Violation::new(opposed()))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    None,
    Reports(Vec<Report>),
    Verdict { exact: bool },
}

/// The truth, for records and replays. A player hears only [`Event::news_for`] it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    pub seat: usize,
    /// 0 at placement.
    pub turn: u16,
    pub action: Action,
    pub answer: Answer,
}

impl Event {
    pub fn news_for(&self, rules: &Rules, seat: usize) -> Option<Message> {
        let class = |ship: usize| rules.ships()[ship].class.clone();
        let (is_own, is_target) = (seat == self.seat, seat == rules.target_of(self.seat));
        match (&self.action, &self.answer) {
            (Action::Fire { ship, cells }, Answer::Reports(reports)) if is_own || is_target => {
                let salvo = Salvo {
                    ship: ship.map(class),
                    cells: cells.clone(),
                    reports: reports.clone(),
                };
                match is_own {
                    true => Some(Message::Result(salvo)),
                    false => Some(Message::EnemyFire(salvo)),
                }
            }
            (&Action::Move { ship, by }, _) if is_target => Some(Message::EnemyMove {
                ship: class(ship),
                by,
            }),
            (_, &Answer::Verdict { exact }) if is_own => Some(Message::Verdict { exact }),
            _ => None,
        }
    }
}
