//! What `coach` prints.

use std::path::Path;

use broadside_analysis::coach::{
    CoachedTurn, Coaching, HabitCount, Mistake, ODDS_LEGEND, chance_text, odds_board,
};
use broadside_matches::Result;
use broadside_rules::Board;
use broadside_text::{counted, path_argument, printable, suggested_command};

use super::{BOLD, Format, Table, folded, print};

/// More habits than these would hide the ones to begin with.
const MOST_HABITS: usize = 4;

pub struct Lesson<'a> {
    pub coaching: &'a Coaching,
    pub board: Board,
    /// The run's folder, for the commands that are suggested.
    pub folder: &'a Path,
}

impl Lesson<'_> {
    pub fn show(&self) -> Result<()> {
        let coaching = self.coaching;
        let mut parts = vec![self.heading()];
        if let Some(turns) = coaching.turns.as_ref().filter(|turns| !turns.is_empty()) {
            parts.push(table(turns));
            let worst = (0..turns.len()).filter(|&at| turns[at].worst);
            let boards = Vec::from_iter(worst.map(|at| self.moment(&turns[..=at])));
            let legend = (!boards.is_empty()).then(|| ODDS_LEGEND.to_owned());
            parts.extend(boards.into_iter().chain(legend));
        }
        let habits = coaching.habits.iter().take(MOST_HABITS);
        parts.extend((1..).zip(habits).map(|(rank, it)| self.habit(rank, it)));
        if coaching.habits.is_empty() {
            parts.push(folded(match coaching.shots {
                0 => "It fired no shot. `broadside standings --faults` says what went wrong.",
                _ => "No habit costs it much: its shots keep close to the best on offer.",
            }));
        }
        if let Some(placement) = coaching
            .placement
            .as_ref()
            .filter(|_| coaching.turns.is_none())
        {
            let advice = folded(&format!("   {}", placement.advice));
            parts.push(format!("{BOLD}Laying its own fleet{BOLD:#}\n{advice}"));
        }
        print(parts.join("\n\n"))
    }

    pub fn show_turn(&self, turn: u16) -> Result<()> {
        let turns = self.coaching.turns.as_deref().unwrap_or_default();
        let so_far = &turns[..turns.partition_point(|it| it.turn <= turn)];
        print(format!("{}\n\n{ODDS_LEGEND}", self.moment(so_far)))
    }

    fn heading(&self) -> String {
        let Coaching { shots, wasted, .. } = *self.coaching;
        let (bot, rules) = (
            printable(&self.coaching.bot),
            printable(&self.coaching.rules),
        );
        let (games, all) = (
            counted(self.coaching.games, "game"),
            self.coaching.games_in_run,
        );
        let title = folded(&match self.coaching.sampled {
            true => format!("{bot}, in a sample of {games} of {rules} out of {all}"),
            false => format!("{bot}, in {games} of {rules}"),
        });
        let share = chance_text(wasted as f64 / shots.max(1) as f64);
        let shots = counted(shots, "shot");
        let totals =
            format!("{wasted} of its {shots} ({share}) could neither hit nor tell it anything.");
        format!("{BOLD}{title}{BOLD:#}\n{}", folded(&totals))
    }

    fn habit(&self, rank: usize, habit: &HabitCount) -> String {
        let (title, times) = (habit.habit.title(), counted(habit.count, "time"));
        let advice = folded(&format!("   {}", habit.advice));
        let heading = format!("{BOLD}{rank}. {title}{BOLD:#}: {times}");
        if self.coaching.turns.is_some() {
            return format!("{heading}\n{advice}");
        }
        let (game, turn, did) = (habit.game, habit.turn, habit.example.phrase());
        let each = habit.count as f64 / self.coaching.games as f64;
        let example = folded(&format!("   In game {game}, at turn {turn}, it {did}:"));
        let run = path_argument(self.folder);
        let command = suggested_command(["broadside", "coach", &run, "--bot", &self.coaching.bot]);
        let command = format!("{command} --game {game} --turn {turn}");
        format!("{heading}, {each:.1} a game\n{advice}\n{example}\n     {command}")
    }

    /// The last of `turns`, with its mistakes and its board.
    fn moment(&self, turns: &[CoachedTurn]) -> String {
        let Some(turn) = turns.last() else {
            return String::new();
        };
        let mut lines = vec![format!("{BOLD}Turn {}{BOLD:#}: {}", turn.turn, shots(turn))];
        let told = |it: &Mistake| folded(&format!("  {}: it {}.", it.habit.title(), it.phrase()));
        lines.extend(turn.mistakes.iter().map(told));
        let unknown = || "  The odds at this turn were too hard to work out.".into();
        lines.push(odds_board(self.board, turns).unwrap_or_else(unknown));
        lines.join("\n")
    }
}

/// Such as `a1 12%, b5 3%`.
fn shots(turn: &CoachedTurn) -> String {
    let shots = turn.cells.iter().zip(&turn.chances);
    let shots = shots.map(|(cell, it)| format!("{cell} {}", it.map_or("?".into(), chance_text)));
    Vec::from_iter(shots).join(", ")
}

fn table(turns: &[CoachedTurn]) -> String {
    let header = ["turn", "shots, and their chances", "best", "mistakes"];
    let mut table = Table::new(header, &[1, 2, 3]);
    for turn in turns {
        let best = turn.best_cell.zip(turn.best_chance);
        let best = best.map(|(cell, chance)| format!("{cell} {}", chance_text(chance)));
        let mistakes = turn.mistakes.iter().map(|it| match it.cell {
            Some(cell) if turn.cells.len() > 1 => format!("{cell} {}", it.habit.label()),
            _ => it.habit.label().into(),
        });
        let mistakes = Vec::from_iter(mistakes).join(", ");
        table.push([
            turn.turn.to_string(),
            shots(turn),
            best.unwrap_or_default(),
            mistakes,
        ]);
    }
    table.render(Format::Table)
}
