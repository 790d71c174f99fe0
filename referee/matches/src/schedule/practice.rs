//! Target practice: how many turns and shots each bot needs to sink the same fleets.

use broadside_rules::{Key, Rules};

use super::fixture::numbered;
use crate::{Error, Fixture, Plan, Result, Size, Targets};

impl Targets {
    /// What [`Plan::games`] should be: short enough to share out, long enough to repay a start.
    pub const GAMES_A_MATCH: u32 = 50;
    pub const MAX_FLEETS: u32 = 100_000_000;

    /// Refuses rules that cannot be scored this way.
    pub fn uniform(rules: &Rules, fleets: u32) -> Result<Targets> {
        Targets::require_moored(rules)?;
        if !rules.is_roomy() {
            return Err(Error::input(format!(
                "the fleet of `{}` is too tight to lay uniformly at random; use a larger board or \
                 fewer ships, or take a bot's fleets with --fleets-from",
                rules.name()
            )));
        }
        Ok(Targets { fleets, laid: None })
    }

    pub(crate) fn require_moored(rules: &Rules) -> Result<()> {
        match rules.settings().moving {
            false => Ok(()),
            true => Err(Error::input(format!(
                "only moored fleets can be scored, and those of `{}` move; play a `match` or use \
                 `compare` instead",
                rules.name()
            ))),
        }
    }

    /// The bot that laid the fleets, unless they are uniformly random.
    pub fn fleets_from(&self) -> Option<&str> {
        Some(&self.laid.as_ref()?.by)
    }

    pub(crate) fn size(&self, plan: &Plan) -> Size {
        let bots = plan.entrants.len() as u64;
        Size {
            matches: bots * u64::from(self.fleets.div_ceil(plan.games)),
            games: bots * u64::from(self.fleets),
        }
    }

    /// In each round every bot meets the same fleets, with the same seeds, whatever its name.
    pub(crate) fn fixtures<'a>(&self, plan: &'a Plan) -> impl Iterator<Item = Fixture> + use<'a> {
        let (fleets, key) = (self.fleets, Key::from_seed(&plan.seed).derive("score"));
        let rounds = 1..=fleets.div_ceil(plan.games);
        let matches = rounds.flat_map(move |round| {
            let chance = key.numbered("round", round.into());
            (0..plan.entrants.len()).map(move |bot| Fixture {
                games: plan.games.min(fleets - (round - 1) * plan.games),
                ..Fixture::new(plan, 0, round, vec![bot], chance)
            })
        });
        numbered(matches, plan.first_match)
    }
}
