//! Runs between bots in fixed roles: a match, a comparison, target practice, a person's game.

use std::path::PathBuf;

use broadside_launch::Source;
use broadside_matches::{
    Comparison, Error, First, Plan, Result, RunFolder, SavedRun, Style, Targets,
};
use broadside_process::Cancel;
use serde::{Deserialize, Serialize};

use crate::league::entries::entrants;
use crate::run::prepare_bots;
use crate::{Entry, Events, GameChoice, Run, RunOptions, RunOutcome, Terms};

const GAMES_IN_A_MATCH: u32 = 10;
/// A comparison can stop only between matches, so they are just long enough to repay a start.
const GAMES_IN_A_COMPARISON_MATCH: u32 = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ContestRequest {
    pub contest: Contest,
    pub bots: Vec<Entry>,
    pub options: RunOptions,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Contest {
    Match {
        rounds: u32,
    },
    /// The first bot is the new one.
    Compare(Comparison),
    /// The fleets are uniformly random, unless a bot lays them.
    Score {
        fleets: u32,
        laid_by: Option<Source>,
    },
    /// Target practice at the fleets that a bot met in some games of a saved run.
    ScoreAgain {
        run: PathBuf,
        games: GameChoice,
    },
}

pub fn play_contest(
    request: &ContestRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<RunOutcome> {
    let (options, terms) = (&request.options, &request.options.terms);
    let entrants = entrants(&request.bots, terms)?;
    let plan = match &request.contest {
        &Contest::Match { rounds } => {
            terms.plan(Style::Match { rounds }, GAMES_IN_A_MATCH, entrants)?
        }
        Contest::Compare(_) if terms.first == Some(First::Loser) => {
            return Err(Error::input(
                "`compare` plays pairs of games with the start swapped, so the loser cannot start",
            ));
        }
        Contest::Compare(test) => Plan {
            first: First::Alternate,
            ..terms.plan(Style::Compare(*test), GAMES_IN_A_COMPARISON_MATCH, entrants)?
        },
        Contest::Score { .. } | Contest::ScoreAgain { .. }
            if terms.games.is_some() || terms.first.is_some() =>
        {
            return Err(Error::input(
                "`score` has no --games or --first: only the bot fires, at as many fleets as \
                 --fleets says",
            ));
        }
        Contest::Score { fleets, laid_by } => {
            let mut plan = terms.plan(Style::alone(), Targets::GAMES_A_MATCH, entrants)?;
            plan.style = Style::Score(match laid_by {
                None => Targets::uniform(&plan.rules, *fleets)?,
                Some(layer) => ask_for_fleets(layer, *fleets, &plan, options, cancel)?,
            });
            // In the sandbox, those who fire may not read how the fleets were laid.
            plan.secrets.extend(laid_by.iter().flat_map(Source::files));
            plan
        }
        Contest::ScoreAgain { run, games } => {
            let folder = RunFolder::at(run);
            let mut plan = games.plan_to_score(&SavedRun::open(&folder)?, terms, &request.bots)?;
            plan.secrets.extend(std::path::absolute(folder.path()));
            plan
        }
    };
    Run::start(plan, &options.saving, cancel)?.play(options.machine, events, cancel)
}

fn ask_for_fleets(
    layer: &Source,
    fleets: u32,
    scoring: &Plan,
    options: &RunOptions,
    cancel: &Cancel,
) -> Result<Targets> {
    let mut plan = scoring.clone();
    plan.entrants
        .splice(..0, options.terms.entrants(std::slice::from_ref(layer))?);
    let bots = prepare_bots(&plan, options.saving.named_folder().cloned(), cancel)?;
    Targets::laid_by(&plan, 0, &bots[0], fleets, broadside_check::diagnose)
}

/// The plan of a match in which a person, who has no clock, takes the first seat against `bot`.
pub fn plan_against_person(bot: Entry, terms: &Terms) -> Result<Plan> {
    let rules = terms.rules()?;
    if rules.players() != 2 {
        return Err(Error::input(format!(
            "`play` is for two, and `{}` is for {}; choose other --rules",
            rules.name(),
            rules.players()
        )));
    }
    let mut entrants = entrants(&[Source::Person.into(), bot], terms)?;
    (entrants[0].clock.turn_ms, entrants[0].memory) = (None, None);
    terms.plan(Style::Match { rounds: 1 }, 1, entrants)
}
