//! Going back to a game without reading the whole record again.

use std::path::PathBuf;
use std::sync::Arc;

use super::reader::{Attempt, Reader};
use crate::{Fixture, GameId, GameRecord, Plan, Result, SavedGame};

/// Where a game lies in its record, which is only ever added to.
pub struct Bookmark {
    attempt: Arc<Attempt>,
    path: PathBuf,
    line: u64,
    offset: u64,
}

impl SavedGame<'_> {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark {
            attempt: self.origin.clone(),
            path: self.position.path.to_owned(),
            line: self.position.line,
            offset: self.position.offset,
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
