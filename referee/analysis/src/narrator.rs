//! Puts a step of a game into words, for the terminal, the page, the console and feedback.

use broadside_matches::Step;
use broadside_protocol::{Cell, Class, Message, Move, Report, Salvo};
use broadside_rules::{Action, Answer, Berth, Fleet, Rules, ShipState};
use broadside_text::printable;
use serde::Serialize;

/// What a player did and what came of it, with ships by name. `broadside export` prints this.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Narration {
    Place {
        ships: Vec<PlacedShip>,
    },
    Fire {
        #[serde(skip_serializing_if = "Option::is_none")]
        ship: Option<Class>,
        cells: Vec<Cell>,
        /// The reports are sorted, so they do not line up with the cells.
        reports: Vec<Report>,
        /// The shots of a player whose fleet is sunk are called mines.
        #[serde(skip)]
        mines: bool,
    },
    Move {
        ship: Class,
        #[serde(rename = "move")]
        by: Move,
        /// Where the ship ended, which its enemy is not told.
        #[serde(skip)]
        to: Option<Cell>,
    },
    Identify {
        cells: Vec<Cell>,
        exact: bool,
    },
    Forfeit {
        /// The fleet that the referee placed for a player that placed none.
        #[serde(skip_serializing_if = "Option::is_none")]
        ships: Option<Vec<PlacedShip>>,
    },
}

#[derive(Serialize)]
pub struct PlacedShip {
    class: Class,
    cells: Vec<Cell>,
}

/// A replay is told in the present tense, and the console's news in the past.
#[derive(Clone, Copy)]
pub enum Tense {
    Present,
    Past,
}

impl Narration {
    /// The whole truth of a step. `ships` are those of the player that acted, after the step.
    pub fn of_step(rules: &Rules, step: &Step, ships: &[ShipState]) -> Narration {
        let class = |ship: usize| rules.ships()[ship].class.clone();
        let placed_ship = |(ship, berth): (usize, &Berth)| PlacedShip {
            class: class(ship),
            cells: berth.cells().collect(),
        };
        let placed = |fleet: &Fleet| fleet.berths().iter().enumerate().map(placed_ship).collect();
        match &step.event.action {
            Action::Place(fleet) => Narration::Place {
                ships: placed(fleet),
            },
            Action::Fire { ship, cells } => Narration::Fire {
                ship: ship.map(class),
                cells: cells.clone(),
                reports: match &step.event.answer {
                    Answer::Reports(reports) => reports.clone(),
                    _ => Vec::new(),
                },
                mines: matches!(&step.request, Some(Message::Turn(turn)) if turn.mines),
            },
            &Action::Move { ship, by } => Narration::Move {
                ship: class(ship),
                by,
                to: Some(ships[ship].berth.bow),
            },
            Action::Identify(cells) => Narration::Identify {
                cells: cells.clone(),
                exact: step.event.answer == Answer::Verdict { exact: true },
            },
            Action::Forfeit { stand_in } => Narration::Forfeit {
                ships: stand_in.as_ref().map(placed),
            },
        }
    }

    /// As much of an enemy's step as `news` gives away. It does not say whether shots are mines.
    pub fn of_enemy(news: &Message) -> Option<Narration> {
        match news {
            Message::EnemyFire(salvo) => Some(Narration::of_salvo(salvo, false)),
            Message::EnemyMove { ship, by } => Some(Narration::Move {
                ship: ship.clone(),
                by: *by,
                to: None,
            }),
            _ => None,
        }
    }

    pub fn of_salvo(salvo: &Salvo, mines: bool) -> Narration {
        Narration::Fire {
            ship: salvo.ship.clone(),
            cells: salvo.cells.clone(),
            reports: salvo.reports.clone(),
            mines,
        }
    }

    /// The words that follow the player's name, such as "fires at b2 c3".
    pub fn action(&self, tense: Tense) -> String {
        let verb = |present, past| match tense {
            Tense::Present => present,
            Tense::Past => past,
        };
        match self {
            Narration::Place { .. } => format!("{} its fleet", verb("places", "placed")),
            Narration::Fire {
                ship, cells, mines, ..
            } => {
                let verb = match mines {
                    true => verb("lays mines on", "laid mines on"),
                    false => verb("fires at", "fired at"),
                };
                let from = ship.as_ref().map(|ship| format!(" from the {ship}"));
                format!("{verb} {}{}", joined(cells, " "), from.unwrap_or_default())
            }
            Narration::Move { ship, by, to } => {
                let to = to.map(|cell| format!(" to {cell}")).unwrap_or_default();
                format!("{} the {ship} {by}{to}", verb("moves", "moved"))
            }
            Narration::Identify { cells, .. } => match verb("identifies", "identified") {
                verb if cells.is_empty() => format!("{verb} nothing"),
                verb => format!("{verb} {}", joined(cells, " ")),
            },
            Narration::Forfeit { ships: None } => verb("forfeits", "forfeited").into(),
            Narration::Forfeit { .. } => {
                let (forfeits, lays) = (verb("forfeits", "forfeited"), verb("lays", "laid"));
                format!("{forfeits}; the referee {lays} a fleet in its place")
            }
        }
    }

    /// What the referee answered, such as "hit, miss".
    pub fn answer(&self) -> Option<String> {
        match self {
            Narration::Fire { reports, .. } => Some(joined(reports, ", ")),
            Narration::Identify { exact: true, .. } => Some("exact".into()),
            Narration::Identify { exact: false, .. } => Some("wrong".into()),
            _ => None,
        }
    }

    /// Where the ships of a placement lie, one a line, for a view that has no board.
    pub fn fleet_lines(&self) -> String {
        let Narration::Place { ships } = self else {
            return String::new();
        };
        let line = |ship: &PlacedShip| {
            format!(
                "    {}: {}\n",
                printable(&ship.class),
                joined(&ship.cells, " ")
            )
        };
        ships.iter().map(line).collect()
    }

    /// The whole step, such as "ada fires at b2 c3: hit, miss".
    pub fn sentence(&self, player: &str, tense: Tense) -> String {
        let answer = self.answer().map(|answer| format!(": {answer}"));
        let (action, answer) = (self.action(tense), answer.unwrap_or_default());
        format!("{player} {action}{answer}")
    }
}

pub fn joined(items: &[impl ToString], separator: &str) -> String {
    let items: Vec<String> = items.iter().map(ToString::to_string).collect();
    items.join(separator)
}
