//! A starter's strategy is the one file that its author knows, so it is often named as the bot.

use std::path::{Path, PathBuf};

use broadside_starters::Starter;

use crate::paths::among;
use crate::skim;

/// A file with one of these words may have been made into a whole bot.
const OWN_LOOP: &str = "main stdin input fileinput readline";

/// The folder of the starter whose strategy is `file`, unless that could play alone.
pub(crate) fn starter_around(file: &Path) -> Option<PathBuf> {
    let holds_it = |folder: &&Path| {
        Starter::of_folder(folder).is_some_and(|starter| folder.join(starter.strategy) == file)
    };
    let folder = file.ancestors().skip(1).take(2).find(holds_it)?;
    // Every file of a Go program names that package.
    let text = skim::read(file).to_lowercase().replace("package main", "");
    let plays_alone = skim::words(&text).any(|word| among(OWN_LOOP, word));
    (!plays_alone).then(|| folder.to_owned())
}
