//! A confined bot's private folder, and what its fault says when the sandbox stops it.

use std::os::unix::fs::symlink;
use std::process::Command;

use serde_json::Value;

use crate::support::{Folder, files_under, lacks, quoted, skip_unless};

const PLAIN: &str = include_str!("../bots/plain.py");
const MIB: u64 = 1 << 20;

fn confining() -> Option<Folder> {
    let folder = Folder::new();
    folder.write("short.toml", "base = 'classic'\nmax_turns = 2");
    (!lacks(broadside_process::sandbox_support())).then_some(folder)
}

/// A Python bot that runs `first` as it starts.
fn bot(first: &str) -> String {
    format!("import os\nhere = os.path.dirname(os.path.abspath(__file__))\n{first}\n{PLAIN}")
}

fn large_file(folder: &Folder, name: &str) {
    let file = std::fs::File::create(folder.path(name)).unwrap();
    file.set_len(100 * MIB).unwrap();
}

/// The faults in two matches, each played by a process of its own.
fn faults(folder: &Folder, bot: &str, flags: &str) -> Vec<Value> {
    let terms = "--rules short.toml --games 2 --rounds 2 --jobs 1 --seed s";
    let line = format!("match {} builtin:random {terms} {flags}", quoted(bot));
    folder.json(&line)["faults"].as_array().unwrap().clone()
}

#[track_caller]
fn assert_plays(folder: &Folder, bot: &str) {
    let state = || {
        let stamp = |file: std::path::PathBuf| (file.metadata().unwrap().modified().unwrap(), file);
        Vec::from_iter(files_under(&folder.path("")).into_iter().map(stamp))
    };
    let before = state();
    let faults = faults(folder, bot, "--sandbox on --no-save");
    assert!(faults.is_empty(), "{bot}: {faults:#?}");
    assert_eq!(state(), before, "{bot}");
    folder.assert_nothing_left();
}

