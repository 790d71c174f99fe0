//! An entrant's private page. It holds nothing of the run as a whole, and its ratings are whole
//! numbers, so that it need not be written again after every game of others.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use broadside_analysis::coach::{CoachedGame, Coaching, can_coach, coach_game};
use broadside_analysis::{RatedVersion, Row, Setback};
use broadside_matches::{Bookmark, GameId, GameStatus, Result};

use super::request::Author;
use crate::html;
use crate::lesson::{Lesson, OwnPage, ShownHabit};
use crate::odds::{GameOdds, SALVOS_IN_A_GAME, SalvoOdds};
use crate::parts::Parts;
use crate::picking::{GamesOfEach, LatestGames};
use crate::replay::{Reader, Replay};
use crate::scan::Listing;
use crate::snapshot::Snapshot;

const PAGE_BYTES: usize = 2_000_000;
const WORST_GAMES: usize = 3;
/// A game takes some 50 ms to coach. So many are coached in all, and the least and most for each bot.
const COACHED_GAMES: usize = 1_000;
const COACHED_FOR_EACH: (usize, usize) = (5, 20);
const MOST_HABITS: usize = 3;

/// The games that each bot's author is shown.
pub(super) struct OwnGames {
    worst: GamesOfEach<Reverse<Setback>>,
    latest: LatestGames,
}

/// The games of one page, the most wanted first, and the odds of its author's salvos in them.
#[derive(Default)]
struct Shown<'a> {
    games: Vec<(GameId, &'a Bookmark)>,
    odds: BTreeMap<GameId, GameOdds>,
}

impl OwnGames {
    pub fn pick(snapshot: &Snapshot) -> Result<OwnGames> {
        let (plan, bots) = (snapshot.saved.plan(), snapshot.standings.rows.len().max(1));
        let coached = (COACHED_GAMES / bots).clamp(COACHED_FOR_EACH.0, COACHED_FOR_EACH.1);
        let mut games = OwnGames {
            worst: GamesOfEach::new(WORST_GAMES),
            latest: LatestGames::new(coached),
        };
        snapshot.saved.for_each_game(|game| {
            // A match that was cut short is played again, with the same fleets.
            let counts = game.status == GameStatus::Counted && snapshot.tally.counts(game);
            let seats = game
                .entrants
                .iter()
                .enumerate()
                .filter(|it| counts && plan.is_current(*it.1));
            for (seat, &entrant) in seats {
                games
                    .worst
                    .offer(entrant, Reverse(Setback::of(&game.record()?, seat)), game);
                games.latest.add(entrant, game);
            }
            Ok(())
        })?;
        Ok(games)
    }

    pub fn page(&self, snapshot: &Snapshot, author: &Author) -> Result<String> {
        let is_own = |entrant: &usize| author.entrants.contains(entrant);
        let rows = snapshot
            .standings
            .rows
            .iter()
            .filter(|row| is_own(&row.entrant));
        let (rows, mut shown) = (Vec::from_iter(rows.map(rounded_row)), Shown::default());
        let lessons = rows
            .iter()
            .map(|row| self.lesson(snapshot, row, &mut shown));
        let lessons = lessons.collect::<Result<_>>()?;

        let names = Vec::from_iter(
            author
                .entrants
                .iter()
                .map(|&at| &*snapshot.saved.plan().entrants[at].name),
        );
        let (mut parts, mut listings) = (Parts::with_room(PAGE_BYTES), BTreeMap::new());
        for (id, bookmark) in shown.games {
            if listings.contains_key(&id) {
                continue;
            }
            let replay = Replay::new(bookmark, id, Reader::Author(&names))?;
            if parts.add(format!("game/{id}"), &replay, 0, PAGE_BYTES / 10)? {
                listings.insert(id, Listing::of(bookmark, &bookmark.read(id)?));
                if let Some(odds) = shown.odds.get(&id) {
                    parts.add(format!("odds/{id}"), odds, 0, PAGE_BYTES / 10)?;
                }
            }
        }
        for row in &rows {
            let mut profile = snapshot.profile(row, |game| listings.contains_key(&game));
            profile.source = None;
            parts.add(format!("bot/{}", row.name), &profile, 0, 0)?;
        }
        let history = snapshot
            .standings
            .history
            .iter()
            .filter(|it| is_own(&it.entrant));
        let mut summary = snapshot.bare_summary();
        summary.rows = &rows;
        summary.history = snapshot
            .saved
            .plan()
            .style
            .is_ladder()
            .then(|| history.map(rounded_version).collect());
        summary.listings = listings.values().collect();
        summary.own = Some(OwnPage {
            name: author.name.clone(),
            lessons,
        });
        Ok(html::document(&summary, &parts.packed))
    }

