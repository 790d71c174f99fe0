//! One match of a schedule, and all the chance in it.

use broadside_protocol::{Message, NO_CLOCK_MS, PROTOCOL, Start};
use broadside_rules::{Dice, Ending, Key};
use serde::{Deserialize, Serialize};

use crate::{First, Plan};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fixture {
    pub number: u64,
    /// The round counts from 1. With `seats`, it tells this match from every other of the run.
    pub round: u32,
    /// Positions in the plan's entrants. A single one means target practice.
    pub seats: Vec<usize>,
    pub games: u32,
    /// The seat that starts the first game.
    pub opener: usize,
    pub chance: Key,
}

impl Plan {
    /// A match's chance follows from names, not positions, so a new bot changes no one else's games.
    pub(crate) fn chance_of(&self, entrants: &[usize], round: u32) -> Key {
        let mut key = Key::from_seed(&self.seed);
        for entrant in entrants.iter().map(|&entrant| &self.entrants[entrant]) {
            key = key.numbered(&entrant.name, entrant.revision.into());
        }
        key.derive("round").numbered("round", round.into())
    }

    pub(crate) fn lots(&self, purpose: &str) -> Dice {
        Key::from_seed(&self.seed).derive(purpose).dice()
    }

    /// The unnumbered matches of a group in a league, seated by lot. A trio plays once in each
    /// direction round the ring.
    pub(crate) fn meeting(
        &self,
        mut group: Vec<usize>,
        round: u32,
    ) -> impl Iterator<Item = Fixture> {
        group.sort_by_key(|&entrant| &self.entrants[entrant].name);
        let chance = self.chance_of(&group, round);
        chance.derive("seating").dice().shuffle(&mut group);
        (1..group.len() as u64).map(move |direction| {
            group.reverse();
            let chance = chance.numbered("direction", direction);
            Fixture::new(self, 0, round, group.clone(), chance)
        })
    }
}

/// Gives the matches their numbers, counting from `first`.
pub(crate) fn numbered(
    matches: impl Iterator<Item = Fixture>,
    first: u64,
) -> impl Iterator<Item = Fixture> {
    let numbered = matches.zip(first..);
    numbered.map(|(fixture, number)| Fixture { number, ..fixture })
}

impl Fixture {
    pub fn new(plan: &Plan, number: u64, round: u32, seats: Vec<usize>, chance: Key) -> Self {
        let opener = chance.derive("lots").dice().below(seats.len());
        Fixture {
            number,
            round,
            seats,
            games: plan.games,
            opener,
            chance,
        }
    }

    pub fn is_practice(&self) -> bool {
        self.seats.len() == 1
    }

    pub(crate) fn start_message(
        &self,
        plan: &Plan,
        game: u32,
        seat: usize,
        first: usize,
    ) -> Message {
        let clock = plan.entrants[self.seats[seat]].clock;
        let (seed, secret) = self.player_key(plan, game, seat).seed_and_secret();
        Message::Start(Box::new(Start {
            protocol: PROTOCOL,
            game,
            games: self.games,
            turn_ms: clock.turn_ms.unwrap_or(NO_CLOCK_MS),
            bank_ms: clock.bank_ms,
            seat: seat as u8,
            first: first as u8,
            seed,
            secret,
            rules: plan.rules.settings().clone(),
        }))
    }

    /// The key of a player's `seed` and `secret`.
    pub(crate) fn player_key(&self, plan: &Plan, game: u32, seat: usize) -> Key {
        let earlier = plan.laid_fleets().filter(|_| self.is_practice());
        let earlier = earlier.and_then(|laid| laid.keys.get(self.fleet_index(plan, game)));
        earlier.map_or_else(|| self.seat_key("player", game, seat), |&key| key)
    }

    /// In target practice, which of the run's fleets a game has, counted from 0.
    pub(crate) fn fleet_index(&self, plan: &Plan, game: u32) -> usize {
        (self.round - 1) as usize * plan.games as usize + game as usize - 1
    }

    /// The dice for a fleet that the referee lays in a seat's place.
    pub(crate) fn fleet_dice(&self, game: u32, seat: usize) -> Dice {
        self.seat_key("fleet", game, seat).dice()
    }

    fn seat_key(&self, purpose: &str, game: u32, seat: usize) -> Key {
        self.chance
            .numbered(purpose, u64::from(game) << 8 | seat as u64)
    }

    /// Who starts the game after one that `first` started.
    pub fn next_first(&self, rule: First, first: usize, ending: &Ending) -> usize {
        let loser = ending.loser().filter(|_| rule == First::Loser);
        loser.unwrap_or(first + 1) % self.seats.len()
    }
}
