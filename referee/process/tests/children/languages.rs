//! Compilers and runtimes work confined, threads and all.

use std::fs;
use std::path::{Path, PathBuf};

use broadside_process::{Confinement, Launch, run};

use crate::support::*;

fn on_path(name: &str) -> Option<PathBuf> {
    fs::canonicalize(output_of("sh", &["-c", &format!("command -v {name}")])?).ok()
}

/// Writes `files` and runs `build`, then plays each of `bots`. All are confined to the files'
/// folder and the installation that holds `program`.
fn works(program: Option<PathBuf>, files: &[(&str, &str)], build: &str, bots: &[&str]) {
    let Some(program) = program.filter(|_| !no_sandbox()) else {
        return skip(&format!("no sandbox, or no tools for {}", files[0].0));
    };
    let root = program.ancestors().nth(2).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let path = format!("{}/bin:/usr/bin:/bin", root.display());
    let launch = |script: &str, writable| Launch {
        dir: folder.path().into(),
        env: vec![("PATH".into(), path.clone().into())],
        memory: Some(512 * MIB),
        sandbox: Some(Confinement {
            readable: vec![root.into(), folder.path().into()],
            writable,
            ..Confinement::default()
        }),
        ..shell(script)
    };
    let finished = run(&launch(build, vec![folder.path().into()]), ms(120_000)).unwrap();
    let built = matches!(finished.outcome, Ok(exit) if exit.success());
    assert!(built, "{finished:?}");
    for command in bots {
        // Behind a launcher too, where a bot cannot read its own folder in `/proc`.
        for script in [format!("exec {command}"), format!("{command}; exit")] {
            let mut bot = spawn(&launch(&script, Vec::new()));
            assert_eq!(answer(&mut bot, ""), "ready");
            assert_eq!(log_of(&mut bot), "");
        }
    }
}

#[test]
fn python_from_a_version_manager() {
    let helper = "import asyncio, json, random, tempfile\ntempfile.TemporaryFile()\nasyncio.run(asyncio.sleep(0))";
    let code = "import helper, threading\nthreading.Thread(target=print, args=['{ready}']).start()";
    let program = real_python("python3");
    let command = format!("{} bot.py", program.clone().unwrap_or_default().display());
    let files = [("bot.py", code), ("helper.py", helper)];
    works(program, &files, "", &[&command]);
}

#[test]
fn a_program_that_is_still_open_for_writing_starts_once_it_is_closed() {
    if no_sandbox() {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("shell");
    fs::copy("/bin/sh", &program).unwrap();
    let writer = fs::File::options().append(true).open(&program).unwrap();
    std::thread::spawn(|| {
        std::thread::sleep(ms(30));
        drop(writer);
    });
    let mut launch = confined(launch(&program, &["-c", "echo {$(echo forked)}"]));
    launch.sandbox.as_mut().unwrap().readable.push(program);
    assert_eq!(answer(&mut spawn(&launch), ""), "forked");
}

#[test]
fn node() {
    let code = "require('readline').createInterface({input: process.stdin}).on('line', () =>
        require('fs').readFile(__filename, () => console.log('{ready}')))";
    works(on_path("node"), &[("bot.js", code)], "", &["node bot.js"]);
}

#[test]
fn java() {
    let code = r#"class Bot { public static void main(String[] args) {
        new java.util.Scanner(System.in).nextLine();
        new Thread(() -> System.out.println("{ready}")).start(); } }"#;
    let files = [("Bot.java", code)];
    works(on_path("javac"), &files, "javac Bot.java", &["java Bot"]);
}

#[test]
fn c_and_cpp_through_make() {
    let c = "#include <stdio.h>\nint main(void) { puts(\"{ready}\"); }";
    let cpp = "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"{ready}\"); }).join(); }";
    let makefile = "LDLIBS = -pthread\nall: c cpp\n\tmkdir -p out && cp -p c out && install cpp out && touch all";
    let files = [("cpp.cpp", cpp), ("c.c", c), ("Makefile", makefile)];
    let make = on_path("g++").and(on_path("make"));
    works(make, &files, "make -j2", &["out/c", "out/cpp"]);
}

#[test]
fn rust_through_cargo() {
    let root = output_of("rustc", &["--print", "sysroot"]);
    let rustc = root.map(|root| Path::new(&root).join("bin/rustc"));
    let manifest = "[package]\nname = 'bot'\nedition = '2021'\n[[bin]]\nname = 'bot'\npath = 'bot.rs'\n[workspace]";
    let code = r#"fn main() { std::thread::spawn(|| println!("{{ready}}")).join().unwrap() }"#;
    let files = [("bot.rs", code), ("Cargo.toml", manifest)];
    works(
        rustc,
        &files,
        "cargo build --offline",
        &["target/debug/bot"],
    );
}

#[test]
fn go() {
    let code = "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"{ready}\\n\") }";
    let files = [("bot.go", code)];
    works(on_path("go"), &files, "go build -o bot bot.go", &["./bot"]);
}
