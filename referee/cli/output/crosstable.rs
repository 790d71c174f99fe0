//! Head-to-head results: of all against all, and of one bot.

use std::collections::HashMap;
use std::ops::Range;

use broadside_analysis::{HeadToHead, Standings};
use broadside_matches::{Result, Results};
use broadside_runs::no_such_bot;
use serde_json::json;

use super::numbers::{figure, percent};
use super::{Format, Table, print, print_json};

/// The most bots across a crosstable: as many as fit in 80 columns beside the names.
pub const MOST_COLUMNS: usize = 10;

pub struct Crosstable<'a> {
    standings: &'a Standings,
    results: HashMap<(&'a str, &'a str), Results>,
}

impl<'a> Crosstable<'a> {
    pub fn new(standings: &'a Standings) -> Self {
        let pairs = standings.head_to_head.iter();
        let results = pairs.map(|pair| ((&*pair.a, &*pair.b), pair.results));
        Crosstable {
            standings,
            results: results.collect(),
        }
    }

    fn between(&self, a: &str, b: &str) -> Option<Results> {
        let listed = |a, b| self.results.get(&(a, b)).copied();
        listed(a, b).or_else(|| listed(b, a).map(Results::reversed))
    }

    fn score(&self, row: usize, column: usize) -> Option<f64> {
        let [a, b] = [row, column].map(|at| &self.standings.rows[at].name);
        self.between(a, b)?.score()
    }

    /// A part of the crosstable in percent, with the bots numbered. Empty rows are left out.
    pub fn block(&self, rows: Range<usize>, columns: Range<usize>) -> Table {
        let numbers = columns.clone().map(|column| (column + 1).to_string());
        let mut table = Table::new(
            [String::new(), "bot".into()].into_iter().chain(numbers),
            &[1],
        );
        for row in rows {
            let scores = || columns.clone().map(|column| self.score(row, column));
            let label = [(row + 1).to_string(), self.standings.rows[row].name.clone()];
            if scores().any(|score| score.is_some()) {
                let cells = scores().map(|score| score.map_or("·".into(), whole_percent));
                table.push(label.into_iter().chain(cells));
            }
        }
        table
    }

    /// The whole crosstable as shares from 0 to 1, under the bots' names.
    pub fn spreadsheet(&self) -> Table {
        let rows = &self.standings.rows;
        let names = rows.iter().map(|row| row.name.as_str());
        let mut table = Table::new(["name"].into_iter().chain(names), &[0]);
        for (at, row) in rows.iter().enumerate() {
            let cells = (0..rows.len()).map(|column| figure(self.score(at, column), 4));
            table.push([row.name.clone()].into_iter().chain(cells));
        }
        table
    }
}

/// Rounds a score to a percentage. Only losing or winning every game gives 0 or 100.
fn whole_percent(score: f64) -> String {
    let shown = match score {
        0.0 | 1.0 => score,
        _ => score.clamp(0.01, 0.99),
    };
    format!("{:.0}", 100.0 * shown)
}

pub fn show_bot(standings: &Standings, name: &str, format: Format) -> Result<()> {
    let names = || standings.rows.iter().map(|row| row.name.as_str());
    if !names().any(|known| known == name) {
        return Err(no_such_bot(name, names()));
    }
    let crosstable = Crosstable::new(standings);
    let met = standings.rows.iter();
    let met = met.filter_map(|row| Some((row, crosstable.between(name, &row.name)?)));
    if format == Format::Json {
        let pairs = met.map(|(row, results)| HeadToHead {
            a: name.to_owned(),
            b: row.name.clone(),
            results,
        });
        return print_json(&json!({ "head_to_head": pairs.collect::<Vec<_>>() }));
    }
    let header = ["rank", "opponent", "score", "wins", "draws", "losses"];
    let mut table = Table::new(header, &[1]);
    for (row, results) in met {
        let score = results.score().unwrap_or_default();
        let score = match format {
            Format::Csv => format!("{score:.4}"),
            _ => percent(score),
        };
        let counts = [results.wins, results.draws, results.losses].map(|count| count.to_string());
        let label = [row.rank.to_string(), row.name.clone(), score];
        table.push(label.into_iter().chain(counts));
    }
    print(table.render(format))
}
