//! The page as one file, filled up to a limit.

use std::collections::HashSet;

use broadside_matches::{Error, GameId, Result, RunFolder, SavedRun};

use crate::parts::Parts;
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
    page_of(&Snapshot::new(folder, saved, options, false)?)
}

pub(crate) fn page_of(snapshot: &Snapshot) -> Result<Page> {
    let mut summary = snapshot.summary();
    let mut parts =
        Parts::with_room(PAGE_BYTES.saturating_sub(html::document(&summary, &()).len()));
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
