//! Finding one game in a saved run, and going back to it without reading the whole record again.

use std::path::PathBuf;
use std::sync::Arc;

use broadside_text::excerpt;

use super::reader::{Attempt, Reader};
use crate::{Error, Fixture, GameId, GameRecord, Plan, Result, SavedGame, SavedRun};

impl SavedRun {
    /// Reads `12.3`, or `3` in a run of one match.
    pub fn game_id(&self, text: &str) -> Result<GameId> {
        let (plan, text) = (self.plan(), text.trim());
        let id = match text.split_once('.') {
            Some((number, game)) => number.parse().ok().zip(game.parse().ok()),
            None if plan.size().matches == 1 => Some(self.only_match()?).zip(text.parse().ok()),
            None => None,
        };
        let (number, game) = id.ok_or_else(|| {
            Error::input(format!(
                "`{}` names no game of this run; write the match and the game, as 12.3 for the \
                 third game of match 12",
                excerpt(text, 40)
            ))
        })?;
        Ok(GameId(number, game))
    }

    /// The number of the run's one match, which a season may have played under an earlier plan.
    fn only_match(&self) -> Result<u64> {
        let mut number = self.plan().first_match;
        self.for_each_game(|game| {
            if game.status.counts() {
                number = game.id.0;
            }
            Ok(())
        })?;
        Ok(number)
    }

    /// Visits one game. Of several attempts at its match, the one that counts is meant.
    pub fn with_game<T>(
        &self,
        id: GameId,
        visit: impl FnOnce(&SavedGame) -> Result<T>,
    ) -> Result<T> {
        let (mut found, mut last_of_match, mut last_match) = (None, 0, 0);
        self.for_each_game(|game| {
            last_match = last_match.max(game.id.0);
            if game.id.0 == id.0 {
                last_of_match = last_of_match.max(game.id.1);
            }
            if game.id == id {
                found = found.max(Some((game.status.counts(), game.attempt)));
            }
            Ok(())
        })?;
        let (mut visit, mut seen) = (Some(visit), None);
        if let Some((_, attempt)) = found {
            self.for_each_game(|game| {
                if let Some(visit) = visit.take_if(|_| game.id == id && game.attempt == attempt) {
                    seen = Some(visit(game)?);
                }
                Ok(())
            })?;
        }
        seen.ok_or_else(|| {
            let extent = match (last_match, last_of_match) {
                (0, _) => "it holds no game yet".into(),
                (_, 0) => format!("it has no match {}, and its last is {last_match}", id.0),
                _ => format!("match {} has games 1 to {last_of_match}", id.0),
            };
            Error::input(format!("this run has no game {id}: {extent}"))
        })
    }
}

/// Where a game lies in its record, which is only ever added to.
#[derive(Clone)]
pub struct Bookmark {
    attempt: Arc<Attempt>,
    path: PathBuf,
    line: u64,
    offset: u64,
}

impl SavedGame<'_> {
    pub fn bookmark(&self) -> Bookmark {
        let position = self.line.position;
        Bookmark {
            attempt: self.line.attempt.clone(),
            path: position.path.to_owned(),
            line: position.line,
            offset: position.offset,
        }
    }
}

impl Bookmark {
    pub fn plan(&self) -> &Plan {
        &self.attempt.plan
    }

    pub fn fixture(&self) -> &Fixture {
        &self.attempt.fixture
    }

    /// The game marked, or a later one of its match.
    pub fn read(&self, id: GameId) -> Result<GameRecord> {
        let mut reader = Reader::open_at(&self.path, self.line, self.offset)?;
        let (body, position) = reader.skip_to(id)?;
        position.game(body, self.fixture())
    }
}
