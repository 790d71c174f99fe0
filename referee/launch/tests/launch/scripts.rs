use std::path::PathBuf;
use std::process::Command;

use broadside_launch::{Error, NamedBy, ToolProblem};

use crate::{Bots, assert_mentions, can_confine, has};

#[test]
fn the_one_that_was_named_runs() {
    let bots = Bots::with(&[
        "bot 1/bot.py: print('space')",
        "bot_1/bot.py: print('underscore')",
        "élève/bot.py: print('accent')",
        "bot.py: print('here')",
        "cat: #!/bin/sh\necho mine",
        "-x.py: print('dash')",
    ]);
    bots.allow_running("cat");
    bots.assert_prints("bot 1/bot.py", "space");
    bots.assert_prints("bot_1", "underscore");
    bots.assert_prints("élève", "accent");
    bots.assert_prints("cat", "mine");
    bots.assert_prints("-x.py", "dash");
}

#[test]
fn files_run_in_their_folder_and_commands_in_the_callers() {
    let bots = Bots::with(&["in/where.py: import os; print(os.getcwd() + '/')"]);
    bots.assert_prints("in/where.py", bots.path("in/").to_str().unwrap());
    bots.assert_prints("python3 in/where.py", bots.path("").to_str().unwrap());
}

#[test]
fn a_command_is_split_but_no_shell_runs_it() {
    let bots = Bots::with(&["my bot.py: import sys; print(sys.argv[1:])"]);
    let line = "python3 'my bot.py' $HOME ; \"a b\" *";
    bots.assert_prints(line, "['$HOME', ';', 'a b', '*']");
}

#[test]
fn python_is_left_to_buffer_its_output() {
    let bots = Bots::with(&["bot.py:"]);
    let launch = bots.launch("bot.py", false);
    assert!(
        matches!(&launch.args[..], [script] if std::path::Path::new(script).ends_with("bot.py"))
    );
    assert!(
        launch
            .env
            .iter()
            .all(|(name, _)| name != "PYTHONUNBUFFERED")
    );
}

#[test]
fn the_first_line_picks_the_interpreter() {
    let bots = Bots::with(&[
        "plain: #!/usr/bin/env python3\nprint('plain')",
        "flags: #!/usr/bin/env -S A=b python3 -O\nimport os; print(__debug__, os.environ['A'])",
        "launcher: #!/bin/sh\nexec python3 -c 'print(6 * 7)'",
    ]);
    for (name, expected) in [("plain", "plain"), ("flags", "False b"), ("launcher", "42")] {
        bots.allow_running(name);
        bots.assert_prints(name, expected);
    }
}

#[test]
fn python_runs_however_it_was_saved() {
    let bots = Bots::with(&[
        "crlf.py: #!/usr/bin/env python3\r\nprint('ok')\r\n",
        "BOM.PY: \u{feff}print('ok')",
        "abroad.py: #!/Users/ada/venv/bin/python3.9\nprint('ok')",
    ]);
    let wide = "\u{feff}print('ok')\r\n".encode_utf16();
    bots.write("wide.py", Vec::from_iter(wide.flat_map(u16::to_le_bytes)));
    for name in ["crlf.py", "BOM.PY", "abroad.py", "wide.py"] {
        bots.assert_prints(name, "ok");
    }
}

#[test]
fn what_cannot_start_is_refused_with_the_cause() {
    let bots = Bots::with(&[
        "no-bit: #!/bin/sh\n",
        "crlf: #!/bin/sh\r\n",
        "essay.pdf: %PDF",
        "bot.exe: MZx\0",
    ]);
    bots.allow_running("crlf");
    bots.assert_refused("no-bit", &["chmod +x"]);
    bots.assert_refused("./no-bit --fast", &["chmod +x"]);
    bots.assert_refused("crlf", &["CRLF"]);
    bots.assert_refused("essay.pdf", &["cannot tell how to run"]);
    bots.assert_refused("bot.exe", &["compiled for windows"]);
}

