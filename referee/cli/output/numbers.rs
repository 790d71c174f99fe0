//! Numbers as tables show them.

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
