//! The foot of the screen: the latest news, what is asked, and the keys for it.

use broadside_protocol::{Frame, Message, Outcome, Reason, Salvo};
use broadside_text::{counted, printable};
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{folded, joined};
use crate::aiming::Aiming;
use crate::laying::Laying;
use crate::paper::Paper;
use crate::person::{Desk, Task};

const NEWS_LINES: usize = 3;

pub(super) fn lines(desk: &Desk, width: u16) -> Vec<Line<'static>> {
    let paper = &desk.paper;
    let mut lines: Vec<Line> = match (&desk.problem, &desk.task) {
        (Some(problem), _) => {
            let lines = folded(&format!("! {problem}"), width, "  ").into_iter();
            lines
                .take(NEWS_LINES)
                .map(|line| line.red().bold().into())
                .collect()
        }
        (None, Task::Lay(_)) => folded(&laying_rules(paper), width, "")
            .into_iter()
            .map(Line::from)
            .collect(),
        (None, _) => latest_news(paper, width),
    };
    lines.resize(NEWS_LINES, Line::default());
    let (asked, keys) = match (&desk.task, paper.end) {
        (Task::Lay(laying), _) => ask_for_fleet(paper, laying),
        (Task::Aim(aiming), _) => ask_for_aim(paper, aiming),
        (Task::Wait, Some((outcome, reason))) => conclude(paper, outcome, reason),
        (Task::Wait, None) => (format!("{} is thinking…", paper.opponent), ""),
    };
    // Lines break only between keys.
    let keys = keys.replace(' ', "\u{a0}").replace("\u{a0}·\u{a0}", "   ");
    let typed = desk.pointer.typed.clone();
    lines.push(vec![printable(&asked).bold(), " ".into(), typed.green().bold()].into());
    lines.extend(
        folded(&keys, width, "")
            .into_iter()
            .map(|line| line.dim().into()),
    );
    lines
}

fn latest_news(paper: &Paper, width: u16) -> Vec<Line<'static>> {
    let recent = &paper.news[paper.news.len().saturating_sub(NEWS_LINES)..];
    let told = recent
        .iter()
        .flat_map(|(_, news)| folded(&sentence(paper, news), width, "  "));
    let lines: Vec<Line> = told.map(Line::from).collect();
    lines[lines.len().saturating_sub(NEWS_LINES)..].to_vec()
}

fn sentence(paper: &Paper, news: &Message) -> String {
    let fired = |who: &str, salvo: &Salvo| {
        let from = salvo
            .ship
            .as_ref()
            .map_or(String::new(), |ship| format!(" from the {ship}"));
        let (cells, reports) = (joined(&salvo.cells, " "), joined(&salvo.reports, ", "));
        format!("{who} fired at {cells}{from}: {reports}")
    };
    match news {
        Message::Result(salvo) => fired("You", salvo),
        Message::EnemyFire(salvo) => fired(&paper.opponent, salvo),
        Message::EnemyMove { ship, by } => format!("{} moved the {ship} {by}", paper.opponent),
        Message::Verdict { exact: true } => "Your identification was exact".into(),
        _ => "Your identification was not exact".into(),
    }
}

fn laying_rules(paper: &Paper) -> String {
    let settings = paper.rules.settings();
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

fn ask_for_fleet(paper: &Paper, laying: &Laying) -> (String, &'static str) {
    match paper.rules.ships().get(laying.berths.len()) {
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

fn ask_for_aim(paper: &Paper, aiming: &Aiming) -> (String, &'static str) {
    if aiming.identifying {
        let ships = paper.rules.ships().iter();
        let cells = counted(ships.map(|ship| u32::from(ship.size)).sum::<u32>(), "cell");
        return (
            format!(
                "All sunk! Identify the fleet: {} of its {cells} marked.",
                aiming.cells.len()
            ),
            "Arrows or a typed cell: point · Space: mark or unmark · Enter: send · Esc: clear",
        );
    }
    let request = paper.request.as_ref();
    let mines = request.is_some_and(|turn| turn.mines);
    let must_fire = request.is_some_and(|turn| turn.must_fire == Some(true));
    let salvo = counted(aiming.shots(paper), if mines { "mine" } else { "shot" });
    let (turn, cells) = (paper.sheet.turn, joined(&aiming.cells, " "));
    let Some(ship) = aiming.ship else {
        let sunk = if mines { ", your fleet is sunk" } else { "" };
        return (
            format!("Turn {turn}{sunk}. Aim {salvo}: {cells}")
                .trim_end()
                .into(),
            "Arrows or a typed cell: point · Space: aim · Enter: fire · Backspace: take back · \
             /: swap the boards",
        );
    };
    let (class, hits) = (&paper.rules.ships()[ship], paper.sheet.ships[ship].hits);
    let or_move = match hits {
        0 if must_fire => " (you must fire)".into(),
        0 => format!(" or {}", counted(class.steps, "step")),
        _ => format!(" (hit {hits} of {})", class.hull),
    };
    (
        format!(
            "Turn {turn}. The {}, {salvo}{or_move}: {cells}",
            class.class
        )
        .trim_end()
        .into(),
        "Tab: next ship · Space: aim · Enter: fire · >: move to the cursor · \
         Or type cells or steps (b2 c3, sse), then Enter",
    )
}

fn conclude(paper: &Paper, outcome: Outcome, reason: Reason) -> (String, &'static str) {
    let outcome = match outcome {
        Outcome::Win => "You win",
        Outcome::Draw => "A draw",
        Outcome::Loss => "You lose",
    };
    let why = match reason {
        Reason::Forfeit => format!("{} forfeited", paper.opponent),
        _ => reason.phrase().into(),
    };
    let keys = if paper.game < paper.games {
        "Enter: the next game"
    } else {
        "Enter: leave"
    };
    (format!("{outcome}: {why}."), keys)
}
