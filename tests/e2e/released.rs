//! Runs saved by earlier releases open, whole. Nothing under `tests/runs` may ever be changed.
//!
//! Each folder there holds a record, and what the release that saved it printed: `standings.json`,
//! `export.jsonl`, and in `input.jsonl` the `--input-for` seat 0 of the last game exported.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;

use crate::support::{Folder, quoted, repository};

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
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            let mut lasting = then
                .iter()
                .filter(|(key, _)| !["run", "message"].contains(&key.as_str()));
            lasting.all(|(key, then)| now.get(key).is_some_and(|now| holds(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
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
                holds(&lines(&now), &lines(&then(file))),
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
