//! Builds that the bot describes itself, and that keep the copy of its files to run from.

use std::path::Path;

use super::cache;
use super::cargo::confined_cargo;
use super::compiled::confined_go;
use super::folder::{BuildFolder, SOURCES};
use super::recipe::Recipe;
use crate::guess::{Guess, Project, product};
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::tool::{Tool, file_stamp, require_real};
use crate::tree::{Access, FileTree};
use crate::{Error, Language, script, search};

/// Runs the `build` of a `bot.toml`, then starts its `run` or else the executable that was made.
/// Either starts in the built copy, where the bot's relative paths hold.
pub(crate) fn declared(
    project: &Project,
    line: &str,
    run: Option<&[String]>,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let method = format!("shell {line:?} {}", run.is_some());
    let recipe = Recipe::keeping_sources(project, method);
    let steps = |build: &BuildFolder| {
        let step = match cfg!(windows) {
            true => cmd_step(line, build)?,
            false => {
                require_tool(line)?;
                Invocation::new("/bin/sh", &build.sources()).args(["-ec", line])
            }
        };
        run_with_any_tool(step, build)?;
        run.is_none().then(|| made(build)).transpose()
    };
    cache::build(&recipe, setup, steps, |folder, product| {
        let copy = folder.join(SOURCES);
        let mut setup = *setup;
        setup.folder = &copy;
        let bot = match &product {
            Some(program) => script::file(&copy.join(&program.chosen), &setup)?,
            None => script::declared_command(run.unwrap_or_default(), &setup)?,
        };
        Ok(bot.picked(product))
    })
}

pub(crate) fn make(project: &Project, setup: &BotSetup) -> Result<Invocation, Error> {
    // MinGW, the usual GCC for Windows, has the second name.
    let make = ["make", "mingw32-make"]
        .into_iter()
        .find_map(search::on_path);
    let make = make.ok_or(Error::missing("make", Some(Language::C)))?;
    let stamp = |language| Tool::of(language, setup).map(|it| it.stamp()).ok();
    let compilers = [Language::C, Language::Cpp].map(stamp);
    let method = format!("{} {compilers:?}", file_stamp(&make));
    let recipe = Recipe::keeping_sources(project, method);
    let steps = |build: &BuildFolder| {
        let step = build.step(&Tool::at(&make, setup)?);
        run_with_any_tool(step.arg("-f").args(project.tree.makefile()), build)?;
        made(build)
    };
    cache::build(&recipe, setup, steps, |folder, program| {
        let bot = script::file(&folder.join(SOURCES).join(&program.chosen), setup)?;
        Ok(bot.picked(Some(program)))
    })
}

/// Starts a script from a copy in UTF-8, since no interpreter reads it as it was saved.
pub(crate) fn recoded(
    project: &Project,
    entry: &Path,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let mut recipe = Recipe::keeping_sources(project, "recode".into());
    recipe.tree = project.tree.clone();
    let start = |folder: &Path, ()| script::file(&folder.join(SOURCES).join(entry), setup);
    cache::build(&recipe, setup, |_| Ok(()), start)
}

/// Hands `line` to `cmd`, the shell of Windows.
fn cmd_step(line: &str, build: &BuildFolder) -> Result<Invocation, Error> {
    // `cmd` would carry on in the Windows folder instead.
    if build.sources().to_string_lossy().starts_with(r"\\") {
        let message = "`cmd` cannot build on a network drive or under a very long path; set \
                       BROADSIDE_CACHE to a folder on this computer";
        return Err(std::io::Error::other(message).into());
    }
    // `cmd` would stop at the end of the first line.
    let commands = line.lines().flat_map(|line| line.split(" && "));
    let commands = commands.map(str::trim).filter(|it| !it.is_empty());
    let with_python = |command: &str| match command.split_once(' ') {
        // Windows has only some of Python's names, and others may be stubs.
        Some(("python" | "python3", rest)) => {
            let python = Tool::of(Language::Python, build.setup)?.program;
            Ok(format!("\"{}\" {rest}", python.display()))
        }
        _ => Ok(command.to_owned()),
    };
    let line = commands
        .map(with_python)
        .collect::<Result<Vec<_>, Error>>()?
        .join(" && ");
    require_tool(&line)?;
    Ok(Invocation::new("cmd", &build.sources()).args(["/D", "/S", "/C", &line]))
}

/// A missing compiler is the machine's lack, and not a failure of the bot's build.
fn require_tool(line: &str) -> Result<(), Error> {
    let first = Path::new(line.split_whitespace().next().unwrap_or_default());
    let language = Language::of_program(first);
    let Some(language) = language.filter(|_| !search::is_path(first)) else {
        return Ok(());
    };
    match search::on_path(first) {
        None => Err(Error::missing(first, Some(language))),
        Some(tool) if language.is_compiled() => require_real(&tool),
        Some(_) => Ok(()),
    }
}

fn run_with_any_tool(step: Invocation, build: &BuildFolder) -> Result<(), Error> {
    if !build.is_confined() {
        return build.run(step);
    }
    let step = confined_go(step.using_any_tool(build.setup)?, build);
    build.run(confined_cargo(step, build)?)
}

fn made(build: &BuildFolder) -> Result<Guess<String>, Error> {
    let after = FileTree::scan(&build.sources(), Access::Confined)?;
    product::new_program(&build.recipe.tree, &after).map_err(|cause| build.failure(&cause))
}
