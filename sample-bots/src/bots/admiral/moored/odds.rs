//! How likely each berth is.

use super::evidence::Evidence;
use super::geometry::{Geometry, Spot, Spots};
use crate::bots::admiral::information::{bits, log2};

/// Each byte as eight numbers, so that a set of spots is added to the odds eight at a time.
static LANES: [[f32; 8]; 256] = {
    let mut lanes = [[0.0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        lanes[at / 8][at % 8] = (((at / 8) >> (at % 8)) & 1) as f32;
        at += 1;
    }
    lanes
};

#[derive(Clone)]
pub struct Odds {
    /// By model and spot: the ships seen there.
    seen: Vec<Vec<f32>>,
    pub fleets: usize,
}

/// A berth that a ship may have.
pub struct Prospect {
    pub model: usize,
    pub spot: Spot,
    pub chance: f64,
}

impl Odds {
    /// Odds that are empty, and ready to be told of so many `fleets`.
    pub fn new<const W: usize>(geometry: &Geometry<W>, fleets: usize) -> Odds {
        let seen = vec![vec![0.0; Spots::<W>::CAPACITY]; geometry.models.len()];
        Odds { seen, fleets }
    }

    pub fn counted<const W: usize>(geometry: &Geometry<W>, fleets: &[Spot]) -> Odds {
        let mut odds = Odds::new(geometry, fleets.len() / geometry.ships());
        for (&model, &spot) in geometry.model_of.iter().cycle().zip(fleets) {
            odds.add(model, spot);
        }
        odds
    }

    #[inline]
    pub fn add(&mut self, model: usize, spot: Spot) {
        self.seen[model][usize::from(spot)] += 1.0;
    }

    /// Shares one ship equally between `spots`, which are all `among` the listed ones.
    #[inline]
    pub fn spread<const W: usize>(&mut self, model: usize, spots: Spots<W>, among: &[Spot]) {
        let (seen, share) = (&mut self.seen[model], 1.0 / spots.count() as f32);
        if among.len() <= 6 * W {
            for &spot in among {
                seen[usize::from(spot)] += f32::from(u8::from(spots.has(spot))) * share;
            }
            return;
        }
        let words = spots.0.iter().flat_map(|bits| bits.0);
        for (word, seen) in words.zip(seen.as_chunks_mut::<64>().0) {
            if word == 0 {
                continue;
            }
            for (byte, seen) in word
                .to_le_bytes()
                .into_iter()
                .zip(seen.as_chunks_mut::<8>().0)
            {
                let lanes = &LANES[usize::from(byte)];
                *seen = std::array::from_fn(|lane| seen[lane] + lanes[lane] * share);
            }
        }
    }

    /// Every possible berth, even those not seen.
    pub fn prospects<const W: usize>(&self, evidence: &Evidence<W>) -> Vec<Prospect> {
        let (mut prospects, per_fleet) = (Vec::new(), 1.0 / self.fleets as f64);
        for (model, spots) in evidence.possible.iter().enumerate() {
            prospects.extend(spots.iter().map(|&spot| Prospect {
                model,
                spot,
                chance: f64::from(self.seen[model][usize::from(spot)]) * per_fleet,
            }));
        }
        prospects
    }

    /// By cell, the chance that it holds a ship.
    pub fn by_cell<const W: usize>(&self, evidence: &Evidence<W>) -> Vec<f64> {
        let mut chances = vec![0.0; evidence.geometry.area];
        for prospect in self.prospects(evidence) {
            let shape = evidence.geometry.models[prospect.model].shape(prospect.spot);
            (shape.cells.cells()).for_each(|cell| chances[cell] += prospect.chance);
        }
        chances
    }

    /// The logarithm of how many fleets there would be if ships did not get in each other's way.
    pub fn doubt<const W: usize>(&self, evidence: &Evidence<W>) -> f64 {
        let prospects = self.prospects(evidence);
        let berths: f64 = prospects.iter().map(|prospect| bits(prospect.chance)).sum();
        // Ships of one model that are not yet found choose among the same berths.
        let mut hidden = vec![0.0; self.seen.len()];
        for prospect in prospects.iter().filter(|prospect| prospect.chance < 0.5) {
            hidden[prospect.model] += prospect.chance;
        }
        berths
            + hidden
                .iter()
                .map(|&ships| log2(f64::max(ships, 1.0)))
                .sum::<f64>()
    }
}

/// Shifts each model's chances towards the cells that the opponent likes.
pub fn lean<const W: usize>(prospects: &mut [Prospect], evidence: &Evidence<W>, liking: &[f64]) {
    for prospects in prospects.chunk_by_mut(|a, b| a.model == b.model) {
        let (model, mut ships, mut leaning) =
            (&evidence.geometry.models[prospects[0].model], 0.0, 0.0);
        let is_hidden = |p: &&mut Prospect| !model.shape(p.spot).cells.meets(evidence.fired);
        for prospect in prospects.iter_mut().filter(is_hidden) {
            let cells = model.shape(prospect.spot).cells.cells();
            ships += prospect.chance;
            prospect.chance *= cells.map(|cell| liking[cell]).fold(f64::INFINITY, f64::min);
            leaning += prospect.chance;
        }
        for prospect in prospects.iter_mut().filter(is_hidden) {
            prospect.chance *= ships / f64::max(leaning, 1e-12);
        }
    }
}
