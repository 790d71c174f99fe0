//! What the admiral would know in another bot's place, for coaching that bot.

use std::rc::Rc;

use broadside_protocol::{Cell, Message};
use broadside_rules::{Dice, Key, Rules};

use super::aim::far_sighted_worths;
use super::belief::{Belief, Coverage, samples};
use super::evidence::Evidence;
use super::geometry::{Geometry, MISS, SIGHTED, Spot};
use super::search::{Demand, is_impossible};

/// These odds are shown to people, so they come from a larger sample than the admiral plays by.
const EFFORT: usize = 2;
/// Sightings leave far-apart kinds of fleet, and a small sample loses some of them.
const EFFORT_WITH_SIGHTINGS: usize = 4;
/// A proof that would take more steps is given up, and its shot is not called wasted.
const PROOF_STEPS: usize = 2_000_000;

/// Follows one player through one game against a moored fleet.
pub trait Inference {
    /// Takes any line that the player was sent.
    fn hear(&mut self, message: &Message);

    /// Takes the cells that the player wrongly gave as the enemy fleet.
    fn misidentifies(&mut self, cells: &[Cell]);

    /// The odds at the latest request, unless no fleet that fits the reports could be found.
    fn outlook(&self) -> Option<Outlook>;

    /// For each shot of a salvo at that turn, the proof that it can neither hit nor tell anything.
    fn waste(&self, salvo: &[Cell]) -> Vec<Option<Waste>>;
}

/// The odds on each cell, in reading order, if every legal fleet was as likely to be laid.
pub struct Outlook {
    /// The chance that it holds a ship.
    pub ship: Vec<f64>,
    /// The chance that it holds a ship that has been hit before.
    pub wounded: Vec<f64>,
    /// What the admiral would give for a shot at it, counting both damage and information.
    pub worth: Vec<f64>,
    /// Whether every fleet that fits was counted, rather than a sample.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waste {
    Repeat,
    /// The frame, a ship next to it or a sighting leaves the cell empty.
    RuledOut,
    /// The cell is open water, but no ship that is left can lie across it.
    NoRoom,
}

pub(super) struct Onlooker<const W: usize> {
    evidence: Evidence<W>,
    belief: Belief,
    dice: Dice,
    /// Whether the belief has yet to take in some of the evidence.
    behind: bool,
}

impl<const W: usize> Onlooker<W> {
    pub fn new(rules: Rc<Rules>) -> Self {
        let mut dice = Key::from_seed("coach").dice();
        let legal = rules.random_fleet(&mut dice);
        let geometry = Rc::new(Geometry::<W>::new(rules));
        let effort = match geometry.proximity {
            true => EFFORT_WITH_SIGHTINGS,
            false => EFFORT,
        };
        let (legal, samples) = (geometry.spots(&legal), samples(&geometry) * effort);
        let evidence = Evidence::new(geometry);
        Onlooker {
            belief: Belief::new(&evidence, &legal, samples, effort, &mut dice),
            evidence,
            dice,
            behind: false,
        }
    }

    fn catch_up(&mut self) {
        if std::mem::take(&mut self.behind) {
            self.belief.update(&self.evidence, &mut self.dice);
        }
    }

    /// The fleets that are known to fit the reports.
    fn fleets(&self) -> impl Iterator<Item = &[Spot]> {
        let fleets = self.belief.fleets.chunks(self.evidence.geometry.ships());
        fleets.filter(|_| self.belief.coverage != Coverage::Lost)
    }

    /// Whether it is proved that no fleet that fits meets `demand`. A sample can only disprove it.
    fn proves_none(&self, demand: Demand, matches: impl Fn(usize, Spot) -> bool) -> bool {
        let models = &self.evidence.geometry.model_of;
        let meets = |fleet: &[Spot]| {
            let has_one = (models.iter().zip(fleet)).any(|(&model, &spot)| matches(model, spot));
            has_one == (demand == Demand::SomeShip)
        };
        !self.fleets().any(meets)
            && (self.belief.coverage == Coverage::Exact
                || is_impossible(&self.evidence, demand, matches, PROOF_STEPS))
    }

