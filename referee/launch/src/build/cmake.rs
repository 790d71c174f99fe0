//! A project with a `CMakeLists.txt`. Where CMake is missing, too old for the project or wants the
//! network, the sources go straight to the compiler.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::cache;
use super::folder::{BuildFolder, OUTPUT};
use super::recipe::Recipe;
use crate::guess::{CmakeLists, Project};
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{entries, file_name};
use crate::tool::Tool;
use crate::{Error, Language, search, skim};

/// The code is optimised as in a direct build, and so keeps its `assert` calls.
const OPTIONS: &str = "-Wno-dev --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_C_FLAGS_RELEASE=-O2 -DCMAKE_CXX_FLAGS_RELEASE=-O2 -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
    -DCMAKE_RULE_MESSAGES=OFF -DFETCHCONTENT_FULLY_DISCONNECTED=ON --log-level=WARNING";
/// Where in a build folder CMake answers questions about the project: see cmake-file-api(7).
const API: &str = ".cmake/api/v1";

pub(super) fn compile(
    project: &Project,
    entry: &Path,
    lists: &CmakeLists,
    compiler: &Tool,
    setup: &BotSetup,
    directly: impl Fn(&BuildFolder, &Path) -> Result<(), Error>,
) -> Result<Invocation, Error> {
    let cmake = search::on_path("cmake")
        .map(|it| Tool::at(&it, setup))
        .transpose()?;
    let mut recipe = Recipe::for_compiler(project, compiler, entry);
    if let Some(cmake) = &cmake {
        recipe = Recipe::keeping_sources(
            project,
            format!("{} {} {OPTIONS}", recipe.method, cmake.stamp()),
        );
    }
    let name = format!("bot{EXE_SUFFIX}");
    // The steps return why CMake did not make the program, if it did not.
    let steps = |build: &BuildFolder| {
        let program = build.output().join(&name);
        let Some(cmake) = &cmake else {
            return directly(build, &program).map(|()| Some("is not installed".to_owned()));
        };
        let cmake = Cmake { tool: cmake, build };
        match cmake.configure(entry) {
            Ok(target) => match cmake.make(&target, &program) {
                Ok(()) => return Ok(None),
                Err(Error::Bot(message)) => {
                    directly(build, &program).or(Err(Error::Bot(message)))?
                }
                Err(error) => return Err(error),
            },
            Err(Error::Bot(first)) => directly(build, &program).map_err(|error| match error {
                Error::Bot(message) => {
                    Error::Bot(format!("{message}\n\nCMake was tried first. {first}"))
                }
                error => error,
            })?,
            Err(error) => return Err(error),
        }
        Ok(Some("cannot build it here".to_owned()))
    };
    cache::build(&recipe, setup, steps, |folder, why| {
        let warning = why.filter(|_| lists.changes_the_code()).map(|why| {
            format!("it was compiled without the definitions and steps in `CMakeLists.txt`, since CMake {why}")
        });
        Ok(Invocation::new(folder.join(OUTPUT).join(&name), setup.folder).warning(warning))
    })
}

struct Cmake<'a> {
    tool: &'a Tool,
    build: &'a BuildFolder<'a>,
}

/// An executable that CMake can make.
struct Target {
    name: String,
    file: PathBuf,
}

impl Cmake<'_> {
    fn folder(&self) -> PathBuf {
        self.build.scratch().join("cmake")
    }

    fn step(&self) -> Invocation {
        let compilers = [Language::C, Language::Cpp].map(|it| Tool::of(it, self.build.setup));
        let shared = entries(&self.tool.real_folder().with_file_name("share")).map(|it| it.path());
        let modules = shared.filter(|it| file_name(it).starts_with("cmake"));
        self.build
            .step(self.tool)
            .using(compilers.into_iter().flatten())
            .reading(modules)
    }

    /// Finds the target that `entry` is part of, so that tests and tools are not built.
    fn configure(&self, entry: &Path) -> Result<Target, Error> {
        let query = self.folder().join(API).join("query");
        fs::create_dir_all(&query)?;
        fs::write(query.join("codemodel-v2"), "")?;
        self.build.run(
            self.step()
                .args(OPTIONS.split(' '))
                .args(["-S", ".", "-B"])
                .arg(self.folder()),
        )?;
        let replies = entries(&self.folder().join(API).join("reply")).map(|it| it.path());
        let replies = replies.filter(|it| {
            file_name(it).starts_with("target-") && file_name(it).contains("-Release-")
        });
        let read =
            |file: PathBuf| serde_json::from_str(&skim::read(&self.build.own_file(&file)?)).ok();
        let mut targets: Vec<Value> = replies.filter_map(read).collect();
        // The program would look for such a library in a folder that is not kept.
        if targets.iter().any(|it| it["type"] == "SHARED_LIBRARY") {
            return Err(self
                .build
                .failure("it makes a shared library; make that `STATIC`"));
        }
        targets.sort_by_key(|it| it["id"].to_string());
        let target = |it: &Value| {
            let sources = it["sources"]
                .as_array()
                .filter(|_| it["type"] == "EXECUTABLE")?;
            sources
                .iter()
                .find(|source| source["path"].as_str().map(Path::new) == Some(entry))?;
            let (name, file) = (it["name"].as_str()?, it["artifacts"][0]["path"].as_str()?);
            Some(Target {
                name: name.into(),
                file: self.folder().join(file),
            })
        };
        let unlisted = || {
            self.build
                .failure("no `add_executable` has the file with its `main`")
        };
        targets.iter().find_map(target).ok_or_else(unlisted)
    }

    fn make(&self, target: &Target, program: &Path) -> Result<(), Error> {
        let step = self.step().arg("--build").arg(self.folder());
        self.build
            .run(step.args(["--config", "Release", "--target", &target.name]))?;
        let made = self.build.own_file(&target.file);
        Ok(fs::rename(
            made.ok_or_else(|| self.build.failure("CMake made no executable"))?,
            program,
        )?)
    }
}
