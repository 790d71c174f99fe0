use std::fs;

use serde_json::Value;

use super::*;
use crate::support::{Output, files_under, quoted, repository, without_run};

const LEAGUE: &str = "league --rules pond.toml --games 2 --sandbox off";

fn project() -> Folder {
    let folder = Folder::new();
    for bot in ["ada.py", "bots/bo.py", "class/cy.py", "class/dev.py"] {
        // Each process leaves a trace of which copy it is.
        let trace = "open(__file__ + '.ran', 'w')\n";
        let trace = if bot.starts_with("class") { "" } else { trace };
        folder.write(&format!("old/{bot}"), format!("{trace}{PLAIN}"));
    }
    folder.write("old/pond.toml", POND);
    folder.write("old/rubric.toml", RUBRIC);
    folder
}

fn run_in(folder: &Folder, inside: &str, line: &str) -> Output {
    let mut command = folder.command(&format!("{line} --format json"));
    command.current_dir(folder.path(inside));
    Running::start(command).finish().exits(0)
}

fn copy(folder: &Folder, from: &str, to: &str) {
    for file in files_under(&folder.path(from)) {
        let inside = file.strip_prefix(folder.path(from)).unwrap().display();
        folder.write(&format!("{to}/{inside}"), fs::read(&file).unwrap());
    }
}

fn rename(folder: &Folder, from: &str, to: &str) {
    fs::create_dir_all(folder.path(to).parent().unwrap()).unwrap();
    fs::rename(folder.path(from), folder.path(to)).unwrap();
}

/// Removes the traces of bots, and gives the top folder of each.
fn take_traces(folder: &Folder) -> Vec<String> {
    let mut traces = files_under(&folder.path(""));
    traces.retain(|file| file.extension().is_some_and(|it| it == "ran"));
    let top = |trace: &std::path::PathBuf| {
        fs::remove_file(trace).unwrap();
        let inside = trace.strip_prefix(folder.path("")).unwrap();
        inside.iter().next().unwrap().to_str().unwrap().to_owned()
    };
    traces.iter().map(top).collect()
}

/// Leaves a record with no game. As release 0.1.0 wrote it, it does not say where it was saved.
fn cut_to_plan(folder: &Folder, record: &str, as_released: bool) {
    let text = folder.read(record);
    let mut lines = Vec::from_iter(text.lines().take(2).map(str::to_owned));
    if as_released {
        let unsealed = format!("{}}}", lines[1].split_once(r#","folder":"#).unwrap().0);
        let crc = crc32fast::hash(unsealed.as_bytes());
        lines[1] = format!(r#"{unsealed},"crc":"{crc:08x}"}}"#);
    }
    folder.write(record, lines.join("\n") + "\n");
}

#[test]
fn a_moved_or_copied_project_plays_on_with_its_own_bots() {
    for (change, new) in [
        (rename as fn(&Folder, &str, &str), "new/deeper"),
        (copy, "new"),
    ] {
        for (run, as_released) in [("run", false), ("broadside-runs/run", true)] {
            let folder = project();
            let bots = |top: &str| {
                let script = folder.path(top).canonicalize().unwrap().join("bots/bo.py");
                let command = format!("python3 {}", quoted(script.to_str().unwrap()));
                format!("ada.py {} --out {run}", quoted(&command))
            };
            let whole = run_in(&folder, "old", &format!("{LEAGUE} {}", bots("old"))).json();
            cut_to_plan(&folder, &format!("old/{run}/record.jsonl"), as_released);
            take_traces(&folder);
            change(&folder, "old", new);

            let resumed = run_in(&folder, "", &format!("resume {new}/{run}")).json();
            assert_eq!(without_run(resumed), without_run(whole));
            assert_eq!(take_traces(&folder), ["new", "new"]);
            run_in(&folder, new, &format!("league {}", bots(new))).says("nothing is left");
            rename(&folder, new, "last");
            run_in(&folder, "last", &format!("league --rounds 2 --out {run}"))
                .says("after the 2 saved");
            assert_eq!(take_traces(&folder), ["last", "last"]);
        }
    }
}

#[test]
fn a_run_that_moves_alone_keeps_its_bots() {
    for as_released in [false, true] {
        let folder = project();
        run_in(
            &folder,
            "old",
            &format!("{LEAGUE} ada.py bots/bo.py --out run"),
        );
        cut_to_plan(&folder, "old/run/record.jsonl", as_released);
        take_traces(&folder);
        rename(&folder, "old/run", "archive/run");
        run_in(&folder, "", "resume archive/run");
        assert_eq!(take_traces(&folder), ["old", "old"]);
    }
}

#[test]
fn a_deleted_bot_is_not_taken_for_its_namesake() {
    for as_released in [false, true] {
        let folder = project();
        folder.write("old/bo.py", PLAIN);
        run_in(
            &folder,
            "old",
            &format!("{LEAGUE} bots/bo.py builtin:random --out run"),
        );
        cut_to_plan(&folder, "old/run/record.jsonl", as_released);
        fs::remove_file(folder.path("old/bots/bo.py")).unwrap();
        folder
            .run("league --out old/run")
            .exits(2)
            .says("bots/bo.py");
    }
}

#[test]
fn a_class_league_moves_with_its_copies_and_its_secrets() {
    let folder = project();
    let line = format!("{LEAGUE} --submissions class --out run");
    let whole = run_in(&folder, "old", &line).json();
    cut_to_plan(&folder, "old/run/record.jsonl", false);
    rename(&folder, "old", "new");
    assert_eq!(run_in(&folder, "new", "resume run").json(), whole);
    let record = folder.read("new/run/record.jsonl");
    let plan: Value = serde_json::from_str(record.lines().nth(2).unwrap()).unwrap();
    assert!(
        plan["plan"]["secrets"][0]
            .as_str()
            .unwrap()
            .ends_with("new/class")
    );
    run_in(&folder, "new", &line).says("nothing is left");
}

#[test]
fn a_moved_or_copied_grading_marks_its_own_class() {
    for (change, out) in [
        (rename as fn(&Folder, &str, &str), "--out marks"),
        (copy, ""),
    ] {
        let folder = project();
        let line = format!("grade class --rubric rubric.toml --sandbox off {out}");
        run_in(&folder, "old", &line);
        change(&folder, "old", "new");
        folder.write("new/class/eli.py", PLAIN);
        let resume = format!("resume {}", out.trim_start_matches("--out"));
        for (top, next) in [("new", "last"), ("last", "done")] {
            let marks = run_in(&folder, top, &resume).json();
            assert_eq!(marks["students"].as_array().unwrap().len(), 3);
            rename(&folder, top, next);
        }
    }
}

#[test]
fn a_released_grading_resumes_far_from_where_it_began() {
    let folder = Folder::new();
    let saved = repository().join("tests/gradings/format-1");
    copy(&folder, saved.to_str().unwrap(), "new");
    let marks = run_in(&folder, "", "resume new/marks").json();
    assert_eq!(marks["students"].as_array().unwrap().len(), 5);
}
