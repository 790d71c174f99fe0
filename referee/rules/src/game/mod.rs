//! One game: whose turn it is, and when and how it ends.

mod action;
mod ending;
mod fleet_state;
mod moored;
mod moving;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use broadside_protocol::{Cell, Expected, Message, Reason, Turn, word_enum};

pub use action::{Action, Answer, Event};
pub use ending::Ending;
use fleet_state::FleetState;
pub use fleet_state::ShipState;

use crate::{Fleet, Kind, Moored, Rules, Violation};

word_enum! {
    Stage {
        Place = "place",
        Turn = "turn",
        Identify = "identify",
    }
}

/// What the game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub seat: usize,
    pub stage: Stage,
    /// 0 at placement.
    pub turn: u16,
}

impl Request {
    pub fn expects(self, rules: &Rules) -> Expected {
        match self.stage {
            Stage::Place => Expected::Fleet,
            Stage::Turn if rules.settings().moving => Expected::FireOrMove,
            Stage::Turn => Expected::Salvo,
            Stage::Identify => Expected::Identification,
        }
    }
}

/// How a seat stands, from the worst to the best. Moments count the actions since placement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Forfeited {
        moment: u32,
    },
    Firing,
    /// The seat is only there to be sunk, in a game of target practice.
    Target,
    Finished {
        moment: Reverse<u32>,
    },
}

#[derive(Clone, Copy)]
struct Player {
    status: Status,
    turns: u16,
    shots: u32,
}

enum Progress {
    Waiting(Request),
    Ended(Ending),
}

pub struct Game<'r> {
    rules: &'r Rules,
    fleets: Box<dyn FleetState + 'r>,
    players: Vec<Player>,
    first: usize,
    progress: Progress,
    moment: u32,
    earned_another_turn: bool,
}

