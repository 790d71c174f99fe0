//! All that decides the games of a run. It is saved with them.

use std::path::PathBuf;
use std::time::Duration;

use broadside_launch::{Options, Prepared, Source};
use broadside_protocol::{NO_CLOCK_MS, word_enum};
use broadside_rules::Rules;
use broadside_text::counted;
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

pub const MAX_BOTS: usize = 5_000;
pub const MAX_GAMES: u32 = 1_000_000_000;
pub const MAX_ROUNDS: u32 = 10_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub seed: String,
    pub rules: Rules,
    pub style: Style,
    /// In each match.
    pub games: u32,
    pub first: First,
    pub sandbox: bool,
    /// A later plan of the same run starts past the matches of this one.
    pub first_match: u64,
    pub entrants: Vec<Entrant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", rename_all = "kebab-case")]
pub enum Style {
    /// The entrants keep their order as seats.
    Match {
        rounds: u32,
    },
    RoundRobin {
        rounds: u32,
    },
    Score(crate::Targets),
}

word_enum! {
    /// Who starts each game of a match after the first.
    First {
        Loser = "loser",
        Alternate = "alternate",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    /// One more at each change of the bot.
    pub revision: u32,
    pub source: Source,
    pub fingerprint: String,
    pub clock: Clock,
    /// In bytes.
    pub memory: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// `None` turns the whole clock off.
    pub turn_ms: Option<u32>,
    pub bank_ms: u32,
    pub start_ms: u32,
}

impl Default for Clock {
    fn default() -> Clock {
        Clock {
            turn_ms: Some(1_000),
            bank_ms: 2_000,
            start_ms: 10_000,
        }
    }
}

impl Clock {
    /// The `ms` of a request while the bank is full.
    pub(crate) fn usual_ms(self) -> u32 {
        self.turn_ms
            .map_or(NO_CLOCK_MS, |turn| turn.saturating_add(self.bank_ms))
    }

    pub(crate) fn bank(self) -> Duration {
        Duration::from_millis(self.bank_ms.into())
    }
}

impl Entrant {
    pub fn new(name: String, source: Source, clock: Clock, memory: Option<u64>) -> Result<Entrant> {
        let fingerprint = source.fingerprint()?;
        Ok(Entrant {
            name,
            revision: 1,
            source,
            fingerprint,
            clock,
            memory,
        })
    }

    pub fn has_changed(&self) -> Result<bool> {
        Ok(self.source.fingerprint()? != self.fingerprint)
    }
}

impl Plan {
    /// Refuses a plan that cannot be played.
    pub fn check(&self) -> Result<()> {
        let (bots, seats, rules) = (self.entrants.len(), self.rules.players(), self.rules.name());
        let given = counted(bots, "bot");
        let refusal = match self.style {
            _ if bots > MAX_BOTS => format!("{given} are more than the limit of {MAX_BOTS}"),
            _ if !(1..=MAX_GAMES).contains(&self.games) => {
                format!("a match has from 1 to {MAX_GAMES} games")
            }
            Style::Score(ref targets) => return targets.check(self),
            Style::Match { .. } if bots != seats => {
                format!("a match of `{rules}` is for {seats} bots, not {bots}")
            }
            _ if bots < seats => {
                format!("a league of `{rules}` needs at least {seats} bots, not {bots}")
            }
            _ => return Ok(()),
        };
        Err(Error::Input(refusal))
    }

    /// Builds every bot. In the sandbox, none can read another, the user's home, or `secrets`.
    pub fn prepare_bots(&self, secrets: &[PathBuf]) -> Result<Vec<Prepared>> {
        if self.sandbox {
            broadside_process::sandbox_support().map_err(|missing| {
                Error::input(format!("the sandbox is not available here: {missing}"))
            })?;
        }
        let bots = self
            .entrants
            .iter()
            .flat_map(|entrant| entrant.source.files());
        let secrets = secrets
            .iter()
            .filter_map(|path| std::path::absolute(path).ok());
        let hidden: std::sync::Arc<[PathBuf]> =
            bots.chain(secrets).chain(std::env::home_dir()).collect();
        let prepare = |entrant: &Entrant| {
            let options = Options {
                sandbox: self.sandbox,
                memory: entrant.memory,
                hidden: hidden.clone(),
            };
            Ok(broadside_launch::prepare(&entrant.source, &options)?)
        };
        self.entrants.iter().map(prepare).collect()
    }
}
