//! The fleets that a bot met in a saved run, to be fired at again in target practice.

use std::collections::{BTreeSet, HashMap};

use broadside_rules::{Action, Fleet, Key};
use broadside_text::some_of;

use super::laid_fleets::MAX_LAID_FLEETS;
use crate::record::ActionWriter;
use crate::style::LaidFleets;
use crate::{EarlierGames, Error, GameId, GameRecord, Rerun, Result, SavedGame, SavedRun, Targets};

struct EarlierFleet {
    packed: String,
    key: Key,
    turns: Option<u16>,
}

impl Targets {
    /// The fleets that `entrant` of `saved` fired at in `games`, in that order. A game in which
    /// its target laid none is left out. With `same_chance`, each comes with the `seed` and
    /// `secret` that the bot had then.
    pub fn met_by(
        saved: &SavedRun,
        entrant: usize,
        games: &[GameId],
        picked_as_bad: bool,
        same_chance: bool,
    ) -> Result<Targets> {
        let rules = &saved.plan().rules;
        Targets::require_moored(rules)?;
        if games.len() > MAX_LAID_FLEETS as usize {
            return Err(Error::input(format!(
                "at most {MAX_LAID_FLEETS} fleets can be played again, not {}; choose some with \
                 --worst N",
                games.len()
            )));
        }
        let mut found: HashMap<_, _> = games.iter().map(|&id| (id, None)).collect();
        let mut layers = BTreeSet::new();
        saved.for_each_game(|game| {
            let seat = game.entrants.iter().position(|&it| it == entrant);
            let wanted = found.get_mut(&game.id).filter(|_| game.status.counts());
            let (Some(seat), Some(wanted)) = (seat, wanted) else {
                return Ok(());
            };
            let (record, target) = (game.record()?, rules.target_of(seat));
            if let Some(fleet) = fleet_of(game, &record, target)? {
                let (own, mut packed) = (&record.seats[seat], ActionWriter::new(rules));
                packed.push(&Action::Place(fleet));
                *wanted = Some(EarlierFleet {
                    packed: packed.finish(),
                    key: game.fixture.player_key(game.plan, game.id.1, seat),
                    turns: own.finished.then_some(own.turns),
                });
                layers.insert(layer_of(game, target).to_owned());
            }
            Ok(())
        })?;
        let met = games.iter().filter_map(|id| Some((id, found.remove(id)??)));
        let (ids, fleets): (Vec<&GameId>, Vec<EarlierFleet>) = met.unzip();
        let by = some_of(layers.into_iter().collect()).ok_or_else(|| {
            Error::input("there is no fleet to fire at: in those games the opponent laid none")
        })?;
        let earlier = EarlierGames {
            bot: saved.plan().entrants[entrant].name.clone(),
            games: ids.iter().map(ToString::to_string).collect(),
            turns: fleets.iter().map(|fleet| fleet.turns).collect(),
            picked_as_bad,
        };
        let keys = fleets.iter().filter(|_| same_chance).map(|fleet| fleet.key);
        Ok(Targets {
            fleets: fleets.len() as u32,
            laid: Some(LaidFleets {
                by,
                earlier: Some(earlier),
                keys: keys.collect(),
                fleets: fleets.into_iter().map(|fleet| fleet.packed).collect(),
            }),
        })
    }

    /// The games that the fleets come from, if they are those of an earlier run.
    pub fn earlier(&self) -> Option<&EarlierGames> {
        self.laid.as_ref()?.earlier.as_ref()
    }
}

fn layer_of<'a>(game: &'a SavedGame, target: usize) -> &'a str {
    match game.fixture.is_practice() {
        true => game.plan.laid_fleets().map_or("the referee", |it| &it.by),
        false => game.name(target),
    }
}

fn fleet_of(game: &SavedGame, record: &GameRecord, seat: usize) -> Result<Option<Fleet>> {
    let mut rerun = Rerun::new(game.plan, game.fixture, record);
    while let Some(step) = rerun.step()? {
        match step.event.action {
            _ if step.event.seat != seat => {}
            Action::Place(fleet) => return Ok(Some(fleet)),
            Action::Forfeit { stand_in } => return Ok(stand_in),
            _ => break,
        }
    }
    Ok(None)
}