    /// Coaches one bot, and adds to `shown` each game that its lesson or its faults point to.
    fn lesson<'a>(
        &'a self,
        snapshot: &'a Snapshot,
        row: &Row,
        shown: &mut Shown<'a>,
    ) -> Result<Lesson> {
        let (entrant, rules) = (row.entrant, &snapshot.saved.plan().rules);
        let (worst, latest) = (
            Vec::from_iter(self.worst.of(entrant)),
            Vec::from_iter(self.latest.of(entrant)),
        );
        let mut coached = Vec::new();
        for &(id, bookmark) in &latest {
            coached.extend(shown.coach(id, bookmark, &row.name)?);
        }
        for &(id, bookmark) in worst
            .iter()
            .filter(|it| latest.iter().all(|other| other.0 != it.0))
        {
            shown.coach(id, bookmark, &row.name)?;
        }
        let coaching = Coaching::of_run(&row.name, rules, &coached, row.games);
        let habits = &coaching.habits[..coaching.habits.len().min(MOST_HABITS)];
        let causes = snapshot.scan.causes[entrant].commonest_first();
        let faults = causes
            .iter()
            .filter_map(|cause| cause.examples.values().next());
        shown.games.extend(
            worst
                .iter()
                .copied()
                .chain(faults.map(|(listing, bookmark)| (listing.id, bookmark))),
        );
        let is_example = |id: GameId| habits.iter().any(|it| it.game == id);
        let (examples, others): (Vec<_>, Vec<_>) =
            latest.into_iter().partition(|it| is_example(it.0));
        shown.games.extend(examples.into_iter().chain(others));
        Ok(Lesson {
            worst: worst.iter().map(|it| it.0.to_string()).collect(),
            coached: coaching.games,
            shots: coaching.shots,
            wasted: coaching.wasted,
            habits: habits.iter().map(ShownHabit::from).collect(),
        })
    }
}

impl Shown<'_> {
    /// Keeps the odds of the game. Gives `None` if it is too long, or its fleets move.
    fn coach(
        &mut self,
        id: GameId,
        bookmark: &Bookmark,
        name: &str,
    ) -> Result<Option<CoachedGame>> {
        let (plan, fixture, record) = (bookmark.plan(), bookmark.fixture(), bookmark.read(id)?);
        let seat = fixture
            .seats
            .iter()
            .position(|&it| plan.entrants[it].name == name);
        let is_short = |&seat: &usize| u32::from(record.seats[seat].turns) <= SALVOS_IN_A_GAME / 2;
        let Some(seat) = seat
            .filter(is_short)
            .filter(|_| can_coach(&plan.rules).is_ok())
        else {
            return Ok(None);
        };
        let game = coach_game(plan, fixture, &record, seat)?;
        let odds = self.odds.entry(id).or_default();
        odds.resize_with(record.seats.len(), Vec::new);
        odds[seat] = game.turns.iter().cloned().map(SalvoOdds::from).collect();
        Ok(Some(game))
    }
}

fn rounded(elo: Option<f64>) -> Option<f64> {
    elo.map(|it| it.round() + 0.0)
}

fn rounded_row(row: &Row) -> Row {
    let mut row = row.clone();
    [row.rating, row.rating_low, row.rating_high] =
        [row.rating, row.rating_low, row.rating_high].map(rounded);
    if let Some(place) = &mut row.ladder {
        place.proven = rounded(place.proven);
    }
    row
}

fn rounded_version(version: &RatedVersion) -> RatedVersion {
    let mut it = version.clone();
    [it.rating, it.rating_low, it.rating_high] =
        [it.rating, it.rating_low, it.rating_high].map(rounded);
    it
}
