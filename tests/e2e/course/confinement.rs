use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::json;

use super::*;
use crate::support::{Running, lacks};

/// Runs its arguments on what looks like a kernel without Landlock, whose first call is 444.
const WITHOUT_LANDLOCK: &str = "
import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50000 | 38), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0 and prctl(22, 2, struct.pack('HP', 4, ctypes.addressof(code))) == 0
os.execv(sys.argv[1], sys.argv[1:])
";

fn without_landlock(folder: &Folder, line: &str) -> Command {
    let (usual, mut command) = (folder.command(line), Command::new("python3"));
    command
        .args(["-c", WITHOUT_LANDLOCK])
        .arg(usual.get_program())
        .args(usual.get_args());
    command
        .current_dir(folder.path(""))
        .env("PATH", "/usr/bin:/bin");
    command
}

/// Fails if it can read one of the first paths, or write one of the second.
fn snoop(folder: &Folder, reads: &[&str], writes: &[&str]) -> String {
    let reads = reads.iter().map(|path| (folder.path(path), "r"));
    let tries = Vec::from_iter(reads.chain(writes.iter().map(|path| (folder.path(path), "a"))));
    format!(
        "for path, mode in {tries:?}:\n    try:\n        open(path, mode)\n    except \
         PermissionError:\n        continue\n    raise SystemExit('opened ' + path)\n"
    )
}

#[test]
fn a_submission_reads_no_secret_and_writes_no_mark_when_built_or_in_play() {
    let folder = with_rubric(ONE_FLEET);
    if lacks(broadside_process::sandbox_support()) {
        return;
    }
    folder.write("all/ada/bot.py", PLAIN);
    folder.write("book.csv", "Student,ID,Bot (1)\n");
    let command = "grade all --rubric rubric.toml --gradebook book.csv --gradebook-out up.csv";
    folder.json(&format!("{command} --out out"));
    let copy = folder
        .path("out/submissions/ada")
        .read_dir()
        .unwrap()
        .next();
    let copy = copy.unwrap().unwrap().path().join("bot.py");
    let reads = [
        "rubric.toml",
        "book.csv",
        "all/ada/bot.py",
        copy.to_str().unwrap(),
        "out/grading.json",
        "out/feedback/ada.txt",
    ];
    let snoop = snoop(
        &folder,
        &reads,
        &["out/marks.csv", "up.csv", "out/records/new"],
    );
    folder.write("all/player/bot.py", snoop.clone() + PLAIN);
    folder.write("all/builder/snoop.py", snoop);
    folder.write("all/builder/bot.py", PLAIN);
    folder.write(
        "all/builder/bot.toml",
        "build = 'python3 snoop.py'\nrun = 'python3 bot.py'",
    );
    let confined = folder.json(&format!("{command} --out out"));
    let free = folder.json(&format!("{command} --out free --sandbox off"));
    for name in ["player", "builder"] {
        assert_works(&confined, name);
        assert_zero(&free, name, "opened");
    }
}

#[test]
fn without_a_sandbox_nothing_runs_until_the_teacher_says_so() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/ada.py", PLAIN);
    let run = |line: &str| Running::start(without_landlock(&folder, line)).finish();
    for line in ["grade all --rubric rubric.toml", "league --submissions all"] {
        run(line).exits(2).says("Landlock").says("--sandbox off");
    }
    assert!(!folder.path("broadside-runs").exists());
    run(&format!("{GRADE} all")).exits(0).prints("10.00");
}

const AUTOGRADER: &str =
    "grade submission --gradescope --rubric rubric.toml --results results/results.json";

#[test]
fn gradescope_gets_plain_text_results_even_for_a_zero() {
    let folder = with_rubric(&format!(
        "[[item]]\nname = 'Check'\ncheck = true\npoints = 5\n{ONE_FLEET}"
    ));
    folder.write("submission/essay.pdf", "");
    folder.run(&format!("{AUTOGRADER} --sandbox off")).exits(0);
    let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
    let check = json!({"name": "Check", "score": 0.0, "max_score": 5.0, "status": "failed",
        "output": "there is no bot to run", "visibility": "visible"});
    assert_eq!(results["tests"][0], check);
    assert_eq!(
        [&results["output_format"], &results["test_output_format"]],
        ["text"; 2]
    );
    assert!(results["output"].as_str().unwrap().contains("essay.pdf"));
}

#[test]
fn as_root_without_a_sandbox_the_submission_is_built_and_run_as_another_user() {
    // Not `lacks`: nothing can be installed that would make a user root.
    if !rustix::process::geteuid().is_root() {
        let _ = writeln!(std::io::stderr(), "skipped: this test needs root");
        return;
    }
    let folder = with_rubric(ONE_FLEET);
    let set_mode = |path, mode| std::fs::set_permissions(path, PermissionsExt::from_mode(mode));
    set_mode(folder.write("seed", "secret\n"), 0o600).unwrap();
    folder.write("results/results.json", "stale");
    set_mode(folder.path("results"), 0o777).unwrap();
    let snoop = snoop(
        &folder,
        &["seed"],
        &["results/results.json", "submission/new"],
    );
    folder.write("submission/source.py", snoop + PLAIN);
    let manifest = "build = 'python3 source.py && cp source.py bot.py'\nrun = 'python3 bot.py'";
    folder.write("submission/bot.toml", manifest);
    let command = without_landlock(&folder, &format!("{AUTOGRADER} --seed-file seed"));
    Running::start(command)
        .finish()
        .exits(0)
        .says("unprivileged user");
    let results: Value = serde_json::from_str(&folder.read("results/results.json")).unwrap();
    assert_eq!(results["tests"][0]["status"], "passed", "{results}");
    assert_eq!(results["leaderboard"][1]["order"], "asc");
}
