//! A game played from short scripts, through the same JSON that bots send.

use broadside_protocol::{Cell, Message, Reason};
use broadside_rules::{
    Action, Answer, Berth, Dice, Event, Fleet, Game, Key, Rules, Stage, Violation,
};
use broadside_text::settings::Section;
use serde_json::{Value, json};

/// A legal fleet for `salvo`, `ring` and `russian`, in the order of their ships.
pub const FRENCH: &str = "b2-e2 i7-i9 g2-g4 b4-c4 e9-f9 i2-i3 d6 b8 g6 j5";

pub fn try_rules(toml: &str) -> Result<Rules, String> {
    let file = Section::parse("house.toml", toml);
    let rules = file.and_then(|file| Rules::from_file(&file, "house"));
    rules.map_err(|error| error.to_string())
}

/// A preset, and `changes` to it with `;` between the lines.
pub fn rules(base: &str, changes: &str) -> Rules {
    let changes = changes.replace(';', "\n");
    try_rules(&format!("base = '{base}'\nname = '{base}'\n{changes}")).unwrap()
}

/// A preset whose fleet is one ship of two cells.
pub fn one_ship(base: &str, changes: &str) -> Rules {
    let fleet = "fleet = [{ class = 'sloop', size = 2 }]";
    rules(base, &format!("{fleet};{changes}"))
}

pub fn dice(seed: &str) -> Dice {
    Key::from_seed(seed).dice()
}

/// `b2-d2 f5` is b2, c2, d2 and f5. A comma joins cells as a space does.
pub fn cells(text: &str) -> Vec<String> {
    let expand = |word: &str| match word.split_once('-') {
        None => vec![word.to_owned()],
        Some((from, to)) => {
            let (from, to): (Cell, Cell) = (from.parse().unwrap(), to.parse().unwrap());
            let row = |row| (from.column..=to.column).map(move |c| Cell::new(c, row).to_string());
            (from.row..=to.row).flat_map(row).collect()
        }
    };
    let words = text.split([' ', ',']).filter(|word| !word.is_empty());
    words.flat_map(expand).collect()
}

#[track_caller]
pub fn assert_says(text: &str, words: &str) {
    assert!(text.contains(words), "no \"{words}\" in: {text}");
}

/// As [`Driver::laid`], for rules that only this game needs. They live until the tests end.
pub fn start(rules: Rules, fleets: &[&str]) -> Driver<'static> {
    Driver::laid(Box::leak(Box::new(rules)), fleets)
}

pub struct Driver<'r> {
    pub rules: &'r Rules,
    pub game: Game<'r>,
    /// By seat, every line that it was sent.
    pub told: Vec<Vec<String>>,
}

impl<'r> Driver<'r> {
    pub fn new(rules: &'r Rules, game: Game<'r>) -> Self {
        let told = vec![Vec::new(); rules.players()];
        let mut driver = Driver { rules, game, told };
        driver.tell_what_is_next();
        driver
    }

    /// With the fleets laid, and seat 0 to start.
    pub fn laid(rules: &'r Rules, fleets: &[&str]) -> Self {
        let mut driver = Driver::new(rules, Game::new(rules, 0));
        driver.script(&fleets.join(";"));
        driver
    }

    pub fn play(&mut self, action: Action) -> Result<Event, Violation> {
        let event = self.game.play(action)?;
        for seat in 0..self.told.len() {
            self.tell(seat, event.news_for(self.rules, seat));
        }
        self.tell_what_is_next();
        Ok(event)
    }

    fn tell(&mut self, seat: usize, message: Option<Message>) {
        self.told[seat].extend(message.map(|message| serde_json::to_string(&message).unwrap()));
    }

    fn tell_what_is_next(&mut self) {
        if let Some(request) = self.game.request() {
            self.tell(request.seat, Some(self.game.message(request, 3000)));
        }
        for seat in 0..self.told.len() {
            self.tell(seat, self.game.ending().and_then(|end| end.news_for(seat)));
        }
    }

    pub fn send(&mut self, reply: &Value) -> Result<Event, Violation> {
        let expected = self.game.request().unwrap().expects(self.rules);
        let reply = expected.parse(reply.to_string().as_bytes()).unwrap();
        self.play(Action::from_reply(self.rules, &reply)?)
    }

    /// A step is a fleet, a salvo or an identification as its cells; `boat: a1 a2` to fire from a
    /// ship; `boat > SE` to move one; or `forfeit`, which leaves a stand-in on b2 c2 if one is needed.
    pub fn attempt(&mut self, step: &str) -> Result<Event, Violation> {
        let reply = match self.game.request().expect("the game is over").stage {
            _ if step == "forfeit" => return self.forfeit(),
            Stage::Place => {
                let ships = step.split(' ').zip(self.rules.ships());
                let ships =
                    ships.map(|(at, ship)| json!({"class": ship.class, "cells": cells(at)}));
                json!({"ships": ships.collect::<Value>()})
            }
            Stage::Identify => json!({"cells": cells(step)}),
            Stage::Turn => match (step.split_once(':'), step.split_once(" > ")) {
                (Some((ship, at)), _) => json!({"ship": ship, "fire": cells(at)}),
                (_, Some((ship, steps))) => json!({"ship": ship, "move": steps}),
                _ => json!({"fire": cells(step)}),
            },
        };
        self.send(&reply)
    }

    fn forfeit(&mut self) -> Result<Event, Violation> {
        let stand_in = self.game.needs_stand_in().then(|| {
            let sloop = Berth::from_cells(&[Cell::new(1, 1), Cell::new(2, 1)]).unwrap();
            Fleet::new(self.rules, vec![sloop]).unwrap()
        });
        self.play(Action::Forfeit { stand_in })
    }

    /// Plays steps with `;` between them, and gives the answer to the last.
    #[track_caller]
    pub fn script(&mut self, steps: &str) -> String {
        let mut answer = Answer::None;
        for step in steps.split(';') {
            answer = self.attempt(step.trim()).expect(step).answer;
        }
        match answer {
            Answer::None => String::new(),
            Answer::Verdict { exact } => format!("exact: {exact}"),
            Answer::Reports(reports) => {
                let words = reports.iter().map(|report| match &report.class {
                    Some(class) => format!("{} {class}", report.result),
                    None => report.result.to_string(),
                });
                words.collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// The step is illegal for this reason, and the same request still stands.
    #[track_caller]
    pub fn refuses(&mut self, step: &str, reason: &str) {
        let before = self.game.request();
        assert_says(&self.attempt(step).expect_err(step).problem, reason);
        assert_eq!(self.game.request(), before);
    }

    /// The seat, stage and turn asked for.
    pub fn asks(&self) -> (usize, Stage, u16) {
        let request = self.game.request().expect("the game is over");
        (request.seat, request.stage, request.turn)
    }

    #[track_caller]
    pub fn was_just_told(&self, seat: usize, words: &str) {
        assert_says(self.told[seat].last().unwrap(), words);
    }

    #[track_caller]
    pub fn ended(&self, reason: Reason, places: &[u8]) {
        let ending = self.game.ending().expect("the game goes on");
        assert_eq!((ending.reason, &ending.places[..]), (reason, places));
    }
}
