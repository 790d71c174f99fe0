//! Games of target practice, added up. Only rounds that some bot has yet to play are kept whole.

use std::collections::{BTreeMap, HashMap};

use broadside_rules::Rules;
use broadside_stats::Histogram;

use crate::{Plan, SeatRecord, Style};

/// Up to this many bots, every pair is compared; beyond it, each with the first.
const ALL_PAIRS_UP_TO: usize = 6;

/// What one fleet cost a bot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    finished: bool,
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
        Cost {
            finished: seat.finished,
            turns: turns.into(),
            shots: shots.into(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Spread {
    pub turns: Histogram,
    pub shots: Histogram,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BotSpread {
    pub all: Spread,
    pub finished_turns: Histogram,
}

#[derive(Default)]
pub(crate) struct ScoreTally {
    pub(super) bots: BTreeMap<usize, BotSpread>,
    /// The earlier entrant's cost minus the later's.
    pub(super) differences: BTreeMap<(usize, usize), Spread>,
    /// How many bots play each round; 0 where bots are not compared.
    compared: usize,
    open_rounds: HashMap<u32, Vec<(usize, Vec<Cost>)>>,
}

impl ScoreTally {
    pub fn new(plan: &Plan) -> ScoreTally {
        ScoreTally {
            compared: match plan.style {
                Style::Score(_) => plan.entrants.len(),
                _ => 0,
            },
            ..ScoreTally::default()
        }
    }

    /// Adds the games of one match, which has no costs unless it was target practice.
    pub fn add(&mut self, entrant: usize, round: u32, costs: Vec<Cost>) {
        if costs.is_empty() {
            return;
        }
        let bot = self.bots.entry(entrant).or_default();
        for cost in &costs {
            bot.all.turns.add(cost.turns);
            bot.all.shots.add(cost.shots);
            if cost.finished {
                bot.finished_turns.add(cost.turns);
            }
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
        let spread = self.differences.entry(pair).or_default();
        for (a, b) in earlier.iter().zip(later) {
            spread.turns.add(a.turns - b.turns);
            spread.shots.add(a.shots - b.shots);
        }
    }
}
