//! The matches of a league that are all known before any is played. Each is found from its position
//! in the schedule, so that a shard spends no time on the matches of the others.

use std::cell::OnceCell;
use std::collections::HashMap;

use broadside_stats::drawn_pairs;

use super::match_set::{Ring, ring};
use super::shard::Shard;
use crate::league::Matchmaking;
use crate::{Fixture, Plan};

pub(super) struct FixedLeague<'a> {
    plan: &'a Plan,
    rounds: u32,
    matches_a_round: u64,
    group_at: fn(&Plan, u64) -> Vec<usize>,
    position_of: fn(&[usize]) -> Option<u64>,
    /// The pairs drawn by lot, which take the place of the style's groups.
    drawn: Option<Vec<[usize; 2]>>,
    drawn_positions: OnceCell<HashMap<Ring, u64>>,
}

impl<'a> FixedLeague<'a> {
    /// `None` for a run of another kind.
    pub fn of(plan: &'a Plan) -> Option<Self> {
        let league = plan.style.league()?;
        let format = league.name.format();
        let Matchmaking::Fixed {
            group_at,
            position_of,
            ..
        } = format.matchmaking
        else {
            return None;
        };
        let drawn = league.opponents.map(|each| draw_opponents(plan, each));
        let drawn_count = drawn.as_ref().map(|pairs| pairs.len() as u64);
        Some(FixedLeague {
            plan,
            rounds: league.rounds,
            matches_a_round: drawn_count.unwrap_or_else(|| (format.matches_a_round)(plan)),
            group_at,
            position_of,
            drawn,
            drawn_positions: OnceCell::new(),
        })
    }

    /// A trio meets once in each direction round the ring.
    fn matches_a_meeting(&self) -> u64 {
        self.plan.rules.players() as u64 - 1
    }

    /// The positions of all matches, or of those of one shard, from 0.
    pub fn positions(&self, shard: Option<Shard>) -> impl Iterator<Item = u64> + use<> {
        let (number, count) = shard.map_or((1, 1), |it| (it.number(), it.count()));
        let matches = self.matches_a_round * u64::from(self.rounds);
        (u64::from(number - 1)..matches).step_by(count as usize)
    }

    pub fn fixture(&self, position: u64) -> Fixture {
        let (round, within) = (
            position / self.matches_a_round,
            position % self.matches_a_round,
        );
        let (meeting, direction) = (
            within / self.matches_a_meeting(),
            within % self.matches_a_meeting(),
        );
        let group = match &self.drawn {
            Some(pairs) => pairs[meeting as usize].into(),
            None => (self.group_at)(self.plan, meeting),
        };
        let mut matches = self.plan.meeting(group, round as u32 + 1);
        Fixture {
            number: self.plan.first_match + position,
            ..matches
                .nth(direction as usize)
                .expect("a meeting has that many")
        }
    }

    /// Whether the match of `seats` in `round` is one of those of `shard`.
    pub fn is_in_shard(&self, shard: Shard, seats: &[usize], round: u32) -> bool {
        let meeting = match &self.drawn {
            Some(pairs) => {
                let index = || pairs.iter().map(|pair| ring(pair)).zip(0..).collect();
                let positions = self.drawn_positions.get_or_init(index);
                positions.get(&ring(seats)).copied()
            }
            None => (self.position_of)(seats),
        };
        meeting.is_some_and(|meeting| {
            let earlier_rounds = u64::from(round - 1) * self.matches_a_round;
            let first = earlier_rounds + meeting * self.matches_a_meeting();
            let mut matches = self.plan.meeting(seats.into(), round).zip(first..);
            matches.any(|(fixture, position)| {
                ring(&fixture.seats) == ring(seats)
                    && Shard::holding(position, shard.count()) == shard
            })
        })
    }
}

fn draw_opponents(plan: &Plan, each: usize) -> Vec<[usize; 2]> {
    let (bots, mut dice) = (plan.drawn(), plan.lots("opponents"));
    let drawn = drawn_pairs(bots.len(), each, |bound| dice.below(bound));
    let entrants = |pair: [usize; 2]| pair.map(|at| bots[at]);
    drawn.into_iter().map(entrants).collect()
}
