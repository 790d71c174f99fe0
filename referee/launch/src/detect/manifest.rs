//! `bot.toml`.

use std::path::{Path, PathBuf};

use broadside_text::settings_file::{Section, Setting, SettingsError};
use wildmatch::WildMatch;

use crate::source::from_here;
use crate::tree::Tree;
use crate::{Error, command};

#[derive(Default)]
pub(super) struct Manifest {
    pub name: Option<String>,
    /// Commands for a shell.
    pub build: Option<String>,
    pub run: Option<Vec<String>>,
    /// Files, folders and patterns whose change is a change of the bot.
    files: Option<Vec<String>>,
}

impl Manifest {
    /// The tree's manifest, which is empty if it has none.
    pub fn of(tree: &Tree) -> Result<Self, Error> {
        let Some(file) = tree.top_file("bot.toml") else {
            return Ok(Self::default());
        };
        Self::read(from_here(&tree.root.join(file))).map_err(|error| Error::Bot(error.to_string()))
    }

    fn read(path: &Path) -> Result<Self, SettingsError> {
        let file = Section::read(path)?;
        file.allow_only(&["name", "build", "run", "files"])?;
        let filled = |text: &String| !text.trim().is_empty();
        Ok(Self {
            name: file
                .optional("name", Setting::text)?
                .map(str::to_owned)
                .filter(filled),
            build: file
                .optional("build", texts)?
                .map(|steps| steps.join(" && "))
                .filter(filled),
            run: file.optional("run", words)?,
            files: file.optional("files", patterns)?,
        })
    }

    /// The part of `tree` that `files` lists, and the manifest, which holds the bot's command.
    pub fn listed_files(&self, tree: &Tree) -> Option<Tree> {
        let patterns: Vec<WildMatch> = (self.files.as_ref()?.iter())
            .map(|pattern| pattern.replace('\\', "/").replace("**/", "*"))
            .map(|pattern| WildMatch::new(pattern.trim_start_matches("./").trim_end_matches('/')))
            .collect();
        let matches = |path: &Path| {
            let path = path.to_string_lossy().replace('\\', "/");
            let path = if path.is_empty() { "." } else { &path };
            patterns.iter().any(|pattern| pattern.matches(path))
        };
        let listed = tree
            .files
            .iter()
            .filter(|file| file.ancestors().any(matches));
        let files = listed
            .map(PathBuf::as_path)
            .chain(tree.top_file("bot.toml"));
        Some(Tree::of(&tree.root, files.map(Path::to_owned).collect()))
    }
}

fn texts(setting: &Setting) -> Result<Vec<String>, SettingsError> {
    setting
        .items()
        .iter()
        .map(|item| item.text().map(str::to_owned))
        .collect()
}

fn patterns(setting: &Setting) -> Result<Vec<String>, SettingsError> {
    const MOST: usize = 200;
    if setting.items().len() > MOST {
        return Err(setting.error(format!("at most {MOST} entries; name folders or patterns")));
    }
    texts(setting)
}

/// A command line, or a list of its words.
fn words(setting: &Setting) -> Result<Vec<String>, SettingsError> {
    let line = match setting.text() {
        Ok(line) => line.to_owned(),
        Err(_) => command::join(&texts(setting)?),
    };
    let words = command::split(&line).map_err(|_| {
        setting.error("expected a command such as \"python3 bot.py\", with every quote closed")
    })?;
    if words.iter().any(|word| word == "&&") {
        return Err(setting
            .error("no shell runs this, so `&&` means nothing; put the first part in `build`"));
    }
    Ok(words)
}
