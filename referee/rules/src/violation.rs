//! A broken rule, put so that a beginner sees it.

use std::fmt::Write;

use broadside_protocol::{Cell, Target};
use broadside_text::{excerpt, listed, nearest};

use crate::check::same_class;
use crate::{Board, Rules};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Violation {
    pub problem: String,
    pub advice: Option<String>,
    /// The part of the board in question, as lines of text.
    pub diagram: Vec<String>,
}

impl Violation {
    pub(crate) fn new(problem: impl Into<String>) -> Violation {
        Violation {
            problem: problem.into(),
            advice: None,
            diagram: Vec::new(),
        }
    }

    pub(crate) fn advise(mut self, advice: impl Into<String>) -> Violation {
        self.advice = Some(advice.into());
        self
    }

    /// Draws the rows that hold a mark. Of two marks on a cell, the later shows.
    pub(crate) fn draw(mut self, board: Board, marks: impl Iterator<Item = (Cell, char)>) -> Self {
        let marks: Vec<(Cell, char)> = marks.collect();
        let columns = marks.iter().map(|(cell, _)| cell.column);
        let rows = marks.iter().map(|(cell, _)| cell.row);
        let west = columns.clone().min().unwrap_or(0).saturating_sub(2);
        let east = (columns.max().unwrap_or(0) + 2).min(board.columns - 1);
        let mut header = "   ".to_owned();
        for column in west..=east {
            let _ = write!(header, " {}", Cell::new(column, 0).column_letter());
        }
        self.diagram = vec![header];
        for row in rows.clone().min().unwrap_or(0)..=rows.max().unwrap_or(0) {
            let mut line = format!("{:>2} ", row + 1);
            for column in west..=east {
                let cell = Cell::new(column, row);
                let mark = marks.iter().rfind(|(marked, _)| *marked == cell);
                let _ = write!(line, " {}", mark.map_or('.', |(_, mark)| *mark));
            }
            self.diagram.push(line);
        }
        self
    }
}

pub(crate) fn on_board(board: Board, target: Target) -> Result<Cell, Violation> {
    let cell = target.cell().filter(|&cell| board.contains(cell));
    cell.ok_or_else(|| {
        let last = Cell::new(board.columns - 1, board.rows - 1);
        let problem = format!("{target} is off the board, which runs from a1 to {last}");
        let advice = "rows are numbered from 1, not from 0: add 1 to the row";
        match target.row_number() {
            0 => Violation::new(problem).advise(advice),
            _ => Violation::new(problem),
        }
    })
}

pub(crate) fn all_on_board(board: Board, targets: &[Target]) -> Result<Vec<Cell>, Violation> {
    targets.iter().map(|&at| on_board(board, at)).collect()
}

/// The position in the fleet of the first ship of the class that a bot named.
pub(crate) fn known_class(rules: &Rules, named: &str) -> Result<usize, Violation> {
    let ships = rules.ships();
    let found = ships.iter().position(|ship| same_class(&ship.class, named));
    found.ok_or_else(|| {
        let firsts = (0..ships.len()).filter(|&at| ships[at].class_order == at);
        let classes: Vec<&str> = firsts.map(|at| ships[at].class.as_str()).collect();
        let violation = Violation::new(format!(
            "there is no \"{}\" in `{}`; the classes are {}",
            excerpt(named, 40),
            rules.name(),
            listed(&classes, "and"),
        ));
        let advice = "take the fleet from `rules.fleet` in the `start` message";
        violation.advise(match nearest(named, classes) {
            Some(class) => format!("did you mean \"{class}\"? If not, {advice}"),
            None => advice.into(),
        })
    })
}
