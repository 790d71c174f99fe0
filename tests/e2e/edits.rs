//! What is edited, moved or deleted during a run. The bot plays on as it was, or the run stops.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, Output, Running, eventually, lacks, row, without_run};

const PLAIN: &str = include_str!("../bots/plain.py");
const MATCH: &str = "--rules classic --games 1 --rounds 3 --jobs 1 --seed 1 --turn-time off \
    --format json";
const FREE: &str = "import plain\nplain.play()\n";
const TIED: &str = "import plain\nprint(__file__, file=plain.sys.stderr)\nplain.play()\n";

/// Has `ada/bot.py`, and an opponent that does not start until `go` exists.
fn with_bot(text: &str) -> Folder {
    let folder = Folder::new();
    folder.write("ada/bot.py", text);
    folder.write("ada/plain.py", PLAIN);
    let go = folder.path("gate/go");
    let gate = format!("import os, time\nwhile not os.path.exists({go:?}): time.sleep(0.01)\n");
    folder.write("gate/gate.py", format!("{gate}{PLAIN}"));
    folder
}

fn league(folder: &Folder, bot: &str, flags: &str) -> Command {
    let mut command = folder.command(&format!("match gate/gate.py {bot} {MATCH} {flags}"));
    command.env("BROADSIDE_CACHE", folder.path("cache"));
    command
}

/// Makes `accident` once the bots are ready, and before the first game can end.
fn during(folder: &Folder, command: Command, accident: impl FnOnce()) -> Output {
    let running = Running::start(command);
    eventually(|| fs::read(folder.path("run/record.jsonl")).is_ok_and(|it| !it.is_empty()));
    accident();
    folder.write("gate/go", "");
    let output = running.finish();
    folder.assert_nothing_left();
    output
}

fn disturbed(folder: &Folder, bot: &str, accident: impl FnOnce()) -> Output {
    during(folder, league(folder, bot, "--out run"), accident)
}

#[track_caller]
fn assert_clean(result: &Value) {
    assert_eq!(
        (&result["games"], &result["faults"]),
        (&json!(3), &json!([]))
    );
}

#[track_caller]
fn assert_stopped(folder: &Folder, output: Output, file: &str) {
    output
        .exits(3)
        .says("cannot play as it was entered")
        .says(file);
    assert!(!folder.read("run/record.jsonl").contains("{\"game\""));
}

#[test]
fn a_script_plays_on_from_its_copy_and_in_its_own_folder() {
    for bot in ["ada", "ada/bot.py"] {
        let folder = with_bot(&format!("open('notes.txt', 'a').write('.')\n{FREE}"));
        let output = disturbed(&folder, bot, || {
            folder.write("ada/bot.py", "def half_written(");
            fs::remove_file(folder.path("ada/plain.py")).unwrap();
        });
        assert_clean(&output.exits(0).json());
        assert_eq!(folder.read("ada/notes.txt"), "...");
    }
}

#[test]
fn a_confined_bot_plays_on_when_its_folder_is_deleted() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = with_bot(&format!("open('book.txt').read()\n{TIED}"));
    folder.write("ada/book.txt", "a1");
    let command = league(&folder, "ada", "--out run --sandbox on");
    let delete = || fs::remove_dir_all(folder.path("ada")).unwrap();
    assert_clean(&during(&folder, command, delete).exits(0).json());
    let own = folder.path("").canonicalize().unwrap().join("ada/bot.py");
    let log = format!("{}\\n", own.display());
    assert!(folder.read("run/record.jsonl").contains(&log));
}

#[test]
fn a_confined_bot_finds_no_other_bot_in_its_copy_or_beside_it() {
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    let look = "import glob, os\n\
        around = os.path.dirname(os.environ['TMPDIR'])\n\
        for path in ['inner/secret.py', *glob.glob(around + '/**/secret.py', recursive=True)]:\n    \
            try: open(path)\n    \
            except OSError: continue\n    \
            raise SystemExit('read ' + path)\n";
    let folder = with_bot(&format!("{look}{FREE}"));
    folder.write("ada/inner/secret.py", PLAIN);
    let result = folder.json("match ada ada/inner --rules classic --games 3 --sandbox on");
    assert_clean(&result);
}

