//! Runs that are interrupted, killed or starved finish with the table of an unbroken one.

use std::fs;
use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use broadside_rules::Key;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::support::{Folder, Running, bot, eventually, python, without_run};

const LEAGUE: &str = "league builtin:random builtin:hunter builtin:random --rules classic --games 3 --rounds 8 --seed s";

fn unbroken(folder: &Folder, line: &str) -> Value {
    without_run(folder.json(&format!("{line} --no-save")))
}

fn signal(running: &Running, signal: Signal) {
    kill_process(Pid::from_child(&running.child), signal).unwrap();
}

/// Runs `broadside` from a shell, after the shell's own `prelude`.
fn in_shell(folder: &Folder, shell: &[&str], prelude: &str, line: &str) -> Running {
    let plain = folder.command(line);
    let mut command = Command::new(shell[0]);
    command
        .args(&shell[1..])
        .args(["-c", prelude])
        .arg(plain.get_program())
        .args(plain.get_args());
    command.current_dir(folder.path("")).envs(
        plain
            .get_envs()
            .filter_map(|(key, value)| Some((key, value?))),
    );
    Running::start(command)
}

/// Starts a match whose first game stalls until the file `go` exists.
fn stalled(folder: &Folder, flags: &str) -> (String, Running) {
    let line = format!(
        "match {} builtin:random --games 3 --seed s {flags}",
        python("accidents.py", "wait-for-file go")
    );
    let running = folder.start(&format!("{line} --out run --format json"));
    eventually(|| folder.path("waiting").exists());
    (line, running)
}

#[test]
fn two_hundred_kills_at_random_moments_lose_and_double_nothing() {
    let folder = Folder::new();
    let expected = unbroken(&folder, LEAGUE);
    let mut dice = Key::from_seed("kills").dice();
    let (mut kills, mut run) = (0, 0);
    while kills < 200 {
        let size = || {
            fs::metadata(folder.path(&format!("{run}/record.jsonl"))).map_or(0, |file| file.len())
        };
        let before = size();
        let mut running = folder.start(&match before {
            0 => format!("{LEAGUE} --out {run} --format json"),
            _ => format!("resume {run} --format json"),
        });
        // Most kills wait for progress, so that runs end however busy the machine is.
        if dice.below(4) > 0 {
            eventually(|| size() > before || running.child.try_wait().unwrap().is_some());
        }
        sleep(Duration::from_micros(dice.below(15_000) as u64));
        running.child.kill().unwrap();
        let output = running.finish();
        if output.code.is_none() {
            kills += 1;
            // A child caught between fork and exec holds the lock for a moment longer.
            folder.assert_nothing_left();
        } else {
            assert_eq!(without_run(output.exits(0).json()), expected);
            folder.run(&format!("verify {run}")).exits(0);
            run += 1;
        }
    }
    assert!(run > 0);
}

#[test]
fn a_record_cut_at_any_byte_resumes_or_is_refused_untouched() {
    let folder = Folder::new();
    folder.write(
        "tiny.toml",
        "base = 'classic'\ncolumns = 2\nrows = 2\nfleet = [{ class = 'a', size = 1 }]",
    );
    let line =
        "match builtin:random builtin:hunter --rules tiny.toml --games 2 --rounds 2 --out whole";
    let expected = without_run(folder.json(line));
    let record = fs::read(folder.path("whole/record.jsonl")).unwrap();
    let plan_ends = record
        .split_inclusive(|&byte| byte == b'\n')
        .take(2)
        .map(<[u8]>::len)
        .sum();
    for length in 0..=record.len() {
        let path = folder.write("cut/record.jsonl", &record[..length]);
        if length < plan_ends {
            folder
                .run("resume cut")
                .exits(2)
                .says("cut off before its plan");
            assert_eq!(fs::read(path).unwrap(), &record[..length]);
        } else {
            assert_eq!(
                without_run(folder.json("resume cut")),
                expected,
                "cut at {length}"
            );
            if length % 16 == 0 {
                assert_eq!(
                    without_run(folder.json("standings cut")),
                    expected,
                    "cut at {length}"
                );
            }
        }
    }
}

#[test]
fn ctrl_c_prints_the_table_so_far_and_blames_no_bot() {
    let folder = Folder::new();
    let (line, running) = stalled(&folder, "--turn-time off");
    signal(&running, Signal::INT);
    let so_far = running
        .finish()
        .exits(130)
        .says("broadside resume run")
        .json();
    assert_eq!(
        (&so_far["faults"], &so_far["complete"]),
        (&json!([]), &json!(false))
    );
    folder.assert_nothing_left();
    folder.write("go", "");
    assert_eq!(
        without_run(folder.json("resume run")),
        unbroken(&folder, &line)
    );
}

