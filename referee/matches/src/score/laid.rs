//! Fleets that a bot lays for others to fire at. They are asked for once and saved with the plan,
//! so that all meet the same ones even if that bot ignores its seed.

use broadside_launch::Prepared;
use broadside_protocol::{Message, Outcome, Reason};
use broadside_rules::{Action, Fleet, Key, Rules};
use serde::{Deserialize, Serialize};

use super::{Targets, require_moored};
use crate::play::Bot;
use crate::record::{ActionReader, ActionWriter};
use crate::{Error, Fixture, Plan, Player, Question, Result};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LaidFleets {
    pub(super) by: String,
    /// Each packed as a game's actions are.
    fleets: Vec<String>,
}

impl LaidFleets {
    pub const MAX_FLEETS: u32 = 100_000;

    /// `None` if the record does not hold that fleet.
    pub(crate) fn get(&self, rules: &Rules, index: usize) -> Option<Fleet> {
        match ActionReader::new(rules, self.fleets.get(index)?).action()? {
            Action::Place(fleet) => Some(fleet),
            _ => None,
        }
    }
}

impl Targets {
    /// Asks `bot`, which is an entrant of `plan`, for its fleets. It sees one match, in each game
    /// of which its opponent forfeits at placement.
    pub fn laid_by(plan: &Plan, entrant: usize, bot: &Prepared, fleets: u32) -> Result<Targets> {
        require_moored(&plan.rules)?;
        if fleets > LaidFleets::MAX_FLEETS {
            return Err(Error::input(format!(
                "a bot can be asked for at most {} fleets, not {fleets}",
                LaidFleets::MAX_FLEETS
            )));
        }
        let chance = Key::from_seed(&plan.seed).derive("laid fleets");
        let fixture = Fixture {
            games: fleets,
            ..Fixture::new(plan, 0, 1, vec![entrant], chance)
        };
        let mut layer = Bot::new(bot, plan.entrants[entrant].clock);
        let laid = (1..=fleets).map(|game| ask_for_fleet(&mut layer, plan, &fixture, game));
        let laid = LaidFleets {
            fleets: laid.collect::<Result<_>>()?,
            by: plan.entrants[entrant].name.clone(),
        };
        Ok(Targets {
            fleets,
            laid: Some(laid),
        })
    }
}

fn ask_for_fleet(layer: &mut Bot, plan: &Plan, fixture: &Fixture, number: u32) -> Result<String> {
    let mut game = fixture.new_game(plan, 0);
    let request = game.request().expect("a new game asks for a fleet");
    layer.hear(&fixture.start_message(plan, number, 0, 0));
    let answered = layer.answer(Question::new(&plan.rules, &mut game, request), &mut [])?;
    layer.hear(&Message::End {
        outcome: Outcome::Win,
        place: 1,
        reason: Reason::Forfeit,
    });
    if number == fixture.games {
        layer.dismiss();
    }
    let seat = layer.close_game();
    let event = answered.map_err(|fault| {
        let name = &plan.entrants[fixture.seats[0]].name;
        let headline = format!("{name} failed to lay fleet {number}: {}", fault.headline());
        Error::Input(fault.told(headline, &seat.log))
    })?;
    let mut packed = ActionWriter::new(&plan.rules);
    packed.push(&event.action);
    Ok(packed.finish().as_str().into())
}
