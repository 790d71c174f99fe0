//! What moored and moving fleets have in common.

use broadside_protocol::{Cell, Effect, Report, Turn};
use broadside_text::counted;

use crate::violation::on_board;
use crate::{Action, Answer, Berth, Fleet, Rules, Violation};

/// The fleets of one game and what has been done to them. It knows nothing of whose turn it is.
pub(super) trait FleetState {
    /// Places a seat's fleet. It is called once for each seat that has one, before any turn.
    fn lay(&mut self, seat: usize, fleet: &Fleet);

    /// A seat's ships, which are none if it laid no fleet.
    fn ships(&self, seat: usize) -> &[ShipState];

    /// Fills in what this kind of fleet adds to a `turn` request.
    fn describe_turn(&self, seat: usize, turn: &mut Turn);

    /// Fires or moves. A violation changes nothing.
    fn act(&mut self, seat: usize, action: &Action) -> Result<Answer, Violation>;

    /// Ranks players who are level on damage at the turn limit; more is better.
    fn tie_break(&self, seat: usize) -> usize;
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
        return Err(Violation::new(format!(
            "the salvo has {} cells, but in `{}` the {gunner} fires at most {}",
            cells.len(),
            rules.name(),
            counted(most, "shot"),
        ))
        .advise("read the number of `shots` from the referee's messages"));
    }
    cells
        .iter()
        .try_for_each(|&cell| on_board(rules.board(), cell.into()).map(drop))
}

/// Sorts what the shots did, and to which ships, so that no report tells which shot it answers.
pub(super) fn answer(
    rules: &Rules,
    shots: impl Iterator<Item = (Effect, Option<usize>)>,
) -> Answer {
    let ships = rules.ships();
    let told = |effect, ship: Option<usize>| ship.filter(|_| rules.names(effect));
    let mut shots: Vec<(Effect, Option<usize>)> = shots
        .map(|(effect, ship)| {
            (
                effect,
                told(effect, ship).map(|ship| ships[ship].class_order),
            )
        })
        .collect();
    shots.sort_unstable();
    let reports = shots.into_iter().map(|(result, ship)| Report {
        result,
        class: ship.map(|ship| ships[ship].class.clone()),
    });
    Answer::Reports(reports.collect())
}
