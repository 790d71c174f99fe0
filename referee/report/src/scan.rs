//! One pass over a record, which gathers each bot's habits and faults, and picks the games to show.

use std::collections::{BTreeMap, HashMap, HashSet};

use broadside_analysis::{BotFigures, Standings};
use broadside_matches::{
    Bookmark, GameId, GameRecord, GameStatus, Rerun, Result, SavedGame, SavedRun, Tally,
};
use broadside_protocol::Outcome;
use serde::Serialize;

use crate::Options;
use crate::causes::Causes;
use crate::habits::Habits;
use crate::picking::{LatestGames, ORDINARY_GAMES, OrdinaryGames, Sampler};

pub(crate) const CROSSTABLE_BOTS: usize = 40;
const MOST_FAULT_GAMES: usize = 3_000;
/// How many games heat maps are drawn from: in all, and the least and most for each bot.
const MAPPED_GAMES: u64 = 100_000;
const MAPPED_FOR_EACH: (u64, u64) = (50, 2_000);
/// Finding a game on demand reads at most this many games of its match.
const GAMES_A_BOOKMARK: u32 = 256;

#[derive(Default)]
pub(crate) struct Scan {
    /// Each entrant's habits.
    pub habits: Vec<Habits>,
    /// Each entrant's faults.
    pub causes: Vec<Causes<Example>>,
    /// Each entrant's figures, unless the page is for the public.
    pub figures: Vec<BotFigures>,
    /// The games to show, the most wanted first.
    pub picks: Vec<Listing>,
    bookmarks: BTreeMap<GameId, Bookmark>,
    /// How many games each match has. Only a server needs this, so for a file it is empty.
    pub match_lengths: HashMap<u64, u32>,
}

/// A game that may be shown, and where to find it.
pub(crate) type Example = (Listing, Bookmark);

/// A game, as the list of games shows it.
#[derive(Clone, Serialize)]
pub(crate) struct Listing {
    #[serde(serialize_with = "GameId::as_text")]
    pub id: GameId,
    pub players: Vec<String>,
    winner: Option<usize>,
    pub turns: u16,
    pub fault: bool,
}

impl Scan {
    /// A server needs to find `every_game` later, and a file only the picked ones.
    pub fn of(
        saved: &SavedRun,
        tally: &Tally,
        standings: &Standings,
        options: &Options,
        every_game: bool,
    ) -> Result<Scan> {
        let (plan, bots) = (saved.plan(), tally.bots.len());
        let playing = standings.rows.len().max(1) as u64;
        let mut scan = Scan {
            habits: vec![Habits::default(); bots],
            causes: (0..bots).map(|_| Causes::default()).collect(),
            figures: vec![BotFigures::default(); bots],
            ..Scan::default()
        };
        // A server lists a game for each cell of the crosstable.
        let leaders = standings.rows.iter().take(CROSSTABLE_BOTS);
        let leaders: HashSet<usize> = leaders.map(|row| row.entrant).collect();
        let mut met = HashSet::new();
        let mut is_first_meeting = |seats: &[usize]| {
            let seats = seats.iter().filter(|entrant| leaders.contains(entrant));
            let pairs = seats
                .clone()
                .flat_map(|&a| seats.clone().map(move |&b| (a, b)));
            pairs.filter(|&pair| met.insert(pair)).count() > 0
        };
        let mut ordinary = OrdinaryGames::new(tally);
        let quota = (MAPPED_GAMES / playing).clamp(MAPPED_FOR_EACH.0, MAPPED_FOR_EACH.1);
        let mut samplers = Vec::from_iter(tally.bots.iter().enumerate().map(|(at, bot)| Sampler {
            quota: if plan.is_current(at) {
                quota.min(bot.games())
            } else {
                0
            },
            games: bot.games(),
            credit: 0,
        }));
        let mut picks = BTreeMap::new();
        // Most games of an old ladder are between versions that have left, so it shows the latest.
        let shows_latest = plan.style.is_ladder() && tally.games() > ORDINARY_GAMES;
        let mut latest = LatestGames::new((ORDINARY_GAMES / playing).max(1) as usize);
        saved.for_each_game(|game| {
            if game.status == GameStatus::Replaced {
                return Ok(());
            }
            let counts = tally.counts(game);
            let is_first_meeting = counts && every_game && is_first_meeting(game.entrants);
            let is_ordinary =
                (counts && !shows_latest && ordinary.takes(game.id)) || is_first_meeting;
            let current = || {
                game.entrants
                    .iter()
                    .copied()
                    .enumerate()
                    .filter(|it| plan.is_current(it.1))
            };
            if shows_latest && game.id.1 == 1 {
                current().for_each(|(_, entrant)| latest.add(entrant, game));
            }
            let asked = options.games.contains(&game.id).then_some(0);
            let priority = asked.or(is_ordinary.then_some(usize::MAX));
            if every_game {
                scan.match_lengths.insert(game.id.0, game.id.1);
            }
            if priority.is_some() || (every_game && game.id.1 % GAMES_A_BOOKMARK == 1) {
                scan.bookmarks.insert(game.id, game.bookmark());
            }
            if let Some(priority) = priority {
                let listing = Listing::of(&game.bookmark(), &game.record()?);
                picks.insert((priority, game.id.1, game.id.0), listing);
            }
            if !counts {
                return Ok(());
            }
            for (seat, entrant) in current() {
                if tally.bots[entrant].forfeits() > 0 {
                    scan.add_fault(game, seat, options.public)?;
                }
                if tally.bots[entrant].sends_figures && !options.public {
                    scan.figures[entrant].add_game(game, seat)?;
                }
            }
            scan.add_habits(game, &mut samplers)
        })?;
        for (id, bookmark) in latest.into_games() {
            picks.insert(
                (usize::MAX, id.1, id.0),
                Listing::of(&bookmark, &bookmark.read(id)?),
            );
            scan.bookmarks.insert(id, bookmark);
        }
        // Every cause has its first example before any has a second.
        let causes = scan.causes.iter().flat_map(Causes::commonest_first);
        let mut examples = Vec::from_iter(causes.flat_map(|it| it.examples.values().zip(1..)));
        examples.sort_by_key(|&(_, priority)| priority);
        for ((listing, bookmark), priority) in examples.into_iter().take(MOST_FAULT_GAMES) {
            picks.insert((priority, listing.id.1, listing.id.0), listing.clone());
            scan.bookmarks.insert(listing.id, bookmark.clone());
        }
        let mut seen = HashSet::new();
        let picks = picks.into_values();
        scan.picks = picks.filter(|listing| seen.insert(listing.id)).collect();
        Ok(scan)
    }

