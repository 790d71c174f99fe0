//! One board, or as much of it as fits round the cursor.

use std::ops::Range;

use broadside_protocol::{Cell, Reports};
use broadside_rules::{Clue, KnownShot, Rules};
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::Paragraph;

use super::text::{folded, heading};
use crate::screen::{Screen, Task};

/// The width of the rows' numbers.
pub(super) const MARGIN: u16 = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    /// The enemy's board shows the person's shots and, where fleets move, the ships that fire.
    Enemy,
    /// The person's board shows the person's fleet, and the shots at it.
    Person,
}

pub(super) fn drawn(
    screen: &Screen,
    owner: Owner,
    area: Rect,
    cell_width: u16,
) -> Paragraph<'static> {
    let (rules, cursor) = (screen.known.rules, screen.cursor.cell);
    let board = rules.board();
    let room = area.width.saturating_sub(MARGIN) / cell_width;
    let columns = window(board.columns, room, cursor.column);
    let rows = window(board.rows, area.height.saturating_sub(2), cursor.row);
    let is_whole = columns.len() * rows.len() == board.area();
    let title = match owner {
        Owner::Enemy => "Your shots",
        Owner::Person => "Your fleet",
    };
    let width = usize::from(cell_width);
    let part = if is_whole { "" } else { " (part)" };
    let letter = |column| centred(Cell::new(column, 0).column_letter(), width);
    let letters: String = columns.clone().map(letter).collect();
    let mut lines = vec![
        heading(&format!("{title}{part}")),
        format!("   {letters}").dim().into(),
    ];
    for row in rows {
        let square = |column| square(screen, owner, Cell::new(column, row), width);
        let cells = columns.clone().map(square);
        let number = format!("{:>2} ", row + 1).dim();
        lines.push([number].into_iter().chain(cells).collect());
    }
    if owner == Owner::Enemy && cell_width > 2 {
        lines.extend(folded(&legend(rules), area.width, "", Style::new().dim()));
    }
    Paragraph::new(lines)
}

fn window(length: u8, room: u16, cursor: u8) -> Range<u8> {
    let shown = room.min(length.into()) as u8;
    let first = cursor.saturating_sub(shown / 2).min(length - shown);
    first..first + shown
}

fn legend(rules: &Rules) -> String {
    let settings = rules.settings();
    let mut entries = vec!["7\u{a0}turn fired", "x\u{a0}hit"];
    entries.extend((settings.shots != Some(1)).then_some("?\u{a0}maybe\u{a0}hit"));
    if settings.reports == Reports::Proximity {
        entries.extend(["+\u{a0}sighted", "~\u{a0}maybe\u{a0}sighted"]);
    }
    entries.extend(settings.moving.then_some("•\u{a0}in\u{a0}range"));
    entries.join("  ")
}

fn square(screen: &Screen, owner: Owner, cell: Cell, width: usize) -> Span<'static> {
    let (rules, sheet) = (screen.known.rules, &screen.known.sheet);
    let marks = match owner {
        Owner::Enemy => &sheet.fired,
        Owner::Person => &sheet.taken,
    };
    let in_range = owner == Owner::Enemy && is_in_range(screen, cell);
    let shown = chosen(screen, owner, cell, width)
        .or_else(|| ship(screen, owner, cell, width))
        .or_else(|| marks.at(rules, cell).map(|mark| shot(mark, width)));
    let span = match shown {
        Some(span) if in_range => span.underlined(),
        Some(span) => span,
        None if in_range => centred('•', width).green(),
        None => centred('·', width).dim(),
    };
    match (&screen.task, owner) {
        (Task::Aim(_), Owner::Enemy) if cell == screen.cursor.cell => span.not_dim().reversed(),
        _ => span,
    }
}

fn is_in_range(screen: &Screen, cell: Cell) -> bool {
    let Task::Aim(aiming) = &screen.task else {
        return false;
    };
    let reach = aiming.ship.zip(screen.known.rules.settings().range);
    let ships = &screen.known.sheet.ships;
    reach.is_some_and(|(ship, range)| ships[ship].berth.bow.distance(cell) <= range)
}

/// What the person has chosen, and not yet sent.
fn chosen(screen: &Screen, owner: Owner, cell: Cell, width: usize) -> Option<Span<'static>> {
    let rules = screen.known.rules;
    match &screen.task {
        Task::Place(placing) => {
            let next = placing.next(rules, &screen.cursor);
            let berths = [&placing.berths[..], next.as_slice()].concat();
            let mut berths = berths.iter();
            let ship = berths.rposition(|berth| berth.cells().any(|own| own == cell))?;
            let span = centred(rules.ships()[ship].letter(), width).cyan().bold();
            let is_next = ship == placing.berths.len();
            Some(if is_next { span.reversed() } else { span })
        }
        Task::Aim(aiming) if owner == Owner::Enemy => {
            let sign = match aiming.cells.iter().filter(|&&aimed| aimed == cell).count() {
                0 => return None,
                1 => '*',
                shots => char::from_digit(shots as u32, 10).unwrap_or('*'),
            };
            Some(enclosed(['[', sign, ']'], width).green().bold())
        }
        _ => None,
    }
}

fn ship(screen: &Screen, owner: Owner, cell: Cell, width: usize) -> Option<Span<'static>> {
    let (rules, sheet) = (screen.known.rules, &screen.known.sheet);
    let moving = rules.settings().moving;
    if owner == Owner::Enemy && !moving {
        return None;
    }
    let ships = sheet.ships.iter().enumerate();
    let here = ships.filter(|(_, ship)| ship.berth.cells().any(|own| own == cell));
    let (ship, state) = here.min_by_key(|(_, ship)| ship.sunk)?;
    let mut letter = rules.ships()[ship].letter();
    let is_hit = state.hits > 0 && (moving || sheet.taken.at(rules, cell).is_some());
    if is_hit {
        letter.make_ascii_lowercase();
    }
    let acts = matches!(&screen.task, Task::Aim(aiming) if aiming.ship == Some(ship));
    let text = match state.sunk {
        _ if acts && owner == Owner::Enemy => enclosed(['(', letter, ')'], width),
        true => centred('#', width),
        false => centred(letter, width),
    };
    let text = if is_hit { text.red() } else { text.cyan() };
    Some(text.bold())
}

fn shot(mark: KnownShot, width: usize) -> Span<'static> {
    let plain = Style::new();
    let (sign, style) = match mark.clue {
        Clue::Miss => (' ', plain.blue()),
        Clue::MaybeSighted => ('~', plain.magenta()),
        Clue::Sighted => ('+', plain.magenta().bold()),
        Clue::MaybeHit => ('?', plain.yellow().bold()),
        Clue::Hit => ('x', plain.red().bold()),
    };
    let text = match (width, sign) {
        (..3, ' ') => centred('o', width),
        (..3, _) => centred(sign, width),
        // The sign matters more than the hundreds.
        _ => {
            let (digits, turn) = (width - 1, format!("{:>width$}", mark.turn));
            format!("{}{sign}", &turn[turn.len() - digits..])
        }
    };
    Span::styled(text, style)
}

/// Puts a sign in the column where the units of a turn's number stand.
fn centred(sign: char, width: usize) -> String {
    enclosed([' ', sign, ' '], width)
}

fn enclosed([before, sign, after]: [char; 3], width: usize) -> String {
    match width {
        1 => sign.into(),
        2 => format!("{sign} "),
        _ => format!("{:>width$}", format!("{before}{sign}{after}")),
    }
}
