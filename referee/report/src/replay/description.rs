//! One step as the page shows it: the narrator's words, and the cells to highlight.

use broadside_analysis::{Narration, Tense};
use broadside_matches::Step;
use broadside_protocol::{Cell, Effect, Report};
use broadside_rules::{Action, Rules, ShipState};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Description {
    /// The words that follow the name of the player that acted.
    action: String,
    /// Each part of the referee's answer in words, with the effect that gives its look.
    answers: Vec<(Effect, String)>,
    aim: Option<Aim>,
    /// The corners of what a moving ship could reach as it fired.
    range: Option<[Cell; 2]>,
}

#[derive(Serialize)]
struct Aim {
    board: usize,
    /// `shot`, `mine` or `identification`, each of which has its own shape on the page.
    kind: &'static str,
    cells: Vec<Cell>,
}

impl Description {
    /// The whole truth of a step. `ships` are those of the player that acted, after the step.
    pub fn of_step(rules: &Rules, step: &Step, ships: &[ShipState]) -> Description {
        let narration = Narration::of_step(rules, step, ships);
        let mut description = Description::new(narration, rules.target_of(step.event.seat));
        if let Action::Fire { ship, .. } = step.event.action {
            description.range = ship.and_then(|ship| range(rules, ships[ship].berth.bow));
        }
        description
    }

    /// `board` is the one that the player aims at.
    pub fn new(narration: Narration, board: usize) -> Description {
        let (action, answer) = (narration.action(Tense::Present), narration.answer());
        let (aim, answers) = match narration {
            Narration::Fire {
                cells,
                reports,
                mines,
                ..
            } => {
                let kind = if mines { "mine" } else { "shot" };
                let shown = |report: &Report| (report.result, report.to_string());
                (Some((kind, cells)), reports.iter().map(shown).collect())
            }
            Narration::Identify { cells, exact } => {
                let look = if exact { Effect::Sunk } else { Effect::Miss };
                let answers = Vec::from_iter(answer.map(|words| (look, words)));
                (Some(("identification", cells)), answers)
            }
            _ => (None, Vec::new()),
        };
        Description {
            action,
            answers,
            aim: aim.map(|(kind, cells)| Aim { board, kind, cells }),
            range: None,
        }
    }
}

fn range(rules: &Rules, from: Cell) -> Option<[Cell; 2]> {
    let range = rules.settings().range?;
    let cells: Vec<Cell> = rules.board().within(from, range).collect();
    Some([*cells.first()?, *cells.last()?])
}
