//! The terms of play: every flag that can change a result.

use std::path::Path;

use broadside_launch::Source;
use broadside_matches::{Clock, Entrant, Error, First, MAX_GAMES, Plan, Result, Style};
use broadside_rules::Rules;
use clap::Args;

use super::values::{self, TurnTime};

const SANDBOX_MEMORY: u64 = 1 << 30;

/// Each is `None` unless it was given, so that flags can override a file.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "The games")]
pub struct Terms {
    /// A rule set (see `broadside rules`) or a file of house rules [default: salvo]
    #[arg(long, value_name = "NAME|FILE")]
    pub rules: Option<String>,
    /// From a file or a saved run.
    #[arg(skip)]
    pub(super) known_rules: Option<Rules>,

    /// Games in a match [default: 10 for `match`, 100 for `league`]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    pub games: Option<u32>,

    /// Who starts the next game [default: loser]
    #[arg(long, value_name = "loser|alternate", value_parser = values::first)]
    pub first: Option<First>,

    /// The same seed gives the same games [default: random]
    #[arg(long, value_name = "TEXT", value_parser = values::seed, allow_negative_numbers = true)]
    pub seed: Option<String>,

    /// What every reply may take, or `off` for no clock [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = values::turn_time)]
    pub turn_time: Option<TurnTime>,

    /// Pays for slower replies, in each game [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub time_bank: Option<u32>,

    /// Extra time for the first reply of a process [default: 10s]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub start_time: Option<u32>,

    /// For each bot and all that it starts [default: none; 1GiB in the sandbox]
    #[arg(long, value_name = "SIZE", value_parser = values::memory)]
    pub memory: Option<u64>,

    /// Confine the bots, on Linux [default: off]
    #[arg(long, value_name = "on|off", value_parser = values::switch)]
    pub sandbox: Option<bool>,
}

impl Terms {
    /// Those that `plan` was made on.
    pub fn of(plan: &Plan) -> Terms {
        Terms {
            known_rules: Some(plan.rules.clone()),
            games: Some(plan.games),
            first: Some(plan.first),
            seed: Some(plan.seed.clone()),
            sandbox: Some(plan.sandbox),
            ..Terms::limits(plan.clock, plan.memory)
        }
    }

    /// A clock and a memory limit, and nothing else.
    pub fn limits(clock: Clock, memory: Option<u64>) -> Terms {
        Terms {
            turn_time: Some(TurnTime(clock.turn_ms)),
            time_bank: Some(clock.bank_ms),
            start_time: Some(clock.start_ms),
            memory,
            ..Terms::default()
        }
    }

    /// These, and those of `other` where these leave a gap.
    pub fn or(&self, other: &Terms) -> Terms {
        let has_rules = self.rules.is_some() || self.known_rules.is_some();
        let ruling = if has_rules { self } else { other };
        Terms {
            rules: ruling.rules.clone(),
            known_rules: ruling.known_rules.clone(),
            games: self.games.or(other.games),
            first: self.first.or(other.first),
            seed: self.seed.as_ref().or(other.seed.as_ref()).cloned(),
            turn_time: self.turn_time.or(other.turn_time),
            time_bank: self.time_bank.or(other.time_bank),
            start_time: self.start_time.or(other.start_time),
            memory: self.memory.or(other.memory),
            sandbox: self.sandbox.or(other.sandbox),
        }
    }

    pub fn rules(&self) -> Result<Rules> {
        let named = || values::rules(self.rules.as_deref().unwrap_or("salvo"), Path::new(""));
        self.known_rules.clone().map_or_else(named, Ok)
    }

    pub fn clock(&self) -> Clock {
        let usual = Clock::default();
        Clock {
            turn_ms: self.turn_time.map_or(usual.turn_ms, |time| time.0),
            bank_ms: self.time_bank.unwrap_or(usual.bank_ms),
            start_ms: self.start_time.unwrap_or(usual.start_ms),
        }
    }

    pub fn memory(&self) -> Option<u64> {
        self.memory
            .or((self.sandbox == Some(true)).then_some(SANDBOX_MEMORY))
    }

    pub fn entrants(&self, sources: Vec<Source>) -> Result<Vec<Entrant>> {
        let named = broadside_launch::names(&sources).into_iter().zip(sources);
        named
            .map(|(name, source)| Entrant::new(name, source, self.clock(), self.memory()))
            .collect()
    }

    pub fn plan(&self, style: Style, usual_games: u32, entrants: Vec<Entrant>) -> Result<Plan> {
        let plan = Plan {
            seed: self.seed.clone().map_or_else(random_seed, Ok)?,
            rules: self.rules()?,
            style,
            games: self.games.unwrap_or(usual_games),
            first: self.first.unwrap_or(First::Loser),
            sandbox: self.sandbox.unwrap_or(false),
            clock: self.clock(),
            memory: self.memory(),
            secrets: Vec::new(),
            anonymous: false,
            shard: None,
            first_match: 1,
            entrants,
        };
        plan.check().map(|()| plan)
    }
}

/// Bots as they are named on the command line.
pub fn sources(bots: &[String]) -> Result<Vec<Source>> {
    let here = std::env::current_dir().map_err(Error::at_path("read the current folder"))?;
    bots.iter()
        .map(|bot| Ok(Source::parse(bot, &here)?))
        .collect()
}

pub fn random_seed() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::referee("draw a seed")(std::io::Error::other(cause.to_string())))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
