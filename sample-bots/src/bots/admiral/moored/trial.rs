//! A salvo fired in thought at every fleet of a sample, to see how much its answer would tell.

use super::evidence::Evidence;
use super::geometry::{MISS, SIGHTED, Spot};
use crate::bots::admiral::information::{bits, token};

/// Answers are told apart by a hash. A rare clash only makes a salvo seem to tell a little less.
const ANSWER_SLOTS: usize = 1024;

pub struct Trial {
    /// By shortlisted cell and fleet: the ship there, or water, as a position in `targets`.
    found: Vec<Vec<u32>>,
    targets: Vec<Target>,
    /// By fleet: the tokens of the reports so far, added up, so that their order is lost.
    answers: Vec<u16>,
}

#[derive(Clone, Copy)]
struct Target {
    /// The shots that it takes to sink.
    left: i32,
    /// The tokens of its reports when it is hit and when it sinks.
    tokens: [u16; 2],
}

impl Target {
    #[inline]
    fn report(self) -> u16 {
        self.tokens[usize::from(self.left == 1)]
    }
}

impl Trial {
    pub fn new<const W: usize>(evidence: &Evidence<W>, cells: &[usize], fleets: &[Spot]) -> Trial {
        let (geometry, count) = (&evidence.geometry, fleets.len() / evidence.geometry.ships());
        let short = |report| (token(report) >> 48) as u16;
        let water = |report| Target {
            left: 0,
            tokens: [short(report); 2],
        };
        let mut targets = vec![water(MISS), water(SIGHTED)];
        let tokens = |model| [false, true].map(|sinks| short(geometry.report(model, sinks)));
        let tokens: Vec<[u16; 2]> = geometry.model_of.iter().map(|&m| tokens(m)).collect();
        let mut position = vec![0; geometry.area];
        (cells.iter().enumerate()).for_each(|(at, &cell)| position[cell] = at);
        let listed = cells.iter().copied().collect();
        let mut found = vec![vec![MISS as u32; count]; cells.len()];
        for (at, fleet) in fleets.chunks(geometry.ships()).enumerate() {
            if geometry.proximity {
                let near = geometry.union(fleet, |shape| shape.near) & listed;
                (near.cells()).for_each(|cell| found[position[cell]][at] = SIGHTED as u32);
            }
            for (ship, &spot) in fleet.iter().enumerate() {
                let cells = geometry.shape(ship, spot).cells;
                if cells.meets(listed) {
                    let target = targets.len() as u32;
                    ((cells & listed).cells()).for_each(|cell| found[position[cell]][at] = target);
                    let (left, tokens) = ((cells & !evidence.fired).count() as i32, tokens[ship]);
                    targets.push(Target { left, tokens });
                }
            }
        }
        let answers = vec![0; count];
        Trial {
            found,
            targets,
            answers,
        }
    }

    pub fn fire(&mut self, cell: usize) {
        for (answer, &found) in self.answers.iter_mut().zip(&self.found[cell]) {
            let target = &mut self.targets[found as usize];
            *answer = answer.wrapping_add(target.report());
            target.left -= 1;
        }
    }

    pub fn take_back(&mut self, cell: usize) {
        for (answer, &found) in self.answers.iter_mut().zip(&self.found[cell]) {
            let target = &mut self.targets[found as usize];
            target.left += 1;
            *answer = answer.wrapping_sub(target.report());
        }
    }

    pub fn entropy(&self) -> f64 {
        self.entropy_of(self.answers.iter().copied())
    }

    /// The entropy of the answer, were one more shot fired at `cell`.
    pub fn entropy_with(&self, cell: usize) -> f64 {
        let reports = self.found[cell]
            .iter()
            .map(|&at| self.targets[at as usize].report());
        self.entropy_of(
            reports
                .zip(&self.answers)
                .map(|(new, &old)| old.wrapping_add(new)),
        )
    }

    fn entropy_of(&self, answers: impl Iterator<Item = u16>) -> f64 {
        let mut counts = [0u32; ANSWER_SLOTS];
        answers.for_each(|answer| counts[usize::from(answer) % ANSWER_SLOTS] += 1);
        let seen = counts.iter().filter(|&&count| count > 0);
        (seen.map(|&count| bits(f64::from(count) / self.answers.len() as f64))).sum()
    }
}
