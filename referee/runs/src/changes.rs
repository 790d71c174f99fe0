//! The user's word on whether a bot has changed, which overrules its files.

use broadside_matches::{Entrant, Error, Result};
use broadside_text::{excerpt, nearest};
use serde::{Deserialize, Serialize};

/// The names of the bots to treat as changed, and as unchanged.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Changes {
    pub changed: Vec<String>,
    pub unchanged: Vec<String>,
}

impl Changes {
    pub(crate) fn check(&self, entrants: &[Entrant]) -> Result<()> {
        let names = || entrants.iter().map(|bot| bot.name.as_str());
        for name in self.changed.iter().chain(&self.unchanged) {
            if !names().any(|known| known == name) {
                return Err(no_such_bot(name, names()));
            }
            if self.changed.contains(name) && self.unchanged.contains(name) {
                let name = excerpt(name, 80);
                let refusal = format!("`{name}` cannot be both --changed and --unchanged");
                return Err(Error::Input(refusal));
            }
        }
        Ok(())
    }

    /// Whether the user says that this bot has changed; `None` leaves it to its files.
    pub(crate) fn says_changed(&self, name: &String) -> Option<bool> {
        let changed = self.changed.contains(name);
        (changed || self.unchanged.contains(name)).then_some(changed)
    }
}

pub fn no_such_bot<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Error {
    let hint = nearest(name, names).map(|meant| format!("; did you mean `{meant}`?"));
    let (name, hint) = (excerpt(name, 80), hint.unwrap_or_default());
    Error::input(format!("no bot in this run is called `{name}`{hint}"))
}
