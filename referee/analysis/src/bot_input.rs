//! The lines that a bot's process had read by some point of a game, so that it can be run alone.

use broadside_matches::{Error, GameId, Rerun, Result, SavedGame, SavedRun};
use broadside_text::{excerpt, listed};

/// A point in the life of a bot's process.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub game: GameId,
    pub bot: &'a str,
    /// The turn whose requests the bot has just read, or `None` for the end of the game.
    pub turn: Option<u16>,
    /// Whether to leave out the earlier games of the same process.
    pub one_game: bool,
}

impl Position<'_> {
    /// Gives `write` the bot's input, a game at a time.
    pub fn input(
        &self,
        saved: &SavedRun,
        mut write: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<()> {
        self.for_each_game(saved, |game, seat| {
            let (record, turn) = (game.record()?, self.turn.filter(|_| game.id == self.game));
            write(&Rerun::new(game.plan, game.fixture, &record).input_for(seat, turn)?)
        })
    }

    /// Visits the games that lead up to the position, each with the bot's seat. One process may
    /// play many games, so they begin with the one that the process was started for.
    pub fn for_each_game(
        &self,
        saved: &SavedRun,
        mut visit: impl FnMut(&SavedGame, usize) -> Result<()>,
    ) -> Result<()> {
        let id = self.game;
        let (attempt, seat) = saved.with_game(id, |game| Ok((game.attempt, self.seat(game)?)))?;
        let leads_up = |game: &SavedGame| game.attempt == attempt && game.id <= id;
        let mut started = id;
        saved.for_each_game(|game| {
            if !self.one_game && leads_up(game) && game.record()?.seats[seat].fresh {
                started = game.id;
            }
            Ok(())
        })?;
        saved.for_each_game(|game| match leads_up(game) && game.id >= started {
            true => visit(game, seat),
            false => Ok(()),
        })
    }

    /// The bot's seat in the game, in which it must have reached the turn.
    pub fn seat(&self, game: &SavedGame) -> Result<usize> {
        let (seat, name, id) = (seat_of(game, self.bot)?, self.bot, game.id);
        let last = game.record()?.seats[seat].last_turn();
        match self.turn {
            Some(turn) if turn > last => Err(Error::input(format!(
                "{name} had no turn {turn} in game {id}; its last was turn {last}"
            ))),
            _ => Ok(seat),
        }
    }
}

/// The seat of the bot called `name`, which must have been sent something in this game.
pub fn seat_of(game: &SavedGame, name: &str) -> Result<usize> {
    let names = (0..game.fixture.seats.len()).map(|seat| game.name(seat));
    let id = game.id;
    // In a ladder, `ada` also means whichever of her versions played.
    let any_version = || {
        game.fixture
            .seats
            .iter()
            .position(|&it| game.plan.goes_by(it, name))
    };
    let Some(seat) = names
        .clone()
        .position(|seated| seated == name)
        .or_else(any_version)
    else {
        let (name, players) = (excerpt(name, 80), listed(names, "and"));
        let problem = format!("`{name}` did not play game {id}; {players} did");
        return Err(Error::input(problem));
    };
    let played = &game.record()?.seats[seat];
    match &played.fault {
        Some(fault) if fault.request.is_none() && played.times.is_empty() => Err(Error::input(
            format!("{name} was sent nothing in game {id}"),
        )),
        _ => Ok(seat),
    }
}
