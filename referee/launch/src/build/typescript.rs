//! TypeScript, which `typescript.cjs` turns into JavaScript beside each source in the copy.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::cache;
use super::folder::{BuildFolder, SOURCES};
use super::recipe::Recipe;
use crate::guess::{Project, needed_by};
use crate::invocation::Invocation;
use crate::language::package_above;
use crate::options::BotSetup;
use crate::paths::extension;
use crate::source_file::SourceFile;
use crate::tool::{Tool, file_stamp};
use crate::{Error, Language, installation, search, skim};

const SCRIPT: &str = include_str!("typescript.cjs");

pub(super) fn compile(
    project: &Project,
    entry: &Path,
    node: &Tool,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let (root, packages) = (&project.tree.root, packages(project, setup));
    let installed = installed_compiler(node);
    let own = packages
        .iter()
        .map(|it| it.join("typescript/bin/tsc"))
        .filter(|it| it.is_file());
    let compilers = Vec::from_iter(own.chain(installed.clone()));
    let stamps = Vec::from_iter(compilers.iter().map(|it| {
        it.ancestors()
            .nth(2)
            .map(|it| file_stamp(&it.join("package.json")))
    }));
    let read = |name| {
        project
            .tree
            .top_file(name)
            .map(|it| skim::read(&root.join(it)))
    };
    let package = read("package.json").or_else(|| package_above(root).map(|it| skim::read(&it)));
    let package: serde_json::Value =
        serde_json::from_str(&package.unwrap_or_default()).unwrap_or_default();
    let job = json!({
        "compilers": compilers,
        "packages": packages,
        "type": package["type"],
        "tsconfig": read("tsconfig.json").unwrap_or_default(),
    });
    let method = format!("{} {stamps:?} {entry:?} {job} {SCRIPT}", node.stamp());
    let recipe = Recipe::keeping_sources(project, method);
    let steps = |build: &BuildFolder| {
        let (main, all) = (
            SourceFile::read(root, entry),
            SourceFile::read_all(&project.tree, Language::TypeScript),
        );
        let needed = needed_by(&main, &all)
            .into_iter()
            .filter(|it| it.language == main.language);
        let mut job = job.clone();
        job["files"] = needed.map(|it| it.path.to_string_lossy()).collect();
        let script = build.scratch().join("typescript.cjs");
        fs::write(&script, SCRIPT)?;
        fs::write(build.scratch().join("job.json"), job.to_string())?;
        let parts = installed
            .iter()
            .flat_map(|it| installation::typescript_parts(it))
            .flatten();
        let outcome = build.run(
            build
                .step(node)
                .arg(script)
                .reading(parts.chain(packages.clone())),
        );
        // The script leaves this file if Node alone cannot do the job.
        if outcome.is_err() && installed.is_none() && build.scratch().join("needs-tsc").exists() {
            return Err(Error::missing("tsc", Some(Language::TypeScript)));
        }
        outcome
    };
    let compiled = entry.with_extension(extension(entry).replace("ts", "js"));
    cache::build(&recipe, setup, steps, |folder, ()| {
        let node = Invocation::of_tool(node, setup.folder).arg("--enable-source-maps");
        Ok(node.arg(folder.join(SOURCES).join(&compiled)))
    })
}

/// The `node_modules` that the bot may use. A confined one has none but that in its own folder.
fn packages(project: &Project, setup: &BotSetup) -> Option<PathBuf> {
    let mut folders = project
        .tree
        .root
        .ancestors()
        .map(|it| it.join("node_modules"));
    let is_own = |it: &PathBuf| it.starts_with(&project.path) && !it.is_symlink();
    folders
        .find(|it| it.is_dir())
        .filter(|it| !setup.options.sandbox || is_own(it))
}

/// The script of the machine's own `tsc`. On `PATH` there is a link to it, or else a batch file or
/// a version manager's shim.
fn installed_compiler(node: &Tool) -> Option<PathBuf> {
    let tsc = search::on_path("tsc")?;
    let places = [
        tsc.clone(),
        tsc.with_file_name("node_modules/typescript/bin/tsc"),
        tsc.with_file_name("../typescript/bin/tsc"),
        node.real_folder()
            .join("../lib/node_modules/typescript/bin/tsc"),
    ];
    let mut scripts = places.into_iter().flat_map(dunce::canonicalize);
    scripts.find(|it| installation::typescript_parts(it).is_some())
}
