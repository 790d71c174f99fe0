//! What a caller is told while a request is carried out.

use std::path::Path;

use broadside_matches::{Entrant, Fault, Fixture, GameRecord, Plan, RunFolder, Tally, Watch};

use crate::Added;

/// Receives the events of a request, from any of its threads.
pub trait Events: Sync {
    fn report(&self, event: Event);

    /// Takes every line to and from the bots. With it, a run plays one match at a time.
    fn watch(&self) -> Option<Watch> {
        None
    }
}

pub enum Event<'a> {
    /// A saved league goes on with other bots than before.
    SeasonChanged(SeasonChanges),
    /// A ladder that is being played has taken in a hand-in.
    Added(&'a Added),
    Checking(&'a Entrant),
    /// A bot is left out of the draw. `fault` is the first of those that cost it every trial game.
    NotDrawn {
        plan: &'a Plan,
        entrant: usize,
        fault: &'a Fault,
    },
    /// Play begins. `tally` holds the matches that were finished before.
    Playing {
        plan: &'a Plan,
        tally: &'a Tally,
    },
    /// A game has ended. If it had a fault it is saved by now, and can be replayed.
    Game {
        plan: &'a Plan,
        fixture: &'a Fixture,
        game: &'a GameRecord,
        folder: Option<&'a RunFolder>,
    },
    JobSubmitted {
        id: &'a str,
        tasks: usize,
    },
    /// The tasks of a cluster job have saved this many more games.
    GamesOnCluster(u64),
    /// A stage of `steps` steps begins, such as the builds of a class.
    Stage {
        name: &'a str,
        steps: usize,
    },
    StepDone,
    /// An error follows. `what` can be resumed from `folder`, if it was saved.
    Unfinished {
        what: &'a str,
        folder: Option<&'a Path>,
    },
    /// A sentence on how the request was understood.
    Note(String),
    Warning(String),
}

/// The names of the bots that have come, changed or gone since a season was last played.
#[derive(Default)]
pub struct SeasonChanges {
    pub new: Vec<String>,
    pub changed: Vec<String>,
    pub back: Vec<String>,
    pub left_out: Vec<String>,
}
