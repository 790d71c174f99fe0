#![allow(dead_code, reason = "each test program uses a part")]

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use broadside_process::{Failure, Launch, Process, Stall, sandbox_support};

pub const MIB: u64 = 1 << 20;
/// A limit that only a broken referee lets a test reach.
pub const AMPLE: Option<Duration> = Some(Duration::from_secs(30));

const PRELUDE: &str = r#"
import os, sys, time
def reply(text=""): os.write(1, ("{%s}\n" % (text,)).encode())
def requests(): return iter(sys.stdin.readline, "")
def wait_for(path):
    while not os.path.exists(path): time.sleep(0.01)
def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: pass
"#;

pub fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// The interpreter itself, not a version manager's shim. The system's can be run by any user.
pub fn interpreter() -> &'static Path {
    static PYTHON: OnceLock<PathBuf> = OnceLock::new();
    PYTHON.get_or_init(|| {
        let mut names = ["/usr/bin/python3", "python3", "python"].into_iter();
        names.find_map(real_python).expect("no Python 3")
    })
}

pub fn real_python(name: &str) -> Option<PathBuf> {
    let path = output_of(name, &["-c", "import sys; print(sys.executable)"])?;
    // `cmd` cannot start a program by the form that this gives on Windows.
    match cfg!(windows) {
        true => Some(path.into()),
        false => Path::new(&path).canonicalize().ok(),
    }
}

pub fn output_of(program: &str, args: &[&str]) -> Option<String> {
    let output = Command::new(program).args(args).output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    output.status.success().then(|| text.trim().to_owned())
}

pub fn launch(program: impl Into<PathBuf>, args: &[&str]) -> Launch {
    Launch {
        args: args.iter().map(Into::into).collect(),
        ..Launch::new(program, "/")
    }
}

pub fn python(code: &str) -> Launch {
    launch(interpreter(), &["-IS", "-c", &format!("{PRELUDE}{code}")])
}

pub fn shell(script: &str) -> Launch {
    launch("/bin/sh", &["-c", script])
}

/// `inner` as the child of a shell that stays.
pub fn behind_launcher(inner: Launch) -> Launch {
    let mut outer = shell(r#""$0" "$@"; exit $?"#);
    outer.args.push(inner.program.into());
    outer.args.extend(inner.args);
    outer
}

pub fn confined(mut launch: Launch) -> Launch {
    let installation = interpreter().ancestors().nth(2).unwrap();
    let sandbox = launch.sandbox.get_or_insert_default();
    sandbox.readable.push(installation.into());
    launch.memory.get_or_insert(1024 * MIB);
    launch
}

/// Lets a test be skipped aloud on a user's machine, but never in CI.
pub fn skip(why: &str) {
    assert!(std::env::var_os("CI").is_none(), "{why}");
    // Not `eprintln`, which the test harness would swallow.
    let _ = writeln!(std::io::stderr(), "skipped: {why}");
}

pub fn no_sandbox() -> bool {
    sandbox_support().inspect_err(|why| skip(why)).is_err()
}

/// `launch` as it is and, where possible, confined.
pub fn both_ways(launch: Launch) -> Vec<Launch> {
    let second = (!no_sandbox()).then(|| confined(launch.clone()));
    [launch].into_iter().chain(second).collect()
}

pub fn spawn(launch: &Launch) -> Process {
    Process::spawn(launch).unwrap()
}

/// Has an opponent of `idle` think until the shell's `condition` holds.
pub fn wait_beside(condition: &str, idle: &mut Process) {
    let mut bot = spawn(&shell(&format!(
        "until {condition}; do sleep 0.01; done; echo {{}}"
    )));
    bot.ask(b"\n", AMPLE, &mut [idle]).unwrap();
}

pub fn log_of(bot: &mut Process) -> String {
    bot.drain_log();
    bot.take_log().into_iter().map(|chunk| chunk.text).collect()
}

/// Sends a line, and returns what stands between the braces of the reply.
#[track_caller]
pub fn answer(bot: &mut Process, request: &str) -> String {
    if let Err(failure) = bot.ask(format!("{request}\n").as_bytes(), AMPLE, &mut []) {
        panic!("{failure:?}\n{}", log_of(bot));
    }
    let reply = String::from_utf8_lossy(bot.reply());
    reply[1..reply.len() - 1].to_owned()
}

/// A bot that has given its first reply, and so is past its start.
#[track_caller]
pub fn started(launch: &Launch) -> Process {
    let mut bot = spawn(launch);
    answer(&mut bot, "0");
    bot
}

#[track_caller]
pub fn failure(bot: &mut Process, limit: Option<Duration>) -> Failure {
    bot.ask(b"1\n", limit, &mut []).unwrap_err()
}

/// Sends `request`, which the bot must fail to answer within `millis`.
#[track_caller]
pub fn stall(bot: &mut Process, request: &str, millis: u64) -> Stall {
    match bot.ask(request.as_bytes(), Some(ms(millis)), &mut []) {
        Err(Failure::Timeout(stall)) => stall,
        other => panic!("not a timeout: {other:?}"),
    }
}

/// The limit that the bot passes within a few requests.
#[track_caller]
pub fn excess(launch: &Launch) -> String {
    let mut bot = spawn(launch);
    match (0..3).find_map(|_| bot.ask(b"1\n", AMPLE, &mut []).err()) {
        Some(Failure::Resources(excess)) => excess.to_string(),
        other => panic!("no limit was passed: {other:?}\n{}", log_of(&mut bot)),
    }
}

/// Whether a process exists, even as a zombie.
pub fn exists(pid: &str) -> bool {
    Path::new("/proc").join(pid).exists()
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < ms(15_000), "never happened: {what}");
        std::thread::sleep(ms(5));
    }
}
