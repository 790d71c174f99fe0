//! A run as it stood when it was read.

use std::collections::HashMap;

use broadside_matches::{Bookmark, GameId, Ledger, Result, SavedRun, Standings};

use crate::Options;
use crate::census::{Census, Reach};
use crate::replay::Replay;

pub(crate) struct Snapshot {
    pub options: Options,
    pub saved: SavedRun,
    pub ledger: Ledger,
    pub standings: Standings,
    pub census: Census,
    /// For each bot's name, its positions in `standings.head_to_head`.
    pub meetings: HashMap<String, Vec<usize>>,
}

impl Snapshot {
    pub fn new(saved: SavedRun, options: Options, reach: Reach) -> Result<Snapshot> {
        let ledger = Ledger::of(&saved)?;
        let standings = Standings::new(saved.plan(), &ledger);
        let mut meetings = HashMap::<String, Vec<usize>>::new();
        for (at, pair) in standings.head_to_head.iter().enumerate() {
            for name in [&pair.a, &pair.b] {
                meetings.entry(name.clone()).or_default().push(at);
            }
        }
        Ok(Snapshot {
            meetings,
            census: Census::take(&saved, &ledger, &standings, &options, reach)?,
            options,
            saved,
            ledger,
            standings,
        })
    }

    pub fn replay(&self, id: GameId) -> Result<Option<Replay>> {
        let replay = |bookmark: &Bookmark| {
            let record = bookmark.read(id)?;
            Replay::new(
                bookmark.plan(),
                bookmark.fixture(),
                &record,
                self.options.public,
            )
        };
        self.census.bookmark(id).map(replay).transpose()
    }
}
