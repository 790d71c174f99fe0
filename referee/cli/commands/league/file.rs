//! League files.

use std::path::Path;

use broadside_launch::{Source, clean_name};
use broadside_matches::{Error, Result};
use broadside_text::excerpt;
use broadside_text::settings_file::{Section, Setting};

use super::League;
use super::entries::Entry;
use super::shape::Shape;
use crate::flags::from_file::{GAME_KEYS, LIMIT_KEYS, RUN_KEYS};
use crate::flags::{Cluster, Terms};

impl League {
    /// If a league file stands among the bots, takes from it all that the flags leave open.
    pub(super) fn take_file(&mut self) -> Result<()> {
        let files: Vec<String> = self
            .bots
            .extract_if(.., |bot| is_league_file(bot))
            .collect();
        match &files[..] {
            [] => Ok(()),
            [file] => self.fill_from(Path::new(file)),
            [first, second, ..] => Err(Error::input(format!(
                "a league has one file, but both `{}` and `{}` were given",
                excerpt(first, 200),
                excerpt(second, 200)
            ))),
        }
    }

    fn fill_from(&mut self, path: &Path) -> Result<()> {
        let (file, base) = (Section::read(path)?, path.parent().unwrap_or(path));
        let keys = [Shape::KEYS, GAME_KEYS, LIMIT_KEYS, RUN_KEYS, Cluster::KEYS];
        file.allow_only(&[&keys.concat()[..], &["bot"]].concat())?;
        self.shape.fill_from(&file)?;
        self.machine.fill_from(&file)?;
        self.saving.fill_from(&file, base)?;
        self.showing.fill_from(&file)?;
        self.cluster.fill_from(&file)?;
        let shared = Terms::read(&file, base)?;
        for bot in file.get("bot").map_or(&[][..], Setting::items) {
            let mut entry = read_bot(bot.section()?, base)?;
            entry.terms = self.terms.or(&entry.terms).or(&shared);
            self.entries.push(entry);
        }
        self.terms = self.terms.or(&shared);
        self.file = Some(path.to_owned());
        Ok(())
    }
}

/// A command line may end in `.toml` too.
fn is_league_file(argument: &str) -> bool {
    let path = Path::new(argument);
    let is_toml = path
        .extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    is_toml && !path.is_dir() && (path.exists() || !argument.contains(' '))
}

fn read_bot(bot: &Section, base: &Path) -> Result<Entry> {
    let misplaced = [Shape::KEYS, GAME_KEYS, RUN_KEYS, Cluster::KEYS].concat();
    if let Some(setting) = misplaced.iter().find_map(|key| bot.get(key)) {
        let advice = "this is for the whole league, so it must stand above the first [[bot]]";
        return Err(setting.error(advice).into());
    }
    bot.allow_only(&[&["name", "path", "command"], LIMIT_KEYS].concat())?;
    let (setting, source) = match (bot.get("path"), bot.get("command")) {
        (Some(path), None) => (path, Source::path(Path::new(path.text()?), base)),
        (None, Some(command)) => (command, Source::command(command.text()?, base)),
        _ => return Err(bot.error("a bot needs either `path` or `command`").into()),
    };
    let name = bot.optional("name", Setting::text)?;
    Ok(Entry {
        name: name.filter(|name| !name.trim().is_empty()).map(clean_name),
        source: source.map_err(|reason| setting.error(reason))?,
        terms: Terms::read(bot, base)?,
    })
}
