//! Plays the games of one match between players.

mod bot;
mod earlier_fleets;
mod ends;
mod forfeit;
mod giving_up;
mod laid_fleets;
mod notes;
mod player;
mod timekeeper;
mod watch;

use std::time::Duration;

use arrayvec::ArrayVec;
use broadside_rules::{Action, Ending, Event, Game, Request};

pub use bot::Bot;
pub use forfeit::{Diagnose, FaultContext};
pub use player::{Answered, Player, Question};
pub use watch::{Traffic, Watch};

use crate::record::{ActionReader, ActionWriter};
use crate::{Error, Fault, Fixture, GameId, GameRecord, Plan, Result, SeatRecord};

/// Plays a match a game at a time.
pub struct Match<'a> {
    plan: &'a Plan,
    fixture: &'a Fixture,
    players: Vec<Box<dyn Player + 'a>>,
    played: u32,
    first: usize,
}

impl Fixture {
    pub fn new_game<'r>(&self, plan: &'r Plan, first: usize) -> Game<'r> {
        match self.is_practice() {
            true => Game::practice(&plan.rules),
            false => Game::new(&plan.rules, first),
        }
    }
}

impl<'a> Match<'a> {
    pub fn new(plan: &'a Plan, fixture: &'a Fixture, players: Vec<Box<dyn Player + 'a>>) -> Self {
        Match {
            plan,
            fixture,
            players,
            played: 0,
            first: fixture.opener,
        }
    }

    pub fn is_over(&self) -> bool {
        self.played == self.fixture.games
    }

    /// Sets the time budget for the next game, of each seat that has one.
    pub fn set_budgets(&mut self, budget_of: impl Fn(usize) -> Option<Duration>) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if let Some(budget) = budget_of(seat) {
                player.set_budget(budget);
            }
        }
    }

    pub fn play_game(&mut self) -> Result<GameRecord> {
        let (plan, first) = (self.plan, self.first);
        self.played += 1;
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.hear(&self.fixture.start_message(plan, self.played, seat, first));
        }
        let mut game = self.fixture.new_game(plan, first);
        let mut actions = ActionWriter::new(&plan.rules);
        let mut faults = vec![None; self.players.len()];
        while let Some(request) = game.request() {
            let event = match self.ask(&mut game, request)? {
                Ok(event) => event,
                Err(mut fault) => {
                    (fault.stage, fault.turn) = (request.stage, request.turn);
                    faults[request.seat] = Some(fault);
                    self.forfeit(&mut game, request.seat)
                }
            };
            self.tell(&game, |seat| event.news_for(&plan.rules, seat));
            actions.push(&event.action);
        }
        let ending = game.ending().expect("a game that asks nothing has ended");
        self.tell(&game, |seat| ending.news_for(seat));
        self.first = self.fixture.next_first(plan.first, first, ending);
        Ok(GameRecord {
            id: GameId(self.fixture.number, self.played),
            first,
            end: ending.reason,
            seats: self.close_seats(&game, ending, faults),
            play: actions.finish(),
        })
    }

    fn ask(&mut self, game: &mut Game, request: Request) -> Result<Answered> {
        let Some((before, [player, after @ ..])) = self.players.split_at_mut_checked(request.seat)
        else {
            return self.lay_target(game, request.seat).map(Ok);
        };
        let others = before.iter_mut().chain(after);
        let mut idle: ArrayVec<_, 2> = others.filter_map(|other| other.process()).collect();
        player.answer(Question::new(&self.plan.rules, game, request), &mut idle)
    }

    /// The fleet of a seat that has no player, in target practice.
    fn lay_target(&self, game: &mut Game, seat: usize) -> Result<Event> {
        let (rules, fixture) = (&self.plan.rules, self.fixture);
        let fleet = match self.plan.laid_fleets() {
            Some(laid) => {
                let packed = laid.fleets.get(fixture.fleet_index(self.plan, self.played));
                match packed.and_then(|packed| ActionReader::new(rules, packed).action()) {
                    Some(Action::Place(fleet)) => fleet,
                    _ => return Err(Error::Damaged("a fleet is missing from the plan".into())),
                }
            }
            None => {
                let fleet = rules.uniform_fleet(&mut fixture.fleet_dice(self.played, seat));
                fleet.ok_or_else(|| Error::input("this fleet is too tight to lay uniformly"))?
            }
        };
        let placed = game.play(Action::Place(fleet));
        Ok(placed.expect("a seat without a player only places"))
    }

    fn forfeit(&self, game: &mut Game, seat: usize) -> Event {
        let (rules, fixture) = (&self.plan.rules, self.fixture);
        let fleet = || rules.random_fleet(&mut fixture.fleet_dice(self.played, seat));
        let stand_in = game.needs_stand_in().then(fleet);
        game.play(Action::Forfeit { stand_in })
            .expect("whoever is asked may forfeit")
    }

    fn tell(&mut self, game: &Game, news: impl Fn(usize) -> Option<broadside_protocol::Message>) {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if let Some(news) = news(seat).filter(|_| !game.has_forfeited(seat)) {
                player.hear(&news);
            }
        }
    }

    fn close_seats(
        &mut self,
        game: &Game,
        ending: &Ending,
        faults: Vec<Option<Box<Fault>>>,
    ) -> Vec<SeatRecord> {
        if self.is_over() {
            // All are told before any is waited for, so that they leave together.
            self.players.iter_mut().for_each(|player| player.dismiss());
        }
        let seats = self.players.iter_mut().zip(faults).enumerate();
        let close = |(seat, (player, fault)): (usize, (&mut Box<dyn Player>, _))| SeatRecord {
            place: ending.places[seat],
            finished: game.has_finished(seat),
            turns: game.turns(seat),
            shots: game.shots(seat),
            fault,
            ..player.close_game()
        };
        seats.map(close).collect()
    }
}
