//! Writes CSV in which text stays text.

use crate::words::printable;

/// Joins `rows`, with no newline after the last. The first row and `text_columns` hold text, and
/// all other cells figures.
pub fn csv_text(rows: &[Vec<String>], text_columns: &[usize]) -> String {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.flexible(true).from_writer(Vec::new());
    for (index, mut row) in rows.iter().cloned().enumerate() {
        for (column, cell) in row.iter_mut().enumerate() {
            if index == 0 || text_columns.contains(&column) {
                *cell = without_formulas(&printable(cell));
            }
        }
        writer.write_record(row).expect("memory takes every write");
    }
    let bytes = writer.into_inner().expect("memory takes every write");
    let text = String::from_utf8_lossy(&bytes);
    text.trim_end_matches('\n').to_owned()
}

/// Marks with an apostrophe what a spreadsheet would otherwise take for a formula.
fn without_formulas(text: &str) -> String {
    let starts_formula = |text: &str| {
        let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
    };
    // A spreadsheet that expects semicolons would begin a new cell at each one.
    let parts = text.split(';').map(|part| match starts_formula(part) {
        true => format!("'{part}"),
        false => part.to_owned(),
    });
    parts.collect::<Vec<_>>().join(";")
}
