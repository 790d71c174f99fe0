//! Laying the admiral's own fleet: the safest of a few random ones.
//!
//! No fleet is more than `CHOICES` times as likely as by chance, which bounds what a rival can learn.

use std::rc::Rc;

use broadside_rules::{Fleet, Key};

use super::evidence::Evidence;
use super::geometry::{Geometry, Spot};
use super::mcmc::Sampler;
use super::odds::Odds;
use crate::bots::admiral::habits::Exposure;
use crate::bots::strategy::{best_by, secret_fleet};

const CHOICES: usize = 64;

pub fn lay<const W: usize>(geometry: &Rc<Geometry<W>>, exposure: &Exposure, key: Key) -> Fleet {
    let random = secret_fleet(&geometry.rules, key);
    // The label seeds the dice, so another would change every fleet that the admiral lays.
    let mut dice = key.derive("harbour").dice();
    let (evidence, mut odds) = (Evidence::new(geometry.clone()), Odds::new(geometry, 0));
    let (mut sampler, mut fleet) = (Sampler::new(&evidence), geometry.spots(&random));
    let choices = (0..CHOICES).map(|_| {
        (0..2).for_each(|_| sampler.step(&mut fleet, &mut odds, &mut dice));
        fleet.clone()
    });
    let safest = best_by(choices, |fleet| safety(geometry, exposure, fleet));
    let safest = safest.and_then(|fleet| Fleet::new(&geometry.rules, geometry.berths(&fleet)).ok());
    safest.unwrap_or(random)
}

/// Roughly, the shots that a fleet should add to the opponent's search.
fn safety<const W: usize>(geometry: &Geometry<W>, exposure: &Exposure, fleet: &[Spot]) -> f64 {
    let cells = geometry.union(fleet, |shape| shape.cells);
    let (mut lateness, mut weights, mut contacts) = (0.0, 0.0, 0);
    for (ship, &spot) in fleet.iter().enumerate() {
        let shape = geometry.shape(ship, spot);
        // The smallest ships are found last, so theirs are the cells that matter most.
        let weight = 1.0 / (shape.cells.count() * shape.cells.count()) as f64;
        let times = shape.cells.cells().map(|cell| exposure.lateness(cell));
        lateness += weight * times.fold(1.0, f64::min);
        weights += weight;
        contacts += usize::from(shape.near.meets(cells & !shape.cells));
    }
    // A ship that is found gives away the water that it claims, and any ship that touches it.
    let claimed = geometry.union(fleet, |shape| shape.claim).count();
    0.5 * geometry.area as f64 * lateness / weights - 0.7 * claimed as f64 - contacts as f64
}
