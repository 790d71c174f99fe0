//! Which shots of a salvo were mistakes, and of what kind.

use broadside_protocol::{Cell, word_enum};
use broadside_rules::Board;
use broadside_sample_bots::{Outlook, Waste};
use serde::Serialize;

/// A shot is poor when it has under this share of another cell's chance to hit, and also of its
/// worth. Worth counts information, so a shot that was fired to learn something passes.
const POOR: f64 = 0.25;
/// A cell that is worth less is no better than any other.
const WORTHLESS: f64 = 0.01;

word_enum! {
    Habit {
        Repeat = "repeat",
        RuledOut = "ruled_out",
        NoRoom = "no_room",
        LeftWounded = "left_wounded",
        LongOdds = "long_odds",
        UnusedShots = "unused_shots",
        WrongFleet = "wrong_fleet",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    pub habit: Habit,
    /// `None` where the mistake was no shot.
    pub cell: Option<Cell>,
    /// Whether the shot is proved to have been unable to hit or to tell anything.
    pub wasted: bool,
    /// The shots that it lost: all of one if wasted while another cell would have done, else a part.
    pub cost: f64,
    /// The cell to have fired at instead, if there was one, and its chance of a new hit.
    pub better_cell: Option<Cell>,
    pub better_chance: Option<f64>,
}

/// All that is known of one salvo.
pub(super) struct Position<'a> {
    pub board: Board,
    pub outlook: Option<&'a Outlook>,
    /// By cell: whether an earlier salvo fired at it.
    pub fired: &'a [bool],
    pub cells: &'a [Cell],
    pub waste: &'a [Option<Waste>],
    /// For each shot, whether it did new damage.
    pub struck: &'a [bool],
    pub unused: usize,
}

#[derive(Clone, Copy)]
struct Offer {
    cell: Cell,
    chance: f64,
    wounded: f64,
    worth: f64,
}

impl Offer {
    /// Whether its chance comes mostly from ships that have been hit already.
    fn is_wounded(self) -> bool {
        self.wounded > self.chance / 2.0
    }
}

impl Mistake {
    /// A wrong identification is a mistake if the reports left only one answer. It loses a turn.
    pub(super) fn of_wrong_fleet(outlook: &Outlook, shots: usize) -> Option<Mistake> {
        let is_settled = |&chance: &f64| chance == 0.0 || chance > 1.0 - 1e-5;
        (outlook.exact && outlook.ship.iter().all(is_settled)).then(|| Mistake {
            cost: shots as f64,
            ..mistake(Habit::WrongFleet, None, 0.0, None)
        })
    }
}

impl Position<'_> {
    /// Sets the worst shot against the best cell passed over, the next against the next, and so on.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let others = self.board.cells().filter(|cell| !self.cells.contains(cell));
        let mut others = Vec::from_iter(others.filter_map(|cell| self.offer(cell)));
        // Reports are sorted, so beside a shot that asks something, a second may only blur the answer.
        let asks_nothing = self.waste.iter().all(Option::is_some);
        others.retain(|it| it.chance > WORTHLESS || (asks_nothing && it.worth > WORTHLESS));
        others.sort_by(|a, b| b.worth.total_cmp(&a.worth));
        let mut others = others.into_iter();

        let worth = |shot: usize| match self.waste[shot] {
            Some(_) => 0.0,
            None => self.offer(self.cells[shot]).map_or(1.0, |it| it.worth),
        };
        let mut shots = Vec::from_iter(0..self.cells.len());
        shots.sort_by(|&a, &b| worth(a).total_cmp(&worth(b)));
        let unused = others.by_ref().take(self.unused);
        let unused = unused.map(|better| mistake(Habit::UnusedShots, None, 0.0, Some(better)));
        let mut mistakes = Vec::from_iter(unused);
        mistakes.extend(
            shots
                .into_iter()
                .filter_map(|shot| self.judge(shot, others.next())),
        );
        mistakes
    }

    fn offer(&self, cell: Cell) -> Option<Offer> {
        let (outlook, at) = (self.outlook?, self.board.index(cell));
        let if_new = |chance: f64| if self.fired[at] { 0.0 } else { chance };
        Some(Offer {
            cell,
            chance: if_new(outlook.ship[at]),
            wounded: if_new(outlook.wounded[at]),
            worth: outlook.worth[at],
        })
    }

    fn judge(&self, shot: usize, better: Option<Offer>) -> Option<Mistake> {
        let cell = self.cells[shot];
        if let Some(waste) = self.waste[shot] {
            let habit = match waste {
                Waste::Repeat => Habit::Repeat,
                Waste::RuledOut => Habit::RuledOut,
                Waste::NoRoom if better.is_some_and(Offer::is_wounded) => Habit::LeftWounded,
                Waste::NoRoom => Habit::NoRoom,
            };
            let wasted = true;
            return Some(Mistake {
                wasted,
                ..mistake(habit, Some(cell), 0.0, better)
            });
        }
        let (taken, better) = (self.offer(cell)?, better?);
        let is_poor = taken.worth < POOR * better.worth && taken.chance < POOR * better.chance;
        let habit = match better.is_wounded() {
            true => Habit::LeftWounded,
            false => Habit::LongOdds,
        };
        // A bot that has learned its opponent's ways knows more than these odds, so hits pass.
        (is_poor && !self.struck[shot])
            .then(|| mistake(habit, Some(cell), taken.worth, Some(better)))
    }
}

fn mistake(habit: Habit, cell: Option<Cell>, worth: f64, better: Option<Offer>) -> Mistake {
    Mistake {
        habit,
        cell,
        wasted: false,
        cost: better.map_or(0.0, |better| 1.0 - worth / better.worth),
        better_cell: better.map(|better| better.cell),
        better_chance: better.map(|better| better.chance),
    }
}
