//! What a bot's author uses to look into a game: `--input-for`, `--watch` and `export`.

use std::fs::{self, File};
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{Folder, RULE_SETS, bot, python, quoted, repository, row};

/// Plays `tapped`, and checks that each of its processes read exactly what `--input-for` prints
/// for the last game that it played. Returns their inputs.
fn inputs_are_exact(habit: &str, rules: &str, flags: &str) -> Vec<String> {
    let folder = Folder::new();
    fs::create_dir(folder.path("taps")).unwrap();
    let tapped = python("tapped.py", &format!("taps/it {habit}"));
    let third = if rules == "ring" {
        "builtin:random"
    } else {
        ""
    };
    folder.json(&format!(
        "match builtin:hunter {tapped} {third} --rules {rules} --games 4 --seed 1 {flags}"
    ));
    let taps = folder
        .path("taps")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let inputs: Vec<String> = taps.map(|path| fs::read_to_string(path).unwrap()).collect();
    for input in &inputs {
        let mut messages = input
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap());
        let game = &messages
            .rfind(|message| message["type"] == "start")
            .unwrap()["game"];
        let printed = folder.run(&format!("replay --game {game} --input-for tapped"));
        assert_eq!(&printed.exits(0).stdout, input, "{habit} in {rules}");
    }
    inputs
}

#[test]
fn input_for_is_what_the_bot_read_in_every_rule_set() {
    for rules in RULE_SETS {
        assert_eq!(inputs_are_exact("none", rules, "").len(), 1);
    }
}

#[test]
fn input_for_begins_with_the_process_that_played_the_game() {
    for rules in ["salvo", "ring"] {
        assert_eq!(inputs_are_exact("leaves", rules, "").len(), 4);
        assert_eq!(inputs_are_exact("forfeits", rules, "").len(), 3);
    }
}

#[test]
fn input_for_has_the_time_that_was_left() {
    let input = &inputs_are_exact("dawdles", "salvo", "--turn-time 50ms --time-bank 20s")[0];
    assert!(input.contains(r#""ms":20050"#) && input.contains(r#""ms":19"#));
    let input = &inputs_are_exact("none", "duel", "--turn-time off")[0];
    assert!(input.contains(r#""ms":2147483647"#));
}

/// The lines of `--watch` that follow `prefix`.
fn watched(stderr: &str, prefix: &str) -> String {
    let lines = stderr.lines().filter_map(|line| line.strip_prefix(prefix));
    lines.map(|line| format!("{line}\n")).collect()
}

#[test]
fn watch_shows_the_exchange_and_piping_it_in_repeats_the_games() {
    let folder = Folder::new();
    let line = format!(
        "match {} builtin:hunter --rules moving --games 2 --watch",
        bot("plain.py")
    );
    let live = folder.run(&line).exits(0).says("hunter < {").stderr;
    let input = folder
        .run("replay --game 2 --input-for plain")
        .exits(0)
        .stdout;
    assert_eq!(watched(&live, "plain > "), input);
    let again = Command::new(crate::support::PYTHON)
        .arg(repository().join("tests/bots/plain.py"))
        .stdin(File::open(folder.write("input", input)).unwrap())
        .output();
    let replies = String::from_utf8(again.unwrap().stdout).unwrap();
    assert_eq!(replies.replace('\r', ""), watched(&live, "plain < "));
}

#[test]
fn watch_shows_the_log_as_text_while_the_bot_still_thinks() {
    let folder = Folder::new();
    let thinker =
        "import os, time\nos.write(2, b'pon')\nos.write(2, b'dering \\x1b[2J\\n')\ntime.sleep(120)";
    folder.write("thinker.py", thinker);
    let mut command = folder.command("match thinker.py builtin:random --turn-time off --watch");
    let stderr = File::create(folder.path("stderr")).unwrap();
    let mut referee = command.stderr(stderr).spawn().unwrap();
    let shown = || {
        folder
            .read("stderr")
            .contains("thinker | pondering \\u{1b}[2J\n")
    };
    let seen = std::panic::catch_unwind(|| crate::support::eventually(shown));
    referee.kill().and_then(|()| referee.wait()).unwrap();
    assert!(seen.is_ok(), "{}", folder.read("stderr"));
}

pub fn exported(folder: &Folder, flags: &str) -> Vec<Value> {
    let lines = folder.run(&format!("export {flags}")).exits(0).stdout;
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn of_type<'a>(game: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    let actions = game["actions"].as_array().unwrap().iter();
    actions.filter(move |action| action["type"] == kind)
}

#[test]
fn an_export_agrees_with_the_standings_and_with_what_a_bot_heard() {
    let folder = Folder::new();
    for rules in ["salvo", "duel"] {
        let result = folder.json(&format!(
            "match builtin:hunter builtin:random --games 5 --rules {rules} --seed 1"
        ));
        let games = exported(&folder, "");
        let won = games
            .iter()
            .filter(|game| game["players"][0]["outcome"] == "win");
        assert_eq!(
            (games.len(), &json!(won.count())),
            (5, &row(&result, "hunter")["wins"])
        );
        assert_eq!(
            (&games[0]["format"], &games[0]["game"]),
            (&json!(1), &json!("1.1"))
        );

        let input = folder.run("replay --game 1 --input-for hunter").stdout;
        let heard: Vec<Value> = input
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect();
        for (deed, seat, news, keys) in [
            ("fire", 0, "result", &["ship", "cells", "reports"][..]),
            ("move", 1, "enemy_move", &["ship", "move"]),
            ("identify", 0, "verdict", &["exact"]),
        ] {
            let fields = |of: &Value| keys.iter().map(|&key| of[key].clone()).collect::<Vec<_>>();
            let done = of_type(&games[0], deed).filter(|action| action["seat"] == seat);
            let told = heard.iter().filter(|message| message["type"] == news);
            assert_eq!(
                done.map(fields).collect::<Vec<_>>(),
                told.map(fields).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn an_export_holds_fleets_and_faults_and_on_request_times_and_logs() {
    let folder = Folder::new();
    let talker = quoted(&format!("python3 {} thinks-aloud", bot("mistakes.py")));
    let no_fleet = python("slips.py", "no-fleet");
    folder.json(&format!(
        "match {talker} {no_fleet} builtin:random --rules ring --games 1"
    ));
    let plain = &exported(&folder, "")[0];
    let [placed, forfeited] = [0, 1].map(|at| &plain["actions"][at]);
    assert_eq!(placed["ships"][0]["cells"].as_array().unwrap().len(), 4);
    assert_eq!(
        (&forfeited["type"], &forfeited["ships"][9]["class"]),
        (&json!("forfeit"), &json!("submarine"))
    );
    assert_eq!(plain["players"][1]["fault"]["kind"], "illegal");
    assert!(placed.get("log").or(placed.get("reply_ms")).is_none());
    let full = &exported(&folder, "--times --logs")[0]["actions"][0];
    assert_eq!(full["log"].as_str().unwrap().trim(), "thinking");
    assert!(full["reply_ms"].as_f64().unwrap() > 0.0);
}
