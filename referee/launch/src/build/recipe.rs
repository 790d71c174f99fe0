use std::collections::HashSet;
use std::path::Path;

use crate::guess::Project;
use crate::paths::file_name;
use crate::tool::Tool;
use crate::tree::FileTree;
use crate::{file_type, skim};

/// The ways to embed a file that take patterns, or a path that may stand on another line.
const EMBEDDINGS: [&str; 3] = ["go:embed", "include_str", "include_bytes"];

/// All that decides what a build makes.
pub(super) struct Recipe<'a> {
    pub project: &'a Project,
    /// The files that are copied.
    pub tree: FileTree,
    /// A text that tells this way of building from any other: the tool, its version, the entry.
    pub method: String,
    /// Whether the bot runs from the copy, which must then be kept.
    pub keeps_sources: bool,
}

impl<'a> Recipe<'a> {
    /// Leaves out what was compiled elsewhere, which `make` would take for up to date.
    pub fn from_sources(project: &'a Project, method: String) -> Self {
        let sources = project.tree.matching(|it| !file_type::is_build_product(it));
        Self {
            project,
            tree: FileTree::of(&project.tree.root, sources),
            method,
            keeps_sources: false,
        }
    }

    pub fn keeping_sources(project: &'a Project, method: String) -> Self {
        Self {
            keeps_sources: true,
            ..Self::from_sources(project, method)
        }
    }

    /// Also leaves out data that no source includes, so that what a bot writes forces no new build.
    pub fn for_compiler(project: &'a Project, compiler: &Tool, entry: &Path) -> Self {
        let flags = compiler.language.and_then(|it| it.row().compiler);
        let method = format!("{} {flags:?} {entry:?}", compiler.stamp());
        let mut recipe = Self::from_sources(project, method);
        let root = &project.tree.root;
        let mut included = HashSet::new();
        for file in recipe.tree.matching(file_type::is_source) {
            let text = skim::read(&root.join(file));
            if EMBEDDINGS.iter().any(|way| text.contains(way)) {
                return recipe;
            }
            included.extend(skim::included_files(&text));
        }
        recipe.tree.files.retain(|file| {
            file_type::is_code(&root.join(file))
                || file.starts_with("vendor")
                || included.contains(&file_name(file))
        });
        recipe
    }
}
