//! A run as it stood when it was read.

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
    /// A served run has a version, which changes whenever the run does.
    pub version: Option<u64>,
}

impl Snapshot {
    pub fn new(saved: SavedRun, options: Options, version: Option<u64>) -> Result<Snapshot> {
        let tally = Tally::of(&saved)?;
        let standings = Standings::new(saved.plan(), &tally);
        Ok(Snapshot {
            version,
            scan: Scan::of(&saved, &tally, &standings, &options, version.is_some())?,
            options,
            saved,
            tally,
            standings,
        })
    }

    pub fn replay(&self, id: GameId) -> Result<Option<Replay<'_>>> {
        let Some(bookmark) = self.scan.bookmark(id) else {
            return Ok(None);
        };
        let mut replay = Replay::new(bookmark, id, self.options.public)?;
        replay.match_length = self.scan.match_lengths.get(&id.0).copied();
        Ok(Some(replay))
    }
}
