//! Plays a recorded game again through the rules, with every line that its players were sent.

use std::time::Duration;

use broadside_protocol::Message;
use broadside_rules::{Action, Event, Game, Stage};

use crate::record::{ActionReader, time_of_code};
use crate::{Error, Fixture, GameRecord, Plan, Result};

pub struct Rerun<'a> {
    plan: &'a Plan,
    fixture: &'a Fixture,
    record: &'a GameRecord,
    game: Game<'a>,
    actions: ActionReader<'a>,
    /// How many requests each seat has had.
    requests: Vec<u32>,
}

/// One request, and what came of it.
#[derive(Clone)]
pub struct Step {
    pub stage: Stage,
    /// Which of its seat's requests this is, counted from 0.
    pub number: u32,
    /// `None` if no bot was asked: the seat had no player, or forfeited unasked.
    pub request: Option<Message>,
    pub event: Event,
    /// What each seat then heard.
    pub news: Vec<(usize, Message)>,
    /// The time of the reply, to within an eighth.
    pub took: Option<Duration>,
}

impl<'a> Rerun<'a> {
    pub fn new(plan: &'a Plan, fixture: &'a Fixture, record: &'a GameRecord) -> Rerun<'a> {
        Rerun {
            plan,
            fixture,
            record,
            game: fixture.new_game(plan, record.first),
            actions: ActionReader::new(&plan.rules, &record.play),
            requests: vec![0; plan.rules.players()],
        }
    }

    /// The game after the steps so far.
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    pub fn start_message(&self, seat: usize) -> Message {
        self.fixture
            .start_message(self.plan, self.record.id.1, seat, self.record.first)
    }

    /// Plays the next action, or gives `None` once the game has ended.
    pub fn step(&mut self) -> Result<Option<Step>> {
        let Some(request) = self.game.request() else {
            return match self.actions.is_spent() {
                true => Ok(None),
                false => Err(self.fails("actions go on after its end")),
            };
        };
        let action = self.actions.action();
        let action = action.ok_or_else(|| self.fails("an action is missing or unreadable"))?;
        let index = self.requests[request.seat];
        self.requests[request.seat] += 1;
        let seat = self.record.seats.get(request.seat);
        let failed_request = seat.and_then(|seat| seat.fault.as_ref()?.request.as_ref());
        let unasked = matches!(action, Action::Forfeit { .. }) && failed_request.is_none();
        let message = seat.filter(|_| !unasked).map(|seat| {
            let changed = seat.ms.iter().rfind(|&&(from, _)| from <= index);
            let clock = self.plan.entrants[self.fixture.seats[request.seat]].clock;
            let ms = changed.map_or(clock.usual_ms(), |&(_, ms)| ms);
            self.game.message(request, ms)
        });
        let played = self.game.play(action);
        let event = played.map_err(|violation| self.fails(&violation.problem))?;
        let time = seat.and_then(|seat| seat.times.as_bytes().get(index as usize));
        Ok(Some(Step {
            stage: request.stage,
            number: index,
            request: message,
            news: self.news_of(&event),
            event,
            took: time.copied().map(time_of_code),
        }))
    }

    fn news_of(&self, event: &Event) -> Vec<(usize, Message)> {
        let listening = (0..self.record.seats.len()).filter(|&seat| !self.game.has_forfeited(seat));
        let news = listening.flat_map(|seat| {
            let end = self.game.ending().and_then(|ending| ending.news_for(seat));
            let heard = [event.news_for(&self.plan.rules, seat), end];
            heard.into_iter().flatten().map(move |news| (seat, news))
        });
        news.collect()
    }

    /// Plays all the actions that are left, and gives the game as it ended.
    pub fn finish(mut self) -> Result<Game<'a>> {
        while self.step()?.is_some() {}
        Ok(self.game)
    }

    /// Exactly the lines that `seat` was sent in this game, or up to its requests of `last_turn`.
    pub fn input_for(mut self, seat: usize, last_turn: Option<u16>) -> Result<Vec<u8>> {
        let (mut lines, mut sent) = (Vec::new(), 0);
        self.start_message(seat).write_line(&mut lines);
        while let Some(step) = self.step()? {
            if let Some(request) = step.request.filter(|_| step.event.seat == seat) {
                request.write_line(&mut lines);
                if last_turn.is_none_or(|last| step.event.turn <= last) {
                    sent = lines.len();
                }
            }
            let heard = step.news.iter().filter(|(hearer, _)| *hearer == seat);
            heard.for_each(|(_, news)| news.write_line(&mut lines));
        }
        // News goes out with the next request, or at the end of the match. Neither comes for a bot
        // that forfeits, nor for anyone in a match that a time budget ends early.
        let (seats, is_last) = (&self.record.seats, self.record.id.1 == self.fixture.games);
        let is_cut_short = !is_last && seats.iter().any(|it| it.over_budget);
        if last_turn.is_some() || seats[seat].fault.is_some() || is_cut_short {
            lines.truncate(sent);
        }
        Ok(lines)
    }

    pub fn fails(&self, reason: &str) -> Error {
        Error::Damaged(format!("game {} does not stand: {reason}", self.record.id))
    }
}
