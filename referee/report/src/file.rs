//! The page as one file, filled up to a limit.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufWriter, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use broadside_matches::{Error, GameId, Result, RunFolder, SavedRun};
use miniz_oxide::deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output};
use serde::Serialize;

use crate::snapshot::Snapshot;
use crate::{Options, html};

const PAGE_BYTES: usize = 9_500_000;
/// Games may not take what is set aside for each bot's own part, up to half the page.
const BYTES_FOR_A_BOT: usize = 8_000;

pub struct Page {
    pub html: String,
    pub games_held: usize,
    pub games: u64,
    /// A game that was left out though more than half the page was free.
    pub too_long: Option<GameId>,
}

pub fn page(folder: &RunFolder, saved: SavedRun, options: Options) -> Result<Page> {
    let snapshot = Snapshot::new(folder, saved, options, false)?;
    let mut summary = snapshot.summary();
    let mut parts = Parts {
        packed: BTreeMap::new(),
        room: PAGE_BYTES.saturating_sub(html::document(&summary, &()).len()),
    };
    let rows = &snapshot.standings.rows;
    let set_aside = (rows.len() * BYTES_FOR_A_BOT).min(parts.room / 2);
    let (mut held, odds) = (HashSet::new(), snapshot.odds_for_a_file()?);
    let (mut too_long, mut most_turns) = (None, u16::MAX);
    for listing in &snapshot.scan.picks {
        if listing.turns > most_turns {
            continue;
        }
        let Some(replay) = snapshot.replay(listing.id)? else {
            continue;
        };
        let listed = html::script_safe(listing).len() + 1;
        if !parts.add(format!("game/{}", listing.id), &replay, listed, set_aside)? {
            if parts.room - set_aside < (PAGE_BYTES - set_aside) / 2 {
                break;
            }
            // Trying a long game takes seconds, so only much shorter ones are tried after it.
            (too_long, most_turns) = (too_long.or(Some(listing.id)), listing.turns / 2);
            continue;
        }
        if let Some(odds) = odds.get(&listing.id) {
            parts.add(format!("odds/{}", listing.id), odds, 0, set_aside)?;
        }
        summary.listings.push(listing);
        held.insert(listing.id);
    }
    if let Some(id) = snapshot.options.games.iter().find(|id| !held.contains(id)) {
        return Err(Error::input(format!(
            "game {id} is not in this run, or the games asked for do not fit on one page"
        )));
    }
    for row in rows {
        let profile = snapshot.profile(row, |game| held.contains(&game));
        if !parts.add(format!("bot/{}", row.name), &profile, 0, 0)? {
            break;
        }
    }
    summary.listings.sort_by_key(|listing| listing.id);
    Ok(Page {
        html: html::document(&summary, &parts.packed),
        games_held: held.len(),
        games: snapshot.standings.games,
        too_long,
    })
}

/// Parts are JSON, deflated and in base 64. The browser unpacks one only to show it.
struct Parts {
    packed: BTreeMap<String, String>,
    room: usize,
}

impl Parts {
    /// Adds a part, unless it and `extra` bytes elsewhere would leave less room than `spare`.
    fn add(
        &mut self,
        key: String,
        part: &impl Serialize,
        extra: usize,
        spare: usize,
    ) -> Result<bool> {
        let overhead = html::script_safe(&key).len() + r#":"","#.len() + extra;
        let room = self.room.saturating_sub(overhead + spare);
        let Some(deflated) = deflate(part, room / 4 * 3)? else {
            return Ok(false);
        };
        let packed = BASE64_STANDARD.encode(deflated);
        self.room -= overhead + packed.len();
        self.packed.insert(key, packed);
        Ok(true)
    }
}

/// Deflates the JSON of `part` as it is written, and gives up once that passes `limit` bytes.
fn deflate(part: &impl Serialize, limit: usize) -> Result<Option<Vec<u8>>> {
    let mut deflater = Deflater {
        compressor: Box::default(),
        deflated: Vec::new(),
        limit,
    };
    deflater
        .compressor
        .set_format_and_level(miniz_oxide::DataFormat::Raw, 6);
    let mut out = BufWriter::new(&mut deflater);
    let fits = match serde_json::to_writer(&mut out, part) {
        Err(cause) if !cause.is_io() => return Err(Error::Damaged(cause.to_string())),
        written => written.is_ok() && out.flush().is_ok(),
    };
    drop(out);
    let fits = fits && deflater.add(&[], TDEFLFlush::Finish).is_ok();
    Ok(fits.then_some(deflater.deflated))
}

struct Deflater {
    compressor: Box<CompressorOxide>,
    deflated: Vec<u8>,
    limit: usize,
}

impl Deflater {
    fn add(&mut self, bytes: &[u8], flush: TDEFLFlush) -> io::Result<usize> {
        let (_, taken) = compress_to_output(&mut self.compressor, bytes, flush, |piece| {
            self.deflated.extend_from_slice(piece);
            true
        });
        match self.deflated.len() <= self.limit {
            true => Ok(taken),
            false => Err(io::ErrorKind::FileTooLarge.into()),
        }
    }
}

impl Write for Deflater {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes, TDEFLFlush::None)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
