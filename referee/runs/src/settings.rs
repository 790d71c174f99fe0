//! The settings that league files and rubrics share. What a request already says wins over the
//! file, but the file is still checked.

use std::path::{Path, PathBuf};

use broadside_matches::{First, MAX_GAMES, Result};
use broadside_text::settings::{Section, Whole, keys, parsed};
use serde::{Deserialize, Deserializer};

use crate::values::{self, TurnTime};
use crate::{Format, MAX_JOBS, RunOptions, Saving, Terms};

/// Defines functions for `deserialize_with`, which read a setting as the command line would.
macro_rules! read_as_typed {
    ($($name:ident: $type:ty = $parse:expr;)*) => {$(
        fn $name<'de, D: Deserializer<'de>>(value: D) -> std::result::Result<Option<$type>, D::Error> {
            parsed::<_, $type, _>(value, $parse)
        }
    )*};
}
pub(crate) use read_as_typed;

read_as_typed! {
    seed: String = values::seed;
    switch: bool = values::switch;
    time: u32 = values::time;
    turn_time: TurnTime = values::turn_time;
    memory: u64 = values::memory;
    format: Format = |text| values::word(text, Format::ALL);
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct GameSettings {
    rules: Option<String>,
    games: Option<Whole<u32, 1, { MAX_GAMES as i64 }>>,
    first: Option<First>,
    #[serde(deserialize_with = "seed")]
    seed: Option<String>,
    #[serde(deserialize_with = "switch")]
    sandbox: Option<bool>,
}

/// The terms that one bot may have for itself.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct LimitSettings {
    #[serde(deserialize_with = "turn_time")]
    turn_time: Option<TurnTime>,
    #[serde(deserialize_with = "time")]
    time_bank: Option<u32>,
    #[serde(deserialize_with = "time")]
    start_time: Option<u32>,
    #[serde(deserialize_with = "memory")]
    memory: Option<u64>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct RunSettings {
    jobs: Option<Whole<u16, 1, { MAX_JOBS as i64 }>>,
    #[serde(deserialize_with = "switch")]
    pin: Option<bool>,
    out: Option<PathBuf>,
    #[serde(deserialize_with = "switch")]
    no_save: Option<bool>,
    #[serde(deserialize_with = "format")]
    format: Option<Format>,
}

impl From<LimitSettings> for Terms {
    fn from(limits: LimitSettings) -> Terms {
        Terms {
            turn_time: limits.turn_time,
            time_bank_ms: limits.time_bank,
            start_time_ms: limits.start_time,
            memory_bytes: limits.memory,
            ..Terms::default()
        }
    }
}

impl RunOptions {
    /// The keys that [`RunOptions::fill_from`] reads.
    pub fn keys() -> Vec<&'static str> {
        let terms = [keys::<GameSettings>(), keys::<LimitSettings>()].concat();
        [&terms, keys::<RunSettings>()].concat()
    }

    /// Fills the gaps from `file`, whose paths are relative to `base`. Gives the format that the
    /// file asks for.
    pub fn fill_from(&mut self, file: &Section, base: &Path) -> Result<Option<Format>> {
        let run: RunSettings = file.read_part()?;
        self.machine.jobs = self.machine.jobs.or(run.jobs.map(Whole::get));
        self.machine.pin = self.machine.pin.or(run.pin);
        let saving = match (run.out, run.no_save == Some(true)) {
            (Some(_), true) => {
                return Err(file.error_at("no_save", "this contradicts `out`").into());
            }
            (Some(out), false) => Saving::In(base.join(out)),
            (None, true) => Saving::Nowhere,
            (None, false) => Saving::NewFolder,
        };
        if self.saving == Saving::NewFolder {
            self.saving = saving;
        }
        self.terms = self.terms.or(&read_terms(file, base)?);
        Ok(run.format)
    }
}

fn read_terms(file: &Section, base: &Path) -> Result<Terms> {
    let game: GameSettings = file.read_part()?;
    let rules = game.rules.as_ref().map(|name| values::rules(name, base));
    let rules = rules.transpose();
    let known_rules = rules.map_err(|why| file.error_at("rules", why))?;
    let mut terms = Terms {
        rules: game.rules,
        known_rules,
        games: game.games.map(Whole::get),
        first: game.first,
        seed: game.seed,
        sandbox: game.sandbox,
        ..file.read_part::<LimitSettings>()?.into()
    };
    terms.find_rules_in(base);
    Ok(terms)
}
