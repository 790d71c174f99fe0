//! Legal fleets: judging a placement, and drawing one at random.

use std::iter::zip;

use broadside_protocol::{Cell, Reply, ShipReply};
use broadside_text::counted;

use crate::layout::Layouts;
use crate::violation::{all_on_board, known_class, on_board};
use crate::{Berth, Dice, Key, Rules, Ship, Violation};

/// A legal placement: a berth for each of [`Rules::ships`], in that order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fleet(Vec<Berth>);

impl Fleet {
    pub fn new(rules: &Rules, berths: Vec<Berth>) -> Result<Fleet, Violation> {
        let sizes = rules.ships().iter().map(|ship| ship.size);
        if !sizes.eq(berths.iter().map(|berth| berth.size)) {
            return Err(Violation::new("these are not the ships of this rule set"));
        }
        Fleet::check_so_far(rules, &berths).map(|()| Fleet(berths))
    }

    /// Judges the first ships of a fleet that is still being laid.
    pub fn check_so_far(rules: &Rules, berths: &[Berth]) -> Result<(), Violation> {
        let (board, ships) = (rules.board(), rules.ships());
        for (at, (&berth, ship)) in berths.iter().zip(ships).enumerate() {
            on_board(board, berth.bow.into())?;
            on_board(board, berth.stern().into())?;
            if !rules.kind().frame_allows(board, berth) {
                return Err(on_frame(rules, ship, berth));
            }
            let mut earlier = berths[..at].iter().zip(ships);
            let too_near = earlier.find(|(other, _)| other.distance(berth) < rules.spacing());
            if let Some((&other_berth, other)) = too_near {
                return Err(clash(rules, (other, other_berth), (ship, berth)));
            }
        }
        Ok(())
    }

    pub(crate) fn from_reply(rules: &Rules, sent: &[ShipReply]) -> Result<Fleet, Violation> {
        let ships = rules.ships();
        let mut berths: Vec<Option<Berth>> = vec![None; ships.len()];
        for ship in sent {
            let class = known_class(rules, &ship.class)?;
            let cells = all_on_board(rules.board(), &ship.cells)?;
            let unplaced = (class..ships.len())
                .filter(|&at| ships[at].class_order == class && berths[at].is_none());
            let fits = |&at: &usize| usize::from(ships[at].size) == cells.len();
            let Some(at) = unplaced.clone().find(fits).or(unplaced.min()) else {
                return Err(wrong_count(rules, class, sent));
            };
            let berth = Berth::from_cells(&cells).filter(|berth| berth.size == ships[at].size);
            berths[at] = Some(berth.ok_or_else(|| misshapen(rules, &ships[at], &cells))?);
        }
        match berths.iter().position(Option::is_none) {
            Some(missing) => Err(wrong_count(rules, ships[missing].class_order, sent)),
            None => Fleet::new(rules, berths.into_iter().flatten().collect()),
        }
    }

    pub fn berths(&self) -> &[Berth] {
        &self.0
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|berth| berth.cells())
    }

    /// The answer to `place` that lays this fleet.
    pub fn reply(&self, rules: &Rules) -> Reply {
        let laid = zip(&self.0, rules.ships()).map(|(berth, ship)| ShipReply {
            class: ship.class.clone(),
            cells: berth.cells().map(Into::into).collect(),
        });
        let ships = laid.collect();
        Reply::Place { ships }
    }
}

impl Rules {
    /// One of all the legal fleets, each as likely. `None` if the fleet is too tight for that.
    pub fn uniform_fleet(&self, dice: &mut Dice) -> Option<Fleet> {
        self.layouts.uniform(dice, Layouts::PATIENT).map(Fleet)
    }

    /// Whether [`Rules::uniform_fleet`] can be relied on, however often it is called. Most hasty
    /// attempts must succeed, and it is forty times as patient as they are.
    pub fn is_roomy(&self) -> bool {
        let mut dice = Key::from_seed("roomy").dice();
        let attempts = (0..20).map(|_| self.layouts.uniform(&mut dice, Layouts::HASTY));
        attempts.filter(Option::is_none).nth(8).is_none()
    }

