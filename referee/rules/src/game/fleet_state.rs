//! The state of a fleet, and what the salvos of moored and moving fleets have in common.

use broadside_protocol::{Cell, Effect, Report};
use broadside_text::counted;

use crate::violation::on_board;
use crate::{Answer, Berth, Board, Fleet, Rules, Violation};

/// One player's fleet and what has been done to it. It is empty until the fleet is laid.
#[derive(Clone, Default)]
pub(super) struct FleetState {
    pub ships: Vec<ShipState>,
    pub squares: Vec<Square>,
    /// Moving fleets: the sunk ships, in the order that they sank.
    pub wrecks: Vec<usize>,
    pub moves_running: u16,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Square {
    /// The ship that was laid here.
    pub laid: Option<u8>,
    pub fired_at: bool,
}

impl FleetState {
    pub fn lay(&mut self, board: Board, fleet: &Fleet) {
        self.ships = ShipState::all_unharmed(fleet);
        self.squares = vec![Square::default(); board.area()];
        for (ship, berth) in (0..).zip(fleet.berths()) {
            for cell in berth.cells() {
                self.squares[board.index(cell)].laid = Some(ship);
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShipState {
    pub berth: Berth,
    pub hits: u8,
    pub sunk: bool,
}

impl ShipState {
    pub(crate) fn all_unharmed(fleet: &Fleet) -> Vec<ShipState> {
        let unharmed = |&berth| ShipState {
            berth,
            hits: 0,
            sunk: false,
        };
        fleet.berths().iter().map(unharmed).collect()
    }

    pub(crate) fn take_hit(&mut self, hull: u8) -> Effect {
        self.hits += 1;
        self.sunk = self.hits == hull;
        if self.sunk { Effect::Sunk } else { Effect::Hit }
    }
}

/// Checks the size and the cells of a salvo. `gunner` is what fires: a class of ship, or the fleet.
pub(super) fn check_salvo(
    rules: &Rules,
    cells: &[Cell],
    gunner: &str,
    most: u8,
) -> Result<(), Violation> {
    if cells.is_empty() {
        let problem = "the salvo is empty; it needs at least one cell";
        let advice = "if the bot has run out of cells to try, clear its state at each `start`";
        return Err(Violation::new(problem).advise(advice));
    }
    if cells.len() > most.into() {
        let (found, name, most) = (cells.len(), rules.name(), counted(most, "shot"));
        let limit = format!("in `{name}` the {gunner} fires at most {most}");
        let problem = format!("the salvo has {found} cells, but {limit}");
        let advice = "read the number of `shots` from the referee's messages";
        return Err(Violation::new(problem).advise(advice));
    }
    let check = |&cell: &Cell| on_board(rules.board(), cell.into()).map(drop);
    cells.iter().try_for_each(check)
}

/// Sorts what the shots did, and to which ships, so that no report tells which shot it answers.
pub(super) fn answer(
    rules: &Rules,
    shots: impl Iterator<Item = (Effect, Option<usize>)>,
) -> Answer {
    let ships = rules.ships();
    let told = |(effect, ship): (Effect, Option<usize>)| {
        let named = ship.filter(|_| rules.names(effect));
        (effect, named.map(|ship| ships[ship].class_order))
    };
    let mut shots: Vec<_> = shots.map(told).collect();
    shots.sort_unstable();
    let reports = shots.into_iter().map(|(result, ship)| Report {
        result,
        class: ship.map(|ship| ships[ship].class.clone()),
    });
    Answer::Reports(reports.collect())
}
