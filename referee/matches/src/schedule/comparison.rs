//! The matches of a comparison come as twins: rounds 1 and 2, then 3 and 4. In the second the bots
//! change seats while the seats keep their starts, so the nth games of the two form a pair.

use crate::{Comparison, Fixture, Luck, Plan, Size, Tally};

/// Results wait in memory for those before them, so play must not run far ahead of a slow match.
const MOST_ROUNDS_AHEAD: u32 = 4_096;

impl Comparison {
    pub(super) fn size(&self, plan: &Plan) -> Size {
        let pairs = u64::from(self.max_games / 2);
        Size {
            matches: 2 * pairs.div_ceil(plan.games.into()),
            games: 2 * pairs,
        }
    }

    pub(super) fn schedule(self, plan: &Plan) -> impl FnMut(&Tally) -> Option<Fixture> {
        let mut round = 0;
        move |tally| {
            let is_over = tally.is_complete(plan) || u64::from(round) == self.size(plan).matches;
            if is_over || round >= tally.done().matches as u32 + MOST_ROUNDS_AHEAD {
                return None;
            }
            round += 1;
            Some(self.fixture(plan, round))
        }
    }

    fn fixture(&self, plan: &Plan, round: u32) -> Fixture {
        let twins_before = (round - 1) / 2;
        let seats = if round % 2 == 1 { [0, 1] } else { [1, 0] };
        let number = plan.first_match + u64::from(round - 1);
        let shared = plan.chance_of(&[0, 1], twins_before + 1);
        let pairs_left = self.max_games / 2 - twins_before * plan.games;
        Fixture {
            games: plan.games.min(pairs_left),
            chance: match self.luck {
                Luck::Mirrored => shared,
                Luck::Fresh => shared.numbered("twin", round.into()),
            },
            ..Fixture::new(plan, number, round, seats.into(), shared)
        }
    }
}
