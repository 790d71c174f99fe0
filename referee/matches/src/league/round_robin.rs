//! A round-robin: every bot meets every other, in pairs or in trios.

use broadside_stats::{pair_count, trio_count};

use super::combinations::{group_at, position_of};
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
        group_at: |plan, position| group_at(position, plan.rules.players()),
        position_of: |entrants| Some(position_of(entrants.to_vec())),
        can_be_thinned: true,
    },
};
