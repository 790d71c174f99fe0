//! The lines that a bot's process had read by the end of a game, so that it can be run alone.

use broadside_matches::{Error, GameId, Rerun, Result, SavedGame, SavedRun};
use broadside_text::{excerpt, listed};

/// Gives `write` the input of the bot called `name`, a game at a time. One process may play many
/// games, so the input begins with the game that the process was started for.
pub fn input_for(
    saved: &SavedRun,
    id: GameId,
    name: &str,
    mut write: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let (attempt, seat) = saved.with_game(id, |game| Ok((game.attempt, seat_of(game, name)?)))?;
    let leads_up = |game: &SavedGame| game.attempt == attempt && game.id <= id;
    let mut started = id;
    saved.for_each_game(|game| {
        if leads_up(game) && game.record()?.seats[seat].fresh {
            started = game.id;
        }
        Ok(())
    })?;
    saved.for_each_game(|game| match leads_up(game) && game.id >= started {
        true => write(&Rerun::new(game.plan, game.fixture, &game.record()?).input_for(seat)?),
        false => Ok(()),
    })
}

/// The seat of the bot called `name`, which must have been sent something in this game.
pub fn seat_of(game: &SavedGame, name: &str) -> Result<usize> {
    let names = (0..game.fixture.seats.len()).map(|seat| game.name(seat));
    let id = game.id;
    let Some(seat) = names.clone().position(|seated| seated == name) else {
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
