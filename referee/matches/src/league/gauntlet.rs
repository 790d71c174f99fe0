//! A gauntlet: the first entrant meets all the others.

use broadside_stats::{pair_count, pairs};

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
        groups: |plan| match plan.rules.players() {
            2 => Box::new((1..plan.entrants.len()).map(|other| vec![0, other])),
            _ => Box::new(pairs(plan.entrants.len() - 1).map(|[a, b]| vec![0, a + 1, b + 1])),
        },
        has_group: |entrants| entrants.contains(&0),
        can_be_thinned: false,
    },
};
