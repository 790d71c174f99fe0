//! The commands with which a bot's author starts it from its folder, with no referee.

use std::path::Path;

use crate::{Language, Prepared, ProjectKind, command};

impl Prepared {
    /// The lines that build the bot, and the one that starts it. `None` if that is not known.
    pub fn commands_by_hand(&self) -> Option<(Vec<String>, String)> {
        let guesses = self.guesses.as_ref()?;
        let product = guesses.product.as_ref().map(|it| it.chosen.as_str());
        let started = format!("./{}", product.unwrap_or("bot"));
        let lines = match &guesses.kind.chosen {
            ProjectKind::Declared { build, run } => {
                let run = run.as_deref().map_or(started, command::join);
                return Some((Vec::from_iter(build.clone()), run));
            }
            ProjectKind::Cargo => "cargo run".into(),
            ProjectKind::Make => format!("make\n{started}"),
            ProjectKind::Entry(entry) => for_file(&entry.chosen, product)?,
        };
        let mut lines = Vec::from_iter(lines.lines().map(String::from));
        let run = lines.pop()?;
        Some((lines, run))
    }
}

fn for_file(file: &Path, class: Option<&str>) -> Option<String> {
    // These quotes mean the same to `sh` and to PowerShell.
    let word = |path: &Path| match path.to_string_lossy().replace('\\', "/") {
        text if text
            .chars()
            .all(|c| c.is_alphanumeric() || "./_-".contains(c)) =>
        {
            text
        }
        text => format!("'{}'", text.replace('\'', "?")),
    };
    let row = Language::of_file(file)?.row();
    let lines = match row.by_hand {
        "" => format!("{} {{file}}", row.programs.split(' ').next()?),
        lines => lines.into(),
    };
    let folder = Path::new(".").join(file).parent().map(word)?;
    let main = class.map_or_else(
        || word(file.file_stem().unwrap_or_default().as_ref()),
        String::from,
    );
    Some(
        lines
            .replace("{folder}", &folder)
            .replace("{main}", &main)
            .replace("{file}", &word(file)),
    )
}
