//! Saved runs: old ones open, and damaged or forged ones are caught and left alone.

use serde_json::Value;

use crate::support::{Folder, python};

fn saved_run() -> (Folder, Vec<String>) {
    let folder = Folder::new();
    let bot = python("slips.py", "off-board 3");
    folder
        .run(&format!(
            "match {bot} builtin:hunter --games 4 --seed 1 --out run"
        ))
        .exits(0);
    let lines = folder
        .read("run/record.jsonl")
        .lines()
        .map(String::from)
        .collect();
    (folder, lines)
}

fn save(folder: &Folder, lines: &[String]) -> String {
    let text = lines.join("\n") + "\n";
    folder.write("run/record.jsonl", &text);
    text
}

/// Changes a line, and gives it a checksum to match.
pub fn forged(line: &str, from: &str, to: &str) -> String {
    let unsealed = line[..line.rfind(r#","crc""#).unwrap()].replacen(from, to, 1);
    assert!(line.contains(from), "no {from} in {line}");
    format!(
        r#"{unsealed},"crc":"{:08x}"}}"#,
        crc32fast::hash(unsealed.as_bytes())
    )
}

#[test]
fn verify_names_the_first_game_that_does_not_stand() {
    let (folder, lines) = saved_run();
    let first: Value = serde_json::from_str(&lines[3]).unwrap();
    let starter = first["game"]["first"].as_u64().unwrap();
    let starters = [starter, 1 - starter].map(|seat| format!(r#""first":{seat}"#));
    for (game, from, to, words) in [
        (2, r#""place":2"#, r#""place":1"#, "recorded place"),
        (2, r#""end":"sunk""#, r#""end":"turn_limit""#, "ended as"),
        (2, r#""turns":"#, r#""turns":1"#, "number of turns"),
        (4, r#""play":""#, r#""play":"AAAA"#, "action"),
        (1, &starters[0], &starters[1], "wrong player"),
        (3, r#"[\"k1\"]"#, r#"[\"j1\"]"#, "for a legal reply"),
    ] {
        let mut changed = lines.clone();
        changed[2 + game] = forged(&lines[2 + game], from, to);
        save(&folder, &changed);
        folder
            .run("verify run")
            .exits(1)
            .prints(&format!("game 1.{game} does not stand"))
            .prints(words);
    }
}

#[test]
fn a_damaged_record_is_named_and_left_untouched() {
    let (folder, lines) = saved_run();
    let flipped = lines[4].replacen("place", "plaice", 1);
    for (replacement, line) in [
        (vec![flipped], 5),
        (vec![], 5),
        (vec![lines[4].clone(); 2], 6),
        (vec!["\0".repeat(99)], 5),
    ] {
        let text = save(&folder, &[&lines[..4], &replacement, &lines[5..]].concat());
        let words = format!("damaged at line {line}");
        folder.run("verify run").exits(1).prints(&words);
        for command in ["standings run", "resume run", "replay run --game 4"] {
            folder.run(command).exits(2).says(&words);
        }
        assert_eq!(folder.read("run/record.jsonl"), text);
    }
}

#[test]
fn a_record_from_a_newer_release_is_refused_untouched() {
    let (folder, mut lines) = saved_run();
    lines[0] = forged(&lines[0], r#""format":1"#, r#""format":99"#);
    let text = save(&folder, &lines);
    for command in ["verify run", "standings run", "resume run"] {
        folder.run(command).exits(2).says("newer release");
    }
    assert_eq!(folder.read("run/record.jsonl"), text);
}

#[test]
fn a_saved_run_is_never_overwritten() {
    let (folder, lines) = saved_run();
    folder
        .run("match builtin:random builtin:random --out run")
        .exits(2)
        .says("already holds a run");
    assert!(folder.read("run/record.jsonl").lines().eq(&lines));
}

#[test]
fn a_missing_run_or_game_is_explained() {
    let (folder, _) = saved_run();
    folder.run("standings").exits(2).says("no saved run");
    folder
        .run("standings nowhere")
        .exits(2)
        .says("no saved run in nowhere");
    folder
        .run("replay run --game 5")
        .exits(2)
        .says("games 1 to 4");
    folder
        .run("replay run --game 2.1")
        .exits(2)
        .says("no match 2");
    folder.run("replay run --game x").exits(2).says("12.3");
}
