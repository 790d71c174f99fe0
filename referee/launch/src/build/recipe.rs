use std::collections::HashSet;

use crate::detect::Layout;
use crate::tree::Tree;
use crate::{kind, text};

/// All that decides what a build makes.
pub(super) struct Recipe<'a> {
    pub layout: &'a Layout,
    /// The files that are copied.
    pub tree: Tree,
    /// Tells this way of building from any other: the tool, its version, the entry.
    pub method: String,
    /// Whether the bot runs in the copy, which must then be kept.
    pub keeps_sources: bool,
}

impl<'a> Recipe<'a> {
    /// Leaves out what was compiled elsewhere, which `make` would take for up to date.
    pub fn from_sources(layout: &'a Layout, method: String) -> Self {
        let mut tree = layout.tree.clone();
        tree.files
            .retain(|file| !kind::is_build_product(&layout.tree.root.join(file)));
        Self {
            layout,
            tree,
            method,
            keeps_sources: false,
        }
    }

    /// Also leaves out data that no source includes, so that what a bot writes forces no new build.
    pub fn for_compiler(layout: &'a Layout, method: String) -> Self {
        let mut recipe = Self::from_sources(layout, method);
        let root = &layout.tree.root;
        let mut inclusions = HashSet::new();
        for file in recipe
            .tree
            .files
            .iter()
            .filter(|file| kind::is_source(file))
        {
            let text = text::read(&root.join(file));
            // These take patterns, or a path that may stand on another line.
            if ["go:embed", "include_str", "include_bytes"]
                .iter()
                .any(|way| text.contains(way))
            {
                return recipe;
            }
            inclusions.extend(text::included_files(&text));
        }
        recipe.tree.files.retain(|file| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            kind::is_code(&root.join(file))
                || file.starts_with("vendor")
                || inclusions.contains(&*name)
        });
        recipe
    }
}