    fn add_fault(&mut self, game: &SavedGame, seat: usize, public: bool) -> Result<()> {
        let record = game.record()?;
        let example = || (Listing::of(&game.bookmark(), &record), game.bookmark());
        let causes = &mut self.causes[game.entrants[seat]];
        causes.add(
            game.name(seat),
            (game.id, &record.seats[seat]),
            public,
            example,
        );
        Ok(())
    }

    fn add_habits(&mut self, game: &SavedGame, samplers: &mut [Sampler]) -> Result<()> {
        let mut sampled = Vec::from_iter(game.entrants.iter().copied().enumerate());
        sampled.retain(|&(_, entrant)| samplers[entrant].takes_next());
        if sampled.is_empty() {
            return Ok(());
        }
        let record = game.record()?;
        let (mut rerun, mut actions) = (Rerun::new(game.plan, game.fixture, &record), Vec::new());
        while let Some(step) = rerun.step()? {
            actions.push((step.event.seat, step.event.action));
        }
        for (seat, entrant) in sampled {
            let own = actions.iter().filter(|(actor, _)| *actor == seat);
            self.habits[entrant].add_game(game.plan.rules.board(), own.map(|(_, action)| action));
        }
        Ok(())
    }

    /// The nearest bookmark at or before a game that is in the record.
    pub fn bookmark(&self, id: GameId) -> Option<&Bookmark> {
        let (&found, bookmark) = self.bookmarks.range(GameId(id.0, 0)..=id).next_back()?;
        let is_played = Some(&id.1) <= self.match_lengths.get(&id.0);
        (found == id || is_played).then_some(bookmark)
    }
}

impl Listing {
    pub fn of(game: &Bookmark, record: &GameRecord) -> Listing {
        let name = |&entrant: &usize| game.plan().entrants[entrant].name.clone();
        let (mut seats, ending) = (0..record.seats.len(), record.ending());
        let turns = record.seats.iter().map(|seat| seat.turns);
        Listing {
            id: record.id,
            players: game.fixture().seats.iter().map(name).collect(),
            winner: seats.find(|&seat| ending.outcome(seat) == Outcome::Win),
            turns: turns.max().unwrap_or(0),
            fault: ending.forfeited.contains(&true),
        }
    }
}
