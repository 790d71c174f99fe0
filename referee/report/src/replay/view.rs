//! The points of view of a replay, each of which turns a step into changes to its boards.

use broadside_analysis::Narration;
use broadside_matches::Step;
use broadside_protocol::{Cell, Class, Message};
use broadside_rules::{Action, Clue, Game, KnownShot, PlayerView, Rules, ShipState, ShotGrid};
use serde::Serialize;

use super::description::Description;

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
        let shown = |&cell| {
            marks
                .at(rules, cell)
                .map(|mark| (board, cell, mark.turn, mark.clue))
        };
        self.marks.extend(cells.iter().filter_map(shown));
    }
}

pub(super) fn attacker_of(rules: &Rules, board: usize) -> usize {
    let mut seats = 0..rules.players();
    seats
        .find(|&seat| rules.target_of(seat) == board)
        .unwrap_or(board)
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
