//! Compilers and runtimes work confined, threads and all.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use broadside_process::{Confinement, Launch, run};

use crate::support::*;

struct Toolchain {
    /// Holds `bin`.
    root: PathBuf,
    folder: tempfile::TempDir,
}

impl Toolchain {
    /// The installation that holds the program `name` on the PATH.
    fn of(name: &str) -> Option<Self> {
        let path = output_of("sh", &["-c", &format!("command -v {name}")]);
        Self::holding(name, path.and_then(|path| fs::canonicalize(path).ok()))
    }

    fn holding(name: &str, program: Option<PathBuf>) -> Option<Self> {
        if program.is_none() {
            skip(&format!("{name} is not installed"));
        }
        let root = program?.ancestors().nth(2)?.into();
        let folder = tempfile::tempdir().unwrap();
        (!no_sandbox()).then_some(Self { root, folder })
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn launch(&self, script: &str, writable: Vec<PathBuf>) -> Launch {
        let mut path = OsString::from(self.root.join("bin"));
        path.push(":/usr/bin:/bin");
        let readable = vec![self.root.clone(), self.folder.path().into()];
        Launch {
            dir: self.folder.path().into(),
            env: vec![("PATH".into(), path)],
            memory: Some(512 * MIB),
            sandbox: Some(Confinement {
                readable,
                writable,
                ..Confinement::default()
            }),
            ..shell(script)
        }
    }

    fn build(&self, script: &str) {
        let launch = self.launch(script, vec![self.folder.path().into()]);
        let finished = run(&launch, ms(120_000)).unwrap();
        assert!(
            matches!(finished.outcome, Ok(exit) if exit.success()),
            "{finished:?}"
        );
    }

    /// Behind a launcher too, where a bot cannot read its own folder in `/proc`.
    fn plays(&self, command: &str) {
        for script in [format!("exec {command}"), format!("{command}; exit")] {
            let mut bot = spawn(&self.launch(&script, Vec::new()));
            assert_eq!(answer(&mut bot, ""), "ready");
            assert_eq!(log_of(&mut bot), "");
        }
    }
}

#[test]
fn python_from_a_version_manager() {
    let program = real_python("python3");
    let Some(tools) = Toolchain::holding("python3", program.clone()) else {
        return;
    };
    tools.write("helper.py", "import asyncio, json, random, tempfile\ntempfile.TemporaryFile()\nasyncio.run(asyncio.sleep(0))");
    tools.write(
        "bot.py",
        "import helper, threading\nthreading.Thread(target=print, args=['{ready}']).start()",
    );
    tools.plays(&format!("{} bot.py", program.unwrap().display()));
}

#[test]
fn a_program_that_is_still_open_for_writing_starts_once_it_is_closed() {
    let Some(tools) = Toolchain::of("sh") else {
        return;
    };
    let program = tools.folder.path().join("shell");
    fs::copy("/bin/sh", &program).unwrap();
    let writer = fs::File::options().append(true).open(&program).unwrap();
    std::thread::spawn(|| {
        std::thread::sleep(ms(30));
        drop(writer);
    });
    let launch = Launch {
        program,
        ..tools.launch("echo {$(echo forked)}", Vec::new())
    };
    assert_eq!(answer(&mut spawn(&launch), ""), "forked");
}

#[test]
fn node() {
    let Some(tools) = Toolchain::of("node") else {
        return;
    };
    let code = "require('readline').createInterface({input: process.stdin}).on('line', () =>
        require('fs').readFile(__filename, () => console.log('{ready}')))";
    tools.write("bot.js", code);
    tools.plays("node bot.js");
}

#[test]
fn java() {
    let Some(tools) = Toolchain::of("javac") else {
        return;
    };
    let code = r#"class Bot { public static void main(String[] args) {
        new java.util.Scanner(System.in).nextLine();
        new Thread(() -> System.out.println("{ready}")).start(); } }"#;
    tools.write("Bot.java", code);
    tools.build("javac Bot.java");
    tools.plays("java Bot");
}

#[test]
fn c_and_cpp_through_make() {
    let Some(tools) = Toolchain::of("g++").and(Toolchain::of("make")) else {
        return;
    };
    tools.write(
        "c.c",
        "#include <stdio.h>\nint main(void) { puts(\"{ready}\"); }",
    );
    let code = "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { puts(\"{ready}\"); }).join(); }";
    tools.write("cpp.cpp", code);
    tools.write("Makefile", "LDLIBS = -pthread\nall: c cpp\n\tmkdir -p out && cp -p c out && install cpp out && touch all");
    tools.build("make -j2");
    tools.plays("out/c");
    tools.plays("out/cpp");
}

#[test]
fn rust_through_cargo() {
    let root = output_of("rustc", &["--print", "sysroot"]);
    let program = root.map(|root| Path::new(&root).join("bin/rustc"));
    let Some(tools) = Toolchain::holding("rustc", program) else {
        return;
    };
    let manifest = "[package]\nname = 'bot'\nedition = '2021'\n[[bin]]\nname = 'bot'\npath = 'bot.rs'\n[workspace]";
    tools.write("Cargo.toml", manifest);
    tools.write(
        "bot.rs",
        r#"fn main() { std::thread::spawn(|| println!("{{ready}}")).join().unwrap() }"#,
    );
    tools.build("cargo build --offline");
    tools.plays("target/debug/bot");
}

#[test]
fn go() {
    let Some(tools) = Toolchain::of("go") else {
        return;
    };
    tools.write(
        "bot.go",
        "package main\nimport \"os\"\nfunc main() { os.Stdout.WriteString(\"{ready}\\n\") }",
    );
    tools.build("go build -o bot bot.go");
    tools.plays("./bot");
}
