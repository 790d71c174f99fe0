//! Leagues whose meetings are known from the start: round-robins, full or thinned, and gauntlets.

use broadside_stats::{drawn_pairs, pair_count, pairs, trio_count, trios};

use crate::{Fixture, Plan, Style};

type Groups<'a> = Box<dyn Iterator<Item = Vec<usize>> + Send + 'a>;

pub(super) fn matches_a_round(plan: &Plan) -> u64 {
    let bots = plan.entrants.len();
    match (&plan.style, plan.rules.players()) {
        (Style::Gauntlet { .. }, 2) => bots as u64 - 1,
        (Style::Gauntlet { .. }, _) => 2 * pair_count(bots - 1),
        (style, 2) => style.opponents().map_or(pair_count(bots), |each| {
            (bots * each.min(bots - 1) / 2) as u64
        }),
        _ => 2 * trio_count(bots),
    }
}

pub(super) fn fixtures(plan: &Plan, rounds: u32) -> impl Iterator<Item = Fixture> {
    let drawn = plan.style.opponents().map(|each| draw(plan, each));
    let meetings = (1..=rounds)
        .flat_map(move |round| groups(plan, drawn.clone()).map(move |group| (round, group)));
    let matches = meetings.flat_map(move |(round, group)| plan.meeting(group, round));
    (plan.first_match..)
        .zip(matches)
        .map(|(number, fixture)| Fixture { number, ..fixture })
}

fn groups(plan: &Plan, drawn: Option<Vec<[usize; 2]>>) -> Groups<'_> {
    let bots = plan.entrants.len();
    match (drawn, &plan.style, plan.rules.players()) {
        (Some(drawn), ..) => Box::new(drawn.into_iter().map(Vec::from)),
        (_, Style::Gauntlet { .. }, 2) => Box::new((1..bots).map(|other| vec![0, other])),
        (_, Style::Gauntlet { .. }, _) => {
            Box::new(pairs(bots - 1).map(|[a, b]| vec![0, a + 1, b + 1]))
        }
        (.., 2) => Box::new(pairs(bots).map(Vec::from)),
        _ => Box::new(trios(bots).map(Vec::from)),
    }
}

fn draw(plan: &Plan, opponents: usize) -> Vec<[usize; 2]> {
    let (by_name, mut dice) = (plan.by_name(), plan.lots("opponents"));
    let drawn = drawn_pairs(by_name.len(), opponents, |bound| dice.below(bound));
    let entrants = |pair: [usize; 2]| pair.map(|at| by_name[at]);
    drawn.into_iter().map(entrants).collect()
}