    /// Whether a shot at `cell` is sure to do no damage, and to bring a report that is known.
    fn is_wasted(&self, cell: usize, fired_before: bool) -> bool {
        let geometry = &self.evidence.geometry;
        let report = |model: usize, spot: Spot| match geometry.models[model].shape(spot) {
            shape if shape.cells.has(cell) => geometry.report(model, false),
            shape if geometry.proximity && shape.near.has(cell) => SIGHTED,
            _ => MISS,
        };
        let none_above = |known| self.proves_none(Demand::SomeShip, |m, s| report(m, s) > known);
        let all_give = |known| self.proves_none(Demand::NoShip, |m, s| report(m, s) == known);
        if !geometry.proximity {
            return fired_before || none_above(MISS);
        }
        let one_fleet = self.fleets().next().unwrap_or_default();
        let reports = (geometry.model_of.iter().zip(one_fleet)).map(|(&m, &s)| report(m, s));
        match reports.max().unwrap_or(MISS) {
            MISS => none_above(MISS),
            SIGHTED => none_above(SIGHTED) && all_give(SIGHTED),
            hit => fired_before && all_give(hit),
        }
    }

    /// Chooses the better description of a cell that is proved empty. Both would be true.
    fn why_empty(&self, cell: usize) -> Waste {
        let geometry = &self.evidence.geometry;
        let mut models = geometry.models.iter();
        let had_room = models.any(|it| it.spots.iter().any(|&s| it.shape(s).cells.has(cell)));
        let is_beside_a_ship = |fleet| geometry.union(fleet, |shape| shape.claim).has(cell);
        match !had_room || geometry.proximity || self.fleets().all(is_beside_a_ship) {
            true => Waste::RuledOut,
            false => Waste::NoRoom,
        }
    }
}

impl<const W: usize> Inference for Onlooker<W> {
    fn hear(&mut self, message: &Message) {
        let fired = self.evidence.fired;
        match message {
            Message::Turn(_) => {
                self.evidence.still_afloat = true;
                self.catch_up();
            }
            Message::Result(salvo) => {
                self.evidence.record(salvo);
                self.behind |= self.evidence.geometry.proximity || self.evidence.fired != fired;
            }
            Message::Identify { .. } => {
                self.evidence.record_all_sunk();
                self.behind = true;
                self.catch_up();
            }
            _ => {}
        }
    }

    fn misidentifies(&mut self, cells: &[Cell]) {
        let board = self.evidence.geometry.rules.board();
        let named = cells.iter().map(|&cell| board.index(cell));
        self.evidence.refuted.push(named.collect());
        self.behind = true;
    }

    fn outlook(&self) -> Option<Outlook> {
        let (evidence, belief) = (&self.evidence, &self.belief);
        if belief.coverage == Coverage::Lost {
            return None;
        }
        let prospects = belief.odds.prospects(evidence);
        let mut wounded = vec![0.0; evidence.geometry.area];
        for prospect in &prospects {
            let model = &evidence.geometry.models[prospect.model];
            let cells = model.shape(prospect.spot).cells;
            if cells.meets(evidence.fired) {
                (cells.cells()).for_each(|cell| wounded[cell] += prospect.chance);
            }
        }
        let ship = belief.odds.by_cell(evidence).into_iter();
        Some(Outlook {
            ship: ship.map(|chance| chance.min(1.0)).collect(),
            wounded,
            worth: far_sighted_worths(evidence, &prospects, &belief.fleets),
            exact: belief.coverage == Coverage::Exact,
        })
    }

    fn waste(&self, salvo: &[Cell]) -> Vec<Option<Waste>> {
        let (board, mut fired) = (self.evidence.geometry.rules.board(), self.evidence.fired);
        let judge = |&cell: &Cell| {
            let (cell, fired_before) = (board.index(cell), fired.has(board.index(cell)));
            fired.insert(cell);
            self.is_wasted(cell, fired_before)
                .then(|| match fired_before {
                    true => Waste::Repeat,
                    false => self.why_empty(cell),
                })
        };
        salvo.iter().map(judge).collect()
    }
}

#[cfg(test)]
mod tests;
