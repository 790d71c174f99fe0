//! One table, for a terminal, a spreadsheet or Markdown. Its cells stay text in all three.

use broadside_text::printable;
use tabled::builder::Builder;
use tabled::settings::object::Columns;
use tabled::settings::style::HorizontalLine;
use tabled::settings::{Alignment, Padding, Style, Width};

use super::Format;

const NARROWEST_TEXT: usize = 12;

pub struct Table {
    rows: Vec<Vec<String>>,
    /// Text columns are aligned left, and folded if the table is too wide. The rest hold figures.
    text_columns: Vec<usize>,
}

impl Table {
    pub fn new(header: impl IntoIterator<Item = impl ToString>, text_columns: &[usize]) -> Table {
        let (rows, text_columns) = (Vec::new(), text_columns.to_vec());
        let mut table = Table { rows, text_columns };
        table.push(header);
        table
    }

    /// A table from rows whose every cell comes with its heading.
    pub fn of_named_cells(rows: &[Vec<(&str, String)>], text_columns: &[usize]) -> Table {
        let first = rows.iter().take(1).flatten();
        let mut table = Table::new(first.map(|(heading, _)| heading), text_columns);
        for row in rows {
            table.push(row.iter().map(|(_, cell)| cell));
        }
        table
    }

    pub fn push(&mut self, row: impl IntoIterator<Item = impl ToString>) {
        let cells = row.into_iter().map(|cell| printable(&cell.to_string()));
        self.rows.push(cells.collect());
    }

    pub fn is_empty(&self) -> bool {
        self.rows.len() == 1
    }

    /// The table as text. JSON is no table, so commands print that themselves.
    pub fn render(&self, format: Format) -> String {
        match format {
            Format::Csv => broadside_text::csv_text(&self.rows, &self.text_columns),
            Format::Markdown => self.markdown(),
            Format::Table | Format::Json => self.terminal(super::columns()),
        }
    }

    fn aligned(&self, cell: impl Fn((usize, &String)) -> String) -> tabled::Table {
        let rows = self.rows.iter();
        let rows = rows.map(|row| row.iter().enumerate().map(&cell));
        let mut table = Builder::from_iter(rows).build();
        table.with(Alignment::right());
        for &column in &self.text_columns {
            table.modify(Columns::one(column), Alignment::left());
        }
        table
    }

    fn terminal(&self, width: usize) -> String {
        let mut table = self.aligned(|(_, text)| text.to_owned());
        let bare = Style::psql().remove_vertical().remove_horizontals();
        table.with(bare.horizontals([(1, HorizontalLine::new('─'))]));
        table.modify(Columns::first(), Padding::new(0, 1, 0, 0));
        table.modify(Columns::last(), Padding::new(1, 0, 0, 0));
        let excess = table.total_width().saturating_sub(width);
        for (column, room) in self.narrowed(excess) {
            table.modify(Columns::one(column), Width::wrap(room).keep_words(true));
        }
        let text = table.to_string();
        Vec::from_iter(text.lines().map(str::trim_end)).join("\n")
    }

    /// Takes `excess` from whichever text columns are widest, and gives the width left to each.
    fn narrowed(&self, excess: usize) -> Vec<(usize, usize)> {
        let measured = |&column: &usize| {
            let cells = self.rows.iter().filter_map(|row| row.get(column));
            let widths = cells.map(|text| textwrap::core::display_width(text));
            (column, widths.max().unwrap_or(0))
        };
        let mut columns: Vec<_> = self.text_columns.iter().map(measured).collect();
        columns.retain(|&(_, width)| excess > 0 && width > NARROWEST_TEXT);
        for _ in 0..excess {
            match columns.iter_mut().max_by_key(|(_, width)| *width) {
                Some((_, width)) if *width > NARROWEST_TEXT => *width -= 1,
                _ => break,
            }
        }
        columns
    }

    fn markdown(&self) -> String {
        let mut table = self.aligned(|(column, text)| match self.text_columns.contains(&column) {
            true => markdown_text(text),
            false => text.replace('|', "\\|"),
        });
        table.with(Style::markdown()).to_string()
    }
}

pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A number for a spreadsheet, where a missing one is an empty cell.
pub fn figure(value: Option<f64>, digits: usize) -> String {
    value.map_or(String::new(), |value| format!("{value:.digits$}"))
}

/// Whole Elo points with their sign, and none before a zero.
pub fn signed(elo: f64) -> String {
    match elo.round() as i64 {
        0 => "0".into(),
        whole => format!("{whole:+}"),
    }
}

pub fn markdown_text(text: &str) -> String {
    let mut safe = String::new();
    for character in text.chars() {
        match character {
            '<' => safe += "&lt;",
            '>' => safe += "&gt;",
            '&' => safe += "&amp;",
            '\\' | '|' | '`' | '*' | '_' | '[' | ']' | '~' | '$' | '!' => {
                safe.extend(['\\', character])
            }
            _ => safe.push(character),
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_name(name: &str) -> Table {
        let mut table = Table::new(["bot", "rating"], &[0]);
        table.push([name, "-12"]);
        table
    }

    #[test]
    fn hostile_text_stays_text_and_figures_stay_figures() {
        let csv = with_name("=1+1").render(Format::Csv);
        assert_eq!(csv, "bot,rating\n'=1+1,-12");
        let markdown = with_name("<b>|*").markdown();
        assert!(markdown.contains(r"| &lt;b&gt;\|\* |    -12 |"));
        assert!(!with_name("\x1b[2J").terminal(80).contains('\x1b'));
    }

    #[test]
    fn a_long_name_folds_to_fit() {
        let drawn = with_name(&"x".repeat(100)).terminal(40);
        assert!(drawn.lines().all(|line| line.chars().count() <= 40));
        assert_eq!(drawn.matches('x').count(), 100);
    }
}
