//! A run as it stood when it was read.

use std::collections::HashMap;

use broadside_analysis::Standings;
use broadside_matches::{GameId, Result, SavedRun, Tally};

use crate::Options;
use crate::replay::Replay;
use crate::scan::Scan;

pub(crate) struct Snapshot {
    pub options: Options,
    pub saved: SavedRun,
    pub tally: Tally,
    pub standings: Standings,
    pub scan: Scan,
    /// For each bot's name, its positions in `standings.head_to_head`.
    pub meetings: HashMap<String, Vec<usize>>,
    /// A served run has a version, which changes whenever the run does.
    pub version: Option<u64>,
}

impl Snapshot {
    pub fn new(saved: SavedRun, options: Options, version: Option<u64>) -> Result<Snapshot> {
        let tally = Tally::of(&saved)?;
        let standings = Standings::new(saved.plan(), &tally);
        let mut meetings = HashMap::<String, Vec<usize>>::new();
        for (at, pair) in standings.head_to_head.iter().enumerate() {
            for name in [&pair.a, &pair.b] {
                meetings.entry(name.clone()).or_default().push(at);
            }
        }
        Ok(Snapshot {
            meetings,
            version,
            scan: Scan::of(&saved, &tally, &standings, &options, version.is_some())?,
            options,
            saved,
            tally,
            standings,
        })
    }

    pub fn replay(&self, id: GameId) -> Result<Option<Replay>> {
        let Some(bookmark) = self.scan.bookmark(id) else {
            return Ok(None);
        };
        let (plan, fixture) = (bookmark.plan(), bookmark.fixture());
        let mut replay = Replay::new(plan, fixture, &bookmark.read(id)?, self.options.public)?;
        replay.match_length = self.scan.match_lengths.get(&id.0).copied();
        Ok(Some(replay))
    }
}
