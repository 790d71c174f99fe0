use std::process::Command;

use broadside_launch::Error;

use crate::{Desk, assert_mentions, can_confine, has};

#[test]
fn the_one_that_was_named_runs() {
    let desk = Desk::with(&[
        ("bot 1/bot.py", "print('space')"),
        ("bot_1/bot.py", "print('underscore')"),
        ("élève/bot.py", "print('accent')"),
        ("bot.py", "print('here')"),
        ("cat", "#!/bin/sh\necho mine"),
        ("-x.py", "print('dash')"),
    ]);
    desk.allow_running("cat");
    desk.assert_prints("bot 1/bot.py", "space");
    desk.assert_prints("bot_1", "underscore");
    desk.assert_prints("élève", "accent");
    desk.assert_prints("cat", "mine");
    desk.assert_prints("-x.py", "dash");
}

#[test]
fn files_run_in_their_folder_and_commands_in_the_callers() {
    let desk = Desk::with(&[("in/where.py", "import os; print(os.getcwd() + '/')")]);
    desk.assert_prints("in/where.py", desk.path("in/").to_str().unwrap());
    desk.assert_prints("python3 in/where.py", desk.path("").to_str().unwrap());
}

#[test]
fn a_command_is_split_but_no_shell_runs_it() {
    let desk = Desk::with(&[("my bot.py", "import sys; print(sys.argv[1:])")]);
    desk.assert_prints(
        "python3 'my bot.py' $HOME ; \"a b\" *",
        "['$HOME', ';', 'a b', '*']",
    );
}

#[test]
fn python_is_left_to_buffer_its_output() {
    let desk = Desk::with(&[("bot.py", "")]);
    let launch = desk.prepare("bot.py", false).unwrap().launch;
    assert_eq!(launch.args, [desk.path("bot.py")]);
    assert!(launch.env.is_empty());
}

#[test]
fn the_first_line_picks_the_interpreter() {
    let desk = Desk::with(&[
        ("plain", "#!/usr/bin/env python3\nprint('plain')"),
        (
            "flags",
            "#!/usr/bin/env -S A=b python3 -O\nimport os; print(__debug__, os.environ['A'])",
        ),
        ("launcher", "#!/bin/sh\nexec python3 -c 'print(6 * 7)'"),
    ]);
    for (name, expected) in [("plain", "plain"), ("flags", "False b"), ("launcher", "42")] {
        desk.allow_running(name);
        desk.assert_prints(name, expected);
    }
}

#[test]
fn python_runs_however_it_was_saved() {
    let desk = Desk::with(&[
        ("crlf.py", "#!/usr/bin/env python3\r\nprint('ok')\r\n"),
        ("BOM.PY", "\u{feff}print('ok')"),
        ("abroad.py", "#!/Users/ada/venv/bin/python3.9\nprint('ok')"),
    ]);
    let wide = "\u{feff}print('ok')\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes);
    desk.write("wide.py", wide.collect::<Vec<u8>>());
    for name in ["crlf.py", "BOM.PY", "abroad.py", "wide.py"] {
        desk.assert_prints(name, "ok");
    }
}

#[test]
fn what_cannot_start_is_refused_with_the_cause() {
    let desk = Desk::with(&[
        ("no-bit", "#!/bin/sh\n"),
        ("crlf", "#!/bin/sh\r\n"),
        ("exotic", "#!/usr/bin/env no-such-interpreter\n"),
        ("essay.pdf", "%PDF"),
        ("bot.exe", "MZx\0"),
    ]);
    desk.allow_running("crlf");
    desk.allow_running("exotic");
    desk.assert_refused("no-bit", &["chmod +x"]);
    desk.assert_refused("./no-bit --fast", &["chmod +x"]);
    desk.assert_refused("crlf", &["CRLF"]);
    desk.assert_refused("essay.pdf", &["cannot tell how to run"]);
    desk.assert_refused("bot.exe", &["compiled for windows"]);
    let Err(Error::Toolchain(message)) = desk.prepare("exotic", false) else {
        panic!("a missing interpreter is the machine's lack");
    };
    assert_mentions(&message, &["no-such-interpreter", "install"]);
}

