//! Notices when something that a bot needs has changed, so that the bot is not blamed for it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use broadside_process::PrivateFolder;

use crate::paths::{from_here, quoted};
use crate::watched::{Change, Watched};

/// A bot can no longer play as it was entered.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Changed {
    pub bot: String,
    pub file: PathBuf,
    pub change: Change,
}

impl fmt::Display for Changed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (bot, file) = (&self.bot, quoted(from_here(&self.file)));
        let (what, advice) = match self.change {
            Change::Gone => ("is gone", "Put it back, and go on"),
            Change::Edited => ("has changed", "Put it back as it was, and go on"),
            Change::Rewritten => (
                "was written to while the bot may have been reading it",
                "It is as it was again, so you can go on",
            ),
        };
        write!(
            f,
            "{bot} cannot play as it was entered: {file} {what}. No game since then counts. {advice}"
        )
    }
}

/// All that one bot needs while it plays.
#[derive(Debug, Default)]
pub(crate) struct Needs {
    pub watched: Vec<Watched>,
    /// What it may need, and what is therefore looked for only after a forfeit.
    pub suspects: Vec<PathBuf>,
    /// Its frozen copies, which are removed with this.
    pub folders: Vec<PrivateFolder>,
}

/// How often a bot's files have been written to and left as they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rewrites(u64);

#[derive(Debug, Default)]
pub(crate) struct Guard(Mutex<State>);

#[derive(Debug, Default)]
struct State {
    needs: Needs,
    rewrites: Rewrites,
    last_rewritten: PathBuf,
    /// A change is never forgotten, since another match may have met it too.
    change: Option<(PathBuf, Change)>,
}

impl Guard {
    pub fn over(mut needs: Needs) -> Self {
        let mut seen = std::collections::HashSet::new();
        needs.watched.retain(|it| seen.insert(it.path.clone()));
        needs.watched.shrink_to_fit();
        needs.suspects.retain(|it| it.exists());
        Self(Mutex::new(State {
            needs,
            ..State::default()
        }))
    }

    /// With `forfeit`, which is the count from when the bot's process started, the look is closer.
    pub fn check(&self, bot: &str, forfeit: Option<Rewrites>) -> Result<Rewrites, Changed> {
        let mut state = self.state();
        if state.change.is_none() {
            state.change = state.look().or_else(|| state.excuse(forfeit?));
        }
        match &state.change {
            None => Ok(state.rewrites),
            Some((file, change)) => Err(Changed::new(bot, file, *change)),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Changed {
    pub fn new(bot: &str, file: &Path, change: Change) -> Self {
        Self {
            bot: bot.to_owned(),
            file: file.to_owned(),
            change,
        }
    }
}

impl State {
    fn look(&mut self) -> Option<(PathBuf, Change)> {
        for file in &mut self.needs.watched {
            match file.look() {
                None => {}
                Some(Change::Rewritten) => {
                    self.rewrites.0 += 1;
                    self.last_rewritten.clone_from(&file.path);
                }
                Some(change) => return Some((file.path.clone(), change)),
            }
        }
        None
    }

    fn excuse(&self, since: Rewrites) -> Option<(PathBuf, Change)> {
        if since != self.rewrites {
            return Some((self.last_rewritten.clone(), Change::Rewritten));
        }
        let gone = self.needs.suspects.iter().find(|it| !it.exists())?;
        Some((gone.clone(), Change::Gone))
    }
}
