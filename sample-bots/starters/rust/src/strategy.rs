//! Your bot. This is the file to edit.
//!
//! What you print goes to the log, which `broadside replay` shows. Also at hand, under `crate::`:
//!
//! - `game::Turn::current().number`, and `.ms`: the time that it may take
//! - `options::option("--spread", 0.5)`, from the command line
//! - For the replay: `debug::heat(cell, 0.25)`, `debug::figure("samples", 1200.0)`, `debug::text("hunt")`

use crate::fleet::random_fleet;
use crate::game::{Cell, Effect, Order, OwnShip, Report, Rules, Salvo};
use crate::random::Random;

/// Plays at random. Each game gets a new one.
pub struct Strategy {
    rules: Rules,
    random: Random,
    untried: Vec<Cell>,
    hits: Vec<Cell>,
}

impl Strategy {
    pub fn new(rules: Rules, seed: u64) -> Self {
        // Take all chance from here, and the same --seed replays the same game.
        let mut random = Random::new(seed);
        let mut untried = rules.cells();
        random.shuffle(&mut untried);
        Self {
            rules,
            random,
            untried,
            hits: Vec::new(),
        }
    }

    /// The cells of each ship, in the order of `rules.fleet`.
    pub fn place(&mut self, secret: &str) -> Vec<Vec<Cell>> {
        random_fleet(&self.rules, secret)
    }

    /// A turn with moored fleets: from 1 to `shots` cells.
    pub fn fire(&mut self, shots: usize) -> Vec<Cell> {
        // Single shots are slow, but then we know which cell each hit was.
        let shots = if self.rules.identify { 1 } else { shots };
        if self.untried.is_empty() {
            return vec![Cell { column: 0, row: 0 }];
        }
        self.untried
            .split_off(self.untried.len().saturating_sub(shots))
    }

    /// What our own salvo did.
    ///
    /// CAREFUL: the reports are sorted and do not line up with the cells.
    /// `salvo.reports[0]` need not be about `salvo.cells[0]`.
    pub fn on_result(&mut self, salvo: &Salvo) {
        let struck = |report: &Report| matches!(report.result, Effect::Hit | Effect::Sunk);
        if salvo.reports.iter().all(struck) {
            self.hits.extend(&salvo.cells);
        }
    }

    /// Where the sunk enemy fleet lies. Only some rules ask.
    pub fn identify(&mut self) -> Vec<Cell> {
        self.hits.clone()
    }

    /// A turn with moving fleets: move one ship, or fire from one.
    pub fn sail<'a>(&mut self, ships: &'a [OwnShip], must_fire: bool) -> (&'a OwnShip, Order) {
        let ship = self.random.pick(ships);
        let moves = self.rules.moves(ship, ships);
        if !moves.is_empty() && !must_fire && self.random.fraction() < 0.5 {
            return (ship, Order::Move(self.random.pick(&moves).clone()));
        }
        let shots = if self.rules.identify {
            1
        } else {
            ship.kind.shots
        };
        let targets = self.rules.targets(ship);
        let salvo = (0..shots).map(|_| *self.random.pick(&targets));
        (ship, Order::Fire(salvo.collect()))
    }

    /// What the enemy's salvo did to us.
    pub fn on_enemy_fire(&mut self, _salvo: &Salvo) {}

    /// An enemy ship of that class moved, as in "SSE".
    pub fn on_enemy_move(&mut self, _ship: &str, _steps: &str) {}

    /// The game ended in a "win", "draw" or "loss", for a reason such as "sunk".
    pub fn on_end(&mut self, _outcome: &str, _reason: &str) {}
}
