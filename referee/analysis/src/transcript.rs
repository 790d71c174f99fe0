//! A saved game as text: what each player did, what it logged, and the boards.

use broadside_matches::{GameRecord, Rerun, Result, SavedGame};
use broadside_rules::{Action, Rules};
use broadside_text::printable;

use crate::boards::{self, BOARD_LEGEND, ShotsTaken};
use crate::narrator::{Narration, Tense};

/// Feedback is read far from the terminal that marked it, so its width is fixed.
const FEEDBACK_WIDTH: usize = 80;

/// Reads through a game, and gives its text a piece at a time.
pub struct Transcript<'a> {
    rules: &'a Rules,
    rerun: Rerun<'a>,
    names: &'a [&'a str],
    width: usize,
    shots: Vec<ShotsTaken>,
}

/// A game as plain text for the player in `seat`: every action, its own log, and the last boards.
pub fn game_for_feedback(saved: &SavedGame, seat: usize) -> Result<String> {
    let record = saved.record()?;
    let mut names = ["opponent", "third player"][..saved.plan.rules.players() - 1].to_vec();
    names.insert(seat, "your bot");
    let mut transcript = Transcript::new(saved, &record, &names, FEEDBACK_WIDTH);
    let mut text = String::new();
    while let Some((turn, lines)) = transcript.next_step(|acting| acting == seat)? {
        text += &format!("{turn:>3}{lines}");
    }
    transcript.shots.iter_mut().for_each(ShotsTaken::end_turn);
    text += &format!("\n{}\n{BOARD_LEGEND}", transcript.boards());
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
            rules: &saved.plan.rules,
            rerun: Rerun::new(saved.plan, saved.fixture, record),
            names,
            width,
            shots: vec![ShotsTaken::default(); names.len()],
        }
    }

    /// The number and the lines of the next turn. With the rule `again`, the players' turn
    /// numbers drift apart, so a number may come more than once.
    pub fn next_turn(&mut self) -> Result<Option<(u16, String)>> {
        self.shots.iter_mut().for_each(ShotsTaken::end_turn);
        let mut text = String::new();
        while let Some((turn, lines)) = self.next_step(|_| true)? {
            text += &lines;
            let next = self.rerun.game().request();
            if next.is_none_or(|next| next.turn != turn) {
                return Ok(Some((turn, text)));
            }
        }
        Ok(None)
    }

    /// The boards after the turns read so far, coloured for a terminal.
    pub fn boards(&self) -> String {
        let game = self.rerun.game();
        boards::draw(self.rules, game, self.names, &self.shots, self.width)
    }

    fn next_step(&mut self, shows_log: impl Fn(usize) -> bool) -> Result<Option<(u16, String)>> {
        let Some(step) = self.rerun.step()? else {
            return Ok(None);
        };
        let seat = step.event.seat;
        if let Action::Fire { cells, .. } = &step.event.action {
            self.shots[self.rules.target_of(seat)].latest.extend(cells);
        }
        let narration = Narration::of_step(self.rules, &step, self.rerun.game().ships(seat));
        let sentence = printable(&narration.sentence(self.names[seat], Tense::Present));
        let mut lines = folded(&format!("  {sentence}"), self.width) + "\n";
        for line in step.log.concat().lines().filter(|_| shows_log(seat)) {
            lines += &format!("    | {}\n", printable(line));
        }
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
