//! Begins a league, and leaves out of a draw by lot the bots that cannot finish a game.

use broadside_launch::Prepared;
use broadside_matches::{League, Plan, Result, RunFolder, SavedRun, Style};
use broadside_process::Cancel;

use super::request::LeagueRequest;
use crate::run::prepare_bots;
use crate::{Event, Events, Run};

pub fn start(
    mut plan: Plan,
    request: &LeagueRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Run> {
    let saving = &request.options.saving;
    let bots = prepare_bots(&plan, saving.named_folder().cloned(), cancel)?;
    if plan.style.is_drawn_by_lot() {
        choose_who_is_drawn(&mut plan, &bots, request, events, cancel)?;
    }
    Run::with_bots(plan, bots, saving)
}

fn choose_who_is_drawn(
    plan: &mut Plan,
    bots: &[Prepared],
    request: &LeagueRequest,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<()> {
    let faults = plan.try_bots(bots, request.options.machine.jobs(), cancel)?;
    plan.not_drawn = (0..bots.len()).filter(|&at| faults[at].is_some()).collect();
    // Another shard may have begun in the same folder meanwhile, and its draw stands.
    if let Some(folder) = request.options.saving.named_folder()
        && let Ok(saved) = SavedRun::open(&RunFolder::at(folder))
        && saved.plan().entrants.len() == bots.len()
    {
        plan.not_drawn.clone_from(&saved.plan().not_drawn);
    }
    for &at in &plan.not_drawn {
        if let Some(fault) = &faults[at] {
            events.report(Event::NotDrawn {
                plan,
                entrant: at,
                fault,
            });
        }
    }
    // The usual number of rounds depends on how many play.
    if let Style::League(League {
        name, opponents, ..
    }) = plan.style
    {
        let league = League::new(name, request.shape.rounds, opponents, plan.drawn_count())?;
        plan.style = Style::League(league);
    }
    Ok(())
}
