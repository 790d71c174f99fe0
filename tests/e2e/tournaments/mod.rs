//! Leagues of every style, their files, seasons and shards, and `compare`.

mod compare;
mod draws;
mod files;
mod publishing;
mod seasons;
mod shards;
mod styles;
mod tables;

use serde_json::{Value, json};

use crate::support::Folder;

/// Hunters and random bots by turns.
fn field(bots: usize) -> String {
    let names = ["builtin:hunter", "builtin:random"].into_iter().cycle();
    names.take(bots).collect::<Vec<_>>().join(" ")
}

/// What must not depend on how a league came to be played.
fn table(result: &Value) -> Value {
    json!([
        result["games"],
        result["complete"],
        result["standings"],
        result["head_to_head"]
    ])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn names(result: &Value) -> Vec<&str> {
    let rows = list(&result["standings"]).iter();
    let mut names: Vec<&str> = rows.map(|row| row["name"].as_str().unwrap()).collect();
    names.sort();
    names
}

/// The `match` lines of a record.
fn fixtures(folder: &Folder, record: &str) -> Vec<Value> {
    let parsed = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    let record = folder.read(record);
    let lines = record.lines().map(parsed);
    lines
        .filter_map(|line| line.get("match").cloned())
        .collect()
}

/// The ids of the processes that a referee has started and not yet reaped.
#[cfg(target_os = "linux")]
fn children(referee: &crate::support::Running) -> Vec<i32> {
    let threads = std::fs::read_dir(format!("/proc/{}/task", referee.child.id()));
    let threads = threads.into_iter().flatten().flatten();
    let lists =
        threads.filter_map(|thread| std::fs::read_to_string(thread.path().join("children")).ok());
    let ids: String = lists.collect();
    ids.split_whitespace()
        .map(|id| id.parse().unwrap())
        .collect()
}
