//! Adds to a ladder the bots that its organiser names.

use std::collections::HashSet;

use broadside_launch::Source;
use broadside_matches::{Error, Plan, Result, Version};
use broadside_process::Cancel;

use super::{Added, Admission, HandIn, LadderRequest};
use crate::league::entries::wished_names;
use crate::{Entry, Events, check_builtin};

pub fn add_to_ladder(
    request: &LadderRequest,
    entries: &[Entry],
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Vec<Added>> {
    entries
        .iter()
        .try_for_each(|it| check_builtin(&it.source))?;
    let admission = Admission::open(request, cancel)?;
    let (plan, copies) = (&admission.plan, admission.copies());
    let (mut hand_ins, mut taken) = (Vec::new(), HashSet::new());
    for (entry, wish) in entries.iter().zip(wished_names(entries)) {
        let name = name_in(plan, entry, wish)?;
        if !taken.insert(name.clone()) {
            return Err(Error::input(format!(
                "two of these bots would be versions of `{name}`; name them with NAME=BOT"
            )));
        }
        // A version that the organiser hands in for a student stays the student's, and confined.
        let submitter = plan
            .versions_of(&name)
            .next_back()
            .and_then(|it| it.1.submitter.clone());
        let confined = plan.sandbox || submitter.is_some();
        let source = match entry
            .source
            .copy_into(&copies, admission.folder.path(), confined)
        {
            Err(broadside_launch::Error::Bot(reason)) => Source::Unready(reason),
            copied => copied?,
        };
        let origin = entry.source.files().into_iter().next();
        hand_ins.push(HandIn {
            name,
            source,
            origin,
            submitter,
            retry: true,
            reinstate: true,
        });
    }
    admission.admit(&hand_ins, events, cancel)
}

/// The name of which `entry` is to be a version.
fn name_in(plan: &Plan, entry: &Entry, wish: String) -> Result<String> {
    let wish = Version::free_of_number(&wish);
    if entry.name.is_some() {
        return Ok(wish);
    }
    // A bot is `ada/bot` beside `bob/bot` and `bot` by itself, and must stay one bot.
    let origin = entry.source.files().into_iter().next();
    let is_same = |it: &&Version| {
        it.origin == origin && it.name.rsplit('/').next() == wish.rsplit('/').next()
    };
    if let Some(known) = plan
        .versions
        .iter()
        .rfind(|it| it.submitter.is_none() && is_same(it))
    {
        return Ok(known.name.clone());
    }
    let is_builtin = |source: &Source| matches!(source, Source::Builtin(_));
    let is_anothers = |it: &Version| {
        it.submitter.is_some() || is_builtin(&it.source) != is_builtin(&entry.source)
    };
    let is_taken = plan
        .versions_of(&wish)
        .next_back()
        .is_some_and(|it| is_anothers(it.1));
    match is_taken {
        true => Err(Error::input(format!(
            "{} would take the place of `{wish}`, who is in the ladder already; say which name it \
             is to have, with --name",
            entry.source
        ))),
        false => Ok(wish),
    }
}
