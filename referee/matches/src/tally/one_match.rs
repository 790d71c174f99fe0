//! The games of one match, added up.

use super::bot::BotTally;
use super::practice::Cost;
use crate::{Fixture, GameRecord, Plan, ReplyTimes, Results, Style};

pub(crate) struct MatchTally {
    pub entrants: Vec<usize>,
    pub round: u32,
    pub games: u32,
    games_planned: u32,
    pub seats: Vec<BotTally>,
    pub times: Vec<ReplyTimes>,
    /// The results of each seat against each later one, by place.
    pub pairs: [[Results; 3]; 2],
    /// In target practice, what each fleet cost.
    pub costs: Vec<Cost>,
    /// In a comparison, what the new bot took from each game.
    pub half_points: Vec<u8>,
}

impl MatchTally {
    pub fn new(fixture: &Fixture, entrants: &[usize]) -> MatchTally {
        MatchTally {
            entrants: entrants.to_vec(),
            round: fixture.round,
            games: 0,
            games_planned: fixture.games,
            seats: vec![BotTally::default(); entrants.len()],
            times: vec![ReplyTimes::default(); entrants.len()],
            pairs: Default::default(),
            costs: Vec::new(),
            half_points: Vec::new(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.games == self.games_planned
    }

    pub fn add(&mut self, plan: &Plan, game: &GameRecord) {
        self.games += 1;
        if let [alone] = &game.seats[..] {
            self.costs.push(Cost::of(&plan.rules, alone));
        }
        if let (Style::Compare(_), &[seated_first, _]) = (&plan.style, &self.entrants[..]) {
            let [new, old] = [seated_first, 1 - seated_first].map(|seat| game.seats[seat].place);
            self.half_points.push((old.cmp(&new) as i8 + 1) as u8);
        }
        for (seat, own) in game.seats.iter().enumerate() {
            let name = &plan.entrants[self.entrants[seat]].name;
            self.seats[seat].add(&plan.rules, name, game, seat);
            self.times[seat].add_game(own);
            for (later, other) in game.seats.iter().enumerate().skip(seat + 1) {
                self.pairs[seat][later].count(other.place.cmp(&own.place));
            }
        }
    }
}