impl<'r> Game<'r> {
    pub fn new(rules: &'r Rules, first: usize) -> Game<'r> {
        let player = Player {
            status: Status::Firing,
            turns: 0,
            shots: 0,
        };
        Game {
            rules,
            fleets: match rules.kind() {
                Kind::Moored(moored) => Box::new(moored::MooredFleets::new(rules, moored)),
                Kind::Moving(moving) => Box::new(moving::MovingFleets::new(rules, moving)),
            },
            players: vec![player; rules.players()],
            first: first % rules.players(),
            progress: Progress::Waiting(Request {
                seat: 0,
                stage: Stage::Place,
                turn: 0,
            }),
            moment: 0,
            earned_another_turn: false,
        }
    }

    /// Target practice for seat 0. The other seats place a fleet, and are never asked again.
    pub fn practice(rules: &'r Rules) -> Game<'r> {
        let mut game = Game::new(rules, 0);
        game.players[1..]
            .iter_mut()
            .for_each(|player| player.status = Status::Target);
        game
    }

    pub fn request(&self) -> Option<Request> {
        match self.progress {
            Progress::Waiting(request) => Some(request),
            Progress::Ended(_) => None,
        }
    }

    pub fn ending(&self) -> Option<&Ending> {
        match &self.progress {
            Progress::Waiting(_) => None,
            Progress::Ended(ending) => Some(ending),
        }
    }

    /// The line that asks for `request`, allowing `ms` for the reply.
    pub fn message(&self, request: Request, ms: u32) -> Message {
        match request.stage {
            Stage::Place => Message::Place { ms },
            Stage::Identify => Message::Identify { ms },
            Stage::Turn => {
                let mut turn = Turn {
                    turn: request.turn,
                    shots: None,
                    ships: None,
                    mines: self.is_sunk(request.seat),
                    must_fire: None,
                    ms,
                };
                self.fleets.describe_turn(request.seat, &mut turn);
                Message::Turn(turn)
            }
        }
    }

    /// A seat's ships in the order of [`Rules::ships`], or none until it has a fleet.
    pub fn ships(&self, seat: usize) -> &[ShipState] {
        self.fleets.ships(seat)
    }

    pub fn turns(&self, seat: usize) -> u16 {
        self.players[seat].turns
    }

    pub fn shots(&self, seat: usize) -> u32 {
        self.players[seat].shots
    }

    pub fn has_forfeited(&self, seat: usize) -> bool {
        matches!(self.players[seat].status, Status::Forfeited { .. })
    }

    /// Whether `seat` has sunk its target, and identified it where the rules ask for that.
    pub fn has_finished(&self, seat: usize) -> bool {
        matches!(self.players[seat].status, Status::Finished { .. })
    }

    /// Whether a forfeit now must bring a stand-in fleet.
    pub fn needs_stand_in(&self) -> bool {
        self.rules.players() > 2 && self.request().is_some_and(|r| r.stage == Stage::Place)
    }

    /// Answers the current request. A violation changes nothing, so the caller may ask again.
    pub fn play(&mut self, action: Action) -> Result<Event, Violation> {
        let request = self
            .request()
            .ok_or_else(|| Violation::new("the game is over"))?;
        let Request { seat, stage, turn } = request;
        let answer = match (stage, &action) {
            (_, Action::Forfeit { stand_in }) => self.forfeit(request, stand_in.as_ref())?,
            (Stage::Place, Action::Place(fleet)) => {
                self.fleets.lay(seat, fleet);
                self.after_placing(seat);
                Answer::None
            }
            (Stage::Turn, _) => self.take_turn(request, &action)?,
            (Stage::Identify, Action::Identify(cells)) => self.identify(seat, cells),
            _ => return Err(Violation::new(format!("that is no answer to `{stage}`"))),
        };
        Ok(Event {
            seat,
            turn,
            action,
            answer,
        })
    }

    fn forfeit(&mut self, request: Request, stand_in: Option<&Fleet>) -> Result<Answer, Violation> {
        if stand_in.is_some() != self.needs_stand_in() {
            return Err(Violation::new(
                "only a ring has stand-ins, for fleets never placed",
            ));
        }
        if let Some(fleet) = stand_in {
            self.fleets.lay(request.seat, fleet);
        }
        if request.stage == Stage::Place {
            self.players[request.seat].status = Status::Forfeited { moment: 0 };
            self.after_placing(request.seat);
        } else {
            self.moment += 1;
            let moment = self.moment;
            self.stop_firing(request.seat, Status::Forfeited { moment }, Reason::Forfeit);
        }
        Ok(Answer::None)
    }

    fn after_placing(&mut self, seat: usize) {
        if seat + 1 < self.players.len() {
            let request = Request {
                seat: seat + 1,
                stage: Stage::Place,
                turn: 0,
            };
            self.progress = Progress::Waiting(request);
        } else {
            self.play_on_from(self.first, Reason::Forfeit);
        }
    }

    fn take_turn(&mut self, request: Request, action: &Action) -> Result<Answer, Violation> {
        let seat = request.seat;
        let damage_before = self.damage_by(seat);
        let answer = self.fleets.act(seat, action)?;
        self.moment += 1;
        self.players[seat].turns += 1;
        if let Action::Fire { cells, .. } = action {
            self.players[seat].shots += cells.len() as u32;
        }
        let again = matches!(self.rules.kind(), Kind::Moored(Moored { again: true, .. }));
        self.earned_another_turn = again && self.damage_by(seat) > damage_before;
        if !self.is_sunk(self.rules.target_of(seat)) {
            self.end_turn(seat);
        } else if self.rules.settings().identify {
            self.progress = Progress::Waiting(Request {
                stage: Stage::Identify,
                ..request
            });
        } else {
            self.finish(seat, Reason::Sunk);
        }
        Ok(answer)
    }

    fn identify(&mut self, seat: usize, named: &[Cell]) -> Answer {
        let ships = self.ships(self.rules.target_of(seat));
        let truth: BTreeSet<Cell> = ships.iter().flat_map(|ship| ship.berth.cells()).collect();
        let exact = truth == named.iter().copied().collect();
        match exact {
            true => self.finish(seat, Reason::Identified),
            false => self.end_turn(seat),
        }
        Answer::Verdict { exact }
    }

    fn end_turn(&mut self, seat: usize) {
        self.give_turn_from(if self.earned_another_turn {
            seat
        } else {
            seat + 1
        });
    }

    fn finish(&mut self, seat: usize, reason: Reason) {
        let moment = Reverse(self.moment);
        self.stop_firing(seat, Status::Finished { moment }, reason);
    }

    fn stop_firing(&mut self, seat: usize, status: Status, reason: Reason) {
        self.players[seat].status = status;
        self.play_on_from(seat + 1, reason);
    }

    /// Ends the game for `reason` if nobody is left to race against.
    fn play_on_from(&mut self, seat: usize, reason: Reason) {
        let count = |status| self.players.iter().filter(|p| p.status == status).count();
        let needed = if count(Status::Target) > 0 { 1 } else { 2 };
        match count(Status::Firing) >= needed {
            true => self.give_turn_from(seat),
            false => self.end(reason),
        }
    }

    fn give_turn_from(&mut self, seat: usize) {
        let mut round = (seat..seat + self.players.len()).map(|seat| seat % self.players.len());
        let next = round.find(|&seat| self.players[seat].status == Status::Firing);
        match next.filter(|&seat| self.turns(seat) < self.rules.settings().max_turns) {
            Some(seat) => {
                let turn = self.turns(seat) + 1;
                self.progress = Progress::Waiting(Request {
                    seat,
                    stage: Stage::Turn,
                    turn,
                });
            }
            None => self.end(Reason::TurnLimit),
        }
    }

    fn end(&mut self, reason: Reason) {
        let merit = |seat: usize| match self.players[seat].status {
            Status::Firing if self.rules.settings().identify => {
                (Status::Firing, 0, self.fleets.tie_break(seat))
            }
            Status::Firing => (
                Status::Firing,
                self.damage_by(seat),
                self.fleets.tie_break(seat),
            ),
            status => (status, 0, 0),
        };
        let seats = 0..self.players.len();
        let merits: Vec<_> = seats.clone().map(merit).collect();
        let forfeited = seats.map(|seat| self.has_forfeited(seat)).collect();
        self.progress = Progress::Ended(Ending::rank(reason, &merits, forfeited));
    }

    fn is_sunk(&self, seat: usize) -> bool {
        self.ships(seat).iter().all(|ship| ship.sunk)
    }

    fn damage_by(&self, seat: usize) -> u32 {
        let ships = self.ships(self.rules.target_of(seat));
        ships.iter().map(|ship| u32::from(ship.hits)).sum()
    }
}
