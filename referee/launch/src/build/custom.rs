//! Builds that the bot describes itself. It then runs in the built copy, where its paths hold.

use std::path::{Path, PathBuf};

use super::cache::{self, Built};
use super::cargo::confined_cargo;
use super::compiled::confined_go;
use super::recipe::Recipe;
use super::workshop::{SOURCES, Workshop};
use crate::detect::{Layout, is_test};
use crate::error::{listed, quoted};
use crate::invocation::{Context, Invocation};
use crate::tool::{self, Tool};
use crate::tree::{Reach, Tree};
use crate::{Error, Language, command, kind, script, search};

/// Runs the `build` of a `bot.toml`, then starts its `run` or else the executable that was made.
pub(crate) fn declared(
    layout: &Layout,
    line: &str,
    run: Option<&[String]>,
    context: &Context,
) -> Result<Invocation, Error> {
    let method = format!("shell {line:?} {}", run.is_some());
    let mut recipe = Recipe::from_sources(layout, method);
    recipe.keeps_sources = true;
    let built = cache::build(&recipe, context, |workshop| {
        require_tool(line)?;
        let (shell, flag) = if cfg!(windows) {
            ("cmd", "/C")
        } else {
            ("/bin/sh", "-ec")
        };
        let step = Invocation::new(shell, &workshop.sources()).args([flag, line]);
        workshop.run(with_any_tool(step, workshop, context)?)?;
        if run.is_some() {
            Ok(String::new())
        } else {
            made(&recipe.tree, workshop)
        }
    })?;
    let Some(run) = run else {
        return start_product(built, context);
    };
    let folder = built.folder.join(SOURCES);
    command::require_script(run, &folder)?;
    Ok(script::command(
        run,
        &Context {
            folder: &folder,
            ..*context
        },
    )?
    .reading([built.folder]))
}

pub(crate) fn make(layout: &Layout, context: &Context) -> Result<Invocation, Error> {
    let make = search::on_path("make").ok_or_else(|| tool::missing("make", Some(Language::C)))?;
    let compiler = Tool::of(Language::C, context)
        .map(|tool| tool.stamp())
        .unwrap_or_default();
    let mut recipe = Recipe::from_sources(layout, format!("make {compiler}"));
    recipe.keeps_sources = true;
    let built = cache::build(&recipe, context, |workshop| {
        let makefile = layout
            .tree
            .top_file("gnumakefile")
            .or(layout.tree.top_file("makefile"));
        let step = Invocation::of_tool(&Tool::at(&make, context)?, &workshop.sources());
        workshop.run(with_any_tool(
            step.arg("-f").args(makefile),
            workshop,
            context,
        )?)?;
        made(&recipe.tree, workshop)
    })?;
    let program = built.folder.join(SOURCES).join(&built.product);
    Ok(script::file(&program, context)?.reading([built.folder]))
}

/// A script saved as UTF-16, which no interpreter reads, runs from a copy in UTF-8.
pub(crate) fn recoded(
    layout: &Layout,
    entry: &Path,
    context: &Context,
) -> Result<Invocation, Error> {
    let recipe = Recipe {
        layout,
        tree: layout.tree.clone(),
        method: "recode".into(),
        keeps_sources: true,
    };
    let built = cache::build(&recipe, context, |_| Ok(String::new()))?;
    Ok(script::file(&built.folder.join(SOURCES).join(entry), context)?.reading([built.folder]))
}

fn start_product(built: Built, context: &Context) -> Result<Invocation, Error> {
    let folder = built.folder.join(SOURCES);
    let bot = script::file(
        &folder.join(&built.product),
        &Context {
            folder: &folder,
            ..*context
        },
    )?;
    Ok(bot.reading([built.folder]))
}

/// A missing compiler is the machine's lack, and not a failure of the bot's build.
fn require_tool(line: &str) -> Result<(), Error> {
    let first = Path::new(line.split_whitespace().next().unwrap_or_default());
    match Language::of_program(first) {
        language @ Some(_) if !search::is_path(first) && search::on_path(first).is_none() => {
            Err(tool::missing(first, language))
        }
        _ => Ok(()),
    }
}

fn with_any_tool(
    step: Invocation,
    workshop: &Workshop,
    context: &Context,
) -> Result<Invocation, Error> {
    if !context.options.sandbox {
        return Ok(step);
    }
    Ok(confined_cargo(
        confined_go(step.using_any_tool(context)?, workshop),
        workshop,
    )?)
}

/// The one program that the build added to the copy.
fn made(given: &Tree, workshop: &Workshop) -> Result<String, Error> {
    let after = Tree::scan(&workshop.sources(), Reach::Inside)?;
    let is_program = |file: &&PathBuf| {
        let path = after.root.join(file);
        let starts = kind::is_binary_program(&path) || kind::is_script(&path);
        given.files.binary_search(file).is_err()
            && ((starts && search::is_runnable(&path)) || kind::lower_name(file).ends_with(".jar"))
    };
    let mut programs: Vec<&PathBuf> = after.files.iter().filter(is_program).collect();
    let rank = |file: &Path| {
        let is_usual = kind::among("bot main", &kind::lower_name(&file.with_extension("")));
        (is_test(file), !is_usual)
    };
    let best = programs.iter().map(|file| rank(file)).min();
    programs.retain(|file| Some(rank(file)) == best);
    let what = match programs[..] {
        [program] => return Ok(program.to_string_lossy().into_owned()),
        [] => "no executable".to_owned(),
        _ => listed(programs),
    };
    let example = quoted("run = \"./bot\"");
    Err(workshop.failure(&format!(
        "it made {what}; say in a `bot.toml` what to start, as in {example}"
    )))
}
