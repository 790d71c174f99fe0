//! A saved game as text: what each player did, what it logged, and the boards.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};
use broadside_matches::{GameRecord, Plan, Rerun, Result, SavedGame, Step};
use broadside_protocol::Cell;
use broadside_rules::{Action, Rules};
use broadside_text::{excerpt, printable};
use textwrap::core::display_width;

use crate::Remarks;
use crate::narrator::{Narration, Tense};

const GAP: usize = 3;
const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
const DIM: Style = Style::new().dimmed();
const SHIP: Style = AnsiColor::Cyan.on_default().bold();

pub const BOARD_LEGEND: &str =
    "B ship   b hit   # sunk   ~ shot into the water   > fired at this turn";

/// Feedback is read far from the terminal that marked it, so its width is fixed.
const FEEDBACK_WIDTH: usize = 80;
const LEAST_HALFWAY_TURN: u16 = 3;
const LAST_STEPS: usize = 3;
const LOG_END_LINES: usize = 5;

/// Reads through a game, and gives its text a piece at a time.
pub struct Transcript<'a> {
    plan: &'a Plan,
    rules: &'a Rules,
    record: &'a GameRecord,
    rerun: Rerun<'a>,
    names: &'a [&'a str],
    width: usize,
    /// The shots of earlier turns and of this one, each as a board and a cell.
    earlier: BTreeSet<(usize, Cell)>,
    latest: BTreeSet<(usize, Cell)>,
}

/// A game for the student in `seat`: the boards halfway and at the end, the last steps, and both
/// ends of their own log. It names no other player, and has no `debug` and no colour.
pub fn game_for_feedback(saved: &SavedGame, seat: usize) -> Result<String> {
    let record = saved.record()?;
    let mut names = ["opponent", "third player"][..saved.plan.rules.players() - 1].to_vec();
    names.insert(seat, "your bot");
    let mut transcript = Transcript::new(saved, &record, &names, FEEDBACK_WIDTH);
    let (last_turn, mut text, mut steps) =
        (record.seats[seat].last_turn(), String::new(), Vec::new());
    let mut halfway = Some(last_turn / 2).filter(|&turn| turn >= LEAST_HALFWAY_TURN);
    while let Some((turn, lines)) = transcript.next_step(|_, _| String::new())? {
        steps.push(format!("{turn:>3}{lines}"));
        transcript.earlier.append(&mut transcript.latest);
        let next = transcript.rerun.game().request();
        if halfway
            .take_if(|&mut it| next.is_some_and(|next| next.turn > it))
            .is_some()
        {
            text += &format!("Halfway, after turn {turn}:\n{}\n\n", transcript.boards());
        }
    }
    let (legend, _) = BOARD_LEGEND
        .split_once("   >")
        .expect("the latest shots come last");
    text += &format!("At the end:\n{}\n{legend}\n\n", transcript.boards());
    text += &format!(
        "The last steps:\n{}",
        steps[steps.len().saturating_sub(LAST_STEPS)..].concat()
    );
    let log = String::from_iter(record.seats[seat].log.iter().map(|(_, text)| text.as_str()));
    let mut log = Vec::from_iter(
        log.lines()
            .map(|line| format!("  | {}\n", excerpt(line, 200))),
    );
    if log.len() > 2 * LOG_END_LINES + 1 {
        log.splice(LOG_END_LINES..log.len() - LOG_END_LINES, ["  …\n".into()]);
    }
    if !log.is_empty() {
        text += &format!("Your bot's log:\n{}", log.concat());
    }
    Ok(anstream::adapter::strip_str(&text).to_string())
}

