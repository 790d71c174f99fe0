//! Draws the players' boards side by side.

use anstyle::{AnsiColor, Style};
use broadside_protocol::Cell;
use broadside_rules::{Game, Rules, ShipState};
use broadside_text::excerpt;
use textwrap::core::display_width;

use super::{BOLD, RED};

const GAP: usize = 3;
const DIM: Style = Style::new().dimmed();
const SHIP: Style = AnsiColor::Cyan.on_default().bold();

pub const LEGEND: &str = "B ship   b hit   # sunk   ~ shot into the water   > fired at this turn";

/// The shots that one player's waters have taken.
#[derive(Clone, Default)]
pub struct Splashes {
    pub earlier: Vec<Cell>,
    pub latest: Vec<Cell>,
}

/// Boards go under each other where the terminal is too narrow.
pub fn draw(rules: &Rules, game: &Game, names: &[&str], splashes: &[Splashes]) -> String {
    let width = 3 + 2 * usize::from(rules.board().columns);
    let boards: Vec<Vec<String>> = (0..rules.players())
        .map(|seat| board(rules, game.ships(seat), names[seat], &splashes[seat]))
        .collect();
    let abreast = ((super::columns() + GAP) / (width + GAP)).max(1);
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

fn board(rules: &Rules, ships: &[ShipState], name: &str, splashes: &Splashes) -> Vec<String> {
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
            let (symbol, style) = square(rules, ships, splashes, cell);
            let pointer = if splashes.latest.contains(&cell) {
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

fn square(rules: &Rules, ships: &[ShipState], splashes: &Splashes, cell: Cell) -> (char, Style) {
    let moving = rules.settings().moving;
    // Old shots mean nothing once ships have moved.
    let fired_at = splashes.latest.contains(&cell) || (!moving && splashes.earlier.contains(&cell));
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