#[test]
fn a_bot_writes_beside_itself_however_it_was_named_and_nothing_lasts() {
    let Some(folder) = confining() else { return };
    let writes = bot("for path in 'new.log', __file__ + '.log': open(path, 'x')
open(f'{here}/kept/logs/a', 'x')
os.makedirs(here + '/more/logs'); open(here + '/more/logs/a', 'x')");
    folder.write("ada/main.py", &writes);
    folder.write("bo/bot.toml", "run = 'python3 src/bot.py'");
    folder.write("bo/src/bot.py", &writes);
    folder.write("cy/source.py", &writes);
    let recipe = "build = 'cp source.py bot.py'\nrun = 'python3 bot.py'";
    folder.write("cy/bot.toml", recipe);
    for bot in ["ada", "bo/src", "cy"] {
        folder.write(&format!("{bot}/kept/logs/old.txt"), "");
    }
    symlink("ada/main.py", folder.path("latest.py")).unwrap();
    let absolute = format!("python3 {:?}", folder.path("ada/main.py"));
    let lines = ["python3 ada/main.py", "python3 latest.py", &absolute];
    for name in ["ada", "ada/main.py", "bo", "cy"].iter().chain(&lines) {
        assert_plays(&folder, name);
    }
}

#[test]
fn its_files_can_be_changed_and_do_not_count_against_its_limits() {
    let Some(folder) = confining() else { return };
    let checks = "assert os.path.basename(here) == 'ada' and os.path.samefile(here, '.')
assert open('logs/debug.log').read() == 'old'
with open('alias.log', 'a') as log: log.write(' and new')
assert open(here + '/logs/debug.log').read() == 'old and new'
os.remove('7.txt'); open('empty/new', 'x')
assert open('book.bin', 'rb').read(1) == b'\\0' and open('node_modules/a/b.txt').read() == 'b'
for path in 'book.bin', 'node_modules/a/b.txt', 'node_modules/new':
    try: open(path, 'a')
    except PermissionError: continue
    raise SystemExit(path)
open('work', 'x').truncate(62 << 20)
import time; time.sleep(0.1)";
    folder.write("ada/main.py", bot(checks));
    folder.write("ada/logs/debug.log", "old");
    symlink("logs/debug.log", folder.path("ada/alias.log")).unwrap();
    std::fs::create_dir(folder.path("ada/empty")).unwrap();
    folder.write("ada/node_modules/a/b.txt", "b");
    folder.write("ada/table.bin", vec![1; 3 << 20]);
    large_file(&folder, "ada/book.bin");
    for number in 0..1100 {
        folder.write(&format!("ada/{number}.txt"), "");
    }
    assert_plays(&folder, "ada");

    let hoard = "for name in 'ab': open(name, 'x').truncate(33 << 20)\nimport time; time.sleep(9)";
    folder.write("bo/main.py", bot(hoard));
    assert_eq!(
        faults(&folder, "bo", "--sandbox on")[0]["kind"],
        "resources"
    );
}

#[test]
fn what_is_hidden_stays_hidden_in_its_folder_and_through_links() {
    let Some(folder) = confining() else { return };
    let snoop = "for path in 'rival/bot.py', 'inner', 'outer', 'run/record.jsonl', '../secret':
    try: open(path)
    except OSError: continue
    raise SystemExit(path)";
    folder.write("ada/main.py", bot(snoop));
    folder.write("ada/bot.toml", "run = 'python3 main.py'");
    let rival = folder.write("ada/rival/bot.py", PLAIN);
    symlink(rival, folder.path("ada/inner")).unwrap();
    symlink(folder.write("secret", ""), folder.path("ada/outer")).unwrap();
    let terms = "--rules short.toml --games 2 --sandbox on --out ada/run";
    let result = folder.json(&format!("match ada ada/rival/bot.py {terms}"));
    assert_eq!(result["faults"], serde_json::json!([]));
}

#[test]
fn a_compiled_bot_and_a_node_bot_write_in_their_folders() {
    let Some(folder) = confining() else { return };
    let c = "#include <stdio.h>
int main(void) { return fopen(\"logs/a\", \"wx\") && fopen(\"logs/old\", \"r+\") ? 42 : 1; }";
    let node = "import fs from 'fs'; import {fileURLToPath} from 'url';
fs.openSync(fileURLToPath(import.meta.url) + '.log', 'wx'); process.exit(42);";
    folder.write("c/logs/old", "");
    folder.write("js/package.json", r#"{"type": "module"}"#);
    for (tool, file, code, name) in [
        ("cc", "c/bot.c", c, "c"),
        ("node", "js/src/bot.js", node, "js/src/bot.js"),
    ] {
        if !skip_unless(Command::new(tool).arg("--version"), tool) {
            folder.write(file, code);
            let faults = faults(&folder, name, "--sandbox on");
            let wrote = |fault: &Value| fault.to_string().contains("status 42");
            assert!(faults.len() > 1 && faults.iter().all(wrote), "{faults:#?}");
        }
    }
}

#[test]
fn a_log_names_the_authors_paths() {
    let Some(folder) = confining() else { return };
    let shows = "raise SystemExit(f'<{__file__} {os.getcwd()} {os.environ[\"TMPDIR\"]}>')";
    let script = folder.write("ada/main.py", bot(shows));
    let script = script.canonicalize().unwrap();
    let dir = script.parent().unwrap().display();
    let expected = format!("<{} {dir} $TMPDIR>", script.display());
    folder.run("check ada --sandbox on").prints(&expected);
}

#[test]
fn a_fault_says_when_the_sandbox_stopped_the_bot_and_only_then() {
    let Some(folder) = confining() else { return };
    let outside = folder.write("outside.txt", "");
    folder.write("ada/helper.py", "");
    large_file(&folder, "ada/book.bin");
    let advice = |name, code: &str, sandbox| {
        folder.write("ada/main.py", bot(code));
        let faults = faults(&folder, name, &format!("--sandbox {sandbox} --no-save"));
        faults[0]["message"].to_string()
    };
    for (name, code) in [
        ("ada", &*format!("open({outside:?})")),
        ("ada", &format!("open({outside:?}, 'w')")),
        ("ada", "open('../outside.txt')"),
        ("ada", "open(os.path.dirname(here) + '/outside.txt')"),
        ("ada", "open('book.bin', 'a')"),
        ("ada", "import socket; socket.socket()"),
        ("ada", "import multiprocessing; multiprocessing.Lock()"),
        ("ada/main.py", "open(here + '/book.bin')"),
        ("ada/main.py", "import helper"),
    ] {
        let advice = advice(name, code, "on");
        assert!(advice.contains("hint:    the sandbox "), "{code}: {advice}");
    }
    let waits = "import signal; signal.signal(signal.SIGALRM, print); signal.alarm(1)";
    let waits = PLAIN.replace(
        "elif kind == \"turn\":",
        &format!(
            "elif kind == \"turn\":\n            {waits}; import os; os.read(os.pipe()[0], 1)"
        ),
    );
    folder.write("waits.py", waits);
    let checked = folder.run("check waits.py --sandbox on --turn-time 200ms --time-bank 0s");
    checked.exits(1).prints("the sandbox keeps SIGALRM");
    let checked = folder.run("check ada/main.py --sandbox on");
    checked.exits(1).prints("the sandbox kept it from");
    for (code, sandbox) in [
        ("raise PermissionError(13, 'Permission denied')", "off"),
        ("open('never-there.txt')", "on"),
        ("1 / 0", "on"),
    ] {
        let advice = advice("ada", code, sandbox);
        assert!(!advice.contains("sandbox"), "{code}: {advice}");
    }
}
