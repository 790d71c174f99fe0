//! The functions that rows of the table point to. Java, Node, Go and .NET size their heaps by the
//! machine's memory and would collect garbage too late, so each is told the bot's limit.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use broadside_process::Launch;

use crate::skim;

/// The share of a memory limit left to a garbage-collected heap; the runtime needs the rest.
const HEAP_PERCENT: u64 = 60;

fn heap_bytes(launch: &Launch) -> Option<u64> {
    Some(launch.memory? / 100 * HEAP_PERCENT)
}

fn set(launch: &mut Launch, variable: &str, value: String) {
    launch.env.push((variable.into(), value.into()));
}

fn prepend(launch: &mut Launch, args: impl IntoIterator<Item = OsString>) {
    launch.args.splice(0..0, args);
}

/// Any executable may have been written in Go, so every launch gets the limit.
pub(super) fn adjust_go(launch: &mut Launch, _: bool) {
    if let Some(heap) = heap_bytes(launch) {
        set(launch, "GOMEMLIMIT", heap.to_string());
    }
}

/// The protocol and the log are UTF-8, but Python would use the system's code page. On Windows any
/// batch file or build may start Python.
pub(super) fn adjust_python(launch: &mut Launch, is_used: bool) {
    if is_used || cfg!(windows) {
        set(launch, "PYTHONUTF8", "1".into());
    }
}

pub(super) fn adjust_java(launch: &mut Launch, is_used: bool) {
    // Java refuses to start if the bot's own `-Xms` asks for more than this.
    let sizes_heap = |arg: &OsString| arg.as_encoded_bytes().starts_with(b"-Xms");
    let heap = heap_bytes(launch).filter(|_| !launch.args.iter().any(sizes_heap));
    let mut flags = Vec::from_iter(heap.map(|heap| format!("-Xmx{}k", heap >> 10)));
    if cfg!(windows) {
        let streams = ["file", "stdout", "stderr"];
        flags.extend(streams.map(|stream| format!("-D{stream}.encoding=UTF-8")));
    }
    // Arguments are preferred, since Java announces the variable in the bot's log.
    match launch.program.file_stem().and_then(|stem| stem.to_str()) {
        Some("java") => prepend(launch, flags.iter().map(OsString::from)),
        Some("javac") => launch
            .args
            .extend(flags.iter().map(|it| format!("-J{it}").into())),
        _ if is_used && !flags.is_empty() => set(launch, "JAVA_TOOL_OPTIONS", flags.join(" ")),
        _ => {}
    }
    // Without a locale Java cannot open a file that has an accent anywhere in its path.
    if is_used && (launch.sandbox.is_some() || lacks_locale()) {
        set(launch, "LC_ALL", "C.UTF-8".into());
    }
    // Java ignores `TMPDIR`, and that folder is made only when the process starts.
    if launch.sandbox.is_some() && launch.program.ends_with("java") {
        let java = std::mem::replace(&mut launch.program, "/bin/sh".into());
        let script = r#"exec "$0" "-Djava.io.tmpdir=$TMPDIR" "-Duser.home=$HOME" "$@""#;
        prepend(launch, ["-c".into(), script.into(), java.into()]);
    }
}

fn lacks_locale() -> bool {
    let settings = ["LC_ALL", "LC_CTYPE", "LANG"].map(std::env::var_os);
    let locale = settings.into_iter().flatten().find(|it| !it.is_empty());
    cfg!(target_os = "linux") && locale.is_none_or(|locale| locale == "C" || locale == "POSIX")
}

/// What .NET must do without in the sandbox, and what it need not do there.
const CONFINED_DOTNET: [(&str, &str); 5] = [
    // A debugger attaches through a socket.
    ("DOTNET_EnableDiagnostics", "0"),
    // Code would be mapped twice, from a file in memory as large as the machine's.
    ("DOTNET_EnableWriteXorExecute", "0"),
    ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
    ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
    ("DOTNET_NOLOGO", "1"),
];

pub(super) fn adjust_dotnet(launch: &mut Launch, is_used: bool) {
    if is_used && let Some(heap) = heap_bytes(launch) {
        set(launch, "DOTNET_GCHeapHardLimit", format!("{heap:#x}"));
    }
    if is_used && launch.sandbox.is_some() {
        for (variable, value) in CONFINED_DOTNET {
            set(launch, variable, value.into());
        }
    }
}

