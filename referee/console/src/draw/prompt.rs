//! The foot of the screen: the latest news, what is asked, and the keys for it.

use broadside_analysis::{Tense, joined};
use broadside_protocol::{Frame, Outcome, Reason};
use broadside_text::{counted, printable};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::text::folded;
use crate::aiming::Aiming;
use crate::knowledge::Knowledge;
use crate::placing::Placing;
use crate::screen::{Screen, Task};

const NEWS_LINES: usize = 3;

pub(super) fn lines(screen: &Screen, width: u16) -> Vec<Line<'static>> {
    let known = &screen.known;
    let plain = Style::new();
    let mut lines = match (&screen.problem, &screen.task) {
        (Some(problem), _) => folded(&format!("! {problem}"), width, "  ", plain.red().bold()),
        (None, Task::Place(_)) => folded(&placing_rules(known), width, "", plain),
        (None, _) => latest_news(known, width),
    };
    lines.resize(NEWS_LINES, Line::default());
    let (asked, keys) = match (&screen.task, known.end) {
        (Task::Place(placing), _) => ask_for_fleet(known, placing),
        (Task::Aim(aiming), _) => ask_for_aim(known, aiming),
        (Task::Wait, Some((outcome, reason))) => game_result(known, outcome, reason),
        (Task::Wait, None) => (format!("{} is thinking…", known.opponent), ""),
    };
    // Lines break only between keys.
    let keys = keys.replace(' ', "\u{a0}").replace("\u{a0}·\u{a0}", "   ");
    let typed = screen.cursor.typed.clone();
    lines.push(vec![printable(&asked).bold(), " ".into(), typed.green().bold()].into());
    lines.extend(folded(&keys, width, "", plain.dim()));
    lines
}

fn latest_news(known: &Knowledge, width: u16) -> Vec<Line<'static>> {
    let recent = &known.news[known.news.len().saturating_sub(NEWS_LINES)..];
    let sentences = recent.iter().flat_map(|news| {
        let player = if news.is_own { "You" } else { &known.opponent };
        let sentence = news.narration.sentence(player, Tense::Past);
        folded(&sentence, width, "  ", Style::new())
    });
    let lines: Vec<Line> = sentences.collect();
    lines[lines.len().saturating_sub(NEWS_LINES)..].to_vec()
}

fn placing_rules(known: &Knowledge) -> String {
    let settings = known.rules.settings();
    let spacing = match settings.touching {
        Some(false) => "Ships may not touch, even at a corner.",
        _ => "Ships may touch, but not share a cell.",
    };
    let frame = match settings.frame {
        Some(Frame::EndOn) => " A ship may point at the edge, but not lie along it or in a corner.",
        _ => "",
    };
    format!("{spacing}{frame}")
}

fn ask_for_fleet(known: &Knowledge, placing: &Placing) -> (String, &'static str) {
    match known.rules.ships().get(placing.berths.len()) {
        Some(ship) => (
            format!("Lay the {}:", ship.class),
            "Arrows or a typed cell: point · Space: turn · Enter: lay · Backspace: take back · \
             Tab: a random fleet",
        ),
        None => (
            "The fleet is laid.".into(),
            "Enter: begin · Tab: another at random · Backspace: take back · Esc: start over",
        ),
    }
}

fn ask_for_aim(known: &Knowledge, aiming: &Aiming) -> (String, &'static str) {
    if aiming.identifying {
        let ships = known.rules.ships().iter();
        let cells = counted(ships.map(|ship| u32::from(ship.size)).sum::<u32>(), "cell");
        let marked = aiming.cells.len();
        return (
            format!("All sunk! Identify the fleet: {marked} of its {cells} marked."),
            "Arrows or a typed cell: point · Space: mark or unmark · Enter: send · Esc: clear",
        );
    }
    let request = known.request.as_ref();
    let mines = known.lays_mines();
    let must_fire = request.is_some_and(|turn| turn.must_fire == Some(true));
    let salvo = counted(aiming.shots(known), if mines { "mine" } else { "shot" });
    let (turn, cells) = (known.sheet.turn, joined(&aiming.cells, " "));
    let with_cells = |asked: String| format!("{asked}: {cells}").trim_end().to_owned();
    let Some(ship) = aiming.ship else {
        let sunk = if mines { ", your fleet is sunk" } else { "" };
        return (
            with_cells(format!("Turn {turn}{sunk}. Aim {salvo}")),
            "Arrows or a typed cell: point · Space: aim · Enter: fire · Backspace: take back · \
             /: swap the boards",
        );
    };
    let (class, hits) = (&known.rules.ships()[ship], known.sheet.ships[ship].hits);
    let or_move = match hits {
        0 if must_fire => " (you must fire)".into(),
        0 => format!(" or {}", counted(class.steps, "step")),
        _ => format!(" (hit {hits} of {})", class.hull),
    };
    let name = &class.class;
    (
        with_cells(format!("Turn {turn}. The {name}, {salvo}{or_move}")),
        "Tab: next ship · Space: aim · Enter: fire · >: move to the cursor · \
         Or type cells or steps (b2 c3, sse), then Enter",
    )
}

fn game_result(known: &Knowledge, outcome: Outcome, reason: Reason) -> (String, &'static str) {
    let outcome = match outcome {
        Outcome::Win => "You win",
        Outcome::Draw => "A draw",
        Outcome::Loss => "You lose",
    };
    let why = match reason {
        Reason::Forfeit => format!("{} forfeited", known.opponent),
        _ => reason.phrase().into(),
    };
    let keys = match known.game < known.games {
        true => "Enter: the next game",
        false => "Enter: leave",
    };
    (format!("{outcome}: {why}."), keys)
}
