//! The matches of a comparison come as twins: rounds 1 and 2, then 3 and 4. In the second the bots
//! change seats while the seats keep their starts, so the nth games of the two form a pair.

use super::{Next, Schedule, Size};
use crate::{Comparison, Fixture, Ledger, Luck, Plan};

/// Results wait in memory for those before them, so play must not run far ahead of a slow match.
const MOST_ROUNDS_AHEAD: u32 = 4_096;

pub(super) fn size(plan: &Plan, comparison: &Comparison) -> Size {
    let pairs = u64::from(comparison.max_games / 2);
    Size {
        matches: 2 * pairs.div_ceil(plan.games.into()),
        games: 2 * pairs,
    }
}

pub(super) struct Twins<'a> {
    pub plan: &'a Plan,
    pub comparison: &'a Comparison,
    pub rounds_opened: u32,
}

impl Twins<'_> {
    fn fixture(&self, round: u32) -> Fixture {
        let (plan, twins_before) = (self.plan, (round - 1) / 2);
        let seats = if round % 2 == 1 { [0, 1] } else { [1, 0] };
        let number = plan.first_match + u64::from(round - 1);
        let shared = plan.chance_of(&[0, 1], twins_before + 1);
        let pairs_left = self.comparison.max_games / 2 - twins_before * plan.games;
        Fixture {
            games: plan.games.min(pairs_left),
            chance: match self.comparison.luck {
                Luck::Mirrored => shared,
                Luck::Fresh => shared.numbered("twin", round.into()),
            },
            ..Fixture::new(plan, number, round, seats.into(), shared)
        }
    }
}

impl Schedule for Twins<'_> {
    fn next(&mut self, ledger: &Ledger) -> Next {
        let counted = ledger.done().matches as u32;
        let is_over = ledger.is_complete(self.plan)
            || u64::from(self.rounds_opened) == self.plan.size().matches;
        if is_over || self.rounds_opened >= counted + MOST_ROUNDS_AHEAD {
            return Next::Nothing;
        }
        self.rounds_opened += 1;
        Next::Play(self.fixture(self.rounds_opened))
    }
}
