//! `bot.toml`.

use std::path::{Path, PathBuf};

use broadside_text::settings::{Section, SettingsError};
use serde::Deserialize;
use wildmatch::WildMatch;

use crate::paths::from_here;
use crate::tree::FileTree;
use crate::{Error, command};

const MOST_PATTERNS: usize = 200;

#[derive(Default, Deserialize)]
pub(crate) struct BotToml {
    pub name: Option<String>,
    /// The file that the program starts in.
    pub main: Option<String>,
    /// The commands for a shell.
    build: Option<Vec<String>>,
    /// The words of the command that starts the bot.
    pub run: Option<Vec<String>>,
    /// The files, folders and patterns whose change is a change of the bot.
    files: Option<Vec<String>>,
}

impl BotToml {
    /// Reads the tree's `bot.toml`. A tree that has none gets an empty one.
    pub fn of(tree: &FileTree) -> Result<Self, Error> {
        let Some(file) = tree.top_file("bot.toml") else {
            return Ok(Self::default());
        };
        Self::read(from_here(&tree.root.join(file))).map_err(|error| Error::Bot(error.to_string()))
    }

    fn read(path: &Path) -> Result<Self, SettingsError> {
        let file = Section::open(path)?;
        let mut bot: Self = file.read()?;
        bot.name.take_if(|name| name.trim().is_empty());
        if let Some(run) = &mut bot.run {
            *run = words(run, file.is_list("run")).map_err(|why| file.error_at("run", why))?;
        }
        if bot.main.is_some() {
            file.refuse(&["run", "build"], "this contradicts `main`")?;
        }
        if bot.files.as_ref().map_or(0, Vec::len) > MOST_PATTERNS {
            let why = format!("at most {MOST_PATTERNS} entries; name folders or patterns");
            return Err(file.error_at("files", why));
        }
        Ok(bot)
    }

    /// The path of `main`, however its author's system spells it.
    pub fn main_file(&self) -> Option<PathBuf> {
        Some(
            self.main
                .as_ref()?
                .replace('\\', "/")
                .trim_start_matches("./")
                .into(),
        )
    }

    /// The `build` commands as one line, unless that is blank.
    pub fn build_line(&self) -> Option<String> {
        Some(self.build.as_ref()?.join(" && ")).filter(|line| !line.trim().is_empty())
    }

    /// The part of `tree` that `files` lists, and `bot.toml`, which holds the bot's command.
    pub fn listed_files(&self, tree: &FileTree) -> Option<FileTree> {
        let patterns: Vec<WildMatch> = (self.files.as_ref()?.iter())
            .map(|pattern| pattern.replace('\\', "/").replace("**/", "*"))
            .map(|pattern| WildMatch::new(pattern.trim_start_matches("./").trim_end_matches('/')))
            .collect();
        let matches = |path: &Path| {
            let path = path.to_string_lossy().replace('\\', "/");
            let path = if path.is_empty() { "." } else { &path };
            patterns.iter().any(|pattern| pattern.matches(path))
        };
        let is_listed = |file: &&Path| file.ancestors().any(matches);
        let listed = tree.files.iter().map(PathBuf::as_path).filter(is_listed);
        let listed = listed.chain(tree.top_file("bot.toml"));
        Some(FileTree::of(&tree.root, listed))
    }
}

/// The words of `run`, which was given as a list of them or as one command line.
fn words(run: &[String], is_list: bool) -> Result<Vec<String>, &'static str> {
    let line = match is_list {
        true => command::join(run),
        false => run.concat(),
    };
    let words = command::split(&line).or(Err(
        "expected a command such as \"python3 bot.py\", with every quote closed",
    ))?;
    // Backslashes would not survive being joined and split on Windows.
    let words = if is_list { run.to_vec() } else { words };
    if words.iter().any(|word| word == "&&") {
        return Err("no shell runs this, so `&&` means nothing; put the first part in `build`");
    }
    Ok(words)
}
