//! The column beside the sheet: each turn's reports, or the ships to lay.

use broadside_analysis::{Narration, joined};
use broadside_protocol::{Effect, Report};
use broadside_rules::Rules;
use broadside_text::{counted, printable};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::text::{folded, heading};
use crate::knowledge::{Knowledge, News};
use crate::placing::Placing;
use crate::screen::Screen;

pub(super) const ROOMY_REPORTS_WIDTH: u16 = 22;

pub(super) fn column(screen: &Screen, area: Rect) -> Paragraph<'static> {
    let (rules, room) = (screen.known.rules, usize::from(area.height) - 1);
    let entries = screen.known.news.iter().filter_map(|news| {
        let (text, style) = entry(rules, news, area.width)?;
        let text = format!("{:>2} {text}", news.turn);
        Some(folded(&text, area.width, "   ", style))
    });
    let mut lines: Vec<Line> = entries.flatten().collect();
    let hidden = lines.len().saturating_sub(room);
    let first = hidden.saturating_sub(screen.scrolled);
    let title = match (first, hidden) {
        (_, 0) => "Reports",
        (0, _) => "Reports PgDn",
        _ => "Reports PgUp",
    };
    lines.splice(..first, [heading(title)]);
    Paragraph::new(lines)
}

/// A step in brief. The enemy's are listed only where fleets move, as they give its ships away.
fn entry(rules: &Rules, news: &News, width: u16) -> Option<(String, Style)> {
    let plain = Style::new();
    Some(match &news.narration {
        Narration::Fire { reports, .. } if news.is_own => {
            let style = match reports.first()?.result {
                Effect::Sunk | Effect::Hit => plain.yellow().bold(),
                Effect::Sighted => plain.magenta(),
                Effect::Miss | Effect::Repeat => plain,
            };
            (abbreviated(rules, reports, width), style)
        }
        Narration::Fire { ship, cells, .. } => {
            let (ship, cells) = (letter(rules, ship.as_ref()?), joined(cells, " "));
            (format!("enemy {ship} at {cells}"), plain.cyan())
        }
        Narration::Move { ship, by, .. } => {
            (format!("enemy {} {by}", letter(rules, ship)), plain.cyan())
        }
        Narration::Identify { exact: true, .. } => (news.narration.answer()?, plain.bold()),
        other => (other.answer()?, plain),
    })
}

/// A salvo's reports, in as many words as the column has room for.
fn abbreviated(rules: &Rules, reports: &[Report], width: u16) -> String {
    if width >= 2 * ROOMY_REPORTS_WIDTH || (reports.len() == 1 && width >= ROOMY_REPORTS_WIDTH) {
        return joined(reports, ", ");
    }
    let short = |report: &Report| {
        let word = match (report.result, width >= ROOMY_REPORTS_WIDTH) {
            (Effect::Hit, false) => "x",
            (Effect::Sighted, false) => "+",
            (Effect::Miss, false) => "o",
            (result, _) => result.word(),
        };
        match &report.class {
            Some(class) => format!("{}:{word}", letter(rules, class)),
            None => word.to_owned(),
        }
    };
    joined(&reports.iter().map(short).collect::<Vec<_>>(), " ")
}

/// The letter of a class, or its name if another class has the same letter.
fn letter(rules: &Rules, class: &str) -> String {
    let ships = rules.ships();
    let letter = rules.ship_of(class).map(|ship| ships[ship].letter());
    let others = || ships.iter().filter(|ship| ship.class != class);
    let own = letter.filter(|&letter| others().all(|ship| ship.letter() != letter));
    own.map_or(class.into(), String::from)
}

pub(super) fn fleet(known: &Knowledge, placing: &Placing, area: Rect) -> Paragraph<'static> {
    let (next, moving) = (placing.berths.len(), known.rules.settings().moving);
    let ships = known.rules.ships().iter().enumerate().map(|(at, ship)| {
        let about = match moving {
            true => {
                let (steps, shots) = (counted(ship.steps, "step"), counted(ship.shots, "shot"));
                format!("{steps}, {shots}, hull {}", ship.hull)
            }
            false => counted(ship.size, "cell"),
        };
        let text = format!("{} {}: {about}", ship.letter(), printable(&ship.class));
        match at.cmp(&next) {
            std::cmp::Ordering::Less => Line::from(format!("✓ {text}")).dim(),
            std::cmp::Ordering::Equal => Line::from(format!("> {text}")).bold(),
            std::cmp::Ordering::Greater => Line::from(format!("  {text}")),
        }
    });
    let passed = (next + 2).saturating_sub(area.height.into());
    let mut lines = vec![heading("Ships to lay")];
    lines.extend(ships.skip(passed));
    Paragraph::new(lines)
}
