//! How a tuning shares out its games or its time.

use broadside_stats::Evolution;

use super::saved::{Budget, Round};

/// The search takes this many fifths of the budget, and the last test the rest.
const SEARCH_FIFTHS: u64 = 4;
/// Each point plays this many games in the first round, and one more in each round after it, since
/// the points come closer together and so grow harder to tell apart.
const FIRST_GAMES: u64 = 5;
/// With fewer games for each bot, the last test would have no interval.
const FEWEST_IN_TEST: u64 = 2;
const POINTS: u64 = Evolution::POINTS as u64;

pub(super) fn games_in(rounds: &[Round]) -> u64 {
    rounds.iter().map(|it| u64::from(it.games) * POINTS).sum()
}

impl Budget {
    /// One game for each point of one round, and the shortest test.
    pub const FEWEST_GAMES: u64 = POINTS + 2 * FEWEST_IN_TEST;

    /// The games that each point of the next round plays, or `None` once the search is over.
    pub(super) fn next_round(self, rounds: &[Round]) -> Option<u32> {
        let affordable = self.games_left(rounds, SEARCH_FIFTHS) / POINTS;
        let games = affordable.min(FIRST_GAMES + rounds.len() as u64);
        // A last round of very few games would add more luck than knowledge.
        match rounds.last() {
            None => Some(games.max(1) as u32),
            Some(last) => (2 * games >= last.games.into()).then_some(games as u32),
        }
    }

    /// The games that each of the two bots plays in the last test.
    pub(super) fn test(self, rounds: &[Round]) -> u32 {
        (self.games_left(rounds, 5) / 2).clamp(FEWEST_IN_TEST, u32::MAX.into()) as u32
    }

    /// The games that fit in what is left of so many `fifths`, at the pace of the latest round.
    fn games_left(self, rounds: &[Round], fifths: u64) -> u64 {
        match (self, rounds.last()) {
            (Budget::Games(games), _) => (games * fifths / 5).saturating_sub(games_in(rounds)),
            (Budget::Milliseconds(_), None) => 0,
            (Budget::Milliseconds(time), Some(last)) => {
                let spent = rounds.iter().map(|it| it.milliseconds).sum();
                let left = (time * fifths / 5).saturating_sub(spent);
                left * u64::from(last.games) * POINTS / last.milliseconds.max(1)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The games of the search and of the test, if each game takes a millisecond.
    fn spend(budget: Budget) -> (u64, u64) {
        let mut rounds = Vec::new();
        while let Some(games) = budget.next_round(&rounds) {
            rounds.push(Round {
                games,
                milliseconds: u64::from(games) * POINTS,
                points: Vec::new(),
                scores: Vec::new(),
            });
        }
        (games_in(&rounds), 2 * u64::from(budget.test(&rounds)))
    }

    #[test]
    fn a_budget_is_used_up_and_never_passed() {
        for size in (Budget::FEWEST_GAMES..300).chain([6_000, 1_000_000]) {
            for budget in [Budget::Games(size), Budget::Milliseconds(size)] {
                let (search, test) = spend(budget);
                assert!((size - 1..=size).contains(&(search + test)), "{budget:?}");
                assert!(search > 0 && test >= size / 5 - 1, "{budget:?}");
            }
        }
    }
}
