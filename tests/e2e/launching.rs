//! Finding, naming and building bots, as the command line shows it.
#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::support::{Folder, Output, Running, repository, row};

fn plain() -> String {
    fs::read_to_string(repository().join("tests/bots/plain.py")).unwrap()
}

fn write_program(folder: &Folder, name: &str, text: &str) {
    fs::set_permissions(folder.write(name, text), Permissions::from_mode(0o755)).unwrap();
}

fn run_with(folder: &Folder, line: &str, variable: &str, value: &str) -> Output {
    let mut command = folder.command(line);
    command.env(variable, value);
    Running::start(command).finish()
}

#[test]
fn the_bot_that_was_named_plays_and_namesakes_keep_their_own_rows() {
    let folder = Folder::new();
    folder.write("bot 1/bot.py", plain());
    folder.write("élève/bot.py", plain());
    folder.write("bot_1/bot.py", "raise SystemExit(7)");
    folder.write("bot.py", "raise SystemExit(8)");
    write_program(
        &folder,
        "true",
        &format!("#!/usr/bin/env python3\n{}", plain()),
    );
    let result = folder.json("league 'bot 1/bot.py' bot_1/bot.py élève/bot.py true true --games 1");
    for name in ["bot 1/bot", "élève/bot", "true", "true-2"] {
        assert_eq!(row(&result, name)["games"], 4);
        assert_eq!(row(&result, name)["fault_counts"], json!({}));
    }
    assert_eq!(
        row(&result, "bot_1/bot")["fault_counts"],
        json!({"crash": 4})
    );
}

#[test]
fn a_bot_that_cannot_start_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.write("no-bit", "#!/bin/sh\n");
    folder.write("broken.c", "int main(void) { return \x1b[31m oops; }");
    write_program(&folder, "crlf", "#!/bin/sh\r\n");
    write_program(&folder, "exotic", "#!/opt/nowhere/cobol\n");
    let causes = [
        ("gone.py", "does not exist"),
        ("'python3 gone.py'", "does not exist"),
        ("no-bit", "chmod +x"),
        ("crlf", "CRLF"),
        ("exotic", "/opt/nowhere/cobol"),
        ("broken.c", "broken.c:1"),
    ];
    for (bot, cause) in causes {
        let output = folder
            .run(&format!("match {bot} builtin:random"))
            .exits(2)
            .says(cause);
        assert!(output.stdout.is_empty() && !output.stderr.contains('\x1b'));
    }
    assert!(!folder.path("broadside-runs").exists());
}

#[test]
fn a_missing_toolchain_says_what_to_install() {
    let folder = Folder::new();
    folder.write("bot.js", "");
    let line = "match bot.js builtin:random";
    run_with(&folder, line, "PATH", "/nowhere")
        .exits(2)
        .says("install Node.js");
}

#[test]
fn a_tool_in_the_bots_folder_does_not_pose_as_the_toolchain() {
    let folder = Folder::new();
    folder.write("bot.py", plain());
    write_program(&folder, "python3", "#!/bin/sh\nexit 9");
    let path = format!(".:{}", std::env::var("PATH").unwrap());
    let output = run_with(
        &folder,
        "match bot.py builtin:random --games 1 --format json",
        "PATH",
        &path,
    );
    assert_eq!(output.exits(0).json()["faults"], json!([]));
}

#[test]
fn a_build_has_a_time_limit() {
    let folder = Folder::new();
    folder.write(
        "slow/bot.toml",
        "build = 'echo started; sleep 300'\nrun = 'true'",
    );
    run_with(
        &folder,
        "match slow builtin:random",
        "BROADSIDE_BUILD_SECONDS",
        "1",
    )
    .exits(2)
    .says("time limit");
}

#[test]
fn a_cache_that_cannot_be_written_is_not_the_bots_fault() {
    let folder = Folder::new();
    folder.write("bot.c", "int main(void) { return 0; }");
    run_with(
        &folder,
        "match bot.c builtin:random",
        "BROADSIDE_CACHE",
        "bot.c/cache",
    )
    .exits(3)
    .says("BROADSIDE_CACHE");
}

#[test]
fn referees_that_start_together_share_one_build() {
    let folder = Folder::new();
    let count = folder.path("count");
    folder.write("ada/plain.py", plain());
    let build = format!(
        "echo >> {}; sleep 0.3; cp plain.py made.py",
        count.display()
    );
    folder.write(
        "ada/bot.toml",
        format!("build = '{build}'\nrun = 'python3 made.py'"),
    );
    let line = "match ada builtin:random --games 1 --no-save --format json";
    for referee in [(); 3].map(|()| folder.start(line)) {
        assert_eq!(referee.finish().exits(0).json()["faults"], json!([]));
    }
    assert_eq!(folder.read("count"), "\n");
}

#[test]
fn variants_and_given_names_have_their_own_rows_and_move_with_their_run() {
    let folder = Folder::new();
    let quitter = "import sys\nif 'quit' in sys.argv: sys.exit(1)\n";
    folder.write("a/my bot/main.py", format!("{quitter}{}", plain()));
    let file = "[[bot]]\npath = 'my bot play'\n[[bot]]\ncommand = \"'my bot' quit\"";
    folder.write("a/cup.toml", file);
    let first = folder.json("league a/cup.toml 'Deep=a/my bot --depth=3' --games 1 --out a/run");
    for (name, plays) in [
        ("my bot play", true),
        ("my bot quit", false),
        ("Deep", true),
    ] {
        assert_eq!(
            row(&first, name)["fault_counts"] == json!({}),
            plays,
            "{name}"
        );
    }
    fs::rename(folder.path("a"), folder.path("b")).unwrap();
    let second = folder.json("league --out b/run --rounds 2");
    assert_eq!(row(&second, "Deep")["games"], 4);
    let result = folder.json("match 'new=b/my bot' old=builtin:random --games 1");
    assert_eq!(row(&result, "new")["games"], row(&result, "old")["games"]);
}