    /// A uniform fleet where one comes quickly, and else any legal one.
    pub fn random_fleet(&self, dice: &mut Dice) -> Fleet {
        let uniform = self.layouts.uniform(dice, Layouts::HASTY);
        Fleet(uniform.unwrap_or_else(|| self.layouts.any(dice)))
    }
}

fn described(ship: &Ship, cells: impl IntoIterator<Item = Cell>) -> String {
    let cells = cells.into_iter().take(Cell::MAX_SIDE.into());
    let names: Vec<String> = cells.map(|cell| cell.to_string()).collect();
    match names.is_empty() {
        true => format!("the {}", ship.class),
        false => format!("the {} on {}", ship.class, names.join(" ")),
    }
}

fn misshapen(rules: &Rules, ship: &Ship, cells: &[Cell]) -> Violation {
    let flaw = if cells.len() != usize::from(ship.size) {
        let found = counted(cells.len(), "cell");
        format!("has {found}, but its size is {}", ship.size)
    } else if (1..cells.len()).any(|at| cells[..at].contains(&cells[at])) {
        "names a cell twice".into()
    } else {
        "is not a straight, unbroken line, across or down".into()
    };
    let violation = Violation::new(format!("{} {flaw}", described(ship, cells.to_vec())));
    let marks = cells.iter().map(|&cell| (cell, ship.letter()));
    match cells.len() {
        0 => violation,
        2 if ship.size > 2 => violation.advise("list every cell of a ship, not just its ends"),
        _ => violation.draw(rules.board(), marks),
    }
}

fn wrong_count(rules: &Rules, class: usize, sent: &[ShipReply]) -> Violation {
    let of_class = |ship: &&Ship| ship.class_order == class;
    let needed = rules.ships().iter().filter(of_class).count();
    let sent_as_class = |ship: &&ShipReply| known_class(rules, &ship.class) == Ok(class);
    let found = sent.iter().filter(sent_as_class).count();
    let violation = Violation::new(format!(
        "the fleet has {} of class {}, but `{}` needs {needed}",
        counted(found, "ship"),
        rules.ships()[class].class,
        rules.name(),
    ));
    violation.advise(match sent.len() >= 2 * rules.ships().len() {
        true => "were ships kept from the last game? Clear your state at each `start`",
        false => "send one ship for each entry of `rules.fleet` in the `start` message",
    })
}

fn on_frame(rules: &Rules, ship: &Ship, berth: Berth) -> Violation {
    let board = rules.board();
    let flaw = if berth.cells().any(|cell| board.frame_sides(cell) > 1) {
        "lies in a corner"
    } else if berth.cells().all(|cell| board.frame_sides(cell) == 1) {
        "lies along the frame"
    } else {
        "meets the frame at both ends"
    };
    Violation::new(format!(
        "{} {flaw}; in `{}` a ship may meet the edge of the board with only one side of one cell",
        described(ship, berth.cells()),
        rules.name(),
    ))
    .draw(board, berth.cells().map(|cell| (cell, ship.letter())))
}

fn clash(rules: &Rules, (a, a_berth): (&Ship, Berth), (b, b_berth): (&Ship, Berth)) -> Violation {
    let (first, second) = (described(a, a_berth.cells()), described(b, b_berth.cells()));
    let problem = match a_berth.distance(b_berth) {
        0 => format!("{first} overlaps {second}; ships may not share a cell"),
        _ => format!(
            "{first} touches {second}; in `{}` ships may not touch, even at a corner",
            rules.name()
        ),
    };
    let shared = |cell| a_berth.cells().any(|other| other == cell);
    let b_mark = |cell| (cell, if shared(cell) { '!' } else { b.letter() });
    let a_marks = a_berth.cells().map(|cell| (cell, a.letter()));
    Violation::new(problem).draw(rules.board(), a_marks.chain(b_berth.cells().map(b_mark)))
}
