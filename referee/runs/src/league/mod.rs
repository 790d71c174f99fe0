//! Starting a league, or extending a saved one as a season.

mod draw;
pub(crate) mod entries;
mod file;
mod finalists;
mod request;
mod season;

use broadside_launch::Source;
use broadside_matches::{
    Claim, Error, League, LeagueStyle, Plan, Result, RunFolder, SavedRun, Style,
};
use broadside_process::Cancel;
use broadside_sample_bots::NAMES;

pub use self::request::{Entry, LeagueRequest, Shape};
use crate::{Event, Events, Run, RunOutcome, Saving, Terms, slurm};

const USUAL_GAMES: u32 = 100;

pub fn play_league(
    request: &LeagueRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<RunOutcome> {
    let (changes, cluster) = (&request.changes, &request.cluster);
    let (machine, saving) = (request.options.machine, &request.options.saving);
    check_cluster(request)?;
    let folder = saving.named_folder().map(|path| RunFolder::at(path));
    let run = match folder.filter(RunFolder::holds_run) {
        None => draw::start(plan(request, None, events)?, request, events, cancel)?,
        Some(folder) => {
            let (claim, mut saved) = Claim::take(&folder, cluster.shard)?;
            season::require_league(&folder, &saved)?;
            let wanted = plan(request, Some(&saved), events)?;
            let (plan, changed) = season::next_plan(&folder, &saved, wanted)?;
            saved.adopt(plan);
            let run = Run::reopen(folder, claim, &saved, &request.changes.unchanged, cancel)?;
            events.report(Event::SeasonChanged(changed));
            run
        }
    };
    slurm::play_here_or_submit(run, cluster, changes, machine, events, cancel)
}

fn check_cluster(request: &LeagueRequest) -> Result<()> {
    if request.cluster.shard.is_some() && !request.changes.changed.is_empty() {
        return Err(Error::input(
            "--changed cannot go with --shard, since each shard would count another change; \
             edit one of the bot's files instead",
        ));
    }
    if request.cluster.slurm.is_some() && request.options.saving == Saving::Nowhere {
        return Err(Error::input(
            "--slurm cannot go with --no-save: the tasks hand in their games as records",
        ));
    }
    request.cluster.check()
}

/// The plan that `request` asks for, with all that it leaves out taken from `saved`.
fn plan(request: &LeagueRequest, saved: Option<&SavedRun>, events: &dyn Events) -> Result<Plan> {
    let (asked, before) = (&request.options.terms, saved.map(SavedRun::plan));
    let terms = asked.or(&before.map(Terms::of).unwrap_or_default());
    let mut entries: Vec<Entry> = match before {
        _ if !request.entries.is_empty() => request.entries.clone(),
        Some(plan) => {
            let bots = plan.entrants.iter().cloned();
            bots.map(|bot| Entry::new(Some(bot.name), bot.source))
                .collect()
        }
        None if request.file.is_some() => {
            return Err(Error::input(
                "the league file names no bot; add a [[bot]] with a `path` or a `command` for each",
            ));
        }
        None => builtins(terms.rules()?.players()),
    };
    for entry in &mut entries {
        entry.limits = entry.limits.or(asked);
    }
    let earlier = saved.map_or(&[][..], SavedRun::all_entrants);
    let entrants = entries::enrol(&entries, &terms, earlier, &request.changes, events)?;
    let style = style(request.shape, entrants.len(), before)?;
    let plan = Plan {
        shard: request.cluster.shard,
        secrets: request.hidden_files(),
        anonymous: request.is_anonymous(before)?,
        ..terms.plan(style, USUAL_GAMES, entrants)?
    };
    plan.check()?;
    if plan.shard.is_some() && terms.seed.is_none() {
        return Err(Error::input(
            "--shard needs a --seed, the same for every shard, so that they play one league",
        ));
    }
    slurm::check(&request.cluster, &plan).map(|()| plan)
}

/// The style that is `asked` for, with its gaps filled from the league `before`.
fn style(asked: Shape, bots: usize, before: Option<&Plan>) -> Result<Style> {
    let saved = before.and_then(|plan| plan.style.league());
    let name = asked.style.or(saved.map(|it| it.name));
    let name = name.unwrap_or(LeagueStyle::RoundRobin);
    let rounds = asked.rounds.or(saved.map(|it| it.rounds));
    // A saved number of opponents lapses with a change to a style that has none.
    let thinned = saved.filter(|_| name.can_be_thinned());
    let opponents = thinned.and_then(|it| it.opponents);
    League::new(name, rounds, asked.opponents.or(opponents), bots).map(Style::League)
}

/// The built-in bots, each once, or as often as it takes to fill the seats.
fn builtins(seats: usize) -> Vec<Entry> {
    let names = NAMES.iter().cycle().take(NAMES.len().max(seats));
    let entries = names.map(|&name| Entry::new(None, Source::Builtin(name.into())));
    entries.collect()
}
