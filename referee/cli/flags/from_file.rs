//! The shared flags as settings in a file. A flag that was given wins, but the file is still checked.

use std::path::Path;

use broadside_matches::{First, MAX_GAMES, Result};
use broadside_text::settings_file::{Section, Setting, SettingsError};
use clap::ValueEnum;

use super::{MAX_JOBS, Machine, Saving, Showing, Terms, values};
use crate::output::Format;

type Read<T> = std::result::Result<T, SettingsError>;

/// The terms that one bot may have for itself.
pub const LIMIT_KEYS: &[&str] = &["turn_time", "time_bank", "start_time", "memory"];
/// The rest of [`Terms`].
pub const GAME_KEYS: &[&str] = &["rules", "games", "first", "seed", "sandbox"];
/// [`Machine`], [`Saving`] and [`Showing`].
pub const RUN_KEYS: &[&str] = &["jobs", "pin", "out", "no_save", "format"];

/// Reads a setting with the parser of its flag. A whole number or a truth needs no quotes.
pub fn like_flag<T>(parse: impl Fn(&str) -> values::Parsed<T>) -> impl Fn(&Setting) -> Read<T> {
    move |setting| {
        let text = match (setting.integer(i64::MIN..=i64::MAX), setting.boolean()) {
            (Ok(number), _) => number.to_string(),
            (_, Ok(truth)) => if truth { "on" } else { "off" }.to_owned(),
            _ => setting.text()?.to_owned(),
        };
        parse(&text).map_err(|reason| setting.error(reason))
    }
}

impl Terms {
    /// Those that `section` sets, with paths relative to `base`. Other keys are the caller's.
    pub fn read(section: &Section, base: &Path) -> Result<Terms> {
        let rules = |setting: &Setting| {
            values::rules(setting.text()?, base).map_err(|reason| setting.error(reason))
        };
        Ok(Terms {
            rules: None,
            known_rules: section.optional("rules", rules)?,
            games: section.optional("games", |games| games.integer(1..=MAX_GAMES))?,
            first: section.optional("first", |first| first.choice(First::ALL))?,
            seed: section.optional("seed", like_flag(values::seed))?,
            turn_time: section.optional("turn_time", like_flag(values::turn_time))?,
            time_bank: section.optional("time_bank", like_flag(values::time))?,
            start_time: section.optional("start_time", like_flag(values::time))?,
            memory: section.optional("memory", like_flag(values::memory))?,
            sandbox: section.optional("sandbox", like_flag(values::switch))?,
        })
    }
}

impl Machine {
    pub fn fill_from(&mut self, section: &Section) -> Result<()> {
        let jobs = section.optional("jobs", |jobs| jobs.integer(1..=MAX_JOBS))?;
        let pin = section.optional("pin", like_flag(values::switch))?;
        (self.jobs, self.pin) = (self.jobs.or(jobs), self.pin.or(pin));
        Ok(())
    }
}

impl Saving {
    pub fn fill_from(&mut self, section: &Section, base: &Path) -> Result<()> {
        let out = section.optional("out", Setting::text)?;
        let no_save = section.optional("no_save", like_flag(values::switch))? == Some(true);
        if out.is_some() && no_save {
            let both = section.require("no_save")?;
            return Err(both.error("this contradicts `out`").into());
        }
        if self.out.is_none() && !self.no_save {
            (self.out, self.no_save) = (out.map(|out| base.join(out)), no_save);
        }
        Ok(())
    }
}

impl Showing {
    pub fn fill_from(&mut self, section: &Section) -> Result<()> {
        let parse = |text: &str| {
            Format::from_str(text, true).map_err(|_| "expected table, json, csv or markdown".into())
        };
        self.format = self
            .format
            .or(section.optional("format", like_flag(parse))?);
        Ok(())
    }
}
