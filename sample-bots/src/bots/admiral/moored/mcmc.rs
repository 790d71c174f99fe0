//! Markov chain Monte Carlo: random moves that turn a fleet which fits the evidence into another.
//!
//! Each move is exactly as likely as the move back, so in the long run so is every such fleet.

use broadside_rules::Dice;

use super::bits::Bits;
use super::evidence::Evidence;
use super::geometry::{Geometry, Spot, Spots};
use super::odds::Odds;

/// The spots of one model that would account for the same reports.
struct Group<const W: usize> {
    sum: u64,
    set: Spots<W>,
    list: Vec<Spot>,
}

/// The ways for two ships to account for the same reports between them: a group for each.
type Splits = Vec<(usize, usize)>;

/// The splits worked out so far, in the order of their sums.
type KnownSplits = Vec<(u64, Splits)>;

pub struct Sampler<'e, const W: usize> {
    evidence: &'e Evidence<W>,
    geometry: &'e Geometry<W>,
    /// Each model's groups, in the order of their sums.
    groups: Vec<Vec<Group<W>>>,
    /// The group of each spot, by model.
    group_of: Vec<Vec<u16>>,
    /// Pairs of ships that could be mistaken for each other.
    pairs: Vec<([usize; 2], KnownSplits)>,
    /// By ship: what the ships after it claim.
    later_claims: Vec<Bits<W>>,
    weights: Vec<usize>,
}

fn groups<const W: usize>(evidence: &Evidence<W>, model: usize) -> Vec<Group<W>> {
    let mut groups: Vec<Group<W>> = Vec::new();
    for &spot in &evidence.possible[model] {
        let share = evidence.share(model, spot);
        let sum = share.strike_sum.wrapping_add(share.near_sum);
        let at = groups.partition_point(|group| group.sum < sum);
        if groups.get(at).is_none_or(|group| group.sum != sum) {
            let (set, list) = (Spots::NONE, Vec::new());
            groups.insert(at, Group { sum, set, list });
        }
        groups[at].set.insert(spot);
        groups[at].list.push(spot);
    }
    groups
}

impl<'e, const W: usize> Sampler<'e, W> {
    pub fn new(evidence: &'e Evidence<W>) -> Self {
        let geometry = &*evidence.geometry;
        let groups: Vec<_> = (0..geometry.models.len())
            .map(|m| groups(evidence, m))
            .collect();
        let group_of = groups.iter().map(|groups| {
            let mut group_of = vec![0; Spots::<W>::CAPACITY];
            for (at, group) in (0..).zip(groups) {
                (group.list.iter()).for_each(|&spot| group_of[usize::from(spot)] = at);
            }
            group_of
        });
        let alike = |&[a, b]: &[usize; 2]| {
            let [a, b] = [a, b].map(|ship| geometry.model_of[ship]);
            let same_report =
                geometry.proximity || geometry.report(a, false) == geometry.report(b, false);
            // Two ships of one cell could only swap places.
            let only_swap = a == b && geometry.models[a].size == 1 && !geometry.proximity;
            same_report && !only_swap && groups[a].len() > 1 && groups[b].len() > 1
        };
        let pairs = (0..geometry.ships()).flat_map(|a| (0..a).map(move |b| [a, b]));
        Sampler {
            evidence,
            geometry,
            group_of: group_of.collect(),
            pairs: pairs.filter(alike).map(|pair| (pair, Vec::new())).collect(),
            groups,
            later_claims: vec![Bits::EMPTY; geometry.ships()],
            weights: Vec::new(),
        }
    }

    /// Gives every ship a chance to move, and adds the fleet to `odds`.
    pub fn step(&mut self, fleet: &mut [Spot], odds: &mut Odds, dice: &mut Dice) {
        for _ in 0..self.pairs.len().min(fleet.len().div_ceil(2)) {
            self.trade(dice.below(self.pairs.len()), fleet, dice);
        }
        let mut claimed = Bits::EMPTY;
        for ship in (0..fleet.len()).rev() {
            self.later_claims[ship] = claimed;
            claimed |= self.geometry.shape(ship, fleet[ship]).claim;
        }
        claimed = Bits::EMPTY;
        for ship in 0..fleet.len() {
            let others = claimed | self.later_claims[ship];
            match self.geometry.proximity {
                true => self.drift(ship, others, fleet, odds, dice),
                false => self.jump(ship, others, fleet, odds, dice),
            }
            claimed |= self.geometry.shape(ship, fleet[ship]).claim;
        }
    }

    #[inline]
    fn group(&self, ship: usize, spot: Spot) -> &Group<W> {
        let model = self.geometry.model_of[ship];
        &self.groups[model][usize::from(self.group_of[model][usize::from(spot)])]
    }

