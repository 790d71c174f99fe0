//! How a saved league goes on when it is run again.

use std::collections::HashMap;

use broadside_matches::{Entrant, Error, Plan, Result, RunFolder, SavedRun, Style};

use crate::SeasonChanges;

pub fn require_league(folder: &RunFolder, saved: &SavedRun) -> Result<()> {
    match &saved.plan().style {
        Style::League(_) => Ok(()),
        style => Err(Error::input(format!(
            "{} already holds a {style}, which is no league; choose another --out",
            folder.path().display()
        ))),
    }
}

/// The plan under which `wanted` joins the saved run, unless their games would not mix.
pub fn next_plan(
    folder: &RunFolder,
    saved: &SavedRun,
    mut wanted: Plan,
) -> Result<(Plan, SeasonChanges)> {
    let (before, shown) = (saved.plan(), folder.path().display());
    let earlier: HashMap<&str, &Entrant> = by_name(saved.all_entrants());
    let mut bots = wanted.entrants.iter();
    let clash = before
        .terms_differ(&wanted)
        .or_else(|| bots.find_map(|bot| earlier.get(bot.name.as_str())?.limits_differ(bot)));
    if let Some(clash) = clash {
        return Err(Error::input(format!(
            "the run in {shown} has {clash}. Games on other terms do not belong in its table; \
             keep the old terms, or choose another --out"
        )));
    }
    wanted.not_drawn.clone_from(&before.not_drawn);
    wanted.first_match = match before.games_differ(&wanted) {
        None => before.first_match,
        Some(_) if before.style.can_grow() && wanted.style.can_grow() => {
            before.first_match + before.size().matches
        }
        Some(difference) => {
            return Err(Error::input(format!(
                "the run in {shown} has {difference}. Only a full round-robin or a gauntlet can \
                 change once it has begun; choose another --out"
            )));
        }
    };
    wanted.secrets.extend(before.secrets.iter().cloned());
    wanted.secrets.sort();
    wanted.secrets.dedup();
    let changes = changes(before, &wanted, &earlier);
    Ok((wanted, changes))
}

fn by_name(bots: &[Entrant]) -> HashMap<&str, &Entrant> {
    bots.iter().map(|bot| (bot.name.as_str(), bot)).collect()
}

fn changes(before: &Plan, now: &Plan, earlier: &HashMap<&str, &Entrant>) -> SeasonChanges {
    let (were_in, are_in) = (by_name(&before.entrants), by_name(&now.entrants));
    let mut changes = SeasonChanges::default();
    for bot in &now.entrants {
        let name = bot.name.clone();
        match earlier.get(name.as_str()) {
            None => changes.new.push(name),
            Some(known) if known.revision != bot.revision => changes.changed.push(name),
            Some(_) if !were_in.contains_key(name.as_str()) => changes.back.push(name),
            Some(_) => {}
        }
    }
    let names = before.entrants.iter().map(|bot| bot.name.clone());
    changes.left_out = Vec::from_iter(names.filter(|name| !are_in.contains_key(name.as_str())));
    changes
}
