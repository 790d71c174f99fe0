//! Turns the bots that were asked for into entrants, knowing again those that a season has seen.

use std::collections::HashSet;

use broadside_launch::{Source, names, numbered};
use broadside_matches::{Entrant, Result};

use crate::{Changes, Entry, Event, Events, Terms};

/// Makes an entrant of each entry. `earlier` are all the bots that the season has had.
pub fn enrol(
    entries: &[Entry],
    usual: &Terms,
    earlier: &[Entrant],
    changes: &Changes,
    events: &dyn Events,
) -> Result<Vec<Entrant>> {
    let wished = wished_names(entries);
    let known = recognise(entries, &wished, earlier);
    let mut taken: HashSet<String> = earlier.iter().map(|bot| bot.name.clone()).collect();
    let mut entrants = Vec::new();
    for ((entry, wish), known_as) in entries.iter().zip(&wished).zip(known) {
        let (name, terms) = match known_as {
            Some(bot) => (bot.name.clone(), limits_as(entry, bot)),
            None => (free_name(wish, &mut taken), entry.limits.or(usual)),
        };
        if entry.name.is_some() && name != *wish {
            events.report(Event::Warning(format!(
                "{wish} is called {name} in this run, where no bot changes its name"
            )));
        }
        let mut entrant = Entrant::new(name, entry.source.clone(), terms.clock(), terms.memory())?;
        if let Some(before) = known_as {
            let files_differ = entrant.fingerprint != before.fingerprint;
            let changed = changes.says_changed(&before.name).unwrap_or(files_differ);
            if let Some(note) = before.note_on_revision() {
                events.report(Event::Warning(note));
            }
            entrant.revision = before.revision + u32::from(changed);
            entrant.first_fingerprint = before.first_fingerprint.clone().filter(|_| !changed);
        }
        entrants.push(entrant);
    }
    changes.check(&entrants).map(|()| entrants)
}

/// Makes an entrant of each entry, for a run that has no earlier ones.
pub(crate) fn entrants(entries: &[Entry], usual: &Terms) -> Result<Vec<Entrant>> {
    let entrant = |(name, entry): (String, &Entry)| {
        let terms = entry.limits.or(usual);
        Entrant::new(name, entry.source.clone(), terms.clock(), terms.memory())
    };
    wished_names(entries)
        .into_iter()
        .zip(entries)
        .map(entrant)
        .collect()
}

/// The limits of an entry that is known to be `bot`, which keeps those that were not asked for.
fn limits_as(entry: &Entry, bot: &Entrant) -> Terms {
    entry.limits.or(&Terms::limits(bot.clock, bot.memory))
}

/// The names that a new run would give the entries. Names that were given have the first claim.
pub(crate) fn wished_names(entries: &[Entry]) -> Vec<String> {
    let unnamed = entries.iter().filter(|entry| entry.name.is_none());
    let sources: Vec<Source> = unnamed.map(|entry| entry.source.clone()).collect();
    let given = entries.iter().filter_map(|entry| entry.name.clone());
    let mut given = numbered(&given.chain(names(&sources)).collect::<Vec<_>>());
    let mut derived = given.split_off(entries.len() - sources.len()).into_iter();
    let mut given = given.into_iter();
    let names = entries.iter().filter_map(|entry| match entry.name {
        Some(_) => given.next(),
        None => derived.next(),
    });
    names.collect()
}

/// The earlier bot that each entry is, by the surest sign that is left.
fn recognise<'a>(
    entries: &[Entry],
    wished: &[String],
    earlier: &'a [Entrant],
) -> Vec<Option<&'a Entrant>> {
    type Sign = fn(&Entry, &str, &Entrant) -> bool;
    let signs: [Sign; 5] = [
        |entry, wish, bot| wish == bot.name && entry.source == bot.source,
        |entry, _, bot| entry.name.is_none() && entry.source == bot.source,
        |entry, wish, bot| entry.name.is_some() && wish == bot.name,
        // One program may enter under several names, with a clock for each.
        |entry, _, bot| entry.source == bot.source && limits_as(entry, bot).clock() == bot.clock,
        |_, wish, bot| wish == bot.name,
    ];
    let mut unclaimed: Vec<Option<&Entrant>> = earlier.iter().map(Some).collect();
    let mut known = vec![None; entries.len()];
    for sign in signs {
        let open = known.iter_mut().zip(entries.iter().zip(wished));
        for (known, (entry, wish)) in open.filter(|(known, _)| known.is_none()) {
            let mut bots = unclaimed.iter_mut();
            *known = bots.find_map(|bot| bot.take_if(|bot| sign(entry, wish, bot)));
        }
    }
    known
}

fn free_name(wish: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{wish}-{number}"));
    let mut names = std::iter::once(wish.to_owned()).chain(numbered);
    let free = names.find(|name| taken.insert(name.clone()));
    free.expect("the numbers outlast the bots")
}
