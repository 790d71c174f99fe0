//! Runs can be started, stopped and resumed without the command line.

use std::sync::atomic::{AtomicU64, Ordering};

use broadside_launch::Source;
use broadside_runs::{
    Cancel, Entry, Event, Events, LeagueRequest, ResumeRequest, RunEnd, Saving, play_league,
    resume_run,
};

use crate::support::{Folder, repository, without_run};

/// Counts the games, and cancels the run at the one numbered `last`.
#[derive(Default)]
struct Stopper {
    games: AtomicU64,
    last: u64,
    cancel: Cancel,
}

impl Events for Stopper {
    fn report(&self, event: Event) {
        if let Event::Game { .. } = event
            && self.games.fetch_add(1, Ordering::Relaxed) + 1 == self.last
        {
            self.cancel.cancel();
        }
    }
}

#[test]
fn a_league_is_cancelled_and_resumed_to_the_table_that_the_command_gives() {
    let folder = Folder::new();
    let plain = std::fs::read(repository().join("tests/bots/plain.py")).unwrap();
    let mut request = LeagueRequest::default();
    for name in ["ada.py", "bo.py", "cy.py"] {
        let source = Source::Path(folder.write(name, &plain));
        request.entries.push(Entry::new(None, source));
    }
    request.options.terms.seed = Some("plain".into());
    request.options.terms.games = Some(4);
    request.options.machine.jobs = Some(1);
    request.options.saving = Saving::In(folder.path("run"));
    let request = serde_json::from_value(serde_json::to_value(request).unwrap()).unwrap();

    let first = Stopper {
        last: 6,
        ..Stopper::default()
    };
    let outcome = play_league(&request, &first, &first.cancel).unwrap();
    assert_eq!((outcome.end, outcome.tally.games()), (RunEnd::Cancelled, 6));

    let (second, folder_of_run) = (Stopper::default(), Some(folder.path("run")));
    let rest = ResumeRequest {
        folder: folder_of_run,
        ..ResumeRequest::default()
    };
    let outcome = resume_run(&rest, &second, &second.cancel).unwrap();
    assert_eq!(
        (outcome.end, second.games.into_inner()),
        (RunEnd::Finished, 8)
    );
    assert_eq!(
        without_run(folder.json("standings run")),
        without_run(folder.json("league ada.py bo.py cy.py --seed plain --games 4"))
    );
}
