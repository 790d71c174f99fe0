//! Talks to the referee, and asks `strategy.rs` what to do. You need not read this.

// Only replies may reach stdout, so in the modules below these two print to the log.
#[allow(unused_macros)]
macro_rules! println {
    ($($words:tt)*) => { eprintln!($($words)*) };
}
#[allow(unused_macros)]
macro_rules! print {
    ($($words:tt)*) => { eprint!($($words)*) };
}

mod debug;
mod fleet;
mod game;
mod json;
mod options;
mod random;
mod referee;
mod strategy;

use std::io::{self, BufRead};

use game::{Cell, Effect, Order, OwnShip, Report, Rules, Salvo, Ship, Turn};
use json::{quote, Json};
use strategy::Strategy;

struct Game {
    rules: Rules,
    secret: String,
    strategy: Strategy,
}

/// Stands in for `Strategy::on_end`, so that a strategy may leave that out.
#[allow(dead_code)]
trait IgnoresTheEnd {
    fn on_end(&mut self, _outcome: &str, _reason: &str) {}
}

impl IgnoresTheEnd for Strategy {}

fn main() -> io::Result<()> {
    let mut game = None;
    for line in referee::input().lines() {
        let message = Json::parse(&line?);
        if message["type"].text() == Some("start") {
            game = Some(Game::start(&message));
        } else if let Some(game) = &mut game {
            game.handle(&message);
        }
    }
    Ok(())
}

impl Game {
    fn start(message: &Json) -> Self {
        let rules = read_rules(&message["rules"]);
        Turn::begin(Turn {
            number: 0,
            ms: 0,
            free_ms: message["turn_ms"].number(),
        });
        let strategy = Strategy::new(rules.clone(), message["seed"].number() as u64);
        Self {
            rules,
            secret: text(&message["secret"]).to_owned(),
            strategy,
        }
    }

    fn handle(&mut self, message: &Json) {
        match text(&message["type"]) {
            "place" | "turn" | "identify" => self.answer(message),
            "result" => self.strategy.on_result(&read_salvo(message)),
            "enemy_fire" => self.strategy.on_enemy_fire(&read_salvo(message)),
            "enemy_move" => {
                let (ship, steps) = (text(&message["ship"]), text(&message["move"]));
                self.strategy.on_enemy_move(ship, steps);
            }
            "end" => {
                let (outcome, reason) = (text(&message["outcome"]), text(&message["reason"]));
                self.strategy.on_end(outcome, reason);
            }
            _ => {}
        }
    }

    fn answer(&mut self, request: &Json) {
        let last = Turn::current();
        Turn::begin(Turn {
            number: last.number.max(request["turn"].number()),
            ms: request["ms"].number(),
            ..last
        });
        let fields = match text(&request["type"]) {
            "place" => self.place(),
            "turn" => self.turn(request),
            _ => cells("cells", &self.strategy.identify()),
        };
        referee::send(&format!("{{{fields}{}}}", debug::take(&self.rules)));
    }

    fn place(&mut self) -> String {
        let mut ships = Vec::new();
        for (ship, berth) in self
            .rules
            .fleet
            .iter()
            .zip(self.strategy.place(&self.secret))
        {
            let (class, cells) = (quote(&ship.class), cells("cells", &berth));
            ships.push(format!(r#"{{"class":{class},{cells}}}"#));
        }
        format!(r#""ships":[{}]"#, ships.join(","))
    }

    fn turn(&mut self, message: &Json) -> String {
        let read_own = |ship: &Json| {
            let mut kinds = self.rules.fleet.iter();
            Some(OwnShip {
                kind: kinds
                    .find(|kind| kind.class == text(&ship["class"]))?
                    .clone(),
                cell: Cell::named(text(&ship["cell"])),
                hits: ship["hits"].number(),
            })
        };
        let ships: Vec<OwnShip> = message["ships"].items().filter_map(read_own).collect();
        if ships.is_empty() {
            return cells("fire", &self.strategy.fire(message["shots"].number()));
        }
        let must_fire = text(&message["must_fire"]) == "true";
        let (ship, order) = self.strategy.sail(&ships, must_fire);
        let action = match order {
            Order::Move(steps) => format!(r#""move":{}"#, quote(&steps)),
            Order::Fire(salvo) => cells("fire", &salvo),
        };
        format!(r#""ship":{},{action}"#, quote(&ship.kind.class))
    }
}

fn cells(key: &str, cells: &[Cell]) -> String {
    let names: Vec<String> = cells.iter().map(|cell| format!(r#""{cell}""#)).collect();
    format!(r#""{key}":[{}]"#, names.join(","))
}

fn text(json: &Json) -> &str {
    json.text().unwrap_or_default()
}

fn read_rules(rules: &Json) -> Rules {
    let read_ship = |ship: &Json| Ship {
        class: text(&ship["class"]).to_owned(),
        size: ship["size"].number(),
        steps: ship["steps"].number(),
        shots: ship["shots"].number(),
        hull: ship["hull"].number(),
    };
    Rules {
        columns: rules["columns"].number(),
        rows: rules["rows"].number(),
        fleet: rules["fleet"].items().map(read_ship).collect(),
        touching: text(&rules["touching"]) != "false",
        end_on: text(&rules["frame"]) == "end-on",
        identify: text(&rules["identify"]) == "true",
        range: rules["range"].number(),
        max_turns: rules["max_turns"].number(),
    }
}

fn read_salvo(message: &Json) -> Salvo {
    let read_report = |report: &Json| Report {
        result: match text(&report["result"]) {
            "sunk" => Effect::Sunk,
            "hit" => Effect::Hit,
            "sighted" => Effect::Sighted,
            "repeat" => Effect::Repeat,
            _ => Effect::Miss,
        },
        class: report["class"].text().map(str::to_owned),
    };
    Salvo {
        cells: message["cells"]
            .items()
            .map(text)
            .map(Cell::named)
            .collect(),
        reports: message["reports"].items().map(read_report).collect(),
        ship: message["ship"].text().map(str::to_owned),
    }
}
