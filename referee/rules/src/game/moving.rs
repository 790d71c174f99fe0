//! Ships that move, and fire from where they are.

use broadside_protocol::{Cell, Effect, Move, OwnShip, Reports, Turn};
use broadside_text::counted;

use super::action::whole_move;
use super::fleet_state::{FleetState, ShipState, answer, check_salvo};
use crate::{Action, Answer, Fleet, Moving, Rules, Violation};

pub(super) struct MovingFleets<'r> {
    rules: &'r Rules,
    moving: Moving,
    squadrons: Vec<Squadron>,
}

#[derive(Clone, Default)]
struct Squadron {
    ships: Vec<ShipState>,
    /// The sunk ships, in the order that they sank.
    wrecks: Vec<usize>,
    moves_running: u16,
    has_fired_at: Vec<bool>,
}

impl Squadron {
    fn afloat_on(&self, cell: Cell) -> Option<usize> {
        self.ships
            .iter()
            .position(|ship| !ship.sunk && ship.berth.bow == cell)
    }

    /// Wrecks lay mines, but only once the whole fleet is sunk.
    fn can_act(&self, ship: usize) -> bool {
        !self.ships[ship].sunk || self.wrecks.len() == self.ships.len()
    }

    fn take_shot(&mut self, rules: &Rules, cell: Cell) -> (Effect, Option<usize>) {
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
        match self
            .wrecks
            .iter()
            .rfind(|&&wreck| distance(&self.ships[wreck]) == 0)
        {
            Some(&wreck) => (Effect::Sunk, Some(wreck)),
            None if self.ships.iter().any(|ship| distance(ship) == 1) => (Effect::Sighted, None),
            None => (Effect::Miss, None),
        }
    }
}

impl<'r> MovingFleets<'r> {
    pub fn new(rules: &'r Rules, moving: Moving) -> Self {
        let squadrons = vec![Squadron::default(); rules.players()];
        MovingFleets {
            rules,
            moving,
            squadrons,
        }
    }

    fn must_fire(&self, seat: usize) -> bool {
        let moves_running = self.squadrons[seat].moves_running;
        self.moving
            .max_quiet
            .is_some_and(|most| moves_running >= most)
    }

    fn check_can_act(&self, seat: usize, ship: usize) -> Result<(), Violation> {
        match self.rules.ships().get(ship) {
            Some(_) if self.squadrons[seat].can_act(ship) => Ok(()),
            Some(ship) => Err(Violation::new(format!("the {} has sunk", ship.class))
                .advise("choose one of the `ships` that the `turn` request lists")),
            None => Err(Violation::new("there is no such ship")),
        }
    }

    fn fire(&mut self, seat: usize, ship: usize, cells: &[Cell]) -> Result<Answer, Violation> {
        self.check_can_act(seat, ship)?;
        let (rules, range) = (self.rules, self.moving.range);
        let (gunner, own) = (&rules.ships()[ship], &mut self.squadrons[seat]);
        check_salvo(rules, cells, &gunner.class, gunner.shots)?;
        let from = own.ships[ship].berth.bow;
        if let Some(&far) = cells.iter().find(|cell| cell.distance(from) > range) {
            let reach = rules.board().within(from, range).map(|cell| (cell, '+'));
            return Err(Violation::new(format!(
                "{far} is out of range of the {} on {from}, which reaches {} in each direction",
                gunner.class,
                counted(range, "cell"),
            ))
            .draw(
                rules.board(),
                reach.chain([(from, gunner.letter()), (far, '!')]),
            ));
        }
        own.moves_running = 0;
        cells
            .iter()
            .for_each(|&cell| own.has_fired_at[rules.board().index(cell)] = true);
        let target = &mut self.squadrons[rules.target_of(seat)];
        Ok(answer(
            rules,
            cells.iter().map(|&cell| target.take_shot(rules, cell)),
        ))
    }

    fn sail(&mut self, seat: usize, ship: usize, by: Move) -> Result<Answer, Violation> {
        self.check_can_act(seat, ship)?;
        whole_move(self.rules, ship, by.into())?;
        let (must_fire, own) = (self.must_fire(seat), &mut self.squadrons[seat]);
        let (class, from) = (&self.rules.ships()[ship].class, own.ships[ship].berth.bow);
        let refuse = |reason: &str| {
            Violation::new(format!("the {class} on {from} cannot move {by}: {reason}"))
        };
        if own.ships[ship].hits > 0 {
            return Err(refuse(
                "a ship that has been hit can fire, but no longer move",
            ));
        }
        if must_fire {
            let moves = counted(own.moves_running, "move");
            return Err(refuse(&format!(
                "`max_quiet` makes a player fire after {moves} running"
            ))
            .advise("fire whenever the `turn` request has \"must_fire\":true"));
        }
        let to = self.rules.board().moved(from, by).ok_or_else(|| {
            refuse("it would leave the board").advise("N is towards row 1, W towards column a")
        })?;
        if let Some(other) = own.afloat_on(to) {
            let other = &self.rules.ships()[other].class;
            return Err(refuse(&format!(
                "it would end on {to}, where its own {other} is"
            )));
        }
        own.ships[ship].berth.bow = to;
        own.moves_running += 1;
        Ok(Answer::None)
    }
}

impl FleetState for MovingFleets<'_> {
    fn lay(&mut self, seat: usize, fleet: &Fleet) {
        self.squadrons[seat].ships = ShipState::all_unharmed(fleet);
        self.squadrons[seat].has_fired_at = vec![false; self.rules.board().area()];
    }

    fn ships(&self, seat: usize) -> &[ShipState] {
        &self.squadrons[seat].ships
    }

    fn describe_turn(&self, seat: usize, turn: &mut Turn) {
        let own = &self.squadrons[seat];
        let active = (0..own.ships.len()).filter(|&ship| own.can_act(ship));
        let ships = active.map(|ship| OwnShip {
            class: self.rules.ships()[ship].class.clone(),
            cell: own.ships[ship].berth.bow,
            hits: own.ships[ship].hits,
        });
        turn.ships = Some(ships.collect());
        turn.must_fire = Some(self.must_fire(seat));
    }

    fn act(&mut self, seat: usize, action: &Action) -> Result<Answer, Violation> {
        match *action {
            Action::Fire {
                ship: Some(ship),
                ref cells,
            } => self.fire(seat, ship, cells),
            Action::Move { ship, by } => self.sail(seat, ship, by),
            _ => Err(Violation::new(
                "a turn is one ship's move or one ship's salvo",
            )),
        }
    }

    fn tie_break(&self, seat: usize) -> usize {
        self.squadrons[seat]
            .has_fired_at
            .iter()
            .filter(|&&fired| fired)
            .count()
    }
}
