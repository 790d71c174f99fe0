//! The words for each habit.

use broadside_protocol::{Frame, Reports, Settings};

use super::habit::{Habit, Mistake};
use super::odds_board::chance_text;

impl Habit {
    pub fn title(self) -> &'static str {
        match self {
            Habit::Repeat => "Firing at a cell twice",
            Habit::RuledOut => "Firing at a cell that was ruled out",
            Habit::NoRoom => "Searching where no remaining ship fits",
            Habit::LeftWounded => "Leaving a wounded ship",
            Habit::LongOdds => "Searching where a ship is unlikely",
            Habit::UnusedShots => "Leaving shots unused",
            Habit::WrongFleet => "Naming the wrong fleet when only one fits",
        }
    }

    /// A word or two, for a table.
    pub fn label(self) -> &'static str {
        match self {
            Habit::Repeat => "fired at before",
            Habit::RuledOut => "ruled out",
            Habit::NoRoom => "no ship fits",
            Habit::LeftWounded => "leaves a wounded ship",
            Habit::LongOdds => "unlikely",
            Habit::UnusedShots => "unused shot",
            Habit::WrongFleet => "names the wrong fleet",
        }
    }
}

impl Mistake {
    /// Such as `fired at c3, when the chance on e5 was 92%`.
    pub fn phrase(&self) -> String {
        let did = match (self.cell, self.habit) {
            (Some(cell), _) => format!("fired at {cell}"),
            (None, Habit::WrongFleet) => "named other cells than the reports allow".into(),
            (None, _) => "held back a shot".into(),
        };
        match self.better_cell.zip(self.better_chance) {
            Some((cell, chance)) if chance > 0.0 => {
                format!(
                    "{did}, when the chance on {cell} was {}",
                    chance_text(chance)
                )
            }
            Some((cell, _)) => format!("{did}, when {cell} would have told more"),
            None => did,
        }
    }
}

/// What to change, as far as it applies under these rules.
pub(super) fn advice(habit: Habit, rules: &Settings) -> &'static str {
    let (sights, one_shot) = (rules.reports == Reports::Proximity, rules.shots == Some(1));
    let (apart, end_on) = (
        rules.touching == Some(false),
        rules.frame == Some(Frame::EndOn),
    );
    match habit {
        Habit::Repeat if sights => {
            "Fire at a cell again only while you cannot tell which report was its own."
        }
        Habit::Repeat => {
            "Keep a set of the cells fired at in this game, add each as you choose it, and never \
             choose from that set."
        }
        Habit::RuledOut if sights => {
            "A miss means that all eight cells around it are empty too, and ships stay where \
             they are after sinking. Cross off what the reports have settled."
        }
        Habit::RuledOut if apart && end_on => {
            "Ships never touch, even at a corner, and never lie in a corner of the board. Cross \
             off those four cells, and all the cells around a ship once you know where it lay."
        }
        Habit::RuledOut if apart => {
            "Ships never touch, even at a corner. Cross off the cells diagonal to a hit, and all \
             the cells around a sunk ship."
        }
        Habit::RuledOut => "No ship may lie in a corner of the board. Cross off those four cells.",
        Habit::NoRoom => {
            "Keep a list of the ships still afloat, and skip a cell unless one of them can lie \
             across it without covering a cell known to be empty."
        }
        Habit::LeftWounded if one_shot => {
            "After a hit, fire next to it, and after two hits follow their line, until that ship \
             is sunk."
        }
        Habit::LeftWounded => {
            "Reports do not say which shot hit, so remember the whole salvo. List the places \
             where the ship could lie that agree with every salvo so far, and fire at the cells \
             that most of them share."
        }
        Habit::LongOdds => {
            "For each cell, count the ways in which the ships still afloat could lie across it, \
             and fire where the count is highest."
        }
        Habit::WrongFleet => {
            "Once you are asked to identify, every ship lies on cells that you have fired at. \
             Search those for a legal fleet that agrees with every salvo, and name its cells."
        }
        Habit::UnusedShots => {
            "Fill every salvo, up to the `shots` in the turn message. One shot alone is easier \
             to read, but seldom repays the others."
        }
    }
}
