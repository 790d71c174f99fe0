//! Lays out the screen: a title, two boards with the reports between them, and what to do next.

mod board;
mod prompt;
mod reports;
mod text;

use broadside_text::excerpt;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use crate::screen::{Screen, Task};
use crate::terminal::{LEAST_COLUMNS, LEAST_ROWS};
use board::Owner;
use reports::ROOMY_REPORTS_WIDTH;

const LEAST_REPORTS_WIDTH: u16 = 12;
const MOST_WIDTH: u16 = 150;

impl Screen<'_> {
    pub fn draw(&self, frame: &mut Frame) {
        let mut area = frame.area();
        if area.width < LEAST_COLUMNS || area.height < LEAST_ROWS {
            let request = format!(
                "Enlarge this window to {LEAST_COLUMNS}×{LEAST_ROWS}, or leave with Ctrl-C."
            );
            return frame.render_widget(Paragraph::new(request).wrap(Wrap { trim: true }), area);
        }
        area.width = area.width.min(MOST_WIDTH);
        let rows = u16::from(self.known.rules.board().rows);
        area.height = area.height.min(rows.max(15) + 11);
        let [title, middle, bottom] = Layout::vertical([Length(1), Fill(1), Length(6)]).areas(area);
        frame.render_widget(self.title().reversed(), title);
        let keys = Line::from("Ctrl-C leaves ").right_aligned();
        frame.render_widget(keys, title);
        self.draw_middle(frame, middle);
        frame.render_widget(Paragraph::new(prompt::lines(self, area.width)), bottom);
    }

    fn title(&self) -> Line<'static> {
        let known = &self.known;
        let rules = excerpt(known.rules.name(), 16);
        let mut about = format!("{rules} against {}", known.opponent);
        if known.games > 1 {
            let (won, lost) = (known.results.wins, known.results.losses);
            about += &format!(" · game {} of {} · {won}-{lost}", known.game, known.games);
        }
        Line::from(vec![" Broadside  ".bold(), about.into()])
    }

    fn draw_middle(&self, frame: &mut Frame, area: Rect) {
        let columns = u16::from(self.known.rules.board().columns);
        let width_at = |cell_width: u16| board::MARGIN + columns * cell_width;
        let roomy = width_at(4) + width_at(2) + ROOMY_REPORTS_WIDTH + 8 <= area.width;
        let cell_width = if roomy { 4 } else { 3 };
        let room = area.width - LEAST_REPORTS_WIDTH - 1;
        let [large, mut rest] = beside(area, width_at(cell_width).max(20).min(room));
        if let Task::Place(placing) = &self.task {
            frame.render_widget(board::drawn(self, Owner::Person, large, cell_width), large);
            return frame.render_widget(reports::fleet(&self.known, placing, rest), rest);
        }
        let (large_owner, small_owner) = match self.swapped {
            false => (Owner::Enemy, Owner::Person),
            true => (Owner::Person, Owner::Enemy),
        };
        frame.render_widget(board::drawn(self, large_owner, large, cell_width), large);
        let small_width = |cell_width| width_at(cell_width).max(12);
        let fitting = [
            (3, 2 * ROOMY_REPORTS_WIDTH),
            (2, LEAST_REPORTS_WIDTH),
            (1, LEAST_REPORTS_WIDTH),
        ]
        .into_iter()
        .find(|&(cell_width, reports)| small_width(cell_width) + reports < rest.width);
        if let Some((cell_width, _)) = fitting {
            let [reports, small] = beside(rest, rest.width - small_width(cell_width) - 1);
            frame.render_widget(board::drawn(self, small_owner, small, cell_width), small);
            rest = reports;
        }
        frame.render_widget(reports::column(self, rest), rest);
    }
}

fn beside(area: Rect, left_width: u16) -> [Rect; 2] {
    let widths = [Length(left_width), Fill(1)];
    Layout::horizontal(widths).spacing(1).areas(area)
}
