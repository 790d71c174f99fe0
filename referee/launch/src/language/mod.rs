//! The languages that Broadside knows, and look-ups in their table.

mod row;
mod runtimes;
mod table;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::paths::{among, extension, lower_name, lower_stem, quoted};
pub(crate) use row::{Compiler, LanguageRow, PartsRule};
pub(crate) use runtimes::package_above;
pub use table::Language;

/// One of the table's columns that hold a list of words.
type Column = fn(&LanguageRow) -> &'static str;

impl Language {
    /// The name to type in a command or a file.
    pub fn id(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// How a program in this language flushes its output.
    pub fn flush_hint(self) -> Option<&'static str> {
        self.row().flush_hint
    }

    /// A mistake in this language that often leaves a request unanswered.
    pub fn silence_hint(self) -> Option<&'static str> {
        self.row().silence_hint
    }

    pub fn of_file(path: &Path) -> Option<Self> {
        Self::with(|row| row.extensions, &extension(path))
    }

    /// The language that a program such as `/usr/bin/python3.12` belongs to.
    pub(crate) fn of_program(program: &Path) -> Option<Self> {
        let name = lower_name(program);
        let is_version = |c: char| c.is_ascii_digit() || c == '.' || c == '-';
        let is_batch_file = cfg!(windows) && among("bat cmd", &extension(program));
        let name = if is_batch_file {
            lower_stem(program)
        } else {
            name
        };
        let name = name.trim_end_matches(".exe").trim_end_matches(is_version);
        Self::with(|row| row.programs, name).or(Self::with(|row| row.build_tool, name))
    }

    /// The first language that lists `word` in `column`.
    pub(crate) fn with(column: Column, word: &str) -> Option<Self> {
        let lists_it = |language: &Self| among(column(language.row()), word);
        Self::ALL.into_iter().find(lists_it)
    }

    /// The words that any language lists in `column`.
    pub(crate) fn all_words(column: Column) -> impl Iterator<Item = &'static str> {
        let lists = Self::ALL.map(|language| column(language.row()));
        lists.into_iter().flat_map(str::split_whitespace)
    }

    pub(crate) fn is_compiled(self) -> bool {
        self.row().compiler.is_some()
    }

    /// Whether `file` may be part of a program in this language.
    pub(crate) fn may_use(self, file: &Path) -> bool {
        let (row, extension) = (self.row(), extension(file));
        let is_test = |suffix| lower_name(file).ends_with(suffix);
        (among(row.extensions, &extension) || among(row.part_extensions, &extension))
            && !row.test_suffix.is_some_and(is_test)
    }

    pub(crate) fn how_to_install(self) -> String {
        self.how_to_install_on(std::env::consts::OS)
    }

    fn how_to_install_on(self, system: &str) -> String {
        let (row, (what, debian_package)) = (self.row(), self.row().install);
        match system {
            "linux" => {
                format!("install {what} (on Debian or Ubuntu: `sudo apt install {debian_package}`)")
            }
            "macos" => format!("install {what} (`{}`)", row.install_on_macos),
            "windows" => format!(
                "install {what} (`winget install {}`), and then open a new terminal",
                row.winget_package
            ),
            _ => format!("install {what}"),
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.row().name)
    }
}

impl FromStr for Language {
    type Err = String;

    /// Takes the name in any letter case, or the language's extension or program.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text
            .trim()
            .to_lowercase()
            .replace("golang", "go")
            .replace("c#", "csharp");
        let by_id = Self::ALL.into_iter().find(|it| it.id() == name);
        let found = by_id
            .or(Self::with(|row| row.extensions, &name))
            .or(Self::of_program(Path::new(&name)));
        let known = Self::ALL.map(Self::id).join(", ");
        found.ok_or_else(|| format!("{} is none of these languages: {known}", quoted(text)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_language_says_how_to_install_it_on_each_system() {
        for language in Language::ALL {
            for (system, tools) in [
                ("linux", &["`sudo apt install "][..]),
                ("macos", &["`brew install ", "`xcode-select --install`"]),
                ("windows", &["`winget install "]),
            ] {
                let advice = language.how_to_install_on(system);
                assert!(tools.iter().any(|it| advice.contains(it)), "{advice}");
                assert!(
                    !advice.contains(" `)"),
                    "{language} has no package: {advice}"
                );
            }
        }
    }
}
