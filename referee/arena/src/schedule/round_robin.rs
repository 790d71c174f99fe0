//! Everyone meets everyone.

use itertools::Itertools;

use crate::{Fixture, Plan};

pub(super) fn matches_a_round(plan: &Plan) -> u64 {
    let bots = plan.entrants.len() as u64;
    match plan.rules.players() {
        2 => bots * (bots - 1) / 2,
        _ => bots * (bots - 1) * (bots - 2) / 3,
    }
}

pub(super) fn fixtures(plan: &Plan, rounds: u32) -> impl Iterator<Item = Fixture> {
    let players = plan.rules.players();
    let meetings = (1..=rounds).flat_map(move |round| {
        (0..plan.entrants.len())
            .combinations(players)
            .map(move |group| (round, group))
    });
    // A trio plays once in each direction round the ring.
    let matches = meetings.flat_map(move |(round, mut group)| {
        group.sort_by_key(|&entrant| &plan.entrants[entrant].name);
        let chance = plan.chance_of(&group, round);
        chance.derive("seating").dice().shuffle(&mut group);
        (1..players as u64).map(move |direction| {
            group.reverse();
            (
                round,
                group.clone(),
                chance.numbered("direction", direction),
            )
        })
    });
    (plan.first_match..)
        .zip(matches)
        .map(|(number, (round, seats, chance))| Fixture::new(plan, number, round, seats, chance))
}
