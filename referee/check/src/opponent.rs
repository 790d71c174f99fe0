//! The opponent in a check. It looks at the bot's fleet, so that it can steer a game to the
//! situation under test, but all that it does is legal.

use broadside_matches::{Answered, Fault, FaultKind, Player, Question, Result};
use broadside_process::Process;
use broadside_protocol::{Cell, Message, Move};
use broadside_rules::{Action, Berth, Dice, Fleet, Kind, Rules, ShipState, Stage};

use crate::time_limit::TimeLimit;

/// An opponent that only sinks gives up after this many wrong identifications.
const WRONG_IDENTIFICATIONS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    /// Stays within reach, and never sinks the whole fleet.
    Harmless,
    /// Keeps its distance, so that a moving fleet has reason to move.
    KeepAway,
    /// Wins as fast as it can.
    Win,
    /// Sinks the fleet as fast as it can, and then fails to identify it.
    SinkOnly,
}

pub(crate) struct Opponent<'a> {
    pub rules: &'a Rules,
    pub tactic: Tactic,
    /// The turn on which it forfeits; 0 is placement.
    pub last_turn: u16,
    pub time_limit: &'a TimeLimit,
    pub dice: Dice,
    /// Moored fleets: the cells that it has yet to fire at, last first.
    pub untried: Vec<Cell>,
    pub identifications: u32,
}

impl Opponent<'_> {
    fn aims_to_sink(&self) -> bool {
        matches!(self.tactic, Tactic::Win | Tactic::SinkOnly)
    }

    /// The actions to try, the best first. Only the last need be legal.
    fn choices(&mut self, question: &Question) -> Vec<Action> {
        let (game, request) = (question.whole_game(), question.request);
        let enemy = game.ships(self.rules.target_of(request.seat));
        match (request.stage, self.rules.kind()) {
            (Stage::Place, _) => vec![Action::Place(self.fleet(enemy))],
            (Stage::Turn, Kind::Moored(moored)) => {
                let cells = self.salvo(enemy, moored.shots.into(), request.turn);
                vec![Action::Fire { ship: None, cells }]
            }
            (Stage::Turn, Kind::Moving(moving)) => {
                self.manoeuvres(game.ships(request.seat), enemy, moving.range)
            }
            (Stage::Identify, _) => {
                self.identifications += 1;
                let known = cells_of(enemy).filter(|_| self.tactic == Tactic::Win);
                vec![Action::Identify(known.collect())]
            }
        }
    }

    /// Moving ships begin on top of the enemy's, where those have been placed.
    fn fleet(&mut self, enemy: &[ShipState]) -> Fleet {
        let alongside = self.rules.settings().moving && self.tactic != Tactic::KeepAway;
        let berths: Vec<Berth> = enemy.iter().map(|ship| ship.berth).collect();
        let mirrored = Fleet::new(self.rules, berths).ok().filter(|_| alongside);
        mirrored.unwrap_or_else(|| self.rules.random_fleet(&mut self.dice))
    }

    fn salvo(&mut self, enemy: &[ShipState], shots: usize, turn: u16) -> Vec<Cell> {
        if turn == 1 || self.untried.is_empty() {
            let spared = cells_of(enemy).next();
            let cells = self.rules.board().cells();
            let others = cells.filter(|&cell| Some(cell) != spared);
            self.untried = match self.aims_to_sink() {
                true => cells_of(enemy).collect(),
                false => others.collect(),
            };
            self.dice.shuffle(&mut self.untried);
        }
        let kept = self.untried.len().saturating_sub(shots);
        self.untried.split_off(kept)
    }

    fn manoeuvres(&mut self, own: &[ShipState], enemy: &[ShipState], range: u8) -> Vec<Action> {
        let board = self.rules.board();
        let afloat = enemy.iter().filter(|ship| !ship.sunk);
        let bows = afloat.map(|ship| ship.berth.bow);
        let gap = |cell: Cell| bows.clone().map(|bow| bow.distance(cell)).min();
        let (mut hits, mut misses, mut moves) = (Vec::new(), Vec::new(), Vec::new());
        for (ship, (state, class)) in own.iter().zip(self.rules.ships()).enumerate() {
            for cell in board.within(state.berth.bow, range) {
                let (ship, cells) = (Some(ship), vec![cell; class.shots.into()]);
                match gap(cell) {
                    Some(0) => hits.push(Action::Fire { ship, cells }),
                    _ => misses.push(Action::Fire { ship, cells }),
                }
            }
            for by in Move::all(class.steps) {
                let to = board.moved(state.berth.bow, by);
                moves.extend(to.map(|to| (gap(to), Action::Move { ship, by })));
            }
        }
        self.dice.shuffle(&mut misses);
        self.dice.shuffle(&mut moves);
        moves.sort_by_key(|(gap, _)| *gap);
        if self.tactic == Tactic::KeepAway {
            moves.reverse();
        }
        let moves = moves.into_iter().map(|(_, action)| action).collect();
        let holds_still = self.tactic == Tactic::Harmless && self.dice.below(2) == 0;
        match (self.aims_to_sink(), holds_still) {
            (true, _) => [hits, moves, misses].concat(),
            (false, true) => [misses, moves, hits].concat(),
            (false, false) => [moves, misses, hits].concat(),
        }
    }
}

impl Player for Opponent<'_> {
    fn hear(&mut self, _: &Message) {}

    fn answer(&mut self, mut question: Question, _: &mut [&mut Process]) -> Result<Answered> {
        let turn = question.request.turn;
        if turn >= self.last_turn
            || self.time_limit.ends_game_on(turn)
            || self.identifications >= WRONG_IDENTIFICATIONS
        {
            return Ok(Err(Box::new(Fault::new(FaultKind::Illegal, "it gave up"))));
        }
        let choices = self.choices(&question);
        let mut replies = choices.iter().filter_map(|action| action.reply(self.rules));
        let event = replies.find_map(|reply| question.submit(&reply).ok());
        Ok(Ok(event.expect("some ship can always fire")))
    }
}

fn cells_of(ships: &[ShipState]) -> impl Iterator<Item = Cell> {
    ships.iter().flat_map(|ship| ship.berth.cells())
}
