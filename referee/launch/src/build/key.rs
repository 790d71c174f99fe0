//! The name of a build in the cache: a hash of all that decides what the build makes.

use std::collections::BTreeSet;
use std::env;
use std::path::Path;

use super::recipe::Recipe;
use crate::fingerprint::Digest;
use crate::options::BotSetup;
use crate::paths::extension;
use crate::tool::{self, Tool};
use crate::{Error, Language, file_type, search, skim};

/// The variables that compilers and build tools read by themselves. `*` ends the start of a name.
const VARIABLES: &str = "CC CXX AR AS LD CFLAGS CXXFLAGS CPPFLAGS LDFLAGS LDLIBS LOADLIBES \
    MAKEFLAGS MAKEFILES GNUMAKEFLAGS CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    LD_RUN_PATH COMPILER_PATH GCC_* PKG_CONFIG* CMAKE_* SDKROOT MACOSX_DEPLOYMENT_TARGET \
    RUSTFLAGS RUSTC* CARGO_HOME CARGO_BUILD_* CARGO_PROFILE_* CARGO_TARGET_* CARGO_ENCODED_* \
    GOFLAGS GOOS GOARCH GOAMD64 GOARM* GOEXPERIMENT GOTOOLCHAIN GOROOT GOPATH CGO_* \
    JAVA_HOME JAVA_TOOL_OPTIONS JDK_JAVAC_OPTIONS _JAVA_OPTIONS CLASSPATH";
/// A shell sets these anew for each command.
const PASSING_VARIABLES: [&str; 4] = ["_", "PWD", "OLDPWD", "SHLVL"];

/// The key of `recipe`, with its files as they are under `root`.
pub(super) fn of(recipe: &Recipe, surroundings: &Digest, root: &Path) -> Result<String, Error> {
    let mut digest = surroundings.clone();
    digest.files(root, &recipe.tree.files)?;
    Ok(digest.finish())
}

/// All of the key but the bot's files.
pub(super) fn surroundings(recipe: &Recipe, setup: &BotSetup) -> Digest {
    let (mut digest, options) = (Digest::default(), setup.options);
    let version = env!("CARGO_PKG_VERSION");
    digest.text(&[version, env::consts::OS, env::consts::ARCH].join(" "));
    // An unconfined build may have read anything, so a confined bot never gets its result.
    let terms = (options.sandbox, options.user, recipe.project.single_file);
    digest.text(&format!("{terms:?} {}", recipe.method));
    let mut words = words_of_build(recipe);
    // No variable reaches a build that is confined or has a user of its own.
    if !options.sandbox && options.user.is_none() {
        let variables = env::vars_os().map(|(name, value)| (name.display().to_string(), value));
        for (name, value) in BTreeSet::from_iter(variables) {
            let is_named = words.contains(&name) && !PASSING_VARIABLES.contains(&&*name);
            if is_named || is_read_by_tools(&name) {
                digest.text(&format!("{name}={value:?}"));
                words.extend(split(&value.to_string_lossy()));
            }
        }
    }
    // The tools of a build that the bot describes itself are known only by its words.
    for word in words.iter().filter(|_| recipe.keeps_sources) {
        let program = search::program(word, setup.file_system_root());
        let Some(program) = program.and_then(|it| search::installed(&it)) else {
            continue;
        };
        digest.text(&tool::file_stamp(&program));
        if let Some(Ok(tool)) = Language::of_program(&program).map(|it| Tool::of(it, setup)) {
            digest.text(&tool.stamp());
        }
    }
    digest
}

fn is_read_by_tools(name: &str) -> bool {
    let matches = |listed: &str| listed.strip_suffix('*').map(|it| name.starts_with(it));
    let mut listed = VARIABLES.split_whitespace();
    listed.any(|listed| matches(listed).unwrap_or(listed == name))
}

/// The words that may name a variable or a program: those of the command, of its scripts and
/// project files, and of Rust, which can read a variable as it compiles.
fn words_of_build(recipe: &Recipe) -> BTreeSet<String> {
    let steers = |file: &Path| {
        let is_script = file_type::is_script(file) || ["sh", "mk"].contains(&&*extension(file));
        file_type::is_project_file(file) || (recipe.keeps_sources && is_script)
    };
    let mut words = BTreeSet::new();
    for file in recipe.tree.paths() {
        if steers(&file) {
            words.extend(split(&skim::read(&file)));
        } else if extension(&file) == "rs" {
            let text = skim::read(&file);
            words.extend(text.lines().filter(|it| it.contains("env")).flat_map(split));
        }
    }
    words
}

fn split(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !(c.is_alphanumeric() || "_+-./".contains(c)));
    let words = words.filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}
