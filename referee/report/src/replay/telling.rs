//! One step in words, with the cells that it was about.

use broadside_matches::Step;
use broadside_protocol::{Cell, Effect, Message, Move, Report, Salvo};
use broadside_rules::{Action, Answer, Rules, ShipState};
use broadside_text::counted;
use serde::Serialize;

#[derive(Default, Serialize)]
pub(super) struct Telling {
    /// Follows the name of whoever acted.
    deed: String,
    /// Sorted, so they do not line up with the cells.
    reports: Vec<(Effect, String)>,
    exact: Option<bool>,
    aim: Option<Aim>,
    /// The corners of what a moving ship could reach as it fired.
    range: Option<[Cell; 2]>,
}

#[derive(Serialize)]
struct Aim {
    board: usize,
    kind: AimKind,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum AimKind {
    Shot,
    Mine,
    Identification,
}

impl Telling {
    /// As it was for whoever acted, which is also the whole truth. `ships` are its own, afterwards.
    pub fn of_deed(rules: &Rules, step: &Step, ships: &[ShipState]) -> Telling {
        let (board, event) = (rules.target_of(step.event.seat), &step.event);
        let class = |ship: usize| rules.ships()[ship].class.clone();
        match (&event.action, &event.answer) {
            (Action::Fire { ship, cells }, Answer::Reports(reports)) => {
                let mines = matches!(&step.request, Some(Message::Turn(turn)) if turn.mines);
                let (ship, cells, reports) = (*ship, cells.clone(), reports.clone());
                let salvo = Salvo {
                    ship: ship.map(class),
                    cells,
                    reports,
                };
                Telling {
                    range: ship.and_then(|ship| range(rules, ships[ship].berth.bow)),
                    ..Telling::of_salvo(
                        salvo,
                        board,
                        if mines { AimKind::Mine } else { AimKind::Shot },
                    )
                }
            }
            (&Action::Move { ship, by }, _) => Telling::of(format!(
                "{} to {}",
                moves(&class(ship), by),
                ships[ship].berth.bow
            )),
            (Action::Identify(cells), answer) => Telling {
                exact: Some(*answer == Answer::Verdict { exact: true }),
                aim: Some(Aim {
                    board,
                    kind: AimKind::Identification,
                    cells: cells.clone(),
                }),
                ..Telling::of(match cells[..] {
                    [cell] => format!("identifies the fleet as {cell}"),
                    _ => format!("identifies the fleet as {}", counted(cells.len(), "cell")),
                })
            },
            (Action::Forfeit { stand_in: Some(_) }, _) => {
                Telling::of("forfeits, and the referee lays a fleet in its place".into())
            }
            (Action::Forfeit { .. }, _) => Telling::of("forfeits".into()),
            _ => Telling::of("lays its fleet".into()),
        }
    }

    /// As it was for a seat that heard of another's deed.
    pub fn of_news(seat: usize, news: &Message) -> Option<Telling> {
        match news {
            Message::EnemyFire(salvo) => {
                Some(Telling::of_salvo(salvo.clone(), seat, AimKind::Shot))
            }
            Message::EnemyMove { ship, by } => Some(Telling::of(moves(ship, *by))),
            _ => None,
        }
    }

    fn of(deed: String) -> Telling {
        Telling {
            deed,
            ..Telling::default()
        }
    }

    fn of_salvo(
        Salvo {
            ship,
            cells,
            reports,
        }: Salvo,
        board: usize,
        kind: AimKind,
    ) -> Telling {
        let verb = match kind {
            AimKind::Mine => "lays mines on",
            _ => "fires at",
        };
        let names: Vec<String> = cells.iter().map(Cell::to_string).collect();
        let from = ship.map_or(String::new(), |ship| format!(" from the {ship}"));
        let shown = |report: &Report| (report.result, report.to_string());
        Telling {
            reports: reports.iter().map(shown).collect(),
            aim: Some(Aim { board, kind, cells }),
            ..Telling::of(format!("{verb} {}{from}", names.join(" ")))
        }
    }
}

fn moves(class: &str, by: Move) -> String {
    format!("moves the {class} {by}")
}

fn range(rules: &Rules, from: Cell) -> Option<[Cell; 2]> {
    let reach: Vec<Cell> = rules
        .board()
        .within(from, rules.settings().range?)
        .collect();
    Some([*reach.first()?, *reach.last()?])
}
