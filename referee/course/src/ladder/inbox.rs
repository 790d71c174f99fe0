//! Takes a class's submissions into a ladder.

use std::path::PathBuf;

use broadside_launch::{Options, Source};
use broadside_matches::{Result, RunFolder};
use broadside_runs::{Added, Admission, Cancel, Event, Events, HandIn, LadderRequest};
use broadside_text::printable;

use super::names;
use crate::intake::{open_export, require_confined_start, require_sandbox};
use crate::{Export, Holds, Selection};

/// Where a class hands in, and how its hand-ins are taken.
#[derive(Clone, Debug, Default)]
pub struct Inbox {
    pub path: PathBuf,
    pub pseudonyms: Option<PathBuf>,
    /// Whether hand-ins that were refused get another try.
    pub retry: bool,
}

impl Inbox {
    pub(super) fn left_out(&self, request: &LadderRequest) -> Vec<PathBuf> {
        Vec::from_iter(self.pseudonyms.iter().chain([&request.folder]).cloned())
    }
}

pub fn add_class(
    request: &LadderRequest,
    inbox: &Inbox,
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Vec<Added>> {
    require_sandbox(CANNOT_BE_UNCONFINED)?;
    if request.terms.sandbox == Some(false) {
        events.report(Event::Note(
            "submissions are confined all the same; --sandbox is for the bots that you name".into(),
        ));
    }
    let selection = Selection {
        left_out: &inbox.left_out(request),
        at: None,
    };
    let export = open_export(&inbox.path, Some(Holds::Class), selection, events)?;
    for warning in &export.warnings {
        events.report(Event::Warning(printable(warning)));
    }
    let all = Vec::from_iter(0..export.submissions.len());
    admit(request, inbox, &export, &all, events, cancel)
}

pub(super) const CANNOT_BE_UNCONFINED: &str = "To enter code that you trust, name it as a bot";

/// Hands in the submissions at the positions `chosen`, and gives what became of each.
pub(super) fn admit(
    request: &LadderRequest,
    inbox: &Inbox,
    export: &Export,
    chosen: &[usize],
    events: &dyn Events,
    cancel: &Cancel,
) -> Result<Vec<Added>> {
    let mut request = request.clone();
    // The ladder's setting is for the organiser's bots, so it cannot clash with a class.
    if RunFolder::at(&request.folder).holds_run() {
        request.terms.sandbox = None;
    }
    let admission = Admission::open(&request, cancel)?;
    let (copies, plan) = (admission.copies(), &admission.plan);
    let options = Options {
        sandbox: true,
        hidden: plan.ladder_secrets(&admission.folder).into_iter().collect(),
        cancel: cancel.clone(),
        ..Options::default()
    };
    require_confined_start(&copies, &options)?;
    let mut named = names::of_class(
        &admission,
        &export.submissions,
        inbox.pseudonyms.as_deref(),
        events,
    )?;
    let (mut hand_ins, mut doubts) = (Vec::new(), Vec::new());
    let mut chosen = chosen.to_vec();
    // The order of real names would give the pseudonyms away.
    chosen.sort_by(|&a, &b| named[a].0.cmp(&named[b].0));
    for &at in &chosen {
        let unpacked = export.submissions[at].unpack(&copies, cancel)?;
        doubts.push(unpacked.doubts);
        hand_ins.push(HandIn {
            name: std::mem::take(&mut named[at].0),
            source: unpacked.folder.map_or_else(Source::Unready, Source::Path),
            origin: dunce::canonicalize(&inbox.path).ok(),
            submitter: Some(named[at].1.clone()),
            retry: inbox.retry,
            reinstate: false,
        });
    }
    let added = admission.admit(&hand_ins, events, cancel)?;
    for (added, doubts) in added.iter().zip(doubts).filter(|it| it.0.new) {
        for doubt in doubts {
            events.report(Event::Warning(printable(&format!(
                "{}: {doubt}",
                added.name
            ))));
        }
    }
    Ok(added)
}
