//! Looking ahead with single shots: playing out the whole search for the ships still hidden.
//!
//! The likeliest cell is not always the best. It may leave gaps that each need a shot of their own.

use super::evidence::Evidence;
use super::odds::Prospect;
use crate::bots::strategy::best_by;

/// Larger searches than this, in cells of berths, are not played out.
const MOST_CELLS: usize = 6_000;

/// What is left of the appeal of a cell that is not on the pattern being tried.
const OFF_PATTERN: f32 = 0.75;

struct Hideout {
    model: usize,
    cells: std::ops::Range<usize>,
    /// The chance that a given ship of the model is here.
    chance: f32,
    /// What it adds to the appeal of each of its cells.
    appeal: f32,
}

struct Lookahead {
    hideouts: Vec<Hideout>,
    /// The cells of every hideout, end to end.
    cells: Vec<usize>,
    /// By cell: the hideouts through it.
    through: Vec<Vec<usize>>,
    appeal: Vec<f32>,
    /// How many ships of each model are still hidden.
    hidden: Vec<usize>,
}

/// How well each cell, from 0 to 1, serves the search that should end soonest. `None` where
/// there is nothing to plan.
pub fn usefulness<const W: usize>(
    evidence: &Evidence<W>,
    prospects: &[Prospect],
) -> Option<Vec<f64>> {
    let geometry = &evidence.geometry;
    if geometry.shots > 1 || geometry.proximity {
        return None;
    }
    let search = Lookahead::new(evidence, prospects)?;
    let hidden = geometry
        .models
        .iter()
        .zip(&search.hidden)
        .filter(|(_, n)| **n > 0);
    let smallest = hidden.map(|(model, _)| model.size).min();
    // No pattern is sure to meet a ship of one cell.
    let spacing = smallest.filter(|&size| size > 1)?;
    let patterns = patterns(geometry.columns, geometry.area, spacing);
    let pattern = best_by(patterns, |pattern| -search.play_out(pattern))?;
    let appeal = search.appeal_with(&pattern);
    let top = appeal[most_appealing(&appeal)?];
    Some(
        appeal
            .iter()
            .map(|appeal| f64::from(appeal / top))
            .collect(),
    )
}

/// Weights by cell that favour every `spacing`th diagonal, in each way, and one that favours none.
fn patterns(columns: usize, area: usize, spacing: usize) -> Vec<Vec<f32>> {
    let mut patterns = vec![vec![1.0; area]];
    let slopes = if spacing == 2 {
        vec![1]
    } else {
        vec![1, spacing - 1]
    };
    for slope in slopes {
        patterns.extend((0..spacing).map(|offset| {
            let is_on = |cell| (cell % columns + slope * (cell / columns)) % spacing == offset;
            (0..area)
                .map(|cell| if is_on(cell) { 1.0 } else { OFF_PATTERN })
                .collect()
        }));
    }
    patterns
}

impl Lookahead {
    fn new<const W: usize>(evidence: &Evidence<W>, prospects: &[Prospect]) -> Option<Lookahead> {
        let geometry = &evidence.geometry;
        let shape =
            |prospect: &Prospect| geometry.models[prospect.model].shape(prospect.spot).cells;
        let is_hidden = |p: &&Prospect| p.chance > 0.0 && !shape(p).meets(evidence.fired);
        let unharmed: Vec<&Prospect> = prospects.iter().filter(is_hidden).collect();
        let cells: usize = unharmed.iter().map(|p| geometry.models[p.model].size).sum();
        if cells > MOST_CELLS {
            return None;
        }
        let mut ships = vec![0.0; geometry.models.len()];
        unharmed.iter().for_each(|p| ships[p.model] += p.chance);
        let mut search = Lookahead {
            hideouts: Vec::new(),
            cells: Vec::new(),
            through: (0..geometry.area).map(|_| Vec::with_capacity(32)).collect(),
            appeal: vec![0.0; geometry.area],
            hidden: ships.iter().map(|ships| (ships + 0.5) as usize).collect(),
        };
        for prospect in unharmed {
            // Large ships tend to turn up during the search for small ones.
            let size = geometry.models[prospect.model].size;
            let appeal = prospect.chance as f32 / (size * size) as f32;
            let start = search.cells.len();
            for cell in shape(prospect).cells() {
                search.cells.push(cell);
                search.through[cell].push(search.hideouts.len());
                search.appeal[cell] += appeal;
            }
            search.hideouts.push(Hideout {
                model: prospect.model,
                cells: start..search.cells.len(),
                chance: (prospect.chance / ships[prospect.model]) as f32,
                appeal,
            });
        }
        Some(search)
    }

    fn appeal_with(&self, pattern: &[f32]) -> Vec<f32> {
        self.appeal
            .iter()
            .zip(pattern)
            .map(|(a, p)| a * p)
            .collect()
    }

    /// Always fires at the most appealing cell, and counts the shots expected until every ship is met.
    fn play_out(&self, pattern: &[f32]) -> f64 {
        let mut appeal = self.appeal_with(pattern);
        let mut searched = vec![false; self.hideouts.len()];
        let mut met = vec![0.0f32; self.hidden.len()];
        let mut cost = 0.0;
        while let Some(cell) = most_appealing(&appeal) {
            for &at in &self.through[cell] {
                if !std::mem::replace(&mut searched[at], true) {
                    let hideout = &self.hideouts[at];
                    met[hideout.model] += hideout.chance;
                    for &other in &self.cells[hideout.cells.clone()] {
                        appeal[other] -= hideout.appeal * pattern[other];
                    }
                }
            }
            appeal[cell] = 0.0;
            let ships = met.iter().zip(&self.hidden);
            let ships = ships.flat_map(|(&met, &ships)| std::iter::repeat_n(met, ships));
            cost += f64::from(1.0 - ships.product::<f32>());
        }
        cost
    }
}

fn most_appealing(appeal: &[f32]) -> Option<usize> {
    // Positive floats sort as their bits do, and whole numbers compare several at a time.
    let top = appeal.iter().map(|x| x.to_bits() as i32).max()?;
    let top = Some(f32::from_bits(top as u32)).filter(|&top| top > 1e-6)?;
    appeal.iter().position(|&x| x == top)
}
