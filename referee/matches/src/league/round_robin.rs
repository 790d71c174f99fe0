//! A round-robin: every bot meets every other, in pairs or in trios.

use broadside_stats::{pair_count, pairs, trio_count, trios};

use super::format::{LeagueFormat, Matchmaking};

pub(super) const FORMAT: LeagueFormat = LeagueFormat {
    title: "round-robin",
    round: "round",
    usual_rounds: |_| 1,
    matches_a_round: |plan| match plan.rules.players() {
        2 => pair_count(plan.entrants.len()),
        _ => 2 * trio_count(plan.entrants.len()),
    },
    matchmaking: Matchmaking::Fixed {
        groups: |plan| match plan.rules.players() {
            2 => Box::new(pairs(plan.entrants.len()).map(Vec::from)),
            _ => Box::new(trios(plan.entrants.len()).map(Vec::from)),
        },
        has_group: |_| true,
        can_be_thinned: true,
    },
};
