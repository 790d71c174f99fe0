//! The terms of play: every setting that can change a result.

use std::path::Path;

use broadside_launch::Source;
use broadside_matches::{Clock, Entrant, Error, First, Logs, Plan, Result, Style};
use broadside_rules::Rules;
use serde::{Deserialize, Serialize};

use crate::values::{self, TurnTime};

pub(crate) const SANDBOX_MEMORY: u64 = 1 << 30;

/// Each term is `None` unless it was asked for, so that a file or a saved run can fill the gap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Terms {
    /// A preset's name, or the path of a file of house rules.
    pub rules: Option<String>,
    /// Rules that were read already, from a settings file or a saved run.
    #[serde(skip)]
    pub known_rules: Option<Rules>,
    pub games: Option<u32>,
    pub first: Option<First>,
    pub seed: Option<String>,
    pub turn_time: Option<TurnTime>,
    pub time_bank_ms: Option<u32>,
    pub start_time_ms: Option<u32>,
    pub memory_bytes: Option<u64>,
    pub sandbox: Option<bool>,
    /// This changes no result, but is saved with the terms so that a run goes on as it began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub logs: Option<Logs>,
}

impl Terms {
    /// The terms that `plan` was made on.
    pub fn of(plan: &Plan) -> Terms {
        Terms {
            known_rules: Some(plan.rules.clone()),
            games: Some(plan.games),
            first: Some(plan.first),
            seed: Some(plan.seed.clone()),
            sandbox: Some(plan.sandbox),
            logs: plan.logs,
            ..Terms::limits(plan.clock, plan.memory)
        }
    }

    /// Terms with a clock and a memory limit, and nothing else.
    pub fn limits(clock: Clock, memory: Option<u64>) -> Terms {
        Terms {
            turn_time: Some(TurnTime(clock.turn_ms)),
            time_bank_ms: Some(clock.bank_ms),
            start_time_ms: Some(clock.start_ms),
            memory_bytes: memory,
            ..Terms::default()
        }
    }

    /// Fills the gaps in these terms from `other`.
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
            time_bank_ms: self.time_bank_ms.or(other.time_bank_ms),
            start_time_ms: self.start_time_ms.or(other.start_time_ms),
            memory_bytes: self.memory_bytes.or(other.memory_bytes),
            sandbox: self.sandbox.or(other.sandbox),
            logs: self.logs.or(other.logs),
        }
    }

    pub fn rules(&self) -> Result<Rules> {
        let named = || values::rules(self.rules.as_deref().unwrap_or("salvo"), Path::new(""));
        self.known_rules.clone().map_or_else(named, Ok)
    }

    /// The file of house rules, unless the rules are a preset or a saved run's.
    pub fn rules_file(&self) -> Option<&Path> {
        let name = self.rules.as_deref();
        name.filter(|name| Rules::preset(name).is_none())
            .map(Path::new)
    }

    /// Takes the path of any house rules as relative to `folder`.
    pub fn find_rules_in(&mut self, folder: &Path) {
        if let Some(file) = self.rules_file() {
            self.rules = Some(folder.join(file).to_string_lossy().into());
        }
    }

    pub fn clock(&self) -> Clock {
        let usual = Clock::default();
        Clock {
            turn_ms: self.turn_time.map_or(usual.turn_ms, |time| time.0),
            bank_ms: self.time_bank_ms.unwrap_or(usual.bank_ms),
            start_ms: self.start_time_ms.unwrap_or(usual.start_ms),
        }
    }

    pub fn memory(&self) -> Option<u64> {
        self.memory_bytes
            .or((self.sandbox == Some(true)).then_some(SANDBOX_MEMORY))
    }

    pub fn entrants(&self, sources: &[Source]) -> Result<Vec<Entrant>> {
        let named = broadside_launch::names(sources).into_iter().zip(sources);
        let (clock, memory) = (self.clock(), self.memory());
        let entrants = named.map(|(name, bot)| Entrant::new(name, bot.clone(), clock, memory));
        entrants.collect()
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
            logs: self.logs.filter(|&logs| logs != Logs::default()),
            shard: None,
            first_match: 1,
            entrants,
            versions: Vec::new(),
            not_drawn: Default::default(),
            folder: None,
        };
        plan.check().map(|()| plan)
    }
}

pub fn random_seed() -> Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes)
        .map_err(|cause| Error::referee("draw a seed")(std::io::Error::other(cause.to_string())))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
