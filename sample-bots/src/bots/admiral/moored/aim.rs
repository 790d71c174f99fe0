//! Choosing a salvo for what it will hit and for what it will tell. Worth is counted in hits.

use super::evidence::Evidence;
use super::geometry::{Geometry, Spot};
use super::lookahead;
use super::odds::Prospect;
use super::trial::Trial;
use crate::bots::admiral::Options;
use crate::bots::admiral::information::bits;
use crate::bots::strategy::best_by;

/// The best single cells, among which salvos are tried.
const SHORTLIST: usize = 24;
/// The shots that are chosen together. A sample cannot tell the answers of many more apart.
const TOGETHER: usize = 5;
/// The worth of the best shot in a planned search.
const SEARCHING: f64 = 0.5;
/// The worth of a berth that is possible, though no fleet of the sample has it.
const UNSEEN: f64 = 1e-9;

/// Chooses the cells to fire at.
pub fn salvo<const W: usize>(
    evidence: &Evidence<W>,
    fleets: &[Spot],
    prospects: &[Prospect],
    options: Options,
) -> Vec<usize> {
    let shots = evidence.geometry.shots;
    let worths = match options.lookahead {
        true => far_sighted_worths(evidence, prospects, fleets),
        false => hit_worths(evidence, prospects, |_| 1.0),
    };
    let mut ranked: Vec<usize> = (0..worths.len()).filter(|&c| worths[c] > 0.0).collect();
    ranked.sort_by(|&a, &b| worths[b].total_cmp(&worths[a]));
    let mut cells = match options.lookahead && shots > 1 {
        true => together(
            evidence,
            &ranked[..ranked.len().min(SHORTLIST)],
            &worths,
            fleets,
        ),
        false => ranked.iter().copied().take(1).collect(),
    };
    ranked.retain(|&cell| !cells.contains(&cell) && !evidence.fired.has(cell));
    cells.extend(ranked.into_iter().take(shots - cells.len()));
    cells
}

fn worth_of_a_bit<const W: usize>(geometry: &Geometry<W>) -> f64 {
    if geometry.proximity || geometry.shots > 1 {
        1.1
    } else {
        0.3
    }
}

/// By cell, the chance of new damage. A first hit on a ship counts as `finding` its size.
fn hit_worths<const W: usize>(
    evidence: &Evidence<W>,
    prospects: &[Prospect],
    finding: impl Fn(f64) -> f64,
) -> Vec<f64> {
    let mut worths = vec![0.0; evidence.geometry.area];
    for prospect in prospects {
        let model = &evidence.geometry.models[prospect.model];
        let cells = model.shape(prospect.spot).cells;
        let worth = match cells.meets(evidence.fired) {
            true => prospect.chance,
            false => prospect.chance * finding(model.size as f64),
        };
        ((cells & !evidence.fired).cells()).for_each(|cell| worths[cell] += worth + UNSEEN);
    }
    worths
}

/// By cell, what a shot at it alone is worth, now and for the shots to come.
pub fn far_sighted_worths<const W: usize>(
    evidence: &Evidence<W>,
    prospects: &[Prospect],
    fleets: &[Spot],
) -> Vec<f64> {
    let (mut worths, rate, later) = match lookahead::usefulness(evidence, prospects) {
        Some(search) => (hit_worths(evidence, prospects, |_| 0.0), SEARCHING, search),
        None => (
            hit_worths(evidence, prospects, |size| (2.0 / size).sqrt()),
            worth_of_a_bit(&evidence.geometry),
            match evidence.geometry.proximity {
                true => sighting_entropies(evidence, fleets),
                false => damage_entropies(evidence, prospects),
            },
        ),
    };
    (worths.iter_mut().zip(later)).for_each(|(worth, later)| *worth += rate * later);
    worths
}

fn damage_entropies<const W: usize>(evidence: &Evidence<W>, prospects: &[Prospect]) -> Vec<f64> {
    let geometry = &evidence.geometry;
    let reports = 4 + 2 * geometry.ships();
    let mut chances = vec![0.0; geometry.area * reports];
    for prospect in prospects {
        let left = geometry.models[prospect.model].shape(prospect.spot).cells & !evidence.fired;
        let report = geometry.report(prospect.model, left.count() == 1);
        (left.cells()).for_each(|cell| chances[cell * reports + report] += prospect.chance);
    }
    let entropy = |chances: &[f64]| {
        bits(1.0 - chances.iter().sum::<f64>()) + chances.iter().map(|&c| bits(c)).sum::<f64>()
    };
    chances.chunks(reports).map(entropy).collect()
}

fn sighting_entropies<const W: usize>(evidence: &Evidence<W>, fleets: &[Spot]) -> Vec<f64> {
    let geometry = &evidence.geometry;
    let mut counts = vec![[0u32; 2]; geometry.area];
    for fleet in fleets.chunks(geometry.ships()) {
        let cells = geometry.union(fleet, |shape| shape.cells);
        let beside = geometry.union(fleet, |shape| shape.near) & !cells;
        cells.cells().for_each(|cell| counts[cell][0] += 1);
        beside.cells().for_each(|cell| counts[cell][1] += 1);
    }
    let total = (fleets.len() / geometry.ships()) as u32;
    let entropy = |&[hit, sighted]: &[u32; 2]| {
        let counts = [hit, sighted, total - hit - sighted];
        (counts
            .iter()
            .map(|&n| bits(f64::from(n) / f64::from(total))))
        .sum()
    };
    counts.iter().map(entropy).collect()
}

/// Two shots may ask the same question, and sorted reports hide which shot did what. So this picks
/// them one by one, each for what it adds, and then reconsiders each in turn.
fn together<const W: usize>(
    evidence: &Evidence<W>,
    shortlist: &[usize],
    worths: &[f64],
    fleets: &[Spot],
) -> Vec<usize> {
    let mut trial = Trial::new(evidence, shortlist, fleets);
    let alone: Vec<f64> = (0..shortlist.len())
        .map(|at| trial.entropy_with(at))
        .collect();
    let (shots, bit) = (
        evidence.geometry.shots.min(TOGETHER),
        worth_of_a_bit(&evidence.geometry),
    );
    let mut chosen: Vec<usize> = Vec::new();
    for round in 0..2 * shots - 1 {
        if round >= shots && !chosen.is_empty() {
            trial.take_back(chosen.remove(0));
        }
        let known = trial.entropy();
        let adds = |at: usize| match chosen.is_empty() {
            true => worths[shortlist[at]],
            false => worths[shortlist[at]] + bit * (trial.entropy_with(at) - known - alone[at]),
        };
        let unchosen = (0..shortlist.len()).filter(|at| !chosen.contains(at));
        // Probing a cell again is worse than nothing if it only muddles the answer.
        let useful = |&(at, adds): &(usize, f64)| adds > 1e-6 || !evidence.fired.has(shortlist[at]);
        let offers = unchosen.map(|at| (at, adds(at))).filter(useful);
        if let Some((at, _)) = best_by(offers, |&(_, adds)| adds) {
            trial.fire(at);
            chosen.push(at);
        }
    }
    chosen.into_iter().map(|at| shortlist[at]).collect()
}
