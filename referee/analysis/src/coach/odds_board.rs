//! The odds at one turn, as text.

use anstyle::{AnsiColor, Style};
use broadside_protocol::Cell;
use broadside_rules::Board;

use super::salvo::CoachedTurn;

const DIM: Style = Style::new().dimmed();
const CHOSEN: Style = AnsiColor::Yellow.on_default().bold();
const BEST: Style = AnsiColor::Green.on_default().bold();

pub const ODDS_LEGEND: &str = "\
Figures are the chance of a ship, in percent.   > fired at now   * best   . under 1
Fired at before:   # a ship   ~ water   ? not yet known which";

/// A chance in whole percent, which rounding never turns into a certainty.
pub fn chance_text(chance: f64) -> String {
    match (100.0 * chance).round() {
        0.0 if chance > 0.0 => "<1%".into(),
        100.0 if chance < 1.0 - 1e-4 => ">99%".into(),
        percent => format!("{percent}%"),
    }
}

/// The board before the last of `turns`, if its odds are known.
pub fn odds_board(board: Board, turns: &[CoachedTurn]) -> Option<String> {
    let (turn, earlier) = turns.split_last()?;
    let odds = turn.odds.as_ref()?;
    let square = |cell: Cell| {
        let percent = (100.0 * odds[board.index(cell)]).round();
        let was_fired_at = earlier.iter().any(|turn| turn.cells.contains(&cell));
        let text = match (was_fired_at, percent) {
            (true, 100.0) => "#".into(),
            (true, 0.0) => "~".into(),
            (true, _) => "?".into(),
            (false, 0.0) => ".".into(),
            (false, _) => percent.to_string(),
        };
        let (mark, style) = match () {
            () if turn.cells.contains(&cell) => (">", CHOSEN),
            () if turn.best_cell == Some(cell) => ("*", BEST),
            () if was_fired_at || percent == 0.0 => ("", DIM),
            () => ("", Style::new()),
        };
        format!("{style}{:>4}{style:#}", format!("{mark}{text}"))
    };
    let letter = |column| format!("{:>4}", Cell::new(column, 0).column_letter());
    let letters: String = (0..board.columns).map(letter).collect();
    let mut lines = vec![format!("   {DIM}{letters}{DIM:#}")];
    for row in 0..board.rows {
        let squares = (0..board.columns).map(|column| square(Cell::new(column, row)));
        lines.push(format!(
            "{DIM}{:>3}{DIM:#}{}",
            row + 1,
            String::from_iter(squares)
        ));
    }
    Some(lines.join("\n"))
}
