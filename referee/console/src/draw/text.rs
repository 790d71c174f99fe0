//! Text for the screen, with control characters spelled out.

use broadside_text::printable;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

pub(super) fn heading(text: &str) -> Line<'static> {
    Line::from(printable(text)).bold()
}

/// Folds text to `width`. A no-break space holds words together, and shows as a plain one.
pub(super) fn folded(text: &str, width: u16, indent: &str, style: Style) -> Vec<Line<'static>> {
    let options = textwrap::Options::new(width.into()).subsequent_indent(indent);
    let text = printable(text);
    let lines = textwrap::wrap(&text, options).into_iter();
    let lines = lines.map(|line| Line::styled(line.replace('\u{a0}', " "), style));
    lines.collect()
}
