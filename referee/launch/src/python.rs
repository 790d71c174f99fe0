//! Starting a Python bot that is more than a script with its modules beside it.

use std::path::Path;

use serde_json::json;

use crate::Language;
use crate::guess::python::{Layout, is_package};
use crate::guess::{Project, needed_by};
use crate::invocation::Invocation;
use crate::source_file::SourceFile;

const START: &str = include_str!("start_package.py");

/// Has `start_package.py` start `entry`, if `bot` would run it as a script and that will not do.
pub(crate) fn as_laid_out(mut bot: Invocation, project: &Project, entry: &Path) -> Invocation {
    if Language::of_program(&bot.program) != Some(Language::Python) {
        return bot;
    }
    let tree = &project.tree;
    let (main, all) = (
        SourceFile::read(&tree.root, entry),
        SourceFile::read_all(tree, Language::Python),
    );
    let files = Vec::from_iter(
        needed_by(&main, &all)
            .into_iter()
            .map(|it| it.path.as_path()),
    );
    let limit = match project.single_file {
        true => tree.root.ancestors().take_while(|it| is_package(it)).last(),
        false => Some(project.path.as_path()),
    };
    let Some(it) = Layout::of(tree, entry, &files, limit.unwrap_or(&tree.root)) else {
        return bot;
    };
    // JSON's lists and strings are Python's too.
    let folders = Vec::from_iter(it.folders.iter().map(|it| it.to_string_lossy()));
    let call = json!([it.package, it.module, folders, it.function]);
    bot.depends_on_location = true;
    bot.before_last_arg(["-c".into(), format!("{START}\nstart(*{call})")])
}