#[test]
fn time_spent_suspended_is_not_charged() {
    let folder = Folder::new();
    let (_, running) = stalled(&folder, "--turn-time 2s --time-bank 0s");
    signal(&running, Signal::STOP);
    sleep(Duration::from_secs(3));
    folder.write("go", "");
    signal(&running, Signal::CONT);
    assert_eq!(running.finish().exits(0).json()["faults"], json!([]));
}

#[test]
fn a_second_referee_is_refused_and_a_killed_one_leaves_no_bot() {
    let folder = Folder::new();
    let (line, running) = stalled(&folder, "--turn-time off");
    folder
        .run(&format!("{line} --out run"))
        .exits(2)
        .says("another referee");
    folder.run("resume run").exits(2).says("another referee");
    drop(running);
    folder.assert_nothing_left();
}

#[test]
fn resume_refuses_a_changed_bot_but_not_one_that_wrote_a_log() {
    let folder = Folder::new();
    let source = fs::read_to_string(shlex::split(&bot("plain.py")).unwrap().remove(0)).unwrap();
    folder.write("ada/plain.py", &source);
    folder.write(
        "ada/main.py",
        "import plain\nopen('debug.log', 'a').write('hello')\nplain.play()\n",
    );
    let mut command = folder.command("match ada builtin:random --games 2 --out run");
    command.env_remove("PYTHONDONTWRITEBYTECODE");
    Running::start(command).finish().exits(0);
    assert!(folder.path("ada/debug.log").exists());
    let record = folder.read("run/record.jsonl");
    folder.write("run/record.jsonl", &record[..record.len() - 9]);
    folder
        .run("resume run --changed ada")
        .exits(2)
        .says("changed");
    folder.run("resume run").exits(0);

    folder.write("run/record.jsonl", &record[..record.len() - 9]);
    folder.write("ada/plain.py", source + "# stronger\n");
    folder
        .run("resume run")
        .exits(2)
        .says("ada")
        .says("changed");
    assert_eq!(folder.read("run/record.jsonl"), record[..record.len() - 9]);
    assert_eq!(folder.json("resume run --unchanged ada")["games"], 2);
}

#[test]
fn a_record_that_cannot_grow_stops_the_run_and_blames_no_bot() {
    let folder = Folder::new();
    let running = in_shell(
        &folder,
        &["sh"],
        r#"ulimit -f 16; exec "$0" "$@""#,
        &format!("{LEAGUE} --out run"),
    );
    running
        .finish()
        .exits(3)
        .says("cannot write to run/record.jsonl")
        .says("broadside resume run");
    assert_eq!(
        without_run(folder.json("resume run")),
        unbroken(&folder, LEAGUE)
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_stops_the_run_and_blames_no_bot() {
    let private_mounts = ["unshare", "--map-root-user", "--mount", "sh"];
    let folder = Folder::new();
    let mount = "mkdir -p disk && mount -t tmpfs -o size=16k none disk";
    if crate::support::skip_unless(
        Command::new("unshare")
            .args(&private_mounts[1..])
            .args(["-c", mount])
            .current_dir(folder.path("")),
        "user namespaces",
    ) {
        return;
    }
    let script = format!(r#"{mount}; "$0" "$@"; status=$?; cp -r disk/run run; exit $status"#);
    let running = in_shell(
        &folder,
        &private_mounts,
        &script,
        &format!("{LEAGUE} --out disk/run"),
    );
    running.finish().exits(3).says("No space left");
    assert_eq!(
        without_run(folder.json("resume run")),
        unbroken(&folder, LEAGUE)
    );
}

#[test]
fn running_out_of_descriptors_blames_no_bot() {
    let folder = Folder::new();
    let line = format!(
        "match {} builtin:random --games 1 --rounds 2 --seed s",
        bot("plain.py")
    );
    let expected = unbroken(&folder, &line);
    let mut resumed = 0;
    for limit in 4..24 {
        let script = format!(r#"ulimit -n {limit}; exec "$0" "$@""#);
        let output = in_shell(&folder, &["sh"], &script, &format!("{line} --out {limit}")).finish();
        assert!(matches!(output.code, Some(0 | 3)), "{limit}: {output:?}");
        if folder.path(&format!("{limit}/record.jsonl")).exists() {
            resumed += usize::from(output.code == Some(3));
            assert_eq!(
                without_run(folder.json(&format!("resume {limit}"))),
                expected
            );
        }
    }
    assert!(resumed > 0);
}

#[test]
fn a_closed_stdout_or_an_ignored_sigchld_is_no_crash() {
    let folder = Folder::new();
    let line = "match builtin:random builtin:random --seed 0 --games 1 --format json";
    let ignoring = "import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); os.execv(sys.argv[1], sys.argv[1:])";
    assert_eq!(
        in_shell(&folder, &["python3"], ignoring, line)
            .finish()
            .exits(0)
            .json()["games"],
        1
    );
    for line in [
        line,
        "standings",
        "replay --game 1",
        "replay --game 1 --input-for random",
        "rules",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.command(line);
        let status = command
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(0), "{line}");
    }
}
