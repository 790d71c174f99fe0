//! One game: whose turn it is, and when and how it ends.

mod action;
mod ending;
mod fleet_state;
mod moored;
mod moving;
mod tie_break;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use broadside_protocol::{Cell, Expected, Message, Reason, Turn, word_enum};

pub use action::{Action, Answer, Event};
pub use ending::Ending;
use fleet_state::FleetState;
pub use fleet_state::ShipState;
pub use tie_break::{Decision, TieBreak};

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

/// The number of actions since placement.
type Moment = u32;

/// How a seat stands, from the worst to the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Forfeited(Moment),
    #[default]
    Firing,
    /// The seat is only there to be sunk, in a game of target practice.
    Target,
    Finished(Reverse<Moment>),
}

#[derive(Clone, Copy, Default)]
struct SeatState {
    status: Status,
    turns: u16,
    shots: u32,
}

#[derive(Clone)]
pub struct Game<'r> {
    rules: &'r Rules,
    fleets: Vec<FleetState>,
    players: Vec<SeatState>,
    first: usize,
    /// The latest request, which stands until there is an ending.
    request: Request,
    ending: Option<Ending>,
    moment: Moment,
    earned_another_turn: bool,
}

impl<'r> Game<'r> {
    pub fn new(rules: &'r Rules, first: usize) -> Game<'r> {
        let (seat, stage, turn) = (0, Stage::Place, 0);
        Game {
            rules,
            fleets: vec![FleetState::default(); rules.players()],
            players: vec![SeatState::default(); rules.players()],
            first: first % rules.players(),
            request: Request { seat, stage, turn },
            ending: None,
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
        self.ending.is_none().then_some(self.request)
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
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
                match self.rules.kind() {
                    Kind::Moored(moored) => turn.shots = Some(moored.shots),
                    Kind::Moving(_) => {
                        self.fleets[request.seat].describe_turn(self.rules, &mut turn)
                    }
                }
                Message::Turn(turn)
            }
        }
    }

    /// A seat's ships in the order of [`Rules::ships`], or none until it has a fleet.
    pub fn ships(&self, seat: usize) -> &[ShipState] {
        &self.fleets[seat].ships
    }

    pub fn turns(&self, seat: usize) -> u16 {
        self.players[seat].turns
    }

    pub fn shots(&self, seat: usize) -> u32 {
        self.players[seat].shots
    }

    pub fn has_forfeited(&self, seat: usize) -> bool {
        matches!(self.players[seat].status, Status::Forfeited(_))
    }

    /// Whether `seat` has sunk its target, and identified it where the rules ask for that.
    pub fn has_finished(&self, seat: usize) -> bool {
        matches!(self.players[seat].status, Status::Finished(_))
    }

    /// Whether a forfeit now must bring a stand-in fleet.
    pub fn needs_stand_in(&self) -> bool {
        self.rules.players() > 2 && self.request().is_some_and(|r| r.stage == Stage::Place)
    }

    /// Answers the current request. A violation changes nothing, so the caller may ask again.
    pub fn play(&mut self, action: Action) -> Result<Event, Violation> {
        let Some(Request { seat, stage, turn }) = self.request() else {
            return Err(Violation::new("the game is over"));
        };
        let answer = match (stage, &action) {
            (_, Action::Forfeit { stand_in }) => self.forfeit(seat, stand_in.as_ref())?,
            (Stage::Place, Action::Place(fleet)) => {
                self.fleets[seat].lay(self.rules.board(), fleet);
                self.after_placing(seat);
                Answer::None
            }
            (Stage::Turn, _) => self.take_turn(seat, &action)?,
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

    fn forfeit(&mut self, seat: usize, stand_in: Option<&Fleet>) -> Result<Answer, Violation> {
        if stand_in.is_some() != self.needs_stand_in() {
            let problem = "only a ring has stand-ins, for fleets never placed";
            return Err(Violation::new(problem));
        }
        if let Some(fleet) = stand_in {
            self.fleets[seat].lay(self.rules.board(), fleet);
        }
        if self.request.stage == Stage::Place {
            self.players[seat].status = Status::Forfeited(0);
            self.after_placing(seat);
        } else {
            self.moment += 1;
            self.stop_firing(seat, Status::Forfeited(self.moment), Reason::Forfeit);
        }
        Ok(Answer::None)
    }

    fn ask(&mut self, seat: usize, stage: Stage, turn: u16) {
        self.request = Request { seat, stage, turn };
    }

    fn after_placing(&mut self, seat: usize) {
        match seat + 1 < self.players.len() {
            true => self.ask(seat + 1, Stage::Place, 0),
            false => self.play_on_from(self.first, Reason::Forfeit),
        }
    }

    fn take_turn(&mut self, seat: usize, action: &Action) -> Result<Answer, Violation> {
        let damage_before = self.damage_by(seat);
        let sides = [seat, self.rules.target_of(seat)];
        let [own, target] = self.fleets.get_disjoint_mut(sides).expect("two seats");
        let answer = match self.rules.kind() {
            Kind::Moored(moored) => moored::act(self.rules, moored, target, action)?,
            Kind::Moving(moving) => moving::act(self.rules, moving, [own, target], action)?,
        };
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
            self.ask(seat, Stage::Identify, self.turns(seat));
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
        self.give_turn_from(seat + usize::from(!self.earned_another_turn));
    }

    fn finish(&mut self, seat: usize, reason: Reason) {
        self.stop_firing(seat, Status::Finished(Reverse(self.moment)), reason);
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
            Some(seat) => self.ask(seat, Stage::Turn, self.turns(seat) + 1),
            None => self.end(Reason::TurnLimit),
        }
    }

    fn end(&mut self, reason: Reason) {
        // More merit is better.
        let merit = |seat: usize| match self.players[seat].status {
            Status::Firing => (Status::Firing, self.tie_break_counts(seat)),
            status => (status, [0; 2]),
        };
        let seats = 0..self.players.len();
        let merits: Vec<_> = seats.clone().map(merit).collect();
        let place = |merit| 1 + merits.iter().filter(|&other| other > merit).count() as u8;
        self.ending = Some(Ending {
            reason,
            places: merits.iter().map(place).collect(),
            forfeited: seats.map(|seat| self.has_forfeited(seat)).collect(),
        });
    }

    fn is_sunk(&self, seat: usize) -> bool {
        self.ships(seat).iter().all(|ship| ship.sunk)
    }

    fn damage_by(&self, seat: usize) -> u32 {
        let ships = self.ships(self.rules.target_of(seat));
        ships.iter().map(|ship| u32::from(ship.hits)).sum()
    }
}
