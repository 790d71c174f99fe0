//! The fleets that fit the evidence: a fair sample while they are many, and then all of them.

use broadside_rules::Dice;

use super::bits::Bits;
use super::evidence::Evidence;
use super::geometry::{Geometry, Spot};
use super::mcmc::Sampler;
use super::odds::Odds;
use super::search::{all_fleets, mend};
use crate::bots::admiral::information::log2;

#[cfg(test)]
mod tests;

/// Steps given to a fleet that was not drawn fairly, before it counts.
const SETTLING: usize = 30;
const MENDING_STEPS: usize = 400_000;
const LISTING_STEPS_PER_FLEET: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coverage {
    Sampled,
    Exact,
    /// No fleet that fits has been found. The fleets are older ones.
    Lost,
}

pub struct Belief {
    /// The spots of all the fleets, end to end.
    pub fleets: Vec<Spot>,
    pub odds: Odds,
    pub coverage: Coverage,
    /// The logarithm of the chance that a uniformly random fleet would fit the evidence.
    pub likelihood: f64,
    samples: usize,
    effort: usize,
    /// Listing every fleet is tried when their doubt is below this.
    list_below: f64,
}

impl Belief {
    /// The belief before any shot. `legal` is any legal fleet.
    pub fn new<const W: usize>(
        evidence: &Evidence<W>,
        legal: &[Spot],
        samples: usize,
        effort: usize,
        dice: &mut Dice,
    ) -> Belief {
        let mut belief = Belief {
            fleets: Vec::new(),
            odds: Odds::new(&evidence.geometry, 0),
            coverage: Coverage::Sampled,
            likelihood: 0.0,
            samples,
            effort,
            list_below: f64::INFINITY,
        };
        belief.breed(evidence, legal.to_vec(), SETTLING, dice);
        belief
    }

    pub fn update<const W: usize>(&mut self, evidence: &Evidence<W>, dice: &mut Dice) {
        let survivors = survivors(evidence, &self.fleets);
        let kept = survivors.len().max(1) as f64 / self.fleets.len() as f64;
        self.likelihood += log2(kept);
        if self.coverage == Coverage::Exact && !survivors.is_empty() {
            self.hold_all(evidence, survivors);
        } else if !survivors.is_empty() {
            self.breed(evidence, survivors, 0, dice);
        } else if let Some(fleet) = mend(evidence, &self.fleets, MENDING_STEPS * self.effort, dice)
        {
            self.breed(evidence, fleet, SETTLING, dice);
        } else {
            self.coverage = Coverage::Lost;
        }
    }

    /// Each parent takes step after step, and every step gives one fleet of the new sample.
    fn breed<const W: usize>(
        &mut self,
        evidence: &Evidence<W>,
        mut parents: Vec<Spot>,
        settling: usize,
        dice: &mut Dice,
    ) {
        let (geometry, mut sampler) = (&evidence.geometry, Sampler::new(evidence));
        let (ships, mut unsettled) = (geometry.ships(), Odds::new(geometry, 0));
        (0..settling).for_each(|_| sampler.step(&mut parents, &mut unsettled, dice));
        self.odds = Odds::new(geometry, self.samples);
        self.fleets.clear();
        let count = parents.len() / ships;
        let first = dice.below(count);
        for at in first..first + self.samples {
            let fleet = &mut parents[at % count * ships..][..ships];
            sampler.step(fleet, &mut self.odds, dice);
            self.fleets.extend_from_slice(fleet);
        }
        self.coverage = Coverage::Sampled;
        self.try_listing(evidence);
    }

    fn try_listing<const W: usize>(&mut self, evidence: &Evidence<W>) {
        let too_many = 4 * self.samples;
        self.list_below = (self.list_below + 0.25).min(log2(too_many as f64));
        let doubt = self.odds.doubt(evidence);
        if doubt < self.list_below {
            match all_fleets(evidence, too_many, too_many * LISTING_STEPS_PER_FLEET) {
                Some(fleets) if !fleets.is_empty() => self.hold_all(evidence, fleets),
                _ => self.list_below = doubt - 1.0,
            }
        }
    }

    fn hold_all<const W: usize>(&mut self, evidence: &Evidence<W>, fleets: Vec<Spot>) {
        self.odds = Odds::counted(&evidence.geometry, &fleets);
        self.fleets = fleets;
        self.coverage = Coverage::Exact;
    }
}

/// The fleets in a sample at effort 1: fewer where each takes longer to sample.
pub fn samples<const W: usize>(geometry: &Geometry<W>) -> usize {
    // Comparing whole salvos takes a larger sample than comparing single cells.
    let scale = if geometry.shots > 1 && !geometry.proximity {
        2
    } else {
        1
    };
    scale * (20_000 / (geometry.ships() * W)).clamp(64, 1_000)
}

pub fn survivors<const W: usize>(evidence: &Evidence<W>, fleets: &[Spot]) -> Vec<Spot> {
    let mut survivors = Vec::with_capacity(fleets.len());
    for fleet in fleets.chunks(evidence.geometry.ships()) {
        if evidence.fits(fleet) {
            survivors.extend_from_slice(fleet);
        }
    }
    survivors
}

/// The set of cells that most of `fleets` have.
pub fn likeliest<const W: usize>(evidence: &Evidence<W>, fleets: &[Spot]) -> Option<Bits<W>> {
    let fleets = fleets.chunks(evidence.geometry.ships());
    let mut sets: Vec<_> = fleets
        .map(|f| evidence.geometry.union(f, |s| s.cells))
        .collect();
    sets.retain(|cells| !evidence.refuted.contains(cells));
    sets.sort_unstable();
    let commonest = sets.chunk_by(|a, b| a == b).max_by_key(|run| run.len());
    commonest.map(|run| run[0])
}
