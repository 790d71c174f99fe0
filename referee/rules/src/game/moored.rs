//! Ships that lie still.

use broadside_protocol::{Cell, Effect, Reports, Turn};

use super::fleet_state::{FleetState, ShipState, answer, check_salvo};
use crate::{Action, Answer, Fleet, Moored, Rules, Violation};

pub(super) struct MooredFleets<'r> {
    rules: &'r Rules,
    moored: Moored,
    waters: Vec<Waters>,
}

/// One player's board.
#[derive(Clone, Default)]
struct Waters {
    ships: Vec<ShipState>,
    squares: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Square {
    ship: Option<u8>,
    fired_at: bool,
}

impl<'r> MooredFleets<'r> {
    pub fn new(rules: &'r Rules, moored: Moored) -> Self {
        let waters = vec![Waters::default(); rules.players()];
        MooredFleets {
            rules,
            moored,
            waters,
        }
    }
}

impl Waters {
    fn take_shot(&mut self, rules: &Rules, cell: Cell) -> (Effect, Option<usize>) {
        let board = rules.board();
        let square = &mut self.squares[board.index(cell)];
        let ship = square.ship.map(usize::from);
        let damage = match (std::mem::replace(&mut square.fired_at, true), ship) {
            (true, _) => Effect::Repeat,
            (false, None) => Effect::Miss,
            (false, Some(ship)) => self.ships[ship].take_hit(rules.ships()[ship].hull),
        };
        let occupied = |cell| self.squares[board.index(cell)].ship.is_some();
        let effect = match rules.settings().reports {
            Reports::Damage => damage,
            Reports::Proximity if ship.is_some() => Effect::Hit,
            Reports::Proximity if board.within(cell, 1).any(occupied) => Effect::Sighted,
            Reports::Proximity => Effect::Miss,
        };
        (effect, ship)
    }
}

impl FleetState for MooredFleets<'_> {
    fn lay(&mut self, seat: usize, fleet: &Fleet) {
        let board = self.rules.board();
        let mut squares = vec![Square::default(); board.area()];
        for (ship, berth) in (0..).zip(fleet.berths()) {
            berth
                .cells()
                .for_each(|cell| squares[board.index(cell)].ship = Some(ship));
        }
        let ships = ShipState::all_unharmed(fleet);
        self.waters[seat] = Waters { ships, squares };
    }

    fn ships(&self, seat: usize) -> &[ShipState] {
        &self.waters[seat].ships
    }

    fn describe_turn(&self, _seat: usize, turn: &mut Turn) {
        turn.shots = Some(self.moored.shots);
    }

    fn act(&mut self, seat: usize, action: &Action) -> Result<Answer, Violation> {
        let Action::Fire { ship: None, cells } = action else {
            return Err(Violation::new("a moored fleet can only fire a salvo"));
        };
        let rules = self.rules;
        check_salvo(rules, cells, "fleet", self.moored.shots)?;
        let target = &mut self.waters[rules.target_of(seat)];
        Ok(answer(
            rules,
            cells.iter().map(|&cell| target.take_shot(rules, cell)),
        ))
    }

    fn tie_break(&self, _seat: usize) -> usize {
        0
    }
}
