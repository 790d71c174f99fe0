//! Ships that lie still.

use broadside_protocol::{Cell, Effect, Reports};

use super::fleet_state::{FleetState, answer, check_salvo};
use crate::{Action, Answer, Moored, Rules, Violation};

/// Takes a turn. A violation changes nothing.
pub(super) fn act(
    rules: &Rules,
    moored: Moored,
    target: &mut FleetState,
    action: &Action,
) -> Result<Answer, Violation> {
    let Action::Fire { ship: None, cells } = action else {
        return Err(Violation::new("a moored fleet can only fire a salvo"));
    };
    check_salvo(rules, cells, "fleet", moored.shots)?;
    let shots = cells.iter().map(|&cell| take_shot(rules, target, cell));
    Ok(answer(rules, shots))
}

fn take_shot(rules: &Rules, fleet: &mut FleetState, cell: Cell) -> (Effect, Option<usize>) {
    let board = rules.board();
    let square = &mut fleet.squares[board.index(cell)];
    let ship = square.laid.map(usize::from);
    let damage = match (std::mem::replace(&mut square.fired_at, true), ship) {
        (true, _) => Effect::Repeat,
        (false, None) => Effect::Miss,
        (false, Some(ship)) => fleet.ships[ship].take_hit(rules.ships()[ship].hull),
    };
    let occupied = |cell| fleet.squares[board.index(cell)].laid.is_some();
    let effect = match rules.settings().reports {
        Reports::Damage => damage,
        Reports::Proximity if ship.is_some() => Effect::Hit,
        Reports::Proximity if board.within(cell, 1).any(occupied) => Effect::Sighted,
        Reports::Proximity => Effect::Miss,
    };
    (effect, ship)
}
