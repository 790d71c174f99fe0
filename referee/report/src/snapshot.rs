//! A run as it stood when it was read.

use broadside_analysis::Standings;
use broadside_matches::{GameId, Result, RunFolder, SavedRun, Tally};

use crate::Options;
use crate::replay::{Reader, Replay};
use crate::scan::Scan;

pub(crate) struct Snapshot {
    pub folder: RunFolder,
    pub options: Options,
    pub saved: SavedRun,
    pub tally: Tally,
    pub standings: Standings,
    pub scan: Scan,
}

impl Snapshot {
    pub fn new(
        folder: &RunFolder,
        saved: SavedRun,
        options: Options,
        is_served: bool,
    ) -> Result<Snapshot> {
        let tally = Tally::of(&saved)?;
        let standings = Standings::new(saved.plan(), &tally);
        Ok(Snapshot {
            folder: folder.clone(),
            scan: Scan::of(&saved, &tally, &standings, &options, is_served)?,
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
        let reader = if self.options.public {
            Reader::Author(&[])
        } else {
            Reader::Organiser
        };
        let mut replay = Replay::new(bookmark, id, reader)?;
        replay.match_length = self.scan.match_lengths.get(&id.0).copied();
        Ok(Some(replay))
    }
}
