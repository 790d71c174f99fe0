//! Which of a bot's saved games a user means.

use broadside_analysis::{GameFilter, GameList};
use broadside_matches::{Error, Plan, Result, SavedRun, Style, Targets};
use broadside_text::{printable, some_of};
use serde::{Deserialize, Serialize};

use crate::league::entries::entrants;
use crate::{Entry, Terms, no_such_bot};

/// A [`GameFilter`] as a user gives it, with bots by name.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct GameChoice {
    pub bot: Option<String>,
    pub lost: bool,
    pub faults: bool,
    pub against: Option<String>,
    pub worst: Option<u32>,
}

impl GameChoice {
    /// Finds the bots in `plan`. `usual` is the name to try if none was given.
    pub fn filter(&self, plan: &Plan, usual: Option<&str>) -> Result<GameFilter> {
        let names = Vec::from_iter(plan.entrants.iter().map(|bot| bot.name.as_str()));
        let find = |name: &str| {
            let position = plan.entrant_named(name);
            position.ok_or_else(|| no_such_bot(name, names.iter().copied()))
        };
        let bot = find(meant_bot(self.bot.as_deref(), usual, &names)?)?;
        let against = self.against.as_deref().map(find).transpose()?;
        if against.is_some() && matches!(plan.style, Style::Score(_)) {
            return Err(Error::input(
                "in a run of `score` the bots do not meet, so leave out --against",
            ));
        }
        if against == Some(bot) {
            return Err(Error::input(
                "--against names the bot itself; name one of its opponents",
            ));
        }
        Ok(GameFilter {
            bot,
            lost: self.lost,
            faults: self.faults,
            against,
            worst: self.worst.map(|count| count as usize),
        })
    }

    /// The plan of target practice at the fleets of these games, on the terms of their run unless
    /// others are `asked` for.
    pub(crate) fn plan_to_score(
        &self,
        saved: &SavedRun,
        asked: &Terms,
        bots: &[Entry],
    ) -> Result<Plan> {
        let before = saved.plan();
        let terms = Terms {
            games: None,
            sandbox: asked.sandbox.or(Some(
                before.sandbox || before.versions.iter().any(|it| it.confined),
            )),
            ..asked.or(&Terms::of(before))
        };
        let mut plan = terms.plan(
            Style::alone(),
            Targets::GAMES_A_MATCH,
            entrants(bots, &terms)?,
        )?;
        if plan.rules.settings() != before.rules.settings() {
            return Err(Error::input(format!(
                "those fleets were laid under the rules `{}` of their run; leave out --rules",
                printable(before.rules.name())
            )));
        }
        let filter = self.filter(before, plan.entrants.first().map(|bot| bot.name.as_str()))?;
        let list = GameList::of(saved, filter)?;
        let games = Vec::from_iter(list.games.iter().map(|listed| listed.game));
        if games.is_empty() {
            let problem = format!(
                "{} has no such game in that run, so there is no fleet to fire at",
                list.bot
            );
            return Err(Error::Input(problem));
        }
        let (is_bad, same_chance) = (filter.picks_bad_games(), plan.seed == before.seed);
        plan.style = Style::Score(Targets::met_by(
            saved,
            filter.bot,
            &games,
            is_bad,
            same_chance,
        )?);
        Ok(plan)
    }
}

/// The bot that was `named`, else the `usual` one if it is among `names`, else the only one.
pub(crate) fn meant_bot<'a>(
    named: Option<&'a str>,
    usual: Option<&'a str>,
    names: &[&'a str],
) -> Result<&'a str> {
    let only = names.first().copied().filter(|_| names.len() == 1);
    let meant = named.or(usual.filter(|it| names.contains(it))).or(only);
    meant.ok_or_else(|| {
        let names = some_of(names.iter().map(ToString::to_string).collect());
        Error::input(format!(
            "say which bot is meant, with --bot NAME; there are {}",
            names.unwrap_or_default()
        ))
    })
}
