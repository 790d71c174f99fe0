//! Recognising a fleet that the opponent has laid before.

use super::belief::survivors;
use super::evidence::Evidence;
use super::geometry::Spot;
use crate::bots::admiral::information::log2;
use crate::bots::strategy::best_by;

const GAMES_KEPT: usize = 12;
const FLEETS_KEPT: usize = 1000;
/// How many repeats to credit an opponent with before any is seen.
const SUSPICION: f64 = 0.002;
/// Odds on a repeat, as logarithms: enough to act on, and enough to count as one.
const LIKELY: f64 = -2.0;
const PROVEN: f64 = 12.0;

/// What one earlier game left open about the opponent's fleet.
struct Memory {
    fleets: Vec<Spot>,
    /// Those that fit the present game too.
    fitting: Vec<Spot>,
    times_laid: f64,
}

#[derive(Default)]
pub struct PastFleets {
    memories: Vec<Memory>,
    /// Among recent games: those that repeated an earlier one, and those that could have.
    repeats: f64,
    chances: f64,
    repeating: bool,
}

impl PastFleets {
    /// The remembered fleets to play against, if a repeat is likely enough. `likelihood` is that of
    /// the evidence if the fleet is a new one.
    pub fn recognise<const W: usize>(
        &mut self,
        evidence: &Evidence<W>,
        likelihood: f64,
    ) -> Option<&[Spot]> {
        for memory in &mut self.memories {
            memory.fitting = survivors(evidence, &memory.fitting);
        }
        let weight = |m: &Memory| m.times_laid * m.fitting.len() as f64 / m.fleets.len() as f64;
        let best = best_by(&self.memories, |memory| weight(memory)).filter(|m| weight(m) > 0.0)?;
        let laid: f64 = self.memories.iter().map(|memory| memory.times_laid).sum();
        let prior = (self.repeats + SUSPICION) / (self.chances - self.repeats + 1.0);
        let odds = log2(prior * weight(best) / laid) - likelihood;
        self.repeating |= odds > PROVEN;
        (odds > LIKELY).then_some(&best.fitting)
    }

    /// Remembers the opponent's fleet, given the `fleets` that fit all of the game just ended.
    pub fn end_game<const W: usize>(&mut self, evidence: &Evidence<W>, fleets: &[Spot]) {
        if !self.memories.is_empty() {
            // Old games fade, so that a change of habit is soon followed.
            self.chances = 0.8 * self.chances + 1.0;
            self.repeats = 0.8 * self.repeats + f64::from(self.repeating);
        }
        let kept = fleets.len().min(FLEETS_KEPT * evidence.geometry.ships());
        let (mut fleets, mut times_laid) = (fleets[..kept].to_vec(), 1.0);
        if std::mem::take(&mut self.repeating) {
            self.memories.retain(|memory| {
                let fitting = survivors(evidence, &memory.fitting);
                let is_another = fitting.is_empty();
                if !is_another {
                    (fleets, times_laid) = (fitting, times_laid + memory.times_laid);
                }
                is_another
            });
        }
        self.memories.truncate(GAMES_KEPT - 1);
        let fitting = Vec::new();
        self.memories.insert(
            0,
            Memory {
                fleets,
                fitting,
                times_laid,
            },
        );
        for memory in &mut self.memories {
            memory.fitting.clone_from(&memory.fleets);
        }
    }
}
