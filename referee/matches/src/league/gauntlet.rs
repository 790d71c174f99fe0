//! A gauntlet: the first entrant meets all the others.

use broadside_stats::pair_count;

use super::combinations::{group_at, position_of};
use super::format::{LeagueFormat, Matchmaking};

pub(super) const FORMAT: LeagueFormat = LeagueFormat {
    title: "gauntlet",
    round: "round",
    usual_rounds: |_| 1,
    matches_a_round: |plan| match plan.rules.players() {
        2 => plan.entrants.len() as u64 - 1,
        _ => 2 * pair_count(plan.entrants.len() - 1),
    },
    matchmaking: Matchmaking::Fixed {
        group_at: |plan, position| {
            let others = group_at(position, plan.rules.players() - 1).into_iter();
            [0].into_iter().chain(others.map(|it| it + 1)).collect()
        },
        position_of: |entrants| {
            let others = entrants.iter().filter_map(|entrant| entrant.checked_sub(1));
            entrants.contains(&0).then(|| position_of(others.collect()))
        },
        can_be_thinned: false,
    },
};
