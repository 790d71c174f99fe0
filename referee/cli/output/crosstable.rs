//! Head-to-head results of all against all.

use std::ops::Range;

use broadside_analysis::Row;

use super::Table;
use super::table::figure;

/// The most bots across a crosstable: as many as fit in 80 columns beside the names.
pub const MOST_COLUMNS: usize = 10;

fn score(row: &Row, column: usize) -> Option<f64> {
    row.against.get(&column)?.score()
}

/// A part of the crosstable in percent, with the bots numbered. Empty rows are left out.
pub fn block(rows: &[Row], columns: Range<usize>) -> Table {
    let numbers = columns.clone().map(|column| (column + 1).to_string());
    let header = [String::new(), "bot".into()].into_iter().chain(numbers);
    let mut table = Table::new(header, &[1]);
    for (at, row) in rows.iter().enumerate() {
        let scores = || columns.clone().map(|column| score(row, column));
        let label = [(at + 1).to_string(), row.name.clone()];
        if scores().any(|score| score.is_some()) {
            let cells = scores().map(|score| score.map_or("·".into(), whole_percent));
            table.push(label.into_iter().chain(cells));
        }
    }
    table
}

/// The whole crosstable as shares from 0 to 1, under the bots' names.
pub fn spreadsheet(rows: &[Row]) -> Table {
    let names = rows.iter().map(|row| row.name.as_str());
    let mut table = Table::new(["name"].into_iter().chain(names), &[0]);
    for row in rows {
        let cells = (0..rows.len()).map(|column| figure(score(row, column), 4));
        table.push([row.name.clone()].into_iter().chain(cells));
    }
    table
}

/// Rounds a score to a percentage. Only losing or winning every game gives 0 or 100.
fn whole_percent(score: f64) -> String {
    let shown = match score {
        0.0 | 1.0 => score,
        _ => score.clamp(0.01, 0.99),
    };
    format!("{:.0}", 100.0 * shown)
}
