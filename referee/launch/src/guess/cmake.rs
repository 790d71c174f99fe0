//! What a project's `CMakeLists.txt` files say, as far as can be told without running CMake.

use std::path::Path;

use crate::paths::lower_name;
use crate::tree::FileTree;
use crate::{Language, skim};

pub(crate) struct CmakeLists {
    /// The text of all the files, in lower case and without comments.
    text: String,
}

impl CmakeLists {
    pub fn of(tree: &FileTree) -> Option<Self> {
        tree.top_file("cmakelists.txt")?;
        let files = tree.paths().filter(|it| lower_name(it) == "cmakelists.txt");
        let text = String::from_iter(files.map(|it| skim::read(&it).to_lowercase() + "\n"));
        let lines = text.lines().filter_map(|line| line.split('#').next());
        Some(Self {
            text: Vec::from_iter(lines).join("\n"),
        })
    }

    /// Whether `file` is C or C++ that no list of sources names, nor could by a pattern.
    pub fn leaves_out(&self, file: &Path) -> bool {
        let mut names = self
            .text
            .split(|c: char| c.is_whitespace() || "()\"/;".contains(c));
        let name = lower_name(file);
        let last_word = name.rsplit(' ').next().unwrap_or_default();
        matches!(Language::of_file(file), Some(Language::C | Language::Cpp))
            && !self.has_any(&["glob", "aux_source_directory", "}.c"])
            && !names.any(|it| it == last_word)
    }

    /// Whether a build without CMake could make a program that acts otherwise.
    pub fn changes_the_code(&self) -> bool {
        self.has_any(&[
            "_definitions",
            " -d",
            "\"-d",
            "(-d",
            "configure_file",
            "add_custom_command",
        ])
    }

    fn has_any(&self, signs: &[&str]) -> bool {
        signs.iter().any(|it| self.text.contains(it))
    }
}
