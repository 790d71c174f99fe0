//! The part of a page that gives the true odds before each salvo of one game.

use std::collections::HashMap;

use broadside_analysis::coach::{CoachedTurn, Mistake, can_coach, coach_game};
use broadside_matches::{GameId, Result, in_parallel};
use broadside_protocol::Cell;
use serde::Serialize;

use crate::snapshot::Snapshot;

/// Each salvo takes some milliseconds, so a file has the odds of only so many, in so many games,
/// besides those of the games that were asked for.
const SALVOS_IN_A_FILE: u32 = 1_000;
const GAMES_IN_A_FILE: usize = 10;
/// A game with more salvos than this has no odds, in a file or on a server.
pub(crate) const SALVOS_IN_A_GAME: u32 = 2_000;

/// The salvos of each seat.
pub(crate) type GameOdds = Vec<Vec<SalvoOdds>>;

#[derive(Serialize)]
pub(crate) struct SalvoOdds {
    turn: u16,
    /// The chance of a ship on each cell in reading order, or nothing if it is not known.
    chances: Vec<f32>,
    best_cell: Option<Cell>,
    worst: bool,
    mistakes: Vec<String>,
}

impl From<CoachedTurn> for SalvoOdds {
    fn from(turn: CoachedTurn) -> SalvoOdds {
        let told = |it: &Mistake| format!("{}: it {}.", it.habit.title(), it.phrase());
        SalvoOdds {
            turn: turn.turn,
            chances: turn.odds.into_iter().flatten().map(rounded).collect(),
            best_cell: turn.best_cell,
            worst: turn.worst,
            mistakes: turn.mistakes.iter().map(told).collect(),
        }
    }
}

/// Three digits keep the page small. They never turn a chance into a certainty.
fn rounded(chance: f64) -> f32 {
    let shown = match chance > 0.0 && chance < 1.0 - 1e-4 {
        true => chance.clamp(0.001, 0.999),
        false => chance,
    };
    (shown * 1000.0).round() as f32 / 1000.0
}

impl Snapshot {
    /// Gives `None` for a game that is missing or too long, or whose fleets move.
    pub fn odds(&self, id: GameId) -> Result<Option<GameOdds>> {
        let bookmark = self.scan.bookmark(id);
        let Some(mark) = bookmark.filter(|mark| can_coach(&mark.plan().rules).is_ok()) else {
            return Ok(None);
        };
        let record = mark.read(id)?;
        let salvos: u32 = record.seats.iter().map(|it| u32::from(it.turns)).sum();
        let of_seat = |seat| {
            let game = coach_game(mark.plan(), mark.fixture(), &record, seat)?;
            Ok(game.turns.into_iter().map(SalvoOdds::from).collect())
        };
        let odds = || (0..record.seats.len()).map(of_seat).collect();
        (salvos <= SALVOS_IN_A_GAME).then(odds).transpose()
    }

    /// The odds of the games that were asked for, and of the first few others that had no fault.
    pub fn odds_for_a_file(&self) -> Result<HashMap<GameId, GameOdds>> {
        let (mut chosen, mut salvos) = (self.options.games.clone(), 0);
        let others = self.scan.picks.iter();
        let others = others.filter(|game| !game.fault && !self.options.games.contains(&game.id));
        for game in others.take(GAMES_IN_A_FILE) {
            salvos += u32::from(game.turns) * game.players.len() as u32;
            chosen.extend((salvos <= SALVOS_IN_A_FILE).then_some(game.id));
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let odds = in_parallel(&chosen, cores, |&id| Ok(Some(id).zip(self.odds(id)?)))?;
        Ok(odds.into_iter().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_makes_nothing_certain() {
        let chances = [0.0, 0.0002, 0.12345, 0.9997, 1.0];
        assert_eq!(chances.map(rounded), [0.0, 0.001, 0.123, 0.999, 1.0]);
    }
}
