//! Choosing the games of a run to coach.

use std::collections::BTreeMap;

use broadside_matches::{Bookmark, GameId, Result, SavedRun, in_parallel};
use broadside_rules::Key;

use super::salvo::{CoachedGame, coach_game};

/// Some of one bot's games, drawn evenly from the whole run, and the same ones every time.
pub struct Sample {
    games: Vec<(GameId, usize, Bookmark)>,
    /// How many games of the bot count in the run.
    pub out_of: u64,
}

impl Sample {
    /// `entrant` is a position in the run's latest plan.
    pub fn draw(saved: &SavedRun, entrant: usize, most: usize) -> Result<Sample> {
        let (mut by_lot, mut out_of, key) = (BTreeMap::new(), 0, Key::from_seed("sample"));
        saved.for_each_game(|game| {
            let seat = game.entrants.iter().position(|&seated| seated == entrant);
            if let Some(seat) = seat.filter(|_| game.status.counts()) {
                let key = key.numbered("match", game.id.0);
                let lot = key.numbered("game", game.id.1.into()).dice().bits();
                by_lot.insert(lot, (game.id, seat, game.bookmark()));
                if by_lot.len() > most {
                    by_lot.pop_last();
                }
                out_of += 1;
            }
            Ok(())
        })?;
        let mut games = Vec::from_iter(by_lot.into_values());
        games.sort_by_key(|&(id, ..)| id);
        Ok(Sample { games, out_of })
    }

    pub fn size(&self) -> usize {
        self.games.len()
    }

    /// Coaches every game on `threads` threads, and calls `game_done` after each.
    pub fn coach(&self, threads: usize, game_done: impl Fn() + Sync) -> Result<Vec<CoachedGame>> {
        in_parallel(&self.games, threads, |(id, seat, mark)| {
            let mut game = coach_game(mark.plan(), mark.fixture(), &mark.read(*id)?, *seat)?;
            // The odds of whole boards would take most of the memory, and no summary needs them.
            game.turns.iter_mut().for_each(|turn| turn.odds = None);
            game_done();
            Ok(game)
        })
    }
}
