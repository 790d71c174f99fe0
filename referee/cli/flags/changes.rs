//! Flags that overrule what a bot's files say about whether it has changed.

use broadside_matches::{Entrant, Error, Result};
use broadside_text::excerpt;
use clap::Args;

use crate::output::no_such_bot;

#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "A saved run")]
pub struct Changes {
    /// Treat this bot as changed, whatever its files say
    #[arg(long, value_name = "NAME")]
    pub changed: Vec<String>,

    /// Treat this bot as unchanged, whatever its files say
    #[arg(long, value_name = "NAME")]
    pub unchanged: Vec<String>,
}

impl Changes {
    pub fn check(&self, entrants: &[Entrant]) -> Result<()> {
        let names = || entrants.iter().map(|bot| bot.name.as_str());
        for name in self.changed.iter().chain(&self.unchanged) {
            if !names().any(|known| known == name) {
                return Err(no_such_bot(name, names()));
            }
            if self.changed.contains(name) && self.unchanged.contains(name) {
                return Err(Error::input(format!(
                    "`{}` cannot be both --changed and --unchanged",
                    excerpt(name, 80)
                )));
            }
        }
        Ok(())
    }

    /// Whether the user says that this bot has changed; `None` leaves it to its files.
    pub fn ruling(&self, name: &String) -> Option<bool> {
        let changed = self.changed.contains(name);
        (changed || self.unchanged.contains(name)).then_some(changed)
    }
}
