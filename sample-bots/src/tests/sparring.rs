//! Sparring bots for moving fleets. The admiral is tuned on some, and measured on the others.

use std::rc::Rc;

use broadside_protocol::{Cell, Effect, Message, Turn};
use broadside_rules::{Action, Dice, Fleet, Key, Rules};

use crate::bots::legal_moves::{ActiveShip, active_ships};
use crate::bots::strategy::{Strategy, best_by, secret_fleet};
use crate::bots::track::Tracks;

#[derive(Clone, Copy, PartialEq)]
enum Habit {
    /// Looks for ships that have not shown themselves.
    Searches,
    /// Creeps up on a ship that has shown itself.
    Stalks,
    /// Runs from the enemy with a ship that has been seen.
    Flees,
    /// Puts a whole salvo on one cell, which gives least away.
    Snipes,
    /// Neither searches nor stalks once it leads on damage.
    KeepsLead,
    /// Waits by moving any ship anywhere, where others pace to and fro.
    Wanders,
}

#[derive(Clone, Copy)]
pub struct Style {
    pub name: &'static str,
    /// It fires when the chance of a hit is at least this.
    fires_at: f64,
    /// In so many last turns it fires at new cells, for the tie-break.
    last_turns: u16,
    habits: &'static [Habit],
}

const fn style(
    name: &'static str,
    fires_at: f64,
    last_turns: u16,
    habits: &'static [Habit],
) -> Style {
    Style {
        name,
        fires_at,
        last_turns,
        habits,
    }
}

use Habit::*;

pub const FOR_TUNING: [Style; 7] = [
    style("patient", 0.3, 8, &[]),
    style("watchful", 0.18, 12, &[]),
    style("stalker", 0.3, 10, &[Stalks]),
    style("rash", 0.1, 0, &[Searches, Stalks]),
    style("timid", 0.45, 10, &[Flees]),
    style("counter", 0.3, 40, &[KeepsLead]),
    style("sniper", 0.25, 10, &[Searches, Snipes, KeepsLead]),
];

/// Tuning on these would spoil them as a measure.
pub const KEPT_BACK: [Style; 6] = [
    style("stubborn", 0.7, 16, &[]),
    style("drifter", 0.22, 6, &[Wanders]),
    style("prowler", 0.2, 25, &[Stalks, Flees]),
    style("raider", 0.15, 5, &[Searches, Stalks, Flees, KeepsLead]),
    style("surveyor", 0.4, 100, &[Wanders]),
    style("assassin", 0.12, 15, &[Stalks, Snipes, KeepsLead]),
];

impl Style {
    pub fn named(name: &str) -> Option<Style> {
        FOR_TUNING
            .into_iter()
            .chain(KEPT_BACK)
            .find(|it| it.name == name)
    }

    pub fn strategy(self, rules: Rc<Rules>, key: Key) -> Box<dyn Strategy> {
        let range = rules.settings().range.expect("the fleets move");
        let tracks = Tracks::new(rules.clone(), range);
        Box::new(Sparring {
            style: self,
            dice: key.derive("play").dice(),
            enemy: tracks.clone(),
            seen: tracks,
            fired_at: vec![false; rules.board().area()],
            came_from: vec![None; rules.ships().len()],
            lead: 0,
            named: Vec::new(),
            rules,
            range,
            key,
        })
    }
}

struct Sparring {
    style: Style,
    rules: Rc<Rules>,
    range: u8,
    key: Key,
    dice: Dice,
    enemy: Tracks,
    /// Its own fleet, as the enemy can track it.
    seen: Tracks,
    fired_at: Vec<bool>,
    came_from: Vec<Option<Cell>>,
    lead: isize,
    named: Vec<Cell>,
}

fn steps(a: Cell, b: Cell) -> f64 {
    f64::from(a.column.abs_diff(b.column) + a.row.abs_diff(b.row))
}

impl Sparring {
    fn has(&self, habit: Habit) -> bool {
        let is_resting = self.lead > 0 && self.style.habits.contains(&KeepsLead);
        self.style.habits.contains(&habit) && !(is_resting && matches!(habit, Searches | Stalks))
    }

    /// By cell, the chance of a ship to sink, or of a wreck to name.
    fn chances(&self) -> Vec<f64> {
        let (board, wrecks_count) = (self.rules.board(), !self.named.is_empty());
        let mut chances = vec![0.0; board.area()];
        for fix in self
            .enemy
            .fixes
            .iter()
            .flatten()
            .filter(|it| it.hull > 0 || wrecks_count)
        {
            chances[board.index(fix.cell)] += fix.chance;
        }
        chances
    }

    /// The salvo with the most `appeal`, and how much it has.
    fn salvo(&mut self, ships: &[ActiveShip], appeal: &[f64], on_one_cell: bool) -> (f64, Action) {
        let board = self.rules.board();
        let salvos = ships.iter().map(|active| {
            let mut cells = Vec::from_iter(board.within(active.cell, self.range));
            self.dice.shuffle(&mut cells);
            let appeal = |cell: &Cell| appeal[board.index(*cell)];
            cells.sort_by(|a, b| appeal(b).total_cmp(&appeal(a)));
            let (shots, best) = (
                self.rules.ships()[active.ship].shots.into(),
                appeal(&cells[0]),
            );
            cells.retain(|cell| appeal(cell) >= best / 4.0);
            cells.truncate(if on_one_cell { 1 } else { shots });
            let (worth, ship) = (cells.iter().map(appeal).sum(), Some(active.ship));
            let cells = cells.into_iter().cycle().take(shots).collect();
            (worth, Action::Fire { ship, cells })
        });
        best_by(salvos, |salvo| salvo.0).expect("some ship can act")
    }

