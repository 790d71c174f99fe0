//! What the fleets of target practice cost the bots.

use std::collections::{BTreeMap, HashMap};

use broadside_rules::Rules;
use broadside_stats::Histogram;

use crate::{Plan, SeatRecord};

/// Up to this many bots, every pair is compared; beyond it, each with the first.
const ALL_PAIRS_UP_TO: usize = 6;

/// What one fleet cost a bot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    turns: i64,
    shots: i64,
}

impl Cost {
    /// A game that was not won counts as full salvos up to the turn limit.
    pub fn of(rules: &Rules, seat: &SeatRecord) -> Cost {
        let (limit, salvo) = (rules.settings().max_turns, rules.settings().shots);
        let (turns, shots) = match seat.finished {
            true => (seat.turns, seat.shots),
            false => (limit, u32::from(limit) * u32::from(salvo.unwrap_or(0))),
        };
        let (turns, shots) = (turns.into(), shots.into());
        Cost { turns, shots }
    }
}

/// The turns and the shots of many fleets.
#[derive(Clone, Debug, Default)]
pub struct Costs {
    pub turns: Histogram,
    pub shots: Histogram,
}

impl Costs {
    pub(super) fn add(&mut self, cost: Cost) {
        self.turns.add(cost.turns);
        self.shots.add(cost.shots);
    }
}

/// Compares bots fleet by fleet. Only the rounds that some bot has yet to play are kept whole.
pub(super) struct Differences {
    pub by_pair: BTreeMap<(usize, usize), Costs>,
    /// How many bots play each round.
    compared: usize,
    open_rounds: HashMap<u32, Vec<(usize, Vec<Cost>)>>,
}

impl Differences {
    pub fn new(plan: &Plan) -> Differences {
        Differences {
            by_pair: BTreeMap::new(),
            compared: plan.entrants.len(),
            open_rounds: HashMap::new(),
        }
    }

    /// Adds the games of one match, which has no costs unless it was target practice.
    pub fn add(&mut self, entrant: usize, round: u32, costs: Vec<Cost>) {
        if costs.is_empty() {
            return;
        }
        let mut played = self.open_rounds.remove(&round).unwrap_or_default();
        for (other, other_costs) in &played {
            match entrant < *other {
                true => self.compare((entrant, *other), &costs, other_costs),
                false => self.compare((*other, entrant), other_costs, &costs),
            }
        }
        played.push((entrant, costs));
        if played.len() < self.compared {
            self.open_rounds.insert(round, played);
        }
    }

    fn compare(&mut self, pair: (usize, usize), earlier: &[Cost], later: &[Cost]) {
        if pair.0 > 0 && self.compared > ALL_PAIRS_UP_TO {
            return;
        }
        let differences = self.by_pair.entry(pair).or_default();
        for (a, b) in earlier.iter().zip(later) {
            differences.turns.add(a.turns - b.turns);
            differences.shots.add(a.shots - b.shots);
        }
    }
}
