//! Java sources, in any package and under any file name.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::cache;
use super::recipe::Recipe;
use super::workshop::{OUTPUT, Workshop, operand};
use crate::detect::{Layout, Unit, needed_by};
use crate::error::quoted;
use crate::invocation::{Context, Invocation};
use crate::language::extension;
use crate::tool::Tool;
use crate::{Error, Language, script};

/// Where a project may keep what it loads as resources, relative to its folder.
const RESOURCES: [&str; 3] = [".", "src", "src/main/resources"];

pub(crate) fn java(layout: &Layout, entry: &Path, context: &Context) -> Result<Invocation, Error> {
    let javac = Tool::of(Language::Java, context)?.sibling("javac")?;
    let jars = || {
        layout
            .tree
            .files
            .iter()
            .filter(|file| extension(file) == "jar")
            .cloned()
    };
    let recipe = Recipe::for_compiler(layout, format!("{} {entry:?}", javac.stamp()));
    let built = cache::build(&recipe, context, |workshop| {
        let main = Unit::read(&layout.tree.root, entry);
        let units = Unit::read_all(&layout.tree, Language::Java);
        let mut step = Invocation::of_tool(&javac, &workshop.sources())
            .args([
                "-J-XX:+UseSerialGC",
                "-J-XX:-UsePerfData",
                "-J-XX:TieredStopAtLevel=1",
            ])
            .args(["-encoding", "UTF-8", "-proc:none", "-nowarn", "-d"])
            .arg(workshop.output())
            .arg("-cp")
            .arg(class_path(jars().chain([".".into()]))?);
        for (number, unit) in needed_by(&main, &units).into_iter().enumerate() {
            step = step.arg(operand(&named_after_its_class(unit, number, workshop)?));
        }
        workshop.run(step)?;
        main_class(&main)
            .ok_or_else(|| workshop.failure(&format!("{} has no `main` method", quoted(entry))))
    })?;
    let resources = RESOURCES
        .iter()
        .filter(|_| !layout.single_file)
        .map(PathBuf::from);
    let classes = [built.folder.join(OUTPUT)]
        .into_iter()
        .chain(jars())
        .chain(resources);
    let bot = script::java(context)?.arg("-cp").arg(class_path(classes)?);
    Ok(bot.arg(built.product).reading([built.folder]))
}

fn class_path(entries: impl Iterator<Item = PathBuf>) -> Result<std::ffi::OsString, Error> {
    env::join_paths(entries)
        .map_err(|cause| Error::Bot(format!("Java cannot use this class path: {cause}")))
}

/// A file that was renamed on its way, as `Bot-1.java`, gets back the name that `javac` demands.
fn named_after_its_class(
    unit: &Unit,
    number: usize,
    workshop: &Workshop,
) -> Result<PathBuf, Error> {
    let public = unit.types.iter().find(|declared| declared.public);
    let name = match public {
        Some(declared) => PathBuf::from(format!("{}.java", declared.name)),
        None => Path::new(unit.path.file_name().unwrap_or_default()).with_extension("java"),
    };
    if unit.path.ends_with(&name) || name.as_os_str().len() > 200 {
        return Ok(unit.path.clone());
    }
    let renamed = Path::new(&format!("renamed-{number}")).join(name);
    let destination = workshop.sources().join(&renamed);
    fs::create_dir_all(destination.parent().unwrap_or(&destination))?;
    fs::rename(workshop.sources().join(&unit.path), destination)?;
    Ok(renamed)
}

fn main_class(unit: &Unit) -> Option<String> {
    let starters = unit.types.iter().filter(|declared| declared.has_main);
    let name = match starters.min_by_key(|declared| !declared.public) {
        Some(declared) => declared.name.clone(),
        // Since Java 25 a file may be its own class.
        None if unit.has_main => unit.path.file_stem()?.to_string_lossy().into_owned(),
        None => return None,
    };
    Some(
        unit.package
            .iter()
            .map(|package| format!("{package}."))
            .collect::<String>()
            + &name,
    )
}