impl<'a> Transcript<'a> {
    /// `names` has a name for each board, and `width` is in columns.
    pub fn new(
        saved: &'a SavedGame,
        record: &'a GameRecord,
        names: &'a [&'a str],
        width: usize,
    ) -> Self {
        Transcript {
            plan: saved.plan,
            rules: &saved.plan.rules,
            record,
            rerun: Rerun::new(saved.plan, saved.fixture, record),
            names,
            width,
            earlier: BTreeSet::new(),
            latest: BTreeSet::new(),
        }
    }

    /// The number and the lines of the next turn. With the rule `again`, the players' turn
    /// numbers drift apart, so a number may come more than once.
    pub fn next_turn(&mut self) -> Result<Option<(u16, String)>> {
        self.earlier.append(&mut self.latest);
        let mut text = String::new();
        while let Some((turn, lines)) = self.next_step(|_, remarks| remarks.lines())? {
            text += &lines;
            let next = self.rerun.game().request();
            if next.is_none_or(|next| next.turn != turn) {
                return Ok(Some((turn, text)));
            }
        }
        Ok(None)
    }

    /// The turn and the words of the next step, on one line and without its log.
    pub fn next_move(&mut self) -> Result<Option<(u16, String)>> {
        let Some(step) = self.rerun.step()? else {
            return Ok(None);
        };
        Ok(Some((step.event.turn, self.sentence(&step))))
    }

    /// The boards after the turns read so far, coloured, and as many side by side as fit.
    pub fn boards(&self) -> String {
        let width = 3 + 2 * usize::from(self.rules.board().columns) + GAP;
        let padding = |line: &str| " ".repeat(width.saturating_sub(display_width(line)));
        let boards = Vec::from_iter((0..self.rules.players()).map(|seat| self.board(seat)));
        let mut lines = Vec::new();
        for group in boards.chunks(((self.width + GAP) / width).max(1)) {
            for row in 0..group[0].len() {
                let padded = group.iter().map(|it| it[row].clone() + &padding(&it[row]));
                lines.push(padded.collect::<String>().trim_end().to_owned());
            }
        }
        lines.join("\n")
    }

    fn board(&self, seat: usize) -> Vec<String> {
        let size = self.rules.board();
        let name = excerpt(self.names[seat], 2 * usize::from(size.columns) - 2);
        let letter = |column| format!(" {}", Cell::new(column, 0).column_letter());
        let letters: String = (0..size.columns).map(letter).collect();
        let mut lines = vec![
            format!("    {BOLD}{name}{BOLD:#}"),
            format!("   {DIM}{letters}{DIM:#}"),
        ];
        for row in 0..size.rows {
            let square = |column| self.square(seat, Cell::new(column, row));
            let squares: String = (0..size.columns).map(square).collect();
            lines.push(format!("{DIM}{:>3}{DIM:#}{squares}", row + 1));
        }
        lines
    }

    fn square(&self, seat: usize, cell: Cell) -> String {
        let moving = self.rules.settings().moving;
        let is_latest = self.latest.contains(&(seat, cell));
        // Old shots mean nothing once ships have moved.
        let fired_at = is_latest || (!moving && self.earlier.contains(&(seat, cell)));
        let ships = self.rerun.game().ships(seat).iter().zip(self.rules.ships());
        let here = ships.filter(|(state, _)| state.berth.cells().any(|c| c == cell));
        let (symbol, style) = match here.min_by_key(|(state, _)| state.sunk) {
            Some((state, _)) if state.sunk => ('#', RED),
            Some((state, ship)) if state.hits > 0 && (moving || fired_at) => {
                (ship.letter().to_ascii_lowercase(), RED)
            }
            Some((_, ship)) => (ship.letter(), SHIP),
            None if fired_at => ('~', Style::new()),
            None => ('.', DIM),
        };
        let pointer = if is_latest { '>' } else { ' ' };
        format!("{pointer}{style}{symbol}{style:#}")
    }

    /// Puts the step that was just played into words.
    fn sentence(&self, step: &Step) -> String {
        let seat = step.event.seat;
        let narration = Narration::of_step(self.rules, step, self.rerun.game().ships(seat));
        printable(&narration.sentence(self.names[seat], Tense::Present))
    }

    /// `shown` gives the lines for the remarks of a seat.
    fn next_step(
        &mut self,
        shown: impl Fn(usize, Remarks) -> String,
    ) -> Result<Option<(u16, String)>> {
        let Some(step) = self.rerun.step()? else {
            return Ok(None);
        };
        let seat = step.event.seat;
        if let Action::Fire { cells, .. } = &step.event.action {
            let board = self.rules.target_of(seat);
            self.latest.extend(cells.iter().map(|&cell| (board, cell)));
        }
        let sentence = folded(&format!("  {}", self.sentence(&step)), self.width);
        let remarks = shown(seat, Remarks::of_step(self.plan, self.record, &step));
        let lines = format!("{sentence}\n{remarks}");
        Ok(Some((step.event.turn, lines)))
    }
}

/// Folds prose at spaces to fit `width` columns, keeping its indent.
pub fn folded(text: &str, width: usize) -> String {
    let indent = &text[..text.len() - text.trim_start().len()];
    let options = textwrap::Options::new(width)
        .subsequent_indent(indent)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::fill(text, options)
}