    /// Moves a ship to any free spot of its group. All of those count in `odds`, which takes most
    /// of the noise out of them.
    #[inline]
    fn jump(
        &self,
        ship: usize,
        others: Bits<W>,
        fleet: &mut [Spot],
        odds: &mut Odds,
        dice: &mut Dice,
    ) {
        let (model, group) = (self.geometry.model_of[ship], self.group(ship, fleet[ship]));
        if group.list.len() == 1 {
            return odds.add(model, fleet[ship]);
        }
        let free = group.set.and(self.geometry.room(ship, others));
        odds.spread(model, free, &group.list);
        fleet[ship] = free.draw(&group.list, dice);
    }

    /// Ships may share a sighting, so groups only suggest moves, and each must be checked.
    fn drift(
        &self,
        ship: usize,
        others: Bits<W>,
        fleet: &mut [Spot],
        odds: &mut Odds,
        dice: &mut Dice,
    ) {
        let (model, room) = (
            self.geometry.model_of[ship],
            self.geometry.room(ship, others),
        );
        let strikes = |spot| self.evidence.share(model, spot).strike_sum;
        for kind_of_move in 0..4 {
            let from = fleet[ship];
            let to = match kind_of_move {
                0 => dice.pick(&self.evidence.possible[model]).copied(),
                1 => self.nudged(model, from, dice),
                _ => dice.pick(&self.group(ship, from).list).copied(),
            };
            if let Some(to) =
                to.filter(|&to| to != from && room.has(to) && strikes(to) == strikes(from))
            {
                fleet[ship] = to;
                if !self.evidence.fits(fleet) {
                    fleet[ship] = from;
                }
            }
        }
        odds.add(model, fleet[ship]);
    }

    /// A possible spot whose bow is within a cell of this one's.
    fn nudged(&self, model: usize, spot: Spot, dice: &mut Dice) -> Option<Spot> {
        let (cells, columns) = (Bits::<W>::CAPACITY, self.geometry.columns);
        let bow = usize::from(spot) % cells + dice.below(3) + dice.below(3) * columns;
        let bow = bow.checked_sub(columns + 1).filter(|&bow| bow < cells)?;
        let down = self.geometry.models[model].size > 1 && dice.below(2) == 1;
        let spot = (bow + usize::from(down) * cells) as Spot;
        self.evidence.share(model, spot).possible.then_some(spot)
    }

    /// Lets two ships share out their reports anew, which neither could do by moving alone.
    fn trade(&mut self, pair: usize, fleet: &mut [Spot], dice: &mut Dice) {
        let ships = self.pairs[pair].0;
        let [a, b] = ships;
        let sum = (self.group(a, fleet[a]).sum).wrapping_add(self.group(b, fleet[b]).sum);
        let known = self.find_splits(pair, sum);
        let splits = &self.pairs[pair].1[known].1;
        if splits.is_empty() {
            return;
        }
        let mut others = Bits::EMPTY;
        for ship in (0..fleet.len()).filter(|&ship| ship != a && ship != b) {
            others |= self.geometry.shape(ship, fleet[ship]).claim;
        }
        let rooms = ships.map(|ship| self.geometry.room(ship, others));
        let group = |side: usize, at: usize| &self.groups[self.geometry.model_of[ships[side]]][at];
        let free = |side: usize, at: usize| group(side, at).set.and(rooms[side]);
        let mut total = 0;
        self.weights.clear();
        for &(for_a, for_b) in splits {
            total += free(0, for_a).count() * free(1, for_b).count();
            self.weights.push(total);
        }
        let roll = dice.below(total);
        let (for_a, for_b) = splits[self.weights.partition_point(|&weight| weight <= roll)];
        let to_a = free(0, for_a).draw(&group(0, for_a).list, dice);
        let to_b = free(1, for_b).draw(&group(1, for_b).list, dice);
        if !(self.geometry.shape(a, to_a).claim).meets(self.geometry.shape(b, to_b).cells) {
            let before = (fleet[a], fleet[b]);
            (fleet[a], fleet[b]) = (to_a, to_b);
            if self.geometry.proximity && !self.evidence.fits(fleet) {
                (fleet[a], fleet[b]) = before;
            }
        }
    }

    /// Where the splits of `sum` are kept for a pair. There are none if there is nothing to trade.
    fn find_splits(&mut self, pair: usize, sum: u64) -> usize {
        let (ships, known) = &mut self.pairs[pair];
        let at = known.partition_point(|&(other, _)| other < sum);
        if known.get(at).is_none_or(|&(other, _)| other != sum) {
            let [a, b] = ships.map(|ship| self.geometry.model_of[ship]);
            let splits = self.groups[a]
                .iter()
                .enumerate()
                .filter_map(|(for_a, group)| {
                    let rest = sum.wrapping_sub(group.sum);
                    let for_b = self.groups[b].binary_search_by_key(&rest, |group| group.sum);
                    Some((for_a, for_b.ok()?))
                });
            let mut splits: Splits = splits.collect();
            if splits.iter().filter(|(x, y)| a != b || x <= y).count() == 1 {
                splits.clear();
            }
            known.insert(at, (sum, splits));
        }
        at
    }
}
