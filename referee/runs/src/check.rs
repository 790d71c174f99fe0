//! Putting one bot through the steps of a check.

use std::time::Duration;

use broadside_check::Checkup;
use broadside_matches::{Error, Plan, Result, Style};
use broadside_process::Cancel;

use crate::league::entries::entrants;
use crate::run::{prepare_bots, report_doubts};
use crate::{Entry, Event, Events, Terms};

/// Checks `bot`. The plan that comes with the result holds its name, the rules and the seed.
pub fn check_bot(
    bot: &Entry,
    terms: &Terms,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<(Plan, Checkup)> {
    if terms.games.is_some() || terms.first.is_some() {
        return Err(Error::input(
            "`check` has no --games or --first: it chooses its own games",
        ));
    }
    let entrants = entrants(std::slice::from_ref(bot), terms)?;
    let plan = terms.plan(Style::alone(), 1, entrants)?;
    let checkup = match prepare_bots(&plan, None, cancel) {
        Err(Error::Bot(reason)) if bot.source.named_path().is_some() => {
            Checkup::of_unready(&plan.rules, &reason)
        }
        prepared => {
            let prepared = prepared?;
            report_doubts(&plan, &prepared, events);
            events.report(Event::Checking(&plan.entrants[0]));
            Checkup::hurried_after(Duration::MAX, &plan, 0, &prepared[0], events.watch())?
        }
    };
    Ok((plan, checkup))
}
