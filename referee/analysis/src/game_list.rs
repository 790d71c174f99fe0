//! The games of one bot, picked out of a run.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use broadside_matches::{FaultKind, GameId, GameRecord, Result, SavedGame, SavedRun, Style, Tally};
use broadside_protocol::Outcome;
use serde::Serialize;

use crate::GameEnd;

/// Which games to list. A game must pass every test. Bots are entrants of the run's latest plan.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter {
    pub bot: usize,
    pub lost: bool,
    /// Only the games that the bot itself forfeited.
    pub faults: bool,
    pub against: Option<usize>,
    /// Only so many, in the order of forfeits, other losses and the rest, each by most turns.
    pub worst: Option<usize>,
}

#[derive(Serialize)]
pub struct GameList {
    pub bot: String,
    /// How many games the bot played, listed or not.
    pub played: u64,
    pub games: Vec<ListedGame>,
}

#[derive(Serialize)]
pub struct ListedGame {
    #[serde(serialize_with = "GameId::as_text")]
    pub game: GameId,
    pub against: Vec<String>,
    pub outcome: Outcome,
    pub place: u8,
    pub turns: u16,
    pub shots: u32,
    /// Its words are those of the bot's own fault, if it had one.
    #[serde(flatten)]
    pub end: GameEnd,
    pub fault: Option<FaultKind>,
}

/// How badly a game went for one seat. The greater is the worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Setback {
    forfeited: bool,
    lost: bool,
    turns: u16,
}

impl Setback {
    pub fn of(record: &GameRecord, seat: usize) -> Setback {
        Setback {
            forfeited: record.seats[seat].fault.is_some(),
            lost: record.ending().outcome(seat) == Outcome::Loss,
            turns: record.seats[seat].turns,
        }
    }
}

impl GameFilter {
    /// Whether it picks games for having gone badly.
    pub fn picks_bad_games(&self) -> bool {
        self.lost || self.faults || self.worst.is_some()
    }
}

impl GameList {
    pub fn of(saved: &SavedRun, filter: GameFilter) -> Result<GameList> {
        let (mut played, mut listed) = (0, BTreeMap::new());
        for_each_game_of(saved, filter.bot, |game, seat| {
            played += 1;
            if filter
                .against
                .is_some_and(|it| !game.entrants.contains(&it))
            {
                return Ok(());
            }
            let record = game.record()?;
            let setback = Setback::of(&record, seat);
            if (filter.lost && !setback.lost) || (filter.faults && !setback.forfeited) {
                return Ok(());
            }
            let order = filter.worst.map(|_| Reverse(setback));
            listed.insert((order, game.id), ListedGame::of(game, &record, seat)?);
            if filter.worst.is_some_and(|most| listed.len() > most) {
                listed.pop_last();
            }
            Ok(())
        })?;
        Ok(GameList {
            bot: saved.plan().entrants[filter.bot].name.clone(),
            played,
            games: listed.into_values().collect(),
        })
    }
}

impl ListedGame {
    fn of(game: &SavedGame, record: &GameRecord, seat: usize) -> Result<ListedGame> {
        let (own, others) = (&record.seats[seat], 0..record.seats.len());
        let others = others.filter(|&other| other != seat);
        let mut end = GameEnd::of(game.plan, game.fixture, record)?;
        if let Some(fault) = &own.fault {
            end.words = format!("it forfeited {}: {}", fault.when(), fault.headline());
        }
        Ok(ListedGame {
            game: game.id,
            against: others.map(|other| game.name(other).to_owned()).collect(),
            outcome: record.ending().outcome(seat),
            place: own.place,
            turns: own.turns,
            shots: own.shots,
            end,
            fault: own.fault.as_ref().map(|fault| fault.kind),
        })
    }
}

/// Visits each game of `entrant` that the standings count, with the seat that it had.
pub(crate) fn for_each_game_of(
    saved: &SavedRun,
    entrant: usize,
    mut visit: impl FnMut(&SavedGame, usize) -> Result<()>,
) -> Result<()> {
    // Only in a comparison does it take the results to tell which games count.
    let tally = match saved.plan().style {
        Style::Compare(_) => Tally::of(saved)?,
        _ => Tally::new(saved.plan()),
    };
    saved.for_each_game(|game| {
        let seat = game.entrants.iter().position(|&it| it == entrant);
        seat.filter(|_| tally.counts(game))
            .map_or(Ok(()), |seat| visit(game, seat))
    })
}
