//! The reports so far, as sums that a fleet must meet.
//!
//! A *total* is the number of equal reports in one salvo. Each berth would account for some of
//! them, and a fleet fits when its berths add up to every total exactly.

use std::rc::Rc;

use broadside_protocol::{Effect, Salvo};

use super::bits::Bits;
use super::geometry::{Geometry, SIGHTED, Spot, report_number};
use crate::bots::admiral::information::token;

/// What one berth would account for.
#[derive(Clone, Default)]
pub struct Share {
    pub possible: bool,
    /// A total for each report of `hit` or `sunk`.
    pub strikes: Vec<usize>,
    /// The tokens of `strikes`, added up.
    pub strike_sum: u64,
    /// The same for shots near it. These do not add up over a fleet: ships may share one.
    pub near_sum: u64,
}

pub struct Evidence<const W: usize> {
    pub geometry: Rc<Geometry<W>>,
    pub fired: Bits<W>,
    pub totals: Vec<i32>,
    /// What each spot would account for, by model.
    pub shares: Vec<Vec<Share>>,
    /// By model: the spots that no report rules out on its own.
    pub possible: Vec<Vec<Spot>>,
    /// By cell: for each shot at it, the total of its salvo's shots on or beside a ship.
    pub near_totals: Vec<Vec<usize>>,
    near_tokens: Vec<u64>,
    strike_sum: u64,
    near_sum: u64,
    all_sunk: bool,
    /// Whether the game went on after the latest salvo, with no call to identify.
    pub still_afloat: bool,
    /// Identifications that were wrong.
    pub refuted: Vec<Bits<W>>,
}

impl<const W: usize> Evidence<W> {
    pub fn new(geometry: Rc<Geometry<W>>) -> Self {
        let shares = geometry.models.iter().map(|model| {
            let mut shares = vec![Share::default(); 2 * Bits::<W>::CAPACITY];
            (model.spots.iter()).for_each(|&spot| shares[usize::from(spot)].possible = true);
            shares
        });
        Evidence {
            fired: Bits::EMPTY,
            totals: Vec::new(),
            shares: shares.collect(),
            possible: geometry.models.iter().map(|m| m.spots.clone()).collect(),
            near_totals: vec![Vec::new(); geometry.area],
            near_tokens: vec![0; geometry.area],
            strike_sum: 0,
            near_sum: 0,
            all_sunk: false,
            still_afloat: false,
            refuted: Vec::new(),
            geometry,
        }
    }

    #[inline]
    pub fn share(&self, model: usize, spot: Spot) -> &Share {
        &self.shares[model][usize::from(spot)]
    }

    pub fn record(&mut self, salvo: &Salvo) {
        let geometry = self.geometry.clone();
        let board = geometry.rules.board();
        let mut shots: Vec<usize> = salvo.cells.iter().map(|&cell| board.index(cell)).collect();
        shots.retain(|&cell| {
            let answered = geometry.proximity || !self.fired.has(cell);
            self.fired.insert(cell);
            answered
        });
        self.still_afloat = false;
        let totals = self.add_totals(salvo, &shots);
        let shot: Bits<W> = shots.iter().copied().collect();
        self.rule_out(|evidence, model, spot| {
            let reach = geometry.models[model].shape(spot).near;
            !reach.meets(shot) || evidence.add_share(model, spot, &shots, &totals)
        });
    }

    /// Returns the number of each kind of report that the salvo has, with its total.
    fn add_totals(&mut self, salvo: &Salvo, shots: &[usize]) -> Vec<(usize, usize)> {
        let (geometry, mut totals) = (self.geometry.clone(), Vec::new());
        let mut count = |report: usize, counts: &mut Vec<i32>| {
            let total = total_of(&totals, report).unwrap_or_else(|| {
                totals.push((report, counts.len()));
                counts.push(0);
                counts.len() - 1
            });
            counts[total] += 1;
            token(total)
        };
        for report in &salvo.reports {
            let struck = report.result <= Effect::Hit;
            if struck {
                let class = report.class.as_ref();
                let class = class.and_then(|class| geometry.rules.ship_of(class));
                let number = report_number(report.result == Effect::Sunk, class);
                self.strike_sum = (self.strike_sum).wrapping_add(count(number, &mut self.totals));
            }
            if geometry.proximity && (struck || report.result == Effect::Sighted) {
                self.near_sum = (self.near_sum).wrapping_add(count(SIGHTED, &mut self.totals));
            }
        }
        if let Some(total) = total_of(&totals, SIGHTED) {
            for &cell in shots {
                self.near_totals[cell].push(total);
                self.near_tokens[cell] = self.near_tokens[cell].wrapping_add(token(total));
            }
        }
        totals
    }

