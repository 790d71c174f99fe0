//! The points of view of a replay, each of which turns a step into changes to its boards.

use broadside_analysis::{Narration, Tense};
use broadside_matches::Step;
use broadside_protocol::{Cell, Class, Effect, Message, Report};
use broadside_rules::{Action, Clue, Game, KnownShot, PlayerView, Rules, ShipState, ShotGrid};
use serde::Serialize;

#[derive(Default, Serialize)]
pub(super) struct Change {
    /// The description is `None` for a seat that heard nothing of this step.
    description: Option<Description>,
    /// Each fleet replaces the ships on a board.
    fleets: Vec<(usize, Vec<Ship>)>,
    /// Each mark replaces what a board shows on a cell: the turn of a shot, and what is known of it.
    marks: Vec<(usize, Cell, u16, Clue)>,
}

#[derive(Serialize)]
struct Ship {
    class: Class,
    letter: char,
    cells: Vec<Cell>,
    hits: u8,
    hull: u8,
    sunk: bool,
}

impl Change {
    fn show_fleet(&mut self, rules: &Rules, board: usize, states: &[ShipState]) {
        let ships = states.iter().zip(rules.ships()).map(|(state, ship)| Ship {
            class: ship.class.clone(),
            letter: ship.letter(),
            cells: state.berth.cells().collect(),
            hits: state.hits,
            hull: ship.hull,
            sunk: state.sunk,
        });
        self.fleets.push((board, ships.collect()));
    }

    fn show_marks(&mut self, rules: &Rules, board: usize, marks: &ShotGrid, cells: &[Cell]) {
        for &cell in cells {
            let shown = |mark: KnownShot| (board, cell, mark.turn, mark.clue);
            self.marks.extend(marks.at(rules, cell).map(shown));
        }
    }
}

/// What truly happened on every board.
pub(super) struct WholeView<'r> {
    rules: &'r Rules,
    boards: Vec<(Vec<ShipState>, ShotGrid)>,
}

impl<'r> WholeView<'r> {
    pub fn new(rules: &'r Rules) -> Self {
        let boards = vec![(Vec::new(), ShotGrid::new(rules)); rules.players()];
        WholeView { rules, boards }
    }

    /// What a step changed. `game` is as the step left it.
    pub fn follow(&mut self, step: &Step, game: &Game) -> Change {
        let (rules, event) = (self.rules, &step.event);
        let mut change = Change {
            description: Some(Description::of_step(rules, step, game.ships(event.seat))),
            ..Change::default()
        };
        if let Action::Fire { cells, .. } = &event.action {
            let (target, turn) = (rules.target_of(event.seat), event.turn);
            let (ships, marks) = &mut self.boards[target];
            for &cell in cells {
                let clue = Clue::in_plain_sight(rules, ships, cell);
                marks.note(rules, cell, KnownShot { turn, clue });
            }
            change.show_marks(rules, target, marks, cells);
        }
        for (board, (ships, _)) in self.boards.iter_mut().enumerate() {
            if ships != game.ships(board) {
                *ships = game.ships(board).to_vec();
                change.show_fleet(rules, board, ships);
            }
        }
        change
    }
}

/// What one seat knew. It is built only from the seat's own actions and the messages sent to it.
pub(super) struct SeatView<'r> {
    rules: &'r Rules,
    seat: usize,
    sheet: PlayerView,
}

impl<'r> SeatView<'r> {
    pub fn new(rules: &'r Rules, seat: usize) -> Self {
        let sheet = PlayerView::new(rules);
        SeatView { rules, seat, sheet }
    }

    pub fn follow(&mut self, step: &Step) -> Change {
        let (rules, seat, sheet) = (self.rules, self.seat, &mut self.sheet);
        let (mut change, ships_before) = (Change::default(), sheet.ships.clone());
        if step.event.seat == seat {
            step.request
                .iter()
                .for_each(|request| sheet.hear(rules, request));
            sheet.did(rules, &step.event.action);
            change.description = Some(Description::of_step(rules, step, &sheet.ships));
        }
        for (_, news) in step.news.iter().filter(|(hearer, _)| *hearer == seat) {
            sheet.hear(rules, news);
            let heard = Narration::of_enemy(news).map(|heard| Description::new(heard, seat));
            change.description = change.description.or(heard);
            match news {
                Message::Result(salvo) => {
                    change.show_marks(rules, rules.target_of(seat), &sheet.fired, &salvo.cells)
                }
                Message::EnemyFire(salvo) => {
                    change.show_marks(rules, seat, &sheet.taken, &salvo.cells)
                }
                _ => {}
            }
        }
        if sheet.ships != ships_before {
            change.show_fleet(rules, seat, &sheet.ships);
        }
        change
    }
}

/// One step as the page shows it: the narrator's words, and the cells to highlight.
#[derive(Serialize)]
struct Description {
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
    fn of_step(rules: &Rules, step: &Step, ships: &[ShipState]) -> Description {
        let narration = Narration::of_step(rules, step, ships);
        let mut description = Description::new(narration, rules.target_of(step.event.seat));
        if let Action::Fire { ship, .. } = step.event.action {
            description.range = ship.and_then(|ship| range(rules, ships[ship].berth.bow));
        }
        description
    }

    /// `board` is the one that the player aims at.
    fn new(narration: Narration, board: usize) -> Description {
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
