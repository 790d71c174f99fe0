//! What only an entrant's private page has: the worst games, and the habits to mend.

use broadside_analysis::coach::HabitCount;
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct OwnPage {
    pub name: String,
    /// One for each row of the summary.
    pub lessons: Vec<Lesson>,
}

#[derive(Serialize)]
pub(crate) struct Lesson {
    pub worst: Vec<String>,
    /// How many of its latest games were coached.
    pub coached: usize,
    pub shots: usize,
    pub wasted: usize,
    pub habits: Vec<ShownHabit>,
}

#[derive(Serialize)]
pub(crate) struct ShownHabit {
    title: &'static str,
    count: usize,
    advice: &'static str,
    game: String,
    turn: u16,
    example: String,
}

impl From<&HabitCount> for ShownHabit {
    fn from(it: &HabitCount) -> ShownHabit {
        ShownHabit {
            title: it.habit.title(),
            count: it.count,
            advice: it.advice,
            game: it.game.to_string(),
            turn: it.turn,
            example: it.example.phrase(),
        }
    }
}
