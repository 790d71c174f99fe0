//! C# sources, which go straight to the SDK's compiler. MSBuild would want the network for any
//! version of .NET but the one that is installed.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::cache;
use super::csproj::Settings;
use super::folder::{BuildFolder, OUTPUT, operand};
use super::recipe::Recipe;
use crate::guess::Project;
use crate::invocation::Invocation;
use crate::options::BotSetup;
use crate::paths::{entries, extension, file_name, listed, lower_stem};
use crate::tool::Tool;
use crate::{Error, Language};

const FLAGS: &str = "-nologo -noconfig -nostdlib -optimize -unsafe -warn:0 -nullable:annotations \
    -debug:embedded -deterministic -utf8output -preferreduilang:en -features:FileBasedProgram \
    -define:RELEASE;TRACE;NET;NETCOREAPP";
const COMPILER: &str = "Roslyn/bincore/csc.dll";
const FRAMEWORK: &str = "Microsoft.NETCore.App";
/// These write the code behind `[JsonSerializable]` and `[GeneratedRegex]`.
const GENERATORS: [&str; 2] = [
    "System.Text.Json.SourceGeneration.dll",
    "System.Text.RegularExpressions.Generator.dll",
];

pub(super) fn compile(
    project: &Project,
    entry: &Path,
    dotnet: &Tool,
    setup: &BotSetup,
) -> Result<Invocation, Error> {
    let sdk = Sdk::newest(&dotnet.real_folder())
        .ok_or_else(|| Error::missing("csc", Some(Language::CSharp)))?;
    let settings = Settings::of(&project.tree, entry)?;
    let mut recipe = Recipe::for_compiler(project, dotnet, entry);
    recipe.method += &format!("{FLAGS} {sdk:?} {settings:?}");
    let steps = |build: &BuildFolder| {
        let (usings, references) = (
            build.scratch().join("Usings.cs"),
            build.scratch().join("references"),
        );
        let lines = settings
            .usings
            .iter()
            .map(|it| format!("global using {it};\n"));
        fs::write(&usings, String::from_iter(lines))?;
        // There are too many for a command line on Windows.
        fs::write(&references, sdk.references())?;
        let flag = |name: &str, path: &Path| format!("{name}{}", path.display());
        // A stack trace then names each file as its author does.
        let sources = flag("", &build.sources())
            .replace(',', ",,")
            .replace('=', "==");
        let step = (build.step(dotnet).arg(&sdk.compiler).args(FLAGS.split(' ')))
            .env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1")
            .env("DOTNET_gcServer", "0")
            .args([format!("-pathmap:{sources}=."), flag("@", &references)])
            .arg(flag("-out:", &Path::new("..").join(OUTPUT).join("bot.dll")))
            .args(&settings.flags)
            .args(settings.libraries.iter().map(|it| flag("-reference:", it)))
            .args(settings.sources.iter().map(|it| operand(it)))
            .arg(usings);
        build
            .run(step)
            .map_err(|error| build.explain(error, missing_packages(&settings)))?;
        for library in &settings.libraries {
            fs::rename(
                build.sources().join(library),
                build.output().join(file_name(library)),
            )?;
        }
        Ok(fs::write(
            build.output().join("bot.runtimeconfig.json"),
            sdk.runtime_settings(),
        )?)
    };
    cache::build(&recipe, setup, steps, |folder, ()| {
        Ok(Invocation::of_tool(dotnet, setup.folder).arg(folder.join(OUTPUT).join("bot.dll")))
    })
}

fn missing_packages(settings: &Settings) -> Option<String> {
    let is_there = |name: &String| {
        settings
            .libraries
            .iter()
            .any(|it| lower_stem(it) == name.to_lowercase())
    };
    let missing = listed(settings.packages.iter().filter(|it| !is_there(it)));
    (!missing.is_empty()).then(|| {
        format!(
            "it asks for {missing} from NuGet, and nothing is downloaded. Put the `.dll` of each \
             package that it uses in a folder `lib` beside its `.csproj`; `System.Text.Json` needs none."
        )
    })
}

/// The parts of an installed SDK that a build uses.
#[derive(Debug)]
struct Sdk {
    compiler: PathBuf,
    /// The folder that describes the standard library.
    pack: PathBuf,
    /// The version of the runtime that has that library.
    runtime: String,
}

impl Sdk {
    fn newest(root: &Path) -> Option<Self> {
        let compilers = newest_first(&root.join("sdk"))
            .into_iter()
            .map(|it| it.join(COMPILER));
        let compiler = compilers.into_iter().find(|it| it.is_file())?;
        let runtimes = newest_first(&root.join("shared").join(FRAMEWORK));
        let packs = newest_first(&root.join("packs").join(format!("{FRAMEWORK}.Ref")));
        let (pack, runtime) = packs.into_iter().find_map(|pack| {
            let runtime = runtimes
                .iter()
                .find(|it| version(it).first() == version(&pack).first())?;
            Some((pack, file_name(runtime)))
        })?;
        Some(Self {
            compiler,
            pack,
            runtime,
        })
    }

    /// The compiler's options for the standard library, one on each line.
    fn references(&self) -> String {
        let option = |name, file: PathBuf| format!("-{name}:\"{}\"\n", file.display());
        let files = entries(&self.pack.join("ref")).flat_map(|it| entries(&it.path()));
        let libraries = files
            .map(|it| it.path())
            .filter(|it| extension(it) == "dll");
        let generators = GENERATORS.map(|it| self.pack.join("analyzers/dotnet/cs").join(it));
        let generators = generators.into_iter().filter(|it| it.is_file());
        let major = version(&self.pack).first().copied().unwrap_or_default();
        let versions = (5..=major).map(|it| format!("-define:NET{it}_0_OR_GREATER\n"));
        (libraries.map(|it| option("reference", it)))
            .chain(generators.map(|it| option("analyzer", it)))
            .chain(versions)
            .collect()
    }

    /// No thread compiles or collects in the background, where the clock would charge the bot for
    /// it. Numbers are written the same in every country.
    fn runtime_settings(&self) -> String {
        let options = json!({
            "framework": { "name": FRAMEWORK, "version": self.runtime },
            "configProperties": {
                "System.GC.Concurrent": false,
                "System.Runtime.TieredCompilation": false,
                "System.Globalization.Invariant": true,
                "System.Globalization.PredefinedCulturesOnly": false,
            },
        });
        json!({ "runtimeOptions": options }).to_string()
    }
}

/// The subfolders of `folder`, which are named by versions.
fn newest_first(folder: &Path) -> Vec<PathBuf> {
    let mut versions = Vec::from_iter(entries(folder).map(|it| it.path()));
    versions.sort_by_key(|it| std::cmp::Reverse(version(it)));
    versions
}

fn version(folder: &Path) -> Vec<u32> {
    file_name(folder)
        .split(['.', '-'])
        .map_while(|it| it.parse().ok())
        .collect()
}
