//! Runs saved by earlier releases open, whole. Nothing under `tests/runs` or `tests/gradings`
//! may ever be changed.
//!
//! Each run's folder holds a record, and what the release that saved it printed: `standings.json`,
//! `export.jsonl`, and in `input.jsonl` the `--input-for` seat 0 of the last game exported.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::{Folder, files_under, quoted, repository};

/// Paths, and words for people.
const PASSING_IN_A_RUN: &[&str] = &["run", "message"];
const PASSING_IN_MARKS: &[&str] = &[
    "run", "feedback", "record", "problem", "summary", "warnings",
];

fn released_runs() -> Vec<PathBuf> {
    let inside = |folder: PathBuf| {
        folder
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    inside(repository().join("tests/runs"))
        .flat_map(inside)
        .collect()
}

/// Later releases may add keys, and may word messages or round the last digits differently.
fn holds(now: &Value, then: &Value, passing: &[&str]) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            let mut lasting = then
                .iter()
                .filter(|(key, _)| !passing.contains(&key.as_str()));
            lasting.all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then, passing)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len()
                && now
                    .iter()
                    .zip(then)
                    .all(|(now, then)| holds(now, then, passing))
        }
        (Value::Number(now), Value::Number(then)) => {
            (now.as_f64().unwrap() - then.as_f64().unwrap()).abs() < 1e-6
        }
        _ => now == then,
    }
}

fn lines(text: &str) -> Value {
    text.lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .collect()
}

#[test]
fn every_released_run_stands_and_reads_as_it_did() {
    let (folder, runs) = (Folder::new(), released_runs());
    assert!(runs.len() >= 10);
    for path in runs {
        let run = quoted(path.to_str().unwrap());
        let then = |file: &str| {
            fs::read_to_string(path.join(file))
                .unwrap()
                .replace('\r', "")
        };
        folder.run(&format!("verify {run}")).exits(0);
        for (command, file) in [
            ("standings --format json", "standings.json"),
            ("export --logs --times", "export.jsonl"),
        ] {
            let now = folder.run(&format!("{command} {run}")).exits(0).stdout;
            assert!(
                holds(&lines(&now), &lines(&then(file)), PASSING_IN_A_RUN),
                "{run}: {file} is now\n{now}"
            );
        }
        let games = lines(&then("export.jsonl"));
        let last = games.as_array().unwrap().last().unwrap();
        let (game, name) = (last["game"].as_str().unwrap(), &last["players"][0]["name"]);
        let input = folder.run(&format!("replay {run} --game {game} --input-for {name}"));
        assert_eq!(input.exits(0).stdout, then("input.jsonl"), "{run}");
        folder
            .run(&format!("report {run} --html page.html"))
            .exits(0);
    }
}

#[test]
fn a_released_grading_gives_its_marks_again_and_replays_no_student() {
    let gradings = repository().join("tests/gradings").read_dir().unwrap();
    for saved in gradings.map(|entry| entry.unwrap().path()) {
        for command in [
            "grade class --rubric rubric.toml --out marks",
            "resume marks",
        ] {
            let folder = copy_of(&saved);
            let then = lines(&folder.read("marks/marks.json"));
            folder.run("verify marks").exits(0);
            let now = folder.json(command);
            assert!(holds(&now, &then[0], PASSING_IN_MARKS), "{now}");
            assert_eq!(students_records(&folder.path("")), students_records(&saved));
        }
    }
}

#[test]
fn the_games_of_an_earlier_admiral_are_never_mixed_with_new_ones() {
    const NOTE: &str = "builtin:admiral is at revision 2";
    let saved = repository().join("tests/runs/format-1/admiral-season/record.jsonl");
    let (folder, record) = (Folder::new(), fs::read_to_string(saved).unwrap());
    folder.write("finished/record.jsonl", &record);
    folder.write(
        "begun/record.jsonl",
        String::from_iter(record.split_inclusive('\n').take(2)),
    );

    assert_eq!(folder.json("resume finished")["games"], 1);
    folder.run("resume begun").exits(2).says(NOTE);
    folder
        .run("league --from finished --top 2")
        .exits(2)
        .says(NOTE);
    let season = folder.run("league --out finished --rounds 2").exits(0);
    season.says(NOTE).says("old games leave the table: admiral");
    let again = folder.run("league --out finished --rounds 3").exits(0);
    assert!(!again.stderr.contains("admiral"), "{}", again.stderr);
}

#[test]
fn a_grading_against_an_earlier_admiral_warns_once() {
    let folder = copy_of(&repository().join("tests/gradings/format-1"));
    folder.write(
        "rubric.toml",
        folder
            .read("rubric.toml")
            .replace("builtin:random", "builtin:admiral"),
    );
    let warns = || {
        folder.json("resume marks")["warnings"]
            .to_string()
            .contains("revision 1")
    };
    assert_eq!([warns(), warns()], [true, false]);
}

/// Copies a saved grading, as if it had been made in the new folder.
fn copy_of(saved: &Path) -> Folder {
    let folder = Folder::new();
    for file in files_under(saved) {
        let inside = file.strip_prefix(saved).unwrap().to_str().unwrap();
        folder.write(inside, fs::read(&file).unwrap());
    }
    let mut state: Value = serde_json::from_str(&folder.read("marks/grading.json")).unwrap();
    state["directory"] = folder.path("").to_str().into();
    folder.write("marks/grading.json", state.to_string());
    folder
}

fn students_records(top: &Path) -> Vec<Vec<u8>> {
    let mut files = files_under(&top.join("marks/records"));
    files.retain(|file| !file.iter().any(|part| part == "_samples"));
    files.retain(|file| file.extension().is_some_and(|it| it != "lock"));
    Vec::from_iter(files.iter().map(|file| fs::read(file).unwrap()))
}