#[test]
fn a_missing_tool_is_reported_with_who_named_it() {
    let bots = Bots::with(&[
        "exotic: #!/usr/bin/env no-such-interpreter\n",
        "run/bot.toml: run = 'python0.1 -c pass'",
        "build/bot.toml: build = 'gcc-0 a.c'",
    ]);
    bots.allow_running("exotic");
    let shebang = NamedBy::Shebang(bots.path("exotic"));
    for (text, tool, named_by) in [
        ("exotic", "no-such-interpreter", shebang),
        ("run", "python0.1", NamedBy::BotToml),
        ("build", "gcc-0", NamedBy::BotToml),
        ("python0.1 -c pass", "python0.1", NamedBy::CommandLine),
    ] {
        let Err(Error::Toolchain(lack)) = bots.prepare(text, false) else {
            panic!("{text} lacks no tool");
        };
        assert_mentions(&lack.to_string(), &[tool, "install"]);
        assert!(matches!(lack.problem, ToolProblem::Missing(_)));
        assert_eq!((lack.tool, lack.named_by), (tool.into(), named_by));
    }
}

#[test]
fn a_virtual_environment_is_used() {
    let bots = Bots::with(&["ada/bot.py: import extra, sys; print(sys.prefix != sys.base_prefix)"]);
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip"])
        .arg(bots.path("ada/.venv"));
    assert!(venv.status().unwrap().success());
    let mut versions = bots.path("ada/.venv/lib").read_dir().unwrap();
    let version = versions.next().unwrap().unwrap();
    std::fs::write(version.path().join("site-packages/extra.py"), "").unwrap();
    for text in ["ada", "ada/bot.py", "ada/.venv/bin/python ada/bot.py"] {
        bots.assert_prints(text, "True");
    }
}

#[test]
fn an_environment_from_another_machine_still_gives_its_packages() {
    let bots = Bots::with(&[
        "ada/bot.py: import extra",
        "ada/venv/pyvenv.cfg: home = C:\\Python312",
        "ada/venv/Lib/site-packages/extra.py: print('extra')",
    ]);
    bots.assert_prints("ada", "extra");
}

#[test]
fn node_runs_what_its_package_starts() {
    let bots = Bots::with(&[
        r#"ada/package.json: {"type":"module","scripts":{"start":"node src/go.js"}}"#,
        "ada/src/go.js: import word from 'dep'; console.log(word);",
        "ada/index.js:",
        "ada/node_modules/dep/index.js: module.exports = 'ok';",
        "package.json: {}",
        "alone.js: console.log(require('node:path').sep);",
    ]);
    if has("node") {
        bots.assert_prints("ada", "ok");
        bots.assert_prints("alone.js", "/");
    }
}

#[test]
fn preparing_a_confined_bot_runs_nothing_of_it_and_grants_nothing_that_it_asks_for() {
    let bots = Bots::with(&[
        "bob/bin/python3: #!/bin/sh\n",
        "bob/pyvenv.cfg: home = /usr/bin",
    ]);
    let tripwire = format!("#!/bin/sh\ntouch {}\n", bots.path("ran").display());
    bots.write("own/.venv/bin/python", &tripwire);
    let bin = bots.path("bob/bin").display().to_string();
    bots.write("own/.venv/pyvenv.cfg", format!("home = {bin}"));
    bots.link("own/.venv/lib", bots.path("bob"));
    bots.write("own/bot.py", "");
    bots.write("named/python3", &tripwire);
    bots.write("named/bot.toml", "run = './python3'");
    bots.write("line.py", format!("#!{bin}/python3\n"));
    for program in ["own/.venv/bin/python", "named/python3", "bob/bin/python3"] {
        bots.allow_running(program);
    }
    for name in ["own", "named", "line.py"] {
        let launch = bots.launch(name, true);
        let mut readable = launch.sandbox.unwrap().readable;
        readable.retain(|path| path.starts_with(bots.path("")));
        let is_own = |path: &PathBuf| path.starts_with(bots.path(name));
        assert!(readable.iter().all(is_own), "{readable:?}");
        assert!(!readable.is_empty());
    }
    assert!(!bots.path("ran").exists());
}

#[test]
fn a_confined_file_does_not_see_its_neighbours() {
    let bots = Bots::with(&["bot.py: import helper", "helper.py: print('helped')"]);
    assert_eq!(bots.output("bot.py", false), "helped");
    if can_confine() {
        assert_mentions(&bots.output("bot.py", true), &["Error"]);
    }
}
