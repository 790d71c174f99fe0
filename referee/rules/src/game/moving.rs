//! Ships that move, and fire from where they are.

use broadside_protocol::{Cell, Effect, Move, OwnShip, Reports, Turn};
use broadside_text::counted;

use super::action::whole_move;
use super::fleet_state::{FleetState, ShipState, answer, check_salvo};
use crate::{Action, Answer, Moving, Rules, Ship, Violation};

const NOT_A_TURN: &str = "a turn is one ship's move or one ship's salvo";

/// Takes a turn. A violation changes nothing.
pub(super) fn act(
    rules: &Rules,
    moving: Moving,
    [own, target]: [&mut FleetState; 2],
    action: &Action,
) -> Result<Answer, Violation> {
    if let Action::Move { ship, by } = *action {
        return own.sail(rules, ship, by).map(|()| Answer::None);
    }
    let Action::Fire { ship, cells } = action else {
        return Err(Violation::new(NOT_A_TURN));
    };
    let ship = ship.ok_or_else(|| Violation::new(NOT_A_TURN))?;
    own.check_can_act(rules, ship)?;
    let (gunner, from) = (&rules.ships()[ship], own.ships[ship].berth.bow);
    check_salvo(rules, cells, &gunner.class, gunner.shots)?;
    if let Some(&far) = cells.iter().find(|cell| cell.distance(from) > moving.range) {
        return Err(out_of_range(rules, gunner, from, far, moving.range));
    }
    own.moves_running = 0;
    let shots = cells.iter().map(|&cell| target.take_shot(rules, cell));
    Ok(answer(rules, shots))
}

fn out_of_range(rules: &Rules, gunner: &Ship, from: Cell, far: Cell, range: u8) -> Violation {
    let reach = rules.board().within(from, range).map(|cell| (cell, '+'));
    let marks = reach.chain([(from, gunner.letter()), (far, '!')]);
    let (class, range) = (&gunner.class, counted(range, "cell"));
    let problem = format!(
        "{far} is out of range of the {class} on {from}, which reaches {range} in each direction"
    );
    Violation::new(problem).draw(rules.board(), marks)
}

impl FleetState {
    fn afloat_on(&self, cell: Cell) -> Option<usize> {
        let is_there = |ship: &ShipState| !ship.sunk && ship.berth.bow == cell;
        self.ships.iter().position(is_there)
    }

    /// Wrecks lay mines, but only once the whole fleet is sunk.
    fn can_act(&self, ship: usize) -> bool {
        !self.ships[ship].sunk || self.wrecks.len() == self.ships.len()
    }

    fn take_shot(&mut self, rules: &Rules, cell: Cell) -> (Effect, Option<usize>) {
        self.squares[rules.board().index(cell)].fired_at = true;
        if let Some(ship) = self.afloat_on(cell) {
            let effect = self.ships[ship].take_hit(rules.ships()[ship].hull);
            if effect == Effect::Sunk {
                self.wrecks.push(ship);
            }
            return (effect, Some(ship));
        }
        if rules.settings().reports == Reports::Damage {
            return (Effect::Miss, None);
        }
        let distance = |ship: &ShipState| ship.berth.bow.distance(cell);
        let is_there = |wreck: &&usize| distance(&self.ships[**wreck]) == 0;
        match self.wrecks.iter().rfind(is_there) {
            Some(&wreck) => (Effect::Sunk, Some(wreck)),
            None if self.ships.iter().any(|ship| distance(ship) == 1) => (Effect::Sighted, None),
            None => (Effect::Miss, None),
        }
    }

    fn must_fire(&self, rules: &Rules) -> bool {
        let limit = rules.settings().max_quiet;
        limit.is_some_and(|most| self.moves_running >= most)
    }

    fn check_can_act(&self, rules: &Rules, ship: usize) -> Result<(), Violation> {
        match rules.ships().get(ship) {
            Some(_) if self.can_act(ship) => Ok(()),
            Some(ship) => Err(Violation::new(format!("the {} has sunk", ship.class))
                .advise("choose one of the `ships` that the `turn` request lists")),
            None => Err(Violation::new("there is no such ship")),
        }
    }

    fn sail(&mut self, rules: &Rules, ship: usize, by: Move) -> Result<(), Violation> {
        self.check_can_act(rules, ship)?;
        whole_move(rules, ship, by.into())?;
        let (class, from) = (&rules.ships()[ship].class, self.ships[ship].berth.bow);
        let refuse = |reason: &str| {
            Violation::new(format!("the {class} on {from} cannot move {by}: {reason}"))
        };
        if self.ships[ship].hits > 0 {
            let reason = "a ship that has been hit can fire, but no longer move";
            return Err(refuse(reason));
        }
        if self.must_fire(rules) {
            let moves = counted(self.moves_running, "move");
            let reason = format!("`max_quiet` makes a player fire after {moves} running");
            let advice = "fire whenever the `turn` request has \"must_fire\":true";
            return Err(refuse(&reason).advise(advice));
        }
        let to = rules.board().moved(from, by).ok_or_else(|| {
            refuse("it would leave the board").advise("N is towards row 1, W towards column a")
        })?;
        if let Some(other) = self.afloat_on(to) {
            let other = &rules.ships()[other].class;
            let reason = format!("it would end on {to}, where its own {other} is");
            return Err(refuse(&reason));
        }
        self.ships[ship].berth.bow = to;
        self.moves_running += 1;
        Ok(())
    }

    /// Fills in what a moving fleet adds to a `turn` request.
    pub fn describe_turn(&self, rules: &Rules, turn: &mut Turn) {
        let active = (0..self.ships.len()).filter(|&ship| self.can_act(ship));
        let ships = active.map(|ship| OwnShip {
            class: rules.ships()[ship].class.clone(),
            cell: self.ships[ship].berth.bow,
            hits: self.ships[ship].hits,
        });
        turn.ships = Some(ships.collect());
        turn.must_fire = Some(self.must_fire(rules));
    }
}