    /// The move with the highest `merit`, which is given the ship and where it would end.
    fn sail(
        &mut self,
        ships: &[ActiveShip],
        merit: impl Fn(&Self, &ActiveShip, Cell) -> f64,
    ) -> Option<Action> {
        let mut moves = Vec::from_iter(
            ships
                .iter()
                .flat_map(|ship| ship.moves.iter().map(move |it| (ship, it))),
        );
        self.dice.shuffle(&mut moves);
        let (active, &(by, _)) = best_by(moves, |(ship, (_, to))| merit(self, ship, *to))?;
        self.came_from[active.ship] = Some(active.cell);
        self.seen.has_moved(active.ship, by);
        Some(Action::Move {
            ship: active.ship,
            by,
        })
    }

    /// Takes the ship with the most shots towards the nearest cell that has much `appeal`.
    fn approach(&mut self, ships: &[ActiveShip], appeal: &[f64]) -> Option<Action> {
        let (board, peak) = (
            self.rules.board(),
            appeal.iter().copied().fold(0.0, f64::max),
        );
        let goals = Vec::from_iter(
            board
                .cells()
                .filter(|&it| appeal[board.index(it)] >= 0.8 * peak),
        );
        self.sail(ships, |bot, ship, to| {
            let nearest = goals
                .iter()
                .map(|&goal| steps(to, goal))
                .fold(99.0, f64::min);
            100.0 * f64::from(bot.rules.ships()[ship.ship].shots) - nearest
        })
    }

    fn flee(&mut self, ships: &[ActiveShip], danger: Cell) -> Option<Action> {
        let is_seen =
            |it: &&ActiveShip| !it.moves.is_empty() && self.seen.fixes[it.ship].len() <= 4;
        let seen = ships.iter().find(is_seen)?;
        self.sail(std::slice::from_ref(seen), |_, _, to| {
            steps(to, danger).min(5.0)
        })
    }

    fn wait(&mut self, ships: &[ActiveShip]) -> Option<Action> {
        self.sail(ships, |bot, ship, to| {
            let goes_back = f64::from(bot.came_from[ship.ship] == Some(to));
            let merit = 100.0 * goes_back - f64::from(bot.rules.ships()[ship.ship].steps);
            if bot.has(Wanders) { 0.0 } else { merit }
        })
    }
}

impl Strategy for Sparring {
    fn place(&mut self) -> Fleet {
        secret_fleet(&self.rules, self.key)
    }

    fn turn(&mut self, turn: &Turn) -> Action {
        let (board, ships, chances) = (
            self.rules.board(),
            active_ships(&self.rules, turn),
            self.chances(),
        );
        let likeliest =
            best_by(board.cells(), |&it| chances[board.index(it)]).expect("there are cells");
        let peak = chances[board.index(likeliest)];
        let (chance, salvo) = self.salvo(&ships, &chances, self.has(Snipes) && peak < 0.1);
        if chance >= self.style.fires_at || turn.mines {
            return salvo;
        }
        let is_late = turn.turn + self.style.last_turns > self.rules.settings().max_turns;
        let action = if is_late && !(self.lead > 0 && self.has(KeepsLead)) {
            let new = self.fired_at.iter().zip(&chances);
            let appeal =
                Vec::from_iter(new.map(|(&fired, chance)| f64::from(!fired) + chance / 10.0));
            match self.salvo(&ships, &appeal, false) {
                (new_cells, salvo) if new_cells >= 1.0 => Some(salvo),
                _ => self.approach(&ships, &appeal),
            }
        } else if self.has(Searches) || (self.has(Stalks) && peak >= 0.1) {
            let has_arrived = chance >= 0.8 * peak && (peak < 0.1 || chance >= 2.0 * peak);
            if has_arrived {
                None
            } else {
                self.approach(&ships, &chances)
            }
        } else {
            let flight = self.has(Flees).then(|| self.flee(&ships, likeliest));
            flight.flatten().or_else(|| self.wait(&ships))
        };
        action.unwrap_or(salvo)
    }

    fn identify(&mut self) -> Vec<Cell> {
        self.enemy.all_are_sunk();
        let guesses = self.enemy.fixes.iter().filter_map(|it| self.dice.pick(it));
        self.named = guesses.map(|fix| fix.cell).collect();
        self.named.clone()
    }

    fn hear(&mut self, news: &Message) {
        self.enemy.hear(news);
        let counts_damage = !self.rules.settings().identify;
        let hits = |salvo: &broadside_protocol::Salvo| {
            let hits = salvo
                .reports
                .iter()
                .filter(|it| it.result <= Effect::Hit && counts_damage);
            hits.count() as isize
        };
        match (news, &self.named[..]) {
            (Message::Result(salvo), _) => {
                self.seen.has_fired(salvo);
                self.lead += hits(salvo);
                for &cell in &salvo.cells {
                    self.fired_at[self.rules.board().index(cell)] = true;
                }
            }
            (Message::EnemyFire(salvo), _) => {
                self.seen.was_fired_at(salvo);
                self.lead -= hits(salvo);
            }
            (Message::Verdict { exact: false }, &[wrong]) => {
                self.enemy
                    .revise(0, |fix| (fix.cell != wrong).then_some(fix));
            }
            _ => {}
        }
    }
}
