//! Runs `broadside` in a folder of its own.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};
use wait_timeout::ChildExt;

pub const RULE_SETS: [&str; 8] = [
    "salvo", "ring", "sighting", "moving", "duel", "classic", "russian", "skirmish",
];

/// The name that Python has on this system.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// Whether the clock charges a bot for the time in which other tests have the cores.
pub const CHARGES_WALL_TIME: bool = !cfg!(target_os = "linux");

/// Only there so that a hang fails the test rather than the whole suite.
const PATIENCE: Duration = Duration::from_secs(600);

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The path of a file in `tests/bots`, quoted for a line given to [`Folder::run`].
pub fn bot(file: &str) -> String {
    quoted(&repository().join("tests/bots").join(file).to_string_lossy())
}

/// A command line that runs a Python bot of `tests/bots` with arguments, quoted likewise.
pub fn python(file: &str, arguments: &str) -> String {
    quoted(&format!("python3 {} {arguments}", bot(file)))
}

pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into_owned()
}

/// The usual `PATH`, after the folders in `first` and that of `broadside`.
pub fn path_with(first: impl IntoIterator<Item = PathBuf>) -> std::ffi::OsString {
    let program = std::path::absolute(env!("CARGO_BIN_EXE_broadside")).unwrap();
    let usual = std::env::var_os("PATH").unwrap_or_default();
    let folders = first
        .into_iter()
        .chain(program.parent().map(Path::to_owned));
    std::env::join_paths(folders.chain(std::env::split_paths(&usual))).unwrap()
}

/// At any depth, in order.
pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let files_of = |path: PathBuf| match path.is_dir() {
        true => files_under(&path),
        false => vec![path],
    };
    let mut files = Vec::from_iter(paths.flat_map(files_of));
    files.sort();
    files
}

/// Waits for something that should happen soon.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    // Under Wine, each process takes a second or so to start.
    let (begun, seconds) = (Instant::now(), if cfg!(windows) { 300 } else { 45 });
    while !holds() {
        assert!(
            begun.elapsed() < Duration::from_secs(seconds),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// True, aloud, if `need` is not met. CI must have everything, so there it panics instead.
pub fn lacks(need: Result<(), impl std::fmt::Display>) -> bool {
    if let Err(lack) = &need {
        assert!(std::env::var_os("CI").is_none(), "no skip in CI: {lack}");
        // Not `eprintln`, which the harness would swallow.
        let _ = writeln!(std::io::stderr(), "skipped: {lack}");
    }
    need.is_err()
}

/// The same, for a need that is met if `probe` succeeds.
pub fn skip_unless(probe: &mut Command, needed: &str) -> bool {
    lacks(match probe.output() {
        Ok(output) if output.status.success() => Ok(()),
        _ => Err(format!("this test needs {needed}")),
    })
}

/// The current folder of a test, and its `TMPDIR`.
pub struct Folder(TempDir, TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap(), TempDir::new().unwrap())
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.0.path().join(inside)
    }

    pub fn write(&self, inside: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(inside);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, inside: &str) -> String {
        fs::read_to_string(self.path(inside)).unwrap()
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_broadside"));
        command
            .args(shlex::split(line).unwrap())
            .current_dir(self.0.path())
            .env(
                "BROADSIDE_CACHE",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            )
            .env("PATH", path_with([]))
            .env(if cfg!(windows) { "TMP" } else { "TMPDIR" }, self.1.path())
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .env_remove("PYTHONUNBUFFERED")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn start(&self, line: &str) -> Running {
        Running::start(self.command(line))
    }

    pub fn run(&self, line: &str) -> Output {
        self.start(line).finish()
    }

    /// No scratch file is left, nor (where `/proc` tells) a process that was started here.
    #[track_caller]
    pub fn assert_nothing_left(&self) {
        let is_here = |process: fs::DirEntry| {
            fs::read_link(process.path().join("cwd"))
                .is_ok_and(|cwd| [&self.0, &self.1].iter().any(|it| cwd.starts_with(it)))
        };
        let processes = || fs::read_dir("/proc").into_iter().flatten().flatten();
        eventually(|| !processes().any(is_here));
        eventually(|| fs::read_dir(self.1.path()).unwrap().next().is_none());
    }

    /// Runs a command that must succeed, with `--format json`.
    pub fn json(&self, line: &str) -> Value {
        self.run(&format!("{line} --format json")).exits(0).json()
    }
}

pub struct Running {
    pub child: Child,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
}

impl Running {
    pub fn start(mut command: Command) -> Running {
        let [stdout, stderr] = [(); 2].map(|()| NamedTempFile::new().unwrap());
        let sink = |file: &NamedTempFile| File::create(file.path()).unwrap();
        command
            .stdin(Stdio::null())
            .stdout(sink(&stdout))
            .stderr(sink(&stderr));
        Running {
            child: command.spawn().unwrap(),
            stdout,
            stderr,
        }
    }

    pub fn finish(mut self) -> Output {
        let status = self
            .child
            .wait_timeout(PATIENCE)
            .unwrap()
            .expect("the command hung");
        let text =
            |file: &NamedTempFile| String::from_utf8(fs::read(file.path()).unwrap()).unwrap();
        Output {
            code: status.code(),
            stdout: text(&self.stdout),
            stderr: text(&self.stderr),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[derive(Debug)]
pub struct Output {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    #[track_caller]
    pub fn exits(self, code: i32) -> Output {
        assert_eq!(self.code, Some(code), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Checks that stderr holds `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Output {
        assert!(
            self.stderr.contains(words),
            "no `{words}` in:\n{}",
            self.stderr
        );
        self
    }

    /// Checks that stdout holds `words`.
    #[track_caller]
    pub fn prints(self, words: &str) -> Output {
        assert!(
            self.stdout.contains(words),
            "no `{words}` in:\n{}",
            self.stdout
        );
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}

/// One bot's row of the `standings` in a JSON result.
#[track_caller]
pub fn row<'a>(result: &'a Value, name: &str) -> &'a Value {
    let mut rows = result["standings"].as_array().unwrap().iter();
    rows.find(|row| row["name"] == name)
        .unwrap_or_else(|| panic!("no {name} in {result}"))
}

/// A JSON result without the name of its run, which is all that may differ between equal runs.
pub fn without_run(mut result: Value) -> Value {
    result.as_object_mut().unwrap().remove("run").unwrap();
    result
}
