//! The page as one file, filled up to a limit.

use std::collections::{BTreeMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use broadside_matches::{Error, Result, SavedRun};
use serde::Serialize;

use crate::snapshot::Snapshot;
use crate::{Options, html, json};

const PAGE_BYTES: usize = 9_500_000;
/// Games may not take what is set aside for each bot's own part, up to half the page.
const BYTES_FOR_A_BOT: usize = 8_000;

pub struct Page {
    pub html: String,
    pub games_held: usize,
    pub games: u64,
}

pub fn page(saved: SavedRun, options: Options) -> Result<Page> {
    let snapshot = Snapshot::new(saved, options, None)?;
    let mut summary = snapshot.summary();
    let mut parts = Parts {
        packed: BTreeMap::new(),
        room: PAGE_BYTES.saturating_sub(html::document(&summary, &()).len()),
    };
    let rows = &snapshot.standings.rows;
    let set_aside = (rows.len() * BYTES_FOR_A_BOT).min(parts.room / 2);
    let mut held = HashSet::new();
    for listing in &snapshot.scan.picks {
        let Some(replay) = snapshot.replay(listing.id)? else {
            continue;
        };
        let listed = html::script_safe(listing).len() + 1;
        if !parts.add(format!("game/{}", listing.id), &replay, listed, set_aside) {
            break;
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
        if !parts.add(format!("bot/{}", row.name), &profile, 0, 0) {
            break;
        }
    }
    summary.listings.sort_by_key(|listing| listing.id);
    Ok(Page {
        html: html::document(&summary, &parts.packed),
        games_held: held.len(),
        games: snapshot.standings.games,
    })
}

/// Parts are JSON, deflated and in base 64. The browser unpacks one only to show it.
struct Parts {
    packed: BTreeMap<String, String>,
    room: usize,
}

impl Parts {
    /// Adds a part, unless it and `extra` bytes elsewhere would leave less room than `spare`.
    fn add(&mut self, key: String, part: &impl Serialize, extra: usize, spare: usize) -> bool {
        let deflated = miniz_oxide::deflate::compress_to_vec(json(part).as_bytes(), 6);
        let packed = BASE64_STANDARD.encode(deflated);
        let cost = html::script_safe(&key).len() + packed.len() + r#":"","#.len() + extra;
        let fits = cost + spare <= self.room;
        if fits {
            self.room -= cost;
            self.packed.insert(key, packed);
        }
        fits
    }
}
