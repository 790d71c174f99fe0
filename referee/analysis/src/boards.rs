//! Draws the players' boards side by side, as text.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use broadside_protocol::Cell;
use broadside_rules::{Game, Rules, ShipState};
use broadside_text::excerpt;
use textwrap::core::display_width;

const GAP: usize = 3;
const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const DIM: Style = Style::new().dimmed();
const SHIP: Style = AnsiColor::Cyan.on_default().bold();

pub const BOARD_LEGEND: &str =
    "B ship   b hit   # sunk   ~ shot into the water   > fired at this turn";

/// The cells of one board that have been fired at.
#[derive(Clone, Default)]
pub struct ShotsTaken {
    earlier: BTreeSet<Cell>,
    pub latest: BTreeSet<Cell>,
}

impl ShotsTaken {
    pub fn end_turn(&mut self) {
        self.earlier.append(&mut self.latest);
    }
}

/// Draws every board. Those that do not fit side by side in `room` columns go underneath.
pub fn draw(
    rules: &Rules,
    game: &Game,
    names: &[&str],
    shots: &[ShotsTaken],
    room: usize,
) -> String {
    let width = 3 + 2 * usize::from(rules.board().columns);
    let boards: Vec<Vec<String>> = (0..rules.players())
        .map(|seat| board(rules, game.ships(seat), names[seat], &shots[seat]))
        .collect();
    let abreast = ((room + GAP) / (width + GAP)).max(1);
    let mut lines = Vec::new();
    for group in boards.chunks(abreast) {
        for row in 0..group[0].len() {
            let padded = group.iter().map(|board| {
                board[row].clone()
                    + &" ".repeat((width + GAP).saturating_sub(display_width(&board[row])))
            });
            lines.push(padded.collect::<String>().trim_end().to_owned());
        }
    }
    lines.join("\n")
}

fn board(rules: &Rules, ships: &[ShipState], name: &str, shots: &ShotsTaken) -> Vec<String> {
    let size = rules.board();
    let name = excerpt(name, 2 * usize::from(size.columns) - 2);
    let letters =
        (0..size.columns).map(|column| format!(" {}", Cell::new(column, 0).column_letter()));
    let mut lines = vec![
        format!("    {BOLD}{name}{BOLD:#}"),
        format!("   {DIM}{}{DIM:#}", letters.collect::<String>()),
    ];
    for row in 0..size.rows {
        let squares = (0..size.columns).map(|column| {
            let cell = Cell::new(column, row);
            let (symbol, style) = square(rules, ships, shots, cell);
            let pointer = if shots.latest.contains(&cell) {
                '>'
            } else {
                ' '
            };
            format!("{pointer}{style}{symbol}{style:#}")
        });
        lines.push(format!(
            "{DIM}{:>3}{DIM:#}{}",
            row + 1,
            squares.collect::<String>()
        ));
    }
    lines
}

fn square(rules: &Rules, ships: &[ShipState], shots: &ShotsTaken, cell: Cell) -> (char, Style) {
    let moving = rules.settings().moving;
    // Old shots mean nothing once ships have moved.
    let fired_at = shots.latest.contains(&cell) || (!moving && shots.earlier.contains(&cell));
    let here = ships
        .iter()
        .zip(rules.ships())
        .filter(|(state, _)| state.berth.cells().any(|c| c == cell));
    match here.min_by_key(|(state, _)| state.sunk) {
        Some((state, _)) if state.sunk => ('#', RED),
        Some((state, ship)) if state.hits > 0 && (moving || fired_at) => {
            (ship.letter().to_ascii_lowercase(), RED)
        }
        Some((_, ship)) => (ship.letter(), SHIP),
        None if fired_at => ('~', Style::new()),
        None => ('.', DIM),
    }
}
