//! How bold to be, given who would win at the turn limit and how near that is.

use std::cmp::Ordering;

use broadside_protocol::{Effect, Salvo};
use broadside_rules::Rules;

/// A fleet that is behind loses its caution over so many last turns.
const LAST_CHANCE: f64 = 40.0;
/// In fewer turns than this, an enemy may not have time to come for a ship that it has seen.
const HORIZON: f64 = 12.0;
/// The lead in cells fired at that it wants, against an enemy's last salvos.
const RESERVE: f64 = 30.0;
/// The worth of a new cell at any time, and what is added when one is needed in every turn.
const NEW_CELL: f64 = 0.002;
const NEEDED_CELL: f64 = 0.1;

/// What one side has done towards the tie-breaks.
pub struct Progress {
    hits: usize,
    /// Whether each cell has been fired at.
    pub fired_at: Vec<bool>,
}

impl Progress {
    pub fn new(rules: &Rules) -> Progress {
        Progress {
            hits: 0,
            fired_at: vec![false; rules.board().area()],
        }
    }

    pub fn add(&mut self, rules: &Rules, salvo: &Salvo) {
        let reports = salvo.reports.iter();
        self.hits += reports.filter(|it| it.result <= Effect::Hit).count();
        for &cell in &salvo.cells {
            self.fired_at[rules.board().index(cell)] = true;
        }
    }

    fn cells(&self) -> f64 {
        self.fired_at.iter().filter(|&&fired| fired).count() as f64
    }
}

/// What risks and shots count for in this turn. Sinking an average ship is worth 1.
#[derive(Clone, Copy)]
pub struct Stance {
    /// The cost of each unit of damage expected from the enemy's reply.
    pub threat: f64,
    /// The cost of showing just where a ship is.
    pub being_seen: f64,
    /// A salvo that is worth less than this is not fired.
    pub least_worth: f64,
    /// The worth of a shot at a cell that has had none.
    pub new_cell: f64,
}

impl Stance {
    pub fn new(rules: &Rules, turn: u16, [own, enemy]: [&Progress; 2]) -> Stance {
        let settings = rules.settings();
        let turns_left = f64::from(settings.max_turns.saturating_sub(turn)) + 1.0;
        // Damage breaks no tie in a game with `identify`.
        let lead = match settings.identify {
            true => Ordering::Equal,
            false => own.hits.cmp(&enemy.hits),
        };
        let caution = (turns_left / LAST_CHANCE).min(1.0);
        let [threat, being_seen, least_worth] = match lead {
            Ordering::Less => [0.7, 0.2, 0.003].map(|price| price * caution),
            Ordering::Equal => [1.2, 0.5, 0.005],
            Ordering::Greater => [1.6, 0.8, 0.1],
        };
        // The enemy may yet add cells of its own, most of them in its last turns.
        let most_shots = rules.ships().iter().map(|ship| ship.shots).max();
        let reserve = (f64::from(most_shots.unwrap_or(1)) * turns_left).min(RESERVE);
        let cells_wanted = (enemy.cells() + reserve + 1.0 - own.cells()).max(0.0);
        let pace = (cells_wanted / turns_left).min(2.0);
        Stance {
            threat,
            being_seen: being_seen * (turns_left / HORIZON).min(1.0),
            least_worth,
            new_cell: NEW_CELL + f64::from(lead.is_eq()) * NEEDED_CELL * pace * pace,
        }
    }

    /// For a fleet that has nothing left to lose, or does not look ahead.
    pub fn fearless(self) -> Stance {
        Stance {
            threat: 0.0,
            being_seen: 0.0,
            least_worth: 0.0,
            ..self
        }
    }
}
