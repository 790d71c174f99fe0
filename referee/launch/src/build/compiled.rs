//! Builds that are one call of a compiler.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::c_family::CSources;
use super::folder::{BuildFolder, OUTPUT, operand};
use super::recipe::Recipe;
use super::{cache, cmake, csharp, java, typescript};
use crate::guess::{CmakeLists, Guess, Project, needed_by};
use crate::invocation::Invocation;
use crate::language::Compiler;
use crate::options::BotSetup;
use crate::source_file::SourceFile;
use crate::tool::Tool;
use crate::{Error, Language, file_type};

/// Compiles the program that starts in `entry`, in the way that its language's row says.
pub(crate) fn compile(
    project: &Project,
    entry: &Path,
    language: Language,
    compiler: Compiler,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let tool = Tool::of(language, setup)?;
    let native = |arguments: &dyn Fn(Invocation, &BuildFolder, &Path) -> Invocation| {
        let recipe = Recipe::for_compiler(project, &tool, entry);
        executable(&recipe, setup, |build, program| {
            build.run(arguments(build.step(&tool), build, program))?;
            Ok(None)
        })
    };
    match compiler {
        Compiler::EntryOnly(flags) => native(&|step, _, program| {
            let step = step.using(Tool::of(Language::C, setup)).args(flags);
            step.arg(operand(entry)).arg("-o").arg(program)
        }),
        Compiler::CFamily(flags) => {
            let sources = CSources {
                tree: &project.tree,
                entry,
                language,
            };
            let directly =
                |build: &BuildFolder, program: &Path| sources.compile(&tool, flags, build, program);
            let bot = match CmakeLists::of(&project.tree) {
                Some(lists) => cmake::compile(project, entry, &lists, &tool, setup, directly),
                None => executable(
                    &Recipe::for_compiler(project, &tool, entry),
                    setup,
                    |build, program| directly(build, program).map(|()| None),
                ),
            };
            Ok(bot?.using([tool.clone()]))
        }
        Compiler::Go => native(&|step, build, program| {
            let step = confined_go(step, build).args(["build", "-o"]).arg(program);
            with_go_sources(step, project, entry)
        }),
        Compiler::Java => java::compile(project, entry, &tool.build_tool()?, setup),
        Compiler::CSharp => csharp::compile(project, entry, &tool, setup),
        Compiler::TypeScript => typescript::compile(project, entry, &tool, setup),
    }
}

fn with_go_sources(step: Invocation, project: &Project, entry: &Path) -> Invocation {
    let step = step.env("GOWORK", "off");
    let step = match project.tree.top_file("go.mod") {
        Some(_) => step.arg("-buildvcs=false"),
        // Modules are turned off, or a `go.mod` above the cache would be taken for the bot's.
        None => step.env("GO111MODULE", "off"),
    };
    let files = SourceFile::read_all(&project.tree, Language::Go);
    let main = SourceFile::read(&project.tree.root, entry);
    let folder = entry.parent().unwrap_or(entry);
    let is_rival =
        |it: &SourceFile| it.has_main && it.path != entry && it.path.parent() == Some(folder);
    if project.single_file || files.iter().any(is_rival) {
        return step.args(needed_by(&main, &files).iter().map(|it| operand(&it.path)));
    }
    step.arg(Path::new(".").join(folder))
}

/// Go's own caches are shared between builds, so a confined build gets empty ones.
pub(super) fn confined_go(step: Invocation, build: &BuildFolder) -> Invocation {
    if !build.is_confined() {
        return step;
    }
    step.env("GOCACHE", build.scratch().join("go-cache"))
        .env("GOPATH", build.scratch().join("go"))
        .env("GOPROXY", "off")
        .env("GOTOOLCHAIN", "local")
}

/// Builds with `compile` and starts the result. `compile` is told where to put the executable, and
/// returns its guess if it had to pick one.
pub(super) fn executable(
    recipe: &Recipe,
    setup: &BotSetup,
    compile: impl Fn(&BuildFolder, &Path) -> Result<Option<Guess<String>>, Error>,
) -> Result<Invocation, Error> {
    let name = format!("bot{EXE_SUFFIX}");
    let steps = |build: &BuildFolder| {
        let program = build.output().join(&name);
        let product = compile(build, &program)?;
        match build.own_file(&program) {
            Some(program) if file_type::binary_format(&program).is_some() => Ok(product),
            _ => Err(build.failure("it made no executable; does it have a `main`?")),
        }
    };
    cache::build(recipe, setup, steps, |folder, product| {
        Ok(Invocation::new(folder.join(OUTPUT).join(&name), setup.folder).picked(product))
    })
}
