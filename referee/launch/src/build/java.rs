//! Java sources, in any package and under any file name.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::folder::{BuildFolder, OUTPUT, operand};
use super::recipe::Recipe;
use super::{cache, java_libraries};
use crate::guess::{Project, needed_by, product};
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{extension, quoted};
use crate::source_file::SourceFile;
use crate::tool::Tool;
use crate::{Error, Language, script};

/// Where a project may keep what it loads as resources, relative to its folder.
const RESOURCES: [&str; 3] = [".", "src", "src/main/resources"];

/// `stringConcat` joins strings with plain code, which the JVM need not generate at every start.
const JAVAC_FLAGS: &str = "-J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 \
    -encoding UTF-8 -proc:none -nowarn -XDstringConcat=inline";

pub(super) fn compile(
    project: &Project,
    entry: &Path,
    javac: &Tool,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let jars = project.tree.matching(|file| extension(file) == "jar");
    let jars = Vec::from_iter(jars.into_iter().map(PathBuf::as_path));
    let mut recipe = Recipe::for_compiler(project, javac, entry);
    recipe.method += JAVAC_FLAGS;
    let library = |output: &Path, number: usize| output.join(format!("{number}.jar"));
    let steps = |build: &BuildFolder| {
        let main = SourceFile::read(&project.tree.root, entry);
        let files = SourceFile::read_all(&project.tree, Language::Java);
        let mut step = build.step(javac).args(JAVAC_FLAGS.split(' '));
        step = step.arg("-d").arg(build.output());
        let libraries = class_path(&[&jars, &[Path::new(".")]])?;
        step = step.arg("-cp").arg(libraries);
        let needed = needed_by(&main, &files);
        for (number, file) in needed.iter().enumerate() {
            step = step.arg(operand(&named_after_its_class(file, number, build)?));
        }
        let lack = || {
            java_libraries::advice(&project.tree, &needed, &files).filter(|_| !project.single_file)
        };
        build
            .run(step)
            .map_err(|error| build.explain(error, lack()))?;
        // The libraries become part of the build, and are frozen with it.
        for (number, jar) in jars.iter().enumerate() {
            fs::rename(build.sources().join(jar), library(&build.output(), number))?;
        }
        product::main_class(&main)
            .ok_or_else(|| build.failure(&format!("{} has no `main` method", quoted(entry))))
    };
    // Gradle keeps a program in a module of its own, such as `app`.
    let sources = entry
        .ancestors()
        .find(|it| it.ends_with("src/main/java") && *it != Path::new("src/main/java"));
    let of_module = sources.map(|it| it.with_file_name("resources"));
    let resources = Vec::from_iter(
        RESOURCES
            .map(Path::new)
            .into_iter()
            .chain(of_module.as_deref()),
    );
    let resources: &[&Path] = if project.single_file { &[] } else { &resources };
    cache::build(&recipe, setup, steps, |folder, class| {
        let output = folder.join(OUTPUT);
        let libraries = Vec::from_iter((0..jars.len()).map(|number| library(&output, number)));
        let libraries = Vec::from_iter(libraries.iter().map(PathBuf::as_path));
        let bot = script::java(setup)?.arg("-cp");
        let bot = bot.arg(class_path(&[&[&output], &libraries, resources])?);
        Ok(bot.arg(&class.chosen).picked(Some(class)))
    })
}

fn class_path(groups: &[&[&Path]]) -> Result<OsString, Error> {
    env::join_paths(groups.concat())
        .map_err(|cause| Error::Bot(format!("Java cannot use this class path: {cause}")))
}

/// A file that was renamed on its way, as `Bot-1.java`, gets back the name that `javac` demands.
fn named_after_its_class(
    file: &SourceFile,
    number: usize,
    build: &BuildFolder,
) -> io::Result<PathBuf> {
    let name = match file.types.iter().find(|declared| declared.public) {
        Some(declared) => PathBuf::from(format!("{}.java", declared.name)),
        None => Path::new(file.path.file_name().unwrap_or_default()).with_extension("java"),
    };
    if file.path.ends_with(&name) || name.as_os_str().len() > 200 {
        return Ok(file.path.clone());
    }
    let (sources, folder) = (build.sources(), PathBuf::from(format!("renamed-{number}")));
    fs::create_dir_all(sources.join(&folder))?;
    fs::rename(sources.join(&file.path), sources.join(&folder).join(&name))?;
    Ok(folder.join(name))
}
