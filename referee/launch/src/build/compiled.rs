//! C, C++, Go, and Rust without Cargo: one call of a compiler that makes one executable.

use std::collections::BTreeSet;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};

use super::cache;
use super::recipe::Recipe;
use super::workshop::{OUTPUT, Workshop, operand};
use crate::detect::{Layout, Unit, is_test, needed_by};
use crate::invocation::{Context, Invocation};
use crate::language::extension;
use crate::tool::Tool;
use crate::{Error, Language, text};

pub(crate) fn c_family(
    layout: &Layout,
    entry: &Path,
    context: &Context,
) -> Result<Invocation, Error> {
    let language = Language::of_file(entry).unwrap_or(Language::C);
    let compiler = Tool::of(language, context)?;
    let method = format!("{} {entry:?}", compiler.stamp());
    let bot = executable(
        &Recipe::for_compiler(layout, method),
        context,
        |workshop, program| {
            let headers = layout
                .tree
                .files
                .iter()
                .filter(|file| extension(file).starts_with('h'));
            let folders: BTreeSet<&Path> =
                headers.flat_map(|file| file.ancestors().skip(1)).collect();
            let mut step = Invocation::of_tool(&compiler, &workshop.sources()).arg("-O2");
            if language == Language::Cpp {
                step = step.arg("-std=gnu++2a");
            }
            for folder in folders {
                // Searched last, so that a student's `string.h` does not hide the system's.
                step = step.arg("-idirafter").arg(operand(folder));
            }
            for file in translation_units(layout, entry, language) {
                let dialect = if extension(&file) == "c" && file.extension() != Some("C".as_ref()) {
                    "c"
                } else {
                    "c++"
                };
                step = step.args(["-x", dialect]).arg(operand(&file));
            }
            workshop.run(step.arg("-o").arg(program).args(["-pthread", "-lm"]))
        },
    )?;
    Ok(bot.using([compiler]))
}

/// The entry, and the files that are no other program, no test, no draft and not included.
fn translation_units(layout: &Layout, entry: &Path, language: Language) -> Vec<PathBuf> {
    let root = &layout.tree.root;
    let units = Unit::read_all(&layout.tree, language);
    let main = Unit::read(root, entry);
    let imported = needed_by(&main, &units);
    let mut included = BTreeSet::new();
    for unit in &imported {
        included.extend(text::included_files(&text::read(&root.join(&unit.path))));
    }
    let is_included = |unit: &Unit| {
        included.contains(&*unit.path.file_name().unwrap_or_default().to_string_lossy())
    };
    let belongs = |unit: &&Unit| {
        let is_imported = imported.iter().any(|it| it.path == unit.path);
        (unit.language == Some(language) || (unit.language == Some(Language::C) && is_imported))
            && (is_imported || !(is_test(&unit.path) || is_draft(&unit.path)))
            && unit.path != entry
            && !unit.has_main
            && !is_included(unit)
    };
    let others = units.iter().filter(belongs).map(|unit| unit.path.clone());
    [entry.to_owned()].into_iter().chain(others).collect()
}

fn is_draft(path: &Path) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    let mut words = name.split(|c: char| !c.is_alphabetic());
    words.any(|word| crate::kind::among("old backup bak copy draft", word))
}

pub(crate) fn rust(layout: &Layout, entry: &Path, context: &Context) -> Result<Invocation, Error> {
    let rustc = Tool::of(Language::Rust, context)?;
    let method = format!("{} {entry:?}", rustc.stamp());
    executable(
        &Recipe::for_compiler(layout, method),
        context,
        |workshop, program| {
            let step = Invocation::of_tool(&rustc, &workshop.sources())
                .using([Tool::of(Language::C, context)].into_iter().flatten())
                .args(["--edition=2021", "--crate-name=bot", "-O"]);
            workshop.run(step.arg(operand(entry)).arg("-o").arg(program))
        },
    )
}

pub(crate) fn go(layout: &Layout, entry: &Path, context: &Context) -> Result<Invocation, Error> {
    let go = Tool::of(Language::Go, context)?;
    let method = format!("{} {entry:?}", go.stamp());
    executable(
        &Recipe::for_compiler(layout, method),
        context,
        |workshop, program| {
            let mut step = Invocation::of_tool(&go, &workshop.sources())
                .args(["build", "-o"])
                .arg(program)
                .env("GOWORK", "off");
            if context.options.sandbox {
                step = confined_go(step, workshop);
            }
            if layout.tree.top_file("go.mod").is_some() {
                step = step.arg("-buildvcs=false");
            } else {
                // Otherwise a `go.mod` above the cache would be taken for the bot's.
                step = step.env("GO111MODULE", "off");
            }
            let units = Unit::read_all(&layout.tree, Language::Go);
            let main = Unit::read(&layout.tree.root, entry);
            let folder = entry.parent().unwrap_or(entry);
            let is_rival = |unit: &Unit| {
                unit.has_main && unit.path != entry && unit.path.parent() == Some(folder)
            };
            if layout.single_file || units.iter().any(is_rival) {
                let files = needed_by(&main, &units).into_iter();
                return workshop.run(step.args(files.map(|unit| operand(&unit.path))));
            }
            workshop.run(step.arg(Path::new(".").join(folder)))
        },
    )
}

/// Go's own caches are shared between builds, so a confined build gets empty ones.
pub(super) fn confined_go(step: Invocation, workshop: &Workshop) -> Invocation {
    step.env("GOCACHE", workshop.scratch().join("go-cache"))
        .env("GOPATH", workshop.scratch().join("go"))
        .env("GOPROXY", "off")
        .env("GOTOOLCHAIN", "local")
}

/// Builds with `compile`, which is told where to put the executable, and starts the result.
pub(super) fn executable(
    recipe: &Recipe,
    context: &Context,
    compile: impl Fn(&Workshop, &Path) -> Result<(), Error>,
) -> Result<Invocation, Error> {
    let built = cache::build(recipe, context, |workshop| {
        let name = format!("bot{EXE_SUFFIX}");
        let program = workshop.output().join(&name);
        compile(workshop, &program)?;
        match workshop.own_file(&program) {
            Some(program) if crate::kind::binary_format(&program).is_some() => Ok(name),
            _ => Err(workshop.failure("it made no executable; does it have a `main`?")),
        }
    })?;
    let program = built.folder.join(OUTPUT).join(built.product);
    Ok(Invocation::new(program, context.folder).reading([built.folder]))
}
