//! A saved game spelled out for other programs. `docs/debugging.md` describes it.

use broadside_protocol::{Cell, Class, Move, Outcome, Reason, Report};
use broadside_rules::{Action, Answer, Fleet, Rules};
use serde::Serialize;

use broadside_matches::{Fault, GameId, Rerun, Result, SavedGame, Step};

/// What is left out unless asked for, as it may differ between runs with one seed.
#[derive(Clone, Copy, Debug)]
pub struct Extras {
    pub times: bool,
    pub logs: bool,
}

#[derive(Serialize)]
pub struct ExportedGame<'a> {
    #[serde(serialize_with = "GameId::as_text")]
    game: GameId,
    rules: &'a str,
    first: usize,
    reason: Reason,
    players: Vec<ExportedPlayer<'a>>,
    actions: Vec<ExportedAction<'a>>,
}

#[derive(Serialize)]
struct ExportedPlayer<'a> {
    name: &'a str,
    outcome: Outcome,
    place: u8,
    finished: bool,
    turns: u16,
    shots: u32,
    fault: Option<Box<Fault>>,
}

#[derive(Serialize)]
struct ExportedAction<'a> {
    seat: usize,
    turn: u16,
    #[serde(flatten)]
    deed: Deed<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reply_ms: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    log: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Deed<'a> {
    Place {
        ships: Vec<Ship<'a>>,
    },
    Fire {
        #[serde(skip_serializing_if = "Option::is_none")]
        ship: Option<&'a Class>,
        cells: Vec<Cell>,
        reports: Vec<Report>,
    },
    Move {
        ship: &'a Class,
        #[serde(rename = "move")]
        by: Move,
    },
    Identify {
        cells: Vec<Cell>,
        exact: bool,
    },
    Forfeit {
        #[serde(skip_serializing_if = "Option::is_none")]
        ships: Option<Vec<Ship<'a>>>,
    },
}

#[derive(Serialize)]
struct Ship<'a> {
    class: &'a Class,
    cells: Vec<Cell>,
}

impl<'a> ExportedGame<'a> {
    pub fn of(saved: &'a SavedGame, extras: Extras) -> Result<ExportedGame<'a>> {
        let (record, rules) = (saved.record()?, &saved.plan.rules);
        let mut rerun = Rerun::new(saved.plan, saved.fixture, &record);
        let mut actions = Vec::new();
        while let Some(step) = rerun.step()? {
            actions.push(ExportedAction::of(rules, step, extras));
        }
        drop(rerun);
        let ending = record.ending();
        let players = record.seats.into_iter().enumerate();
        let players = players.map(|(seat, played)| ExportedPlayer {
            name: saved.name(seat),
            outcome: ending.outcome(seat),
            place: played.place,
            finished: played.finished,
            turns: played.turns,
            shots: played.shots,
            fault: played.fault,
        });
        Ok(ExportedGame {
            game: saved.id,
            rules: rules.name(),
            first: record.first,
            reason: record.end,
            players: players.collect(),
            actions,
        })
    }
}

impl<'a> ExportedAction<'a> {
    fn of(rules: &'a Rules, step: Step, extras: Extras) -> Self {
        let took = step.took.filter(|_| extras.times);
        ExportedAction {
            seat: step.event.seat,
            turn: step.event.turn,
            deed: Deed::of(rules, step.event.action, step.event.answer),
            reply_ms: took.map(|took| took.as_micros() as f64 / 1000.0),
            log: (extras.logs && !step.log.is_empty()).then(|| step.log.concat()),
        }
    }
}

impl<'a> Deed<'a> {
    fn of(rules: &'a Rules, action: Action, answer: Answer) -> Self {
        let class = |ship: usize| &rules.ships()[ship].class;
        let ships = |fleet: Fleet| {
            let berths = fleet.berths().iter().enumerate();
            let ships = berths.map(|(ship, berth)| Ship {
                class: class(ship),
                cells: berth.cells().collect(),
            });
            ships.collect()
        };
        match action {
            Action::Place(fleet) => Deed::Place {
                ships: ships(fleet),
            },
            Action::Fire { ship, cells } => Deed::Fire {
                ship: ship.map(class),
                cells,
                reports: match answer {
                    Answer::Reports(reports) => reports,
                    _ => Vec::new(),
                },
            },
            Action::Move { ship, by } => Deed::Move {
                ship: class(ship),
                by,
            },
            Action::Identify(cells) => Deed::Identify {
                cells,
                exact: answer == Answer::Verdict { exact: true },
            },
            Action::Forfeit { stand_in } => Deed::Forfeit {
                ships: stand_in.map(ships),
            },
        }
    }
}
