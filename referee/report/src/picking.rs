//! Ways to pick a few of a run's games in one pass.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use broadside_matches::{Bookmark, GameId, SavedGame, Tally};

/// How many games are picked besides those asked for and those with a fault.
pub(crate) const ORDINARY_GAMES: u64 = 500;

/// Picks the first games of every match or, where matches are too many, of evenly spaced ones.
pub(crate) struct OrdinaryGames {
    games_a_match: u64,
    match_spacing: u64,
    left: u64,
}

impl OrdinaryGames {
    pub fn new(tally: &Tally) -> OrdinaryGames {
        let matches = tally.done().matches.max(1);
        let (all_fit, share) = (tally.games() <= ORDINARY_GAMES, ORDINARY_GAMES / matches);
        OrdinaryGames {
            games_a_match: if all_fit { u64::MAX } else { share.max(1) },
            // The spacing is odd, since matches often come in pairs that differ in kind.
            match_spacing: matches.div_ceil(ORDINARY_GAMES) | 1,
            left: ORDINARY_GAMES,
        }
    }

    pub fn takes(&mut self, GameId(number, game): GameId) -> bool {
        let fits = u64::from(game) <= self.games_a_match && self.left > 0;
        let takes = fits && number % self.match_spacing == 1 % self.match_spacing;
        self.left -= u64::from(takes);
        takes
    }
}

/// Takes `quota` of a bot's `games`, evenly spaced.
pub(crate) struct Sampler {
    pub quota: u64,
    pub games: u64,
    pub credit: u64,
}

impl Sampler {
    pub fn takes_next(&mut self) -> bool {
        self.credit += self.quota;
        let is_due = self.quota > 0 && self.credit >= self.games;
        if is_due {
            self.credit -= self.games;
        }
        is_due
    }
}

/// Keeps so many games of each entrant: those that come first in an order `K`.
pub(crate) struct GamesOfEach<K> {
    each: usize,
    kept: BTreeMap<usize, BTreeMap<(K, GameId), Bookmark>>,
}

pub(crate) type LatestGames = GamesOfEach<Reverse<GameId>>;

impl<K: Ord> GamesOfEach<K> {
    pub fn new(each: usize) -> Self {
        let kept = BTreeMap::new();
        GamesOfEach { each, kept }
    }

    pub fn offer(&mut self, entrant: usize, order: K, game: &SavedGame) {
        let kept = self.kept.entry(entrant).or_default();
        kept.insert((order, game.id), game.bookmark());
        if kept.len() > self.each {
            kept.pop_last();
        }
    }

    pub fn of(&self, entrant: usize) -> impl Iterator<Item = (GameId, &Bookmark)> {
        let kept = self.kept.get(&entrant).into_iter().flatten();
        kept.map(|((_, id), bookmark)| (*id, bookmark))
    }

    pub fn into_games(self) -> impl Iterator<Item = (GameId, Bookmark)> {
        self.kept
            .into_values()
            .flatten()
            .map(|((_, id), bookmark)| (id, bookmark))
    }
}

impl LatestGames {
    pub fn add(&mut self, entrant: usize, game: &SavedGame) {
        self.offer(entrant, Reverse(game.id), game);
    }
}