pub(super) fn adjust_node(launch: &mut Launch, is_used: bool) {
    if is_used && let Some(heap) = heap_bytes(launch) {
        let flag = format!("--max-old-space-size={}", (heap >> 20).max(1));
        set(launch, "NODE_OPTIONS", flag);
    }
    if is_used && let Some(sandbox) = &mut launch.sandbox {
        let packages = Vec::from_iter(sandbox.readable.iter().filter_map(|it| package_above(it)));
        sandbox.readable.extend(packages);
    }
}

/// The `package.json` that governs `path`. Recent versions of Node stop if they may not read it.
pub(crate) fn package_above(path: &Path) -> Option<PathBuf> {
    let mut candidates = path.ancestors().map(|folder| folder.join("package.json"));
    let nearest = candidates.find(|file| file.exists());
    nearest.filter(|file| file.is_file() && !file.is_symlink())
}

/// The files that a `package.json` starts, the preferred one first.
pub(super) fn node_entries(text: &str) -> Vec<String> {
    let package: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    let start = package["scripts"]["start"].as_str();
    let start = start.and_then(|line| line.strip_prefix("node "));
    let names = start.into_iter().chain(package["main"].as_str());
    names.map(str::to_owned).collect()
}

/// The TypeScript files that a `package.json` may mean, also where it names what they compile to.
pub(super) fn typescript_entries(text: &str) -> Vec<String> {
    let package: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
    let lines = [&package["scripts"]["start"], &package["main"]].map(|it| it.as_str());
    let words = lines.into_iter().flatten().flat_map(str::split_whitespace);
    let sources = words.filter_map(|word| {
        let (stem, extension) = word.trim_start_matches("./").rsplit_once('.')?;
        let extension = extension.replace("js", "ts");
        extension
            .ends_with("ts")
            .then(|| format!("{stem}.{extension}"))
    });
    let places = |name: String| {
        let inside = name.split_once('/').map(|(_, inside)| inside);
        let moved = inside.map(|it| [format!("src/{it}"), it.to_owned()]);
        [name].into_iter().chain(moved.into_iter().flatten())
    };
    sources.flat_map(places).collect()
}

/// Python's ways to learn where a file lies, to import by a name that is worked out, and to start
/// other code.
const PYTHON_LOCATORS: &str = "__file__ __path__ __spec__ __loader__ __cached__ __import__ argv \
    orig_argv path_hooks co_filename _getframe extract_stack inspect importlib pkgutil \
    pkg_resources runpy site exec eval globals subprocess multiprocessing system popen execv \
    execvp execl execlp pickle joblib torch dotenv";

pub(super) fn python_depends_on_location(_: &Path, text: &str) -> bool {
    // Only the first of a script's arguments tells where it lies.
    let text = &text.replace("argv[1:]", "");
    let takes_path = |line: &str| line.contains("from sys") && line.contains(['*', '(']);
    let names_both = |line: &str| ["sys", "path"].map(|it| has_any(line, it)) == [true; 2];
    has_any(text, PYTHON_LOCATORS)
        || [".py\"", ".py'", "sys as "]
            .iter()
            .any(|it| text.contains(it))
        || text.lines().any(|it| takes_path(it) || names_both(it))
}

const NODE_LOCATORS: &str = "__dirname __filename meta argv mainModule filename paths \
    createRequire eval child_process worker_threads cluster";

pub(super) fn node_depends_on_location(file: &Path, text: &str) -> bool {
    // Only the first two of a script's arguments tell where it lies.
    let text = &text
        .replace("argv.slice(2", "")
        .replace("argv.splice(2", "");
    let is_literal = |call: &str| {
        let name = call.split(')').next().unwrap_or_default().trim();
        name.starts_with(['"', '\'']) && name.ends_with(['"', '\'']) && !name.contains('+')
    };
    let calls = ["require(", "import("].map(|start| text.split(start).skip(1));
    let package = package_above(file).map(|it| skim::read(&it));
    has_any(text, NODE_LOCATORS)
        || ["../", ".json", "require.resolve"]
            .iter()
            .any(|it| text.contains(it))
        || !calls.into_iter().flatten().all(is_literal)
        || package.is_some_and(|it| has_any(&it, "imports exports"))
        || file.ancestors().any(|it| it.join("node_modules").exists())
}

fn has_any(text: &str, words: &str) -> bool {
    let mut words = words.split_whitespace();
    words.any(|word| text.contains(word) && skim::words(text).any(|it| it == word))
}
