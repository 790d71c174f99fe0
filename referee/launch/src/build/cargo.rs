//! A Rust project with a `Cargo.toml`.

use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::compiled::executable;
use super::recipe::Recipe;
use super::workshop::Workshop;
use crate::detect::Layout;
use crate::error::listed;
use crate::invocation::{Context, Invocation};
use crate::tool::Tool;
use crate::{Error, Language, kind, text};

pub(crate) fn cargo(layout: &Layout, context: &Context) -> Result<Invocation, Error> {
    let rustc = Tool::of(Language::Rust, context)?;
    let cargo = rustc.sibling("cargo")?;
    let recipe = Recipe::from_sources(layout, format!("cargo {}", rustc.stamp()));
    executable(&recipe, context, |workshop, program| {
        let original = layout
            .tree
            .top_file("cargo.toml")
            .unwrap_or(Path::new("Cargo.toml"));
        let manifest = text::read(&workshop.sources().join(original));
        let settings: toml::Table = manifest.parse().unwrap_or_default();
        // Cargo would otherwise look above the cache for a workspace.
        let ending = if settings.contains_key("workspace") {
            ""
        } else {
            "\n[workspace]\n"
        };
        let manifest_path = workshop.sources().join("Cargo.toml");
        fs::write(&manifest_path, manifest + ending)?;
        let target = workshop.scratch().join("target");
        let mut step = Invocation::of_tool(&cargo, &workshop.sources())
            .using([Tool::of(Language::C, context)].into_iter().flatten())
            .args(["build", "--release", "--quiet", "--manifest-path"])
            .arg(manifest_path)
            .arg("--target-dir")
            .arg(&target)
            .env("RUSTC", &rustc.program);
        if context.options.sandbox {
            step = confined_cargo(step, workshop)?;
            // Cargo gives up at a `.cargo/config.toml` above its folder that it may not read.
            step.dir = context.file_system_root().to_owned();
            if let Some(own) = workshop.own_file(&workshop.sources().join(".cargo/config.toml")) {
                step = step.arg("--config").arg(own);
            }
        }
        workshop.run(step)?;
        Ok(fs::rename(
            made(&target.join("release"), &settings, workshop)?,
            program,
        )?)
    })
}

/// Gives Cargo a home of its own, with only the public crates that are on this machine already.
pub(super) fn confined_cargo(step: Invocation, workshop: &Workshop) -> io::Result<Invocation> {
    let home = workshop.scratch().join("cargo");
    let usual = env::var_os("CARGO_HOME").map(PathBuf::from);
    let usual = usual
        .or_else(|| Some(env::home_dir()?.join(".cargo")))
        .unwrap_or_default();
    let mut step = step
        .env("CARGO_HOME", &home)
        .env("CARGO_NET_OFFLINE", "true");
    for part in ["registry/index", "registry/cache"] {
        fs::create_dir_all(home.join(part))?;
        for registry in usual.join(part).read_dir().into_iter().flatten().flatten() {
            if registry
                .file_name()
                .to_string_lossy()
                .starts_with("index.crates.io-")
            {
                #[cfg(unix)]
                std::os::unix::fs::symlink(
                    registry.path(),
                    home.join(part).join(registry.file_name()),
                )?;
                step = step.reading([registry.path()]);
            }
        }
    }
    Ok(step)
}

/// The executable that `cargo run` would start, or else the one named after the package.
fn made(folder: &Path, settings: &toml::Table, workshop: &Workshop) -> Result<PathBuf, Error> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut programs: Vec<PathBuf> = entries
        .filter_map(|it| workshop.own_file(&it.path()))
        .collect();
    programs.retain(|path| kind::is_binary_program(path));
    let named = |key: &str| {
        let name = format!(
            "{}{EXE_SUFFIX}",
            settings.get("package")?.get(key)?.as_str()?
        );
        programs.iter().find(|path| path.ends_with(&name))
    };
    match (
        named("default-run").or_else(|| named("name")),
        &programs[..],
    ) {
        (Some(program), _) | (None, [program]) => Ok(program.clone()),
        (None, []) => Err(workshop.failure("Cargo made no executable; is there a `src/main.rs`?")),
        (None, _) => Err(workshop.failure(&format!(
            "Cargo made {}; name the bot as `default-run` in `Cargo.toml`",
            listed(programs.iter().filter_map(|path| path.file_name()))
        ))),
    }
}
