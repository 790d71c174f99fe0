//! The column beside the sheet: each turn's reports, or the ships to lay.

use broadside_protocol::{Effect, Message, Report};
use broadside_rules::Rules;
use broadside_text::{counted, printable};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::{ROOMY_REPORTS_WIDTH, folded, heading, joined};
use crate::laying::Laying;
use crate::paper::Paper;
use crate::person::Desk;

pub(super) fn column(desk: &Desk, area: Rect) -> Paragraph<'static> {
    let (rules, room) = (desk.paper.rules, usize::from(area.height) - 1);
    let entries = desk.paper.news.iter().filter_map(|(turn, news)| {
        let (text, style) = entry(rules, news, area.width)?;
        let lines = folded(&format!("{turn:>2} {text}"), area.width, "   ");
        Some(
            lines
                .into_iter()
                .map(move |line| Line::from(line).style(style)),
        )
    });
    let lines: Vec<Line> = entries.flatten().collect();
    let hidden = lines.len().saturating_sub(room);
    let first = hidden.saturating_sub(desk.scrolled);
    let title = match (first, hidden) {
        (_, 0) => "Reports",
        (0, _) => "Reports PgDn",
        _ => "Reports PgUp",
    };
    let shown = lines.into_iter().skip(first);
    Paragraph::new(
        [heading(title)]
            .into_iter()
            .chain(shown)
            .collect::<Vec<_>>(),
    )
}

/// The enemy's turns are listed only where fleets move, since there they give its ships away.
fn entry(rules: &Rules, news: &Message, width: u16) -> Option<(String, Style)> {
    let plain = Style::new();
    Some(match news {
        Message::Result(salvo) => {
            let style = match salvo.reports.first()?.result {
                Effect::Sunk | Effect::Hit => plain.yellow().bold(),
                Effect::Sighted => plain.magenta(),
                Effect::Miss | Effect::Repeat => plain,
            };
            (reports(rules, &salvo.reports, width), style)
        }
        Message::Verdict { exact: true } => ("exact".into(), plain.bold()),
        Message::Verdict { exact: false } => ("not exact".into(), plain),
        Message::EnemyMove { ship, by } => {
            (format!("enemy {} {by}", letter(rules, ship)), plain.cyan())
        }
        Message::EnemyFire(salvo) => {
            let (ship, cells) = (
                letter(rules, salvo.ship.as_ref()?),
                joined(&salvo.cells, " "),
            );
            (format!("enemy {ship} at {cells}"), plain.cyan())
        }
        _ => return None,
    })
}

/// In as many words as the column has room for.
fn reports(rules: &Rules, reports: &[Report], width: u16) -> String {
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
    let is_shared = |letter| {
        ships
            .iter()
            .any(|ship| ship.letter() == letter && ship.class != class)
    };
    letter
        .filter(|&letter| !is_shared(letter))
        .map_or(class.into(), String::from)
}

pub(super) fn fleet(paper: &Paper, laying: &Laying, area: Rect) -> Paragraph<'static> {
    let (next, moving) = (laying.berths.len(), paper.rules.settings().moving);
    let ships = paper.rules.ships().iter().enumerate().map(|(at, ship)| {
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
    let lines = [heading("Ships to lay")]
        .into_iter()
        .chain(ships.skip(passed));
    Paragraph::new(lines.collect::<Vec<_>>())
}
