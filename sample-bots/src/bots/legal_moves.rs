//! What a moving fleet may do on its turn.

use broadside_protocol::{Cell, Move, Turn};
use broadside_rules::{Action, Rules};

/// The answer to a `turn` that lists no ship, which no referee sends.
pub const NO_ACTION: Action = Action::Fire {
    ship: None,
    cells: Vec::new(),
};

/// One of the bot's own ships that can act.
pub struct ActiveShip {
    /// Its position in the fleet.
    pub ship: usize,
    pub cell: Cell,
    /// Its legal moves, and where each ends.
    pub moves: Vec<(Move, Cell)>,
}

pub fn active_ships(rules: &Rules, turn: &Turn) -> Vec<ActiveShip> {
    let own = turn.ships.as_deref().unwrap_or_default();
    let active_ships = own.iter().filter_map(|listed| {
        let ship = rules.ship_of(&listed.class)?;
        let may_move = listed.hits == 0 && turn.must_fire != Some(true);
        let moves = Move::all(rules.ships()[ship].steps)
            .filter(|_| may_move)
            .filter_map(|by| Some((by, rules.board().moved(listed.cell, by)?)))
            .filter(|&(_, to)| own.iter().all(|other| other.cell != to));
        Some(ActiveShip {
            ship,
            cell: listed.cell,
            moves: moves.collect(),
        })
    });
    active_ships.collect()
}
