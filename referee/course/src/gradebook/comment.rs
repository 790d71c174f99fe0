//! The short comment that goes beside a mark. Sites show it as HTML.

/// A comment that begins and ends so was written by an earlier marking, and may be replaced.
const START: &str = "Automatic marking: ";
const END: &str = " (More in your feedback file.)";

/// The cell for `summary`. It is ASCII, so it suits every encoding, and never begins as a formula.
pub(super) fn comment(summary: &str) -> String {
    let escaped = summary.chars().map(|it| match it {
        _ if it.is_control() => " ".into(),
        _ if "<>&".contains(it) || !it.is_ascii() => format!("&#{};", u32::from(it)),
        _ => it.to_string(),
    });
    format!("{START}{}{END}", String::from_iter(escaped))
}

/// Whether a cell holds nothing that the teacher wrote.
pub(super) fn is_replaceable(cell: &str) -> bool {
    let cell = cell.trim_start_matches("<p>").trim_end_matches("</p>");
    cell.is_empty() || (cell.starts_with(START) && cell.ends_with(END))
}
