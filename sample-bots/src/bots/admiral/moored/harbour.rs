//! Laying the admiral's own fleet: the safest of a few random ones.
//!
//! No fleet is more than `CHOICES` times as likely as by chance, which bounds what a rival can learn.

use std::rc::Rc;

use broadside_rules::{Fleet, Key};

use super::atlas::{Atlas, Spot};
use super::evidence::Evidence;
use super::odds::Odds;
use super::stir::Stirrer;
use crate::bots::admiral::habits::Exposure;
use crate::bots::{best_by, secret_fleet};

const CHOICES: usize = 64;

pub fn lay<const W: usize>(atlas: &Rc<Atlas<W>>, exposure: &Exposure, key: Key) -> Fleet {
    let (random, mut dice) = (
        secret_fleet(&atlas.rules, key),
        key.derive("harbour").dice(),
    );
    let (evidence, mut odds) = (Evidence::new(atlas.clone()), Odds::new(atlas, 0));
    let (mut stirrer, mut fleet) = (Stirrer::new(&evidence), atlas.spots(&random));
    let choices = (0..CHOICES).map(|_| {
        (0..2).for_each(|_| stirrer.stir(&mut fleet, &mut odds, &mut dice));
        fleet.clone()
    });
    let safest = best_by(choices, |fleet| safety(atlas, exposure, fleet));
    let safest = safest.and_then(|fleet| Fleet::new(&atlas.rules, atlas.berths(&fleet)).ok());
    safest.unwrap_or(random)
}

/// Roughly, the shots that a fleet should add to the opponent's search.
fn safety<const W: usize>(atlas: &Atlas<W>, exposure: &Exposure, fleet: &[Spot]) -> f64 {
    let cells = atlas.union(fleet, |shape| shape.cells);
    let (mut lateness, mut weights, mut contacts) = (0.0, 0.0, 0);
    for (ship, &spot) in fleet.iter().enumerate() {
        let shape = atlas.shape(ship, spot);
        // The smallest ships are found last, so theirs are the cells that matter most.
        let weight = 1.0 / (shape.cells.count() * shape.cells.count()) as f64;
        let times = shape.cells.cells().map(|cell| exposure.lateness(cell));
        lateness += weight * times.fold(1.0, f64::min);
        weights += weight;
        contacts += usize::from(shape.near.meets(cells & !shape.cells));
    }
    // A ship that is found gives away the water that it claims, and any ship that touches it.
    let claimed = atlas.union(fleet, |shape| shape.claim).count();
    0.5 * atlas.area as f64 * lateness / weights - 0.7 * claimed as f64 - contacts as f64
}