#[test]
fn a_built_bot_outlives_its_sources_and_the_cache() {
    let wrapper = "#include <unistd.h>\n\
        int main(void) { execlp(\"python3\", \"python3\", \"../plain.py\", (char *)0); }";
    let declared = "build = 'cp plain.py made.py'\nrun = 'python3 made.py'";
    for (file, text) in [("bo/bot.c", wrapper), ("bo/bot.toml", declared)] {
        let folder = with_bot(FREE);
        folder.write("plain.py", PLAIN);
        folder.write(file, text);
        if file.ends_with("toml") {
            folder.write("bo/plain.py", PLAIN);
        }
        let output = disturbed(&folder, "bo", || {
            folder.write(file, "half written");
            fs::remove_dir_all(folder.path("cache")).unwrap();
        });
        assert_clean(&output.exits(0).json());
    }
}

#[test]
fn a_watched_bot_stops_the_run_which_resumes_once_the_file_is_back() {
    let shared = "import sys\nsys.path.insert(0, '../common')\nimport shared\nshared.play()\n";
    let cases = [
        ("ada", TIED, "ada/bot.py"),
        ("ada/bot.py", TIED, "ada/plain.py"),
        ("'python3 ada/bot.py'", FREE, "ada/plain.py"),
        ("ada/bot.py", shared, "common/shared.py"),
        ("ada/start.sh", FREE, "ada/plain.py"),
    ];
    for (bot, text, file) in cases {
        let folder = with_bot(text);
        folder.write("common/shared.py", PLAIN);
        folder.write("ada/start.sh", "exec python3 bot.py\n");
        let before = folder.read(file);
        let output = disturbed(&folder, bot, || drop(folder.write(file, "def half(")));
        assert_stopped(&folder, output, file);
        folder.write(file, before);
        let unbroken = Running::start(league(&folder, bot, "--out unbroken")).finish();
        let unbroken = without_run(unbroken.exits(0).json());
        assert_eq!(without_run(folder.json("resume run")), unbroken);
    }
}

