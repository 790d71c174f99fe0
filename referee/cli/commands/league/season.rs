//! How a saved league goes on when it is run again.

use std::collections::HashMap;

use broadside_matches::{Entrant, Error, Plan, Result, RunFolder, SavedRun};
use broadside_text::listed;

use super::shape::Shape;
use crate::output;

const MOST_NAMES_TOLD: usize = 8;

pub fn require_league(folder: &RunFolder, saved: &SavedRun) -> Result<()> {
    let style = &saved.plan().style;
    Shape::of(style).map(drop).ok_or_else(|| {
        Error::input(format!(
            "{} already holds a {style}, which is no league; choose another --out",
            folder.path().display()
        ))
    })
}

/// The plan under which `wanted` joins the saved run, unless their games would not mix.
pub fn next_plan(folder: &RunFolder, saved: &SavedRun, mut wanted: Plan) -> Result<(Plan, News)> {
    let (before, shown) = (saved.plan(), folder.path().display());
    let veterans: HashMap<&str, &Entrant> = by_name(saved.all_entrants());
    let mut bots = wanted.entrants.iter();
    let clash = before
        .terms_differ(&wanted)
        .or_else(|| bots.find_map(|bot| veterans.get(bot.name.as_str())?.limits_differ(bot)));
    if let Some(clash) = clash {
        return Err(Error::input(format!(
            "the run in {shown} has {clash}. Games on other terms do not belong in its table; \
             keep the old terms, or choose another --out"
        )));
    }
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
    let news = News::of(before, &wanted, &veterans);
    Ok((wanted, news))
}

fn by_name(bots: &[Entrant]) -> HashMap<&str, &Entrant> {
    bots.iter().map(|bot| (bot.name.as_str(), bot)).collect()
}

/// What happened to whom since the season was last played.
pub struct News([(&'static str, Vec<String>); 4]);

impl News {
    fn of(before: &Plan, now: &Plan, veterans: &HashMap<&str, &Entrant>) -> News {
        let (were_in, are_in) = (by_name(&before.entrants), by_name(&now.entrants));
        let [mut new, mut changed, mut back] = [const { Vec::new() }; 3];
        for bot in &now.entrants {
            let name = bot.name.clone();
            match veterans.get(name.as_str()) {
                None => new.push(name),
                Some(veteran) if veteran.revision != bot.revision => changed.push(name),
                Some(_) if !were_in.contains_key(name.as_str()) => back.push(name),
                Some(_) => {}
            }
        }
        let names = before.entrants.iter().map(|bot| bot.name.clone());
        let gone = names.filter(|name| !are_in.contains_key(name.as_str()));
        News([
            ("new", new),
            ("changed, so its old games leave the table", changed),
            ("back", back),
            ("left out, so its games leave the table", gone.collect()),
        ])
    }

    pub fn tell(self) {
        for (what, mut names) in self.0.into_iter().filter(|(_, names)| !names.is_empty()) {
            let what = match names.len() {
                1 => what.to_owned(),
                _ => what.replace("its", "their"),
            };
            if names.len() > MOST_NAMES_TOLD {
                let more = names.split_off(MOST_NAMES_TOLD - 1).len();
                names.push(format!("{more} more"));
            }
            output::note(output::folded(&format!("{what}: {}", listed(names, "and"))));
        }
    }
}
