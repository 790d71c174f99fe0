use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use broadside_launch::Language;
use broadside_matches::{Error, Result};
use broadside_starters::{STARTERS, Starter};
use broadside_text::{excerpt, listed, nearest, shown_path};
use clap::Args;

use crate::exit::Exit;
use crate::output::{self, BOLD};

/// Write a working bot to start from
#[derive(Args)]
#[command(after_help = "\
Example:
  broadside new python my-bot
  broadside match my-bot builtin:random")]
pub struct New {
    /// python, javascript, typescript, java, csharp, c, cpp, rust or go
    language: String,

    /// The bot's folder; nothing in it is ever overwritten
    dir: PathBuf,
}

impl New {
    pub fn run(self) -> Result<Exit> {
        let (language, starter) = starter(&self.language)?;
        let files: Vec<(PathBuf, String)> = (starter.files().into_iter())
            .map(|(path, text)| (self.dir.join(path), text))
            .collect();
        let mut paths = files.iter().map(|(path, _)| path);
        if let Some(path) = paths.find(|path| path.symlink_metadata().is_ok()) {
            return Err(Error::input(format!(
                "{} already exists, so nothing was written; choose another folder",
                shown_path(path)
            )));
        }
        write_all_or_none(&files)?;
        let [play, check] = ["match", "check"].map(|it| output::command_on(it, &self.dir));
        output::print(format!(
            "Wrote a {language} bot in {}. Its strategy is {BOLD}{}{BOLD:#}, and README.md says what to try.\n\n  \
             {play} builtin:random\n  {check}",
            shown_path(&self.dir),
            starter.strategy,
        ))?;
        if let Err(lack) = language.require_toolchain() {
            output::warning(lack);
        }
        Ok(Exit::Done)
    }
}

fn starter(typed: &str) -> Result<(Language, &'static Starter)> {
    let language = typed.parse::<Language>().ok();
    let starter = language.and_then(|language| STARTERS.iter().find(|it| it.id == language.id()));
    language.zip(starter).ok_or_else(|| {
        let ids = STARTERS.map(|starter| starter.id);
        let hint = nearest(typed, ids).map(|id| format!(" Did you mean `{id}`?"));
        Error::input(format!(
            "there is no starter for `{}`, only for {}.{}",
            excerpt(typed, 40),
            listed(ids, "and"),
            hint.unwrap_or_else(
                || " A bot in any other language can follow `broadside protocol`.".into()
            ),
        ))
    })
}

/// Half a starter would not run, and would stand in the way of a second try.
fn write_all_or_none(files: &[(PathBuf, String)]) -> Result<()> {
    let mut created: Vec<&Path> = Vec::new();
    for (path, text) in files {
        let mut write = || -> io::Result<()> {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let mut file = File::create_new(path)?;
            created.push(path);
            file.write_all(text.as_bytes())
        };
        if let Err(cause) = write() {
            created.iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(Error::at_path(format!("write {}", shown_path(path)))(cause));
        }
    }
    Ok(())
}
