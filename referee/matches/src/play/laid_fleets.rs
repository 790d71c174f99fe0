//! Fleets that a bot lays for others to fire at. They are asked for once and saved with the plan,
//! so that all meet the same ones even if that bot ignores its seed.

use broadside_launch::Prepared;
use broadside_protocol::{Message, Outcome, Reason};
use broadside_rules::Key;

use crate::record::ActionWriter;
use crate::style::LaidFleets;
use crate::{Bot, Diagnose, Error, Fixture, Plan, Player, Question, Result, Targets};

pub(super) const MAX_LAID_FLEETS: u32 = 100_000;

impl Targets {
    /// Asks `bot`, which is an entrant of `plan`, for its fleets. It sees one match, in each game
    /// of which its opponent forfeits at placement.
    pub fn laid_by(
        plan: &Plan,
        entrant: usize,
        bot: &Prepared,
        fleets: u32,
        diagnose: Diagnose,
    ) -> Result<Targets> {
        Targets::require_moored(&plan.rules)?;
        if fleets > MAX_LAID_FLEETS {
            return Err(Error::input(format!(
                "a bot can be asked for at most {MAX_LAID_FLEETS} fleets, not {fleets}"
            )));
        }
        let chance = Key::from_seed(&plan.seed).derive("laid fleets");
        let fixture = Fixture {
            games: fleets,
            ..Fixture::new(plan, 0, 1, vec![entrant], chance)
        };
        let mut layer = Bot::new(bot, plan.entrants[entrant].clock, diagnose);
        let laid = (1..=fleets).map(|game| ask_for_fleet(&mut layer, plan, &fixture, game));
        let laid = LaidFleets {
            fleets: laid.collect::<Result<_>>()?,
            by: plan.entrants[entrant].name.clone(),
            earlier: None,
            keys: Vec::new(),
        };
        bot.require_unchanged()?;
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
        Error::Input(fault.describe(headline, &seat.log))
    })?;
    let mut packed = ActionWriter::new(&plan.rules);
    packed.push(&event.action);
    Ok(packed.finish())
}