    /// Credits a spot with its reports, or gives false if it would have brought some that did not come.
    fn add_share(
        &mut self,
        model: usize,
        spot: Spot,
        shots: &[usize],
        totals: &[(usize, usize)],
    ) -> bool {
        let shape = self.geometry.models[model].shape(spot);
        let within = |cells: Bits<W>| shots.iter().filter(|&&cell| cells.has(cell)).count();
        let struck = within(shape.cells);
        let sunk =
            usize::from(struck > 0 && !self.geometry.proximity && !shape.cells.meets(!self.fired));
        let near = usize::from(self.geometry.proximity) * within(shape.near);
        let caused = [
            (self.geometry.report(model, false), struck - sunk),
            (self.geometry.report(model, true), sunk),
            (SIGHTED, near),
        ];
        let share = &mut self.shares[model][usize::from(spot)];
        for (report, count) in caused.into_iter().filter(|&(_, count)| count > 0) {
            let total = total_of(totals, report);
            let Some(total) = total.filter(|&total| self.totals[total] >= count as i32) else {
                return false;
            };
            let tokens = token(total).wrapping_mul(count as u64);
            if report == SIGHTED {
                share.near_sum = share.near_sum.wrapping_add(tokens);
            } else {
                share.strike_sum = share.strike_sum.wrapping_add(tokens);
                share.strikes.extend(std::iter::repeat_n(total, count));
            }
        }
        true
    }

    fn rule_out(&mut self, mut keep: impl FnMut(&mut Self, usize, Spot) -> bool) {
        for model in 0..self.possible.len() {
            let mut spots = std::mem::take(&mut self.possible[model]);
            spots.retain(|&spot| {
                let possible = keep(self, model, spot);
                self.shares[model][usize::from(spot)].possible = possible;
                possible
            });
            self.possible[model] = spots;
        }
    }

    /// A call to identify tells that every ship lies on cells already fired at.
    pub fn record_all_sunk(&mut self) {
        self.all_sunk = true;
        self.record_within(self.fired);
    }

    /// The whole fleet lies within `cells`.
    pub fn record_within(&mut self, cells: Bits<W>) {
        let geometry = self.geometry.clone();
        self.rule_out(|_, model, spot| !geometry.models[model].shape(spot).cells.meets(!cells));
    }

    /// Whether a legal fleet would have brought exactly the answers heard.
    pub fn fits(&self, fleet: &[Spot]) -> bool {
        let mut strike_sum = 0u64;
        for (&model, &spot) in self.geometry.model_of.iter().zip(fleet) {
            let share = self.share(model, spot);
            if !share.possible {
                return false;
            }
            strike_sum = strike_sum.wrapping_add(share.strike_sum);
        }
        strike_sum == self.strike_sum && self.fits_sightings(fleet) && self.fits_verdicts(fleet)
    }

    fn fits_sightings(&self, fleet: &[Spot]) -> bool {
        !self.geometry.proximity || {
            let near = self.geometry.union(fleet, |shape| shape.near) & self.fired;
            let tokens = near.cells().map(|cell| self.near_tokens[cell]);
            tokens.fold(0, u64::wrapping_add) == self.near_sum
        }
    }

    fn fits_verdicts(&self, fleet: &[Spot]) -> bool {
        let cells = || self.geometry.union(fleet, |shape| shape.cells);
        match self.all_sunk {
            true => !self.refuted.contains(&cells()),
            // Damage reports count the ships sunk, so they have settled this already.
            false => !(self.still_afloat && self.geometry.proximity) || cells().meets(!self.fired),
        }
    }
}

fn total_of(totals: &[(usize, usize)], report: usize) -> Option<usize> {
    let found = totals.iter().find(|&&(number, _)| number == report);
    found.map(|&(_, total)| total)
}
