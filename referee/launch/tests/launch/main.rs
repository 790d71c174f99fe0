//! Bots as people hand them in, each prepared and then really run.
#![cfg(unix)]

mod builds;
mod changes;
mod cmake;
mod csharp;
mod folders;
mod guesses;
mod ides;
mod naming;
mod packages;
mod scripts;
mod typescript;
mod variants;

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use broadside_launch::{Error, Options, Prepared, Source, prepare_in};
use tempfile::TempDir;

/// A folder of bots, with a build cache of its own.
struct Bots {
    dir: TempDir,
    cache: TempDir,
    /// A launch needs the frozen copy that these keep.
    prepared: Mutex<Vec<Prepared>>,
}

impl Bots {
    /// Each of `files` is written as `path: content`.
    fn with(files: &[&str]) -> Self {
        let bots = Self {
            dir: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
            prepared: Mutex::default(),
        };
        for file in files {
            let (name, content) = file.split_once(':').unwrap();
            bots.write(name, content.trim_start_matches(' '));
        }
        bots
    }

    fn path(&self, name: &str) -> PathBuf {
        self.dir.path().canonicalize().unwrap().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    fn allow_running(&self, name: &str) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn link(&self, name: &str, target: impl AsRef<Path>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    fn source(&self, text: &str) -> Source {
        Source::parse(text, self.dir.path()).unwrap()
    }

    fn prepare(&self, text: &str, sandbox: bool) -> Result<Prepared, Error> {
        let options = Options {
            sandbox,
            memory: sandbox.then_some(1 << 30),
            ..Options::default()
        };
        let source = Source::parse(text, self.dir.path())?;
        prepare_in(&source, &options, Some(self.cache.path()))
    }

    fn launch(&self, text: &str, sandbox: bool) -> broadside_process::Launch {
        let prepared = self.prepare(text, sandbox).expect(text);
        self.prepared.lock().unwrap().push(prepared.clone());
        prepared.launch
    }

    /// Where the executable of a built bot is in the cache.
    fn cached(&self, text: &str, sandbox: bool) -> PathBuf {
        let frozen = self.launch(text, sandbox).program;
        let build = frozen.ancestors().nth(2).unwrap().file_name().unwrap();
        self.cache.path().join("builds").join(build).join("out/bot")
    }

    /// What the bot prints.
    fn output(&self, text: &str, sandbox: bool) -> String {
        let launch = self.launch(text, sandbox);
        let finished = broadside_process::run(&launch, Duration::from_secs(60)).unwrap();
        finished.output.trim().to_owned()
    }

    /// Asserts what the bot prints, free and confined.
    #[track_caller]
    fn assert_prints(&self, text: &str, expected: &str) {
        assert_eq!(self.output(text, false), expected, "{text}");
        if can_confine() {
            assert_eq!(self.output(text, true), expected, "{text}, confined");
        }
    }

    /// Asserts that the bot is refused through its own fault, with each of `causes` named.
    #[track_caller]
    fn assert_refused(&self, text: &str, causes: &[&str]) {
        match self.prepare(text, false) {
            Err(Error::Bot(message)) => assert_mentions(&message, causes),
            other => panic!("{text} gave {other:?}"),
        }
    }
}

#[track_caller]
fn assert_mentions(message: &str, parts: &[&str]) {
    for part in parts {
        assert!(message.contains(part), "no {part:?} in: {message}");
    }
}

/// Aloud on a user's machine, and never in CI.
fn skip(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "no skip in CI: {why}");
    // Not `eprintln`, which the harness would swallow.
    let _ = writeln!(std::io::stderr(), "skipped: {why}");
}

fn can_confine() -> bool {
    let support = broadside_process::sandbox_support();
    support.inspect_err(|lack| skip(lack)).is_ok()
}

fn has(tool: &str) -> bool {
    let found = Command::new(tool).arg("--version").output();
    let missing = |_: &_| skip(&format!("{tool} is not installed"));
    found.inspect_err(missing).is_ok()
}