#[test]
fn a_virtual_environment_is_used() {
    let desk = Desk::with(&[(
        "ada/bot.py",
        "import extra, sys; print(sys.prefix != sys.base_prefix)",
    )]);
    let mut venv = Command::new("python3");
    venv.args(["-m", "venv", "--without-pip"])
        .arg(desk.path("ada/.venv"));
    assert!(venv.status().unwrap().success());
    let version = desk
        .path("ada/.venv/lib")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    std::fs::write(version.path().join("site-packages/extra.py"), "").unwrap();
    for text in ["ada", "ada/bot.py", "ada/.venv/bin/python ada/bot.py"] {
        desk.assert_prints(text, "True");
    }
}

#[test]
fn an_environment_from_another_machine_still_gives_its_packages() {
    let desk = Desk::with(&[
        ("ada/bot.py", "import extra"),
        ("ada/venv/pyvenv.cfg", "home = C:\\Python312"),
        ("ada/venv/Lib/site-packages/extra.py", "print('extra')"),
    ]);
    desk.assert_prints("ada", "extra");
}

#[test]
fn node_runs_what_its_package_starts() {
    let desk = Desk::with(&[
        (
            "ada/package.json",
            r#"{"type":"module","scripts":{"start":"node src/go.js"}}"#,
        ),
        (
            "ada/src/go.js",
            "import word from 'dep'; console.log(word);",
        ),
        ("ada/index.js", ""),
        ("ada/node_modules/dep/index.js", "module.exports = 'ok';"),
        ("package.json", "{}"),
        ("alone.js", "console.log(require('node:path').sep);"),
    ]);
    if has("node") {
        desk.assert_prints("ada", "ok");
        desk.assert_prints("alone.js", "/");
    }
}

#[test]
fn preparing_a_confined_bot_runs_nothing_of_it_and_grants_nothing_that_it_asks_for() {
    let desk = Desk::with(&[
        ("bob/bin/python3", "#!/bin/sh\n"),
        ("bob/pyvenv.cfg", "home = /usr/bin"),
    ]);
    let tripwire = format!("#!/bin/sh\ntouch {}\n", desk.path("ran").display());
    desk.write("own/.venv/bin/python", &tripwire);
    desk.write(
        "own/.venv/pyvenv.cfg",
        format!("home = {}", desk.path("bob/bin").display()),
    );
    desk.link("own/.venv/lib", desk.path("bob"));
    desk.write("own/bot.py", "");
    desk.write("named/python3", &tripwire);
    desk.write("named/bot.toml", "run = './python3'");
    desk.write(
        "line.py",
        format!("#!{}\n", desk.path("bob/bin/python3").display()),
    );
    for program in ["own/.venv/bin/python", "named/python3", "bob/bin/python3"] {
        desk.allow_running(program);
    }
    for name in ["own", "named", "line.py"] {
        let readable = desk
            .prepare(name, true)
            .unwrap()
            .launch
            .sandbox
            .unwrap()
            .readable;
        let on_desk = readable
            .iter()
            .filter(|path| path.starts_with(desk.path("")));
        assert!(
            on_desk
                .clone()
                .all(|path| path.starts_with(desk.path(name))),
            "{readable:?}"
        );
        assert_ne!(on_desk.count(), 0);
    }
    assert!(!desk.path("ran").exists());
}

#[test]
fn a_confined_file_does_not_see_its_neighbours() {
    let desk = Desk::with(&[
        ("bot.py", "import helper"),
        ("helper.py", "print('helped')"),
    ]);
    assert_eq!(desk.output("bot.py", false), "helped");
    if can_confine() {
        assert_mentions(&desk.output("bot.py", true), &["Error"]);
    }
}