#[test]
fn a_lost_folder_or_interpreter_stops_the_run() {
    for lost in ["ada", "tools/snake"] {
        let folder = with_bot(FREE);
        let snake = folder.write("tools/snake", "#!/bin/sh\nexec python3 \"$@\"\n");
        fs::set_permissions(&snake, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
        folder.write("ada/bot.py", format!("#!{}\n{FREE}", snake.display()));
        let lose = || fs::rename(folder.path(lost), folder.path("elsewhere")).unwrap();
        assert_stopped(
            &folder,
            disturbed(&folder, "ada", lose),
            &format!("{lost}` is gone"),
        );
    }
}

#[test]
fn saving_the_same_bytes_stops_nothing() {
    let folder = with_bot(TIED);
    let output = disturbed(&folder, "ada", || {
        fs::rename(folder.write("ada/saving", TIED), folder.path("ada/bot.py")).unwrap();
        folder.write("ada/memory.json", "{}");
    });
    assert_clean(&output.exits(0).json());
}

/// The bot stands in for an author who saves a mistake and undoes it, around a late import.
const UNDONE: &str = "text = open('plain.py').read()\nopen('plain.py', 'w').write('def half(')\n\
    try: import plain\nfinally: open('plain.py', 'w').write(text)\n";

#[test]
fn an_edit_that_is_undone_leaves_no_forfeit_and_fails_no_check() {
    let folder = with_bot(UNDONE);
    let output = folder.run("match ada/bot.py builtin:random --out run");
    assert_stopped(&folder, output, "ada/plain.py");
    folder.run("check ada/bot.py").exits(3).says("ada/plain.py");
}

#[test]
fn a_bot_that_is_at_fault_still_forfeits_under_its_own_path() {
    let folder = with_bot("import plain\nraise ValueError");
    let result = folder.json("match ada builtin:random --games 2 --out run");
    assert_eq!(row(&result, "ada")["fault_counts"], json!({"crash": 2}));
    let own = folder.path("ada/bot.py").canonicalize().unwrap();
    folder
        .run("replay run --game 1")
        .prints(&own.to_string_lossy());
}

#[test]
fn a_build_is_made_again_when_the_cache_is_cleared_under_it() {
    let folder = with_bot(FREE);
    let (cache, once) = (folder.path("cache"), folder.path("once"));
    let clear = format!("test -e {once:?} || {{ touch {once:?}; rm -r {cache:?}; }}");
    let build = format!("build = ['{clear}', 'cp bot.py made.py']\nrun = 'python3 made.py'");
    folder.write("ada/bot.toml", build);
    assert_clean(&disturbed(&folder, "ada", || ()).exits(0).json());
}

#[test]
fn an_edit_during_the_build_stops_the_run() {
    let folder = with_bot(FREE);
    let edit = format!("echo >> {:?}", folder.path("ada/plain.py"));
    folder.write(
        "ada/bot.toml",
        format!("build = '{edit}'\nrun = 'python3 bot.py'"),
    );
    folder
        .run("check ada")
        .exits(3)
        .says("`ada/plain.py` has changed");
}

#[test]
fn a_build_is_keyed_by_the_variables_and_tools_that_it_uses() {
    let folder = with_bot(FREE);
    let (tool, count) = (folder.path("tools/maker"), folder.path("count"));
    let build = format!("build = 'maker $LEVEL; echo >> {count:?}'\nrun = 'python3 bot.py'");
    folder.write("ada/bot.toml", build);
    folder.write("tools/maker", "#!/bin/sh\n");
    fs::set_permissions(&tool, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
    let builds_after = |variable: &str| {
        let mut command = folder.command("score ada --fleets 1 --rules classic");
        let path = format!("{}:{}", folder.path("tools").display(), env!("PATH"));
        command.env("PATH", path).env(variable, "2");
        Running::start(command).finish().exits(0);
        folder.read("count").len()
    };
    assert_eq!(
        ["ONE", "OTHER", "LEVEL", "CFLAGS"].map(builds_after),
        [1, 1, 2, 3]
    );
    folder.write("tools/maker", "#!/bin/sh\n# A newer version.\n");
    assert_eq!(builds_after("ONE"), 4);
}

#[test]
fn a_replaced_referee_stops_the_run_of_a_built_in_bot() {
    let folder = with_bot(FREE);
    let (program, usual) = (
        folder.path("broadside"),
        league(&folder, "builtin:random", "--out run"),
    );
    fs::copy(usual.get_program(), &program).unwrap();
    // Another test's child may hold the new file open for a moment.
    eventually(|| Command::new(&program).arg("--version").output().is_ok());
    let mut command = Command::new(&program);
    command.args(usual.get_args()).current_dir(folder.path(""));
    command.envs(
        usual
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    let replace = || fs::rename(folder.write("newer", "newer"), &program).unwrap();
    assert_stopped(
        &folder,
        during(&folder, command, replace),
        "`broadside` has changed",
    );
}

#[test]
fn no_student_gains_from_the_loss_of_the_rubrics_opponent() {
    for (locator, code) in [("", 0), ("__file__", 3)] {
        let folder = Folder::new();
        let rival = folder.write("rival.py", format!("{locator}\n{PLAIN}"));
        let lose = format!(
            "import pathlib\npathlib.Path({:?}).with_suffix('.' + 'py').unlink(True)\n{PLAIN}",
            rival.with_extension("")
        );
        folder.write("class/ada.py", lose);
        let item =
            "name = 'Rival'\nopponent = 'rival.py'\ngames = 2\nzero = 0\nfull = 1\npoints = 1";
        folder.write(
            "rubric.toml",
            format!("rules = 'classic'\n[[item]]\n{item}"),
        );
        folder
            .run("grade class --rubric rubric.toml --sandbox off --out marks")
            .exits(code);
        for file in crate::support::files_under(&folder.path("marks/records")) {
            assert!(!fs::read_to_string(file).unwrap().contains("\"fault\""));
        }
    }
}
