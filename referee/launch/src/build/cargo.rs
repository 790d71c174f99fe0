//! A Rust project with a `Cargo.toml`.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::compiled::executable;
use super::folder::BuildFolder;
use super::recipe::Recipe;
use crate::guess::{Project, product};
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{entries, file_name};
use crate::tool::{Tool, file_stamp};
use crate::{Error, Language, skim};

pub(crate) fn cargo(project: &Project, setup: &BotSetup) -> Result<Invocation, Error> {
    let rustc = Tool::of(Language::Rust, setup)?;
    let cargo = rustc.build_tool()?;
    let settings = cargo_home().map(|home| file_stamp(&home.join("config.toml")));
    let method = format!("{} {} {settings:?}", cargo.stamp(), rustc.stamp());
    let recipe = Recipe::from_sources(project, method);
    executable(&recipe, setup, |build, program| {
        let (sources, target) = (build.sources(), build.scratch().join("target"));
        let original = project.tree.top_file("cargo.toml");
        let mut text = skim::read(&sources.join(original.unwrap_or(Path::new("Cargo.toml"))));
        let manifest: toml::Table = text.parse().unwrap_or_default();
        // Cargo would otherwise look above the cache for a workspace.
        if !manifest.contains_key("workspace") {
            text += "\n[workspace]\n";
        }
        fs::write(sources.join("Cargo.toml"), text)?;
        let mut step = (build.step(&cargo).using(Tool::of(Language::C, setup)))
            .args(["build", "--release", "--quiet", "--manifest-path"])
            .arg(sources.join("Cargo.toml"))
            .arg("--target-dir")
            .arg(&target)
            .env("RUSTC", &rustc.program);
        if build.is_confined() {
            step = confined_cargo(step, build)?;
            // Cargo gives up at a `.cargo/config.toml` above its folder that it may not read.
            step.dir = setup.file_system_root().to_owned();
            if let Some(own) = build.own_file(&sources.join(".cargo/config.toml")) {
                step = step.arg("--config").arg(own);
            }
        }
        build.run(step)?;
        let made = entries(&target.join("release")).filter_map(|it| build.own_file(&it.path()));
        let made = product::cargo_program(made, &manifest).map_err(|it| build.failure(&it))?;
        fs::rename(&made.chosen, program)?;
        Ok(Some(made.map(|path| file_name(&path))))
    })
}

/// Gives Cargo a home of its own, with only the public crates that are on this machine already.
pub(super) fn confined_cargo(mut step: Invocation, build: &BuildFolder) -> io::Result<Invocation> {
    let home = build.scratch().join("cargo");
    let usual = cargo_home().unwrap_or_default();
    for part in ["registry/index", "registry/cache"] {
        fs::create_dir_all(home.join(part))?;
        for registry in entries(&usual.join(part)).map(|entry| entry.path()) {
            let name = file_name(&registry);
            if name.starts_with("index.crates.io-") {
                #[cfg(unix)]
                std::os::unix::fs::symlink(&registry, home.join(part).join(name))?;
                step = step.reading([registry]);
            }
        }
    }
    let step = step.env("CARGO_HOME", home);
    Ok(step.env("CARGO_NET_OFFLINE", "true"))
}

fn cargo_home() -> Option<PathBuf> {
    let chosen = env::var_os("CARGO_HOME").map(PathBuf::from);
    chosen.or_else(|| Some(env::home_dir()?.join(".cargo")))
}
