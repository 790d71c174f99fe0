//! A student's whole path, in a folder with a space and an accent in its name.

use std::process::Command;

use serde_json::json;

use crate::support::{Folder, PYTHON, Running, lacks, path_with, row};

const PLAIN: &str = include_str!("../../bots/plain.py");

#[test]
fn a_student_goes_from_a_starter_to_a_mark() {
    let (folder, bot, run) = (Folder::new(), "'Zoé B/ada'", "'Zoé B/run'");
    folder.run(&format!("new python {bot}")).exits(0);
    folder.run(&format!("check {bot}")).exits(0);
    folder.json(&format!("score {bot} --fleets 2"));
    let played = folder.json(&format!(
        "match {bot} builtin:random --games 2 --rounds 2 --out {run}"
    ));
    assert_eq!(
        (&played["games"], &played["faults"]),
        (&json!(4), &json!([]))
    );
    folder
        .run(&format!("replay {run} --game 1.1"))
        .exits(0)
        .prints("ada");
    for _ in ["written", "replaced"] {
        folder
            .run(&format!("report {run} --html page.html"))
            .exits(0);
        assert!(folder.read("page.html").contains("</html>"));
    }

    let record = folder.read("Zoé B/run/record.jsonl");
    folder.write(
        "Zoé B/run/record.jsonl",
        &record.as_bytes()[..record.len() - 20],
    );
    let resumed = folder.json(&format!("resume {run}"));
    assert_eq!(row(&resumed, "ada")["wins"], row(&played, "ada")["wins"]);
    folder.run(&format!("verify {run}")).exits(0);

    folder.write(
        "rubric.toml",
        "[[item]]\nname = 'Plays'\nfleets = 1\nzero = 100\nfull = 99\npoints = 5",
    );
    let marks = folder.json(&format!("grade {bot} --rubric rubric.toml --sandbox off"));
    assert_eq!(marks["students"][0]["points"], 5.0, "{marks}");
}

#[test]
fn any_character_may_be_printed_and_reaches_the_log_whole() {
    let folder = Folder::new();
    let prints = "import sys\nprint('→ a1')\nprint('coulé', file=sys.stderr)\n";
    folder.write("ada.py", format!("{prints}{PLAIN}"));
    let mut command = folder.command("match ada.py builtin:random --games 1 --format json");
    // This makes Python on Unix use a narrow encoding, as it does on Windows.
    command.env("LC_ALL", "C").env("PYTHONUTF8", "0");
    assert_eq!(
        Running::start(command).finish().exits(0).json()["faults"],
        json!([])
    );
    let shown = folder
        .run("replay --game 1")
        .exits(0)
        .prints("→ a1")
        .prints("coulé");
    assert!(!shown.stdout.contains("\\r"), "{}", shown.stdout);
}

#[test]
fn a_build_keeps_its_quotes() {
    let folder = Folder::new();
    folder.write("ada/my bot.txt", PLAIN);
    let copy = r#"-c "import shutil; shutil.copy('my bot.txt', 'made.py')""#;
    folder.write(
        "ada/bot.toml",
        format!("build = '''python3 {copy}'''\nrun = '{PYTHON} made.py'"),
    );
    assert_eq!(
        folder.json("match ada builtin:random --games 1")["faults"],
        json!([])
    );
}

#[test]
fn a_suggested_command_works_as_printed() {
    let (shell, flag) = if cfg!(windows) {
        ("powershell", "-Command")
    } else {
        ("bash", "-c")
    };
    // Wine has a `powershell` that runs nothing, and succeeds.
    let answer = Command::new(shell).args([flag, "echo yes"]).output();
    let has_shell = answer.is_ok_and(|it| it.stdout.starts_with(b"yes"));
    if lacks(
        has_shell
            .then_some(())
            .ok_or(format!("this test needs {shell}")),
    ) {
        return;
    }
    let folder = Folder::new();
    folder.write("ada.py", "");
    let played = folder.run(r#"match ada.py builtin:random --games 1 --out "it's {a..b} \$x é""#);
    let (_, rest) = played.stderr.split_once("see it again: ").unwrap();
    let mut pasted = Command::new(shell);
    pasted.args([flag, rest.lines().next().unwrap()]);
    pasted
        .current_dir(folder.path(""))
        .env("PATH", path_with([]));
    Running::start(pasted)
        .finish()
        .exits(0)
        .prints("ada forfeits");
}

#[cfg(windows)]
#[test]
fn a_program_that_is_not_on_path_is_suggested_by_its_own_path() {
    let folder = Folder::new();
    for (place, start) in [
        ("", r".\broadside.exe"),
        ("my tools", r#"& ".\my tools\broadside.exe""#),
    ] {
        let program = folder.write(&format!("./{place}/broadside.exe"), "");
        std::fs::copy(env!("CARGO_BIN_EXE_broadside"), &program).unwrap();
        let mut new = Command::new(std::path::absolute(program).unwrap());
        let bot = format!("$bot{place}");
        new.args(["new", "python", &bot])
            .current_dir(folder.path(""))
            .env("PATH", "");
        Running::start(new)
            .finish()
            .exits(0)
            .prints(&format!("{start} check '{bot}'"));
    }
}

#[cfg(windows)]
#[test]
fn a_pattern_names_the_bots_that_it_matches() {
    let folder = Folder::new();
    folder.write("bots/ada.py", PLAIN);
    folder.write("bots/bo.py", PLAIN);
    let league = folder.json("league bots/* --games 1");
    assert_eq!(league["standings"].as_array().unwrap().len(), 2);
}
