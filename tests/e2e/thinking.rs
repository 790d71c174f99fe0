//! The `debug` of a reply, and the caps on it and on logs.

use serde_json::{Value, json};

use crate::debugging::exported;
use crate::support::{Folder, bot, python, row};

/// The thinker's salvos in one exported game. It has seat 0.
fn salvos(game: &Value) -> Vec<&Value> {
    let actions = game["actions"].as_array().unwrap().iter();
    actions
        .filter(|it| it["seat"] == 0 && it["type"] == "fire")
        .collect()
}

#[test]
fn debug_is_exported_with_logs_and_replayed_as_text() {
    let folder = Folder::new();
    let result = folder.json(&format!(
        "match {} builtin:random --games 1",
        bot("thinker.py")
    ));
    assert_eq!(result["faults"], json!([]));
    assert!(!folder.run("export").stdout.contains("debug"));
    let game = &exported(&folder, "--logs")[0];
    assert!(game["actions"][0].get("debug").is_none());
    for salvo in salvos(game) {
        assert_eq!(salvo["debug"]["figures"]["turn"], salvo["turn"]);
        assert!(salvo.get("left_out").is_none());
    }
    let heat = salvos(game)[0]["debug"]["heat"].as_object().unwrap();
    assert_eq!(Vec::from_iter(heat.values()), [&json!(0.25); 5]);
    let shown = folder
        .run("replay --game 1 --turn 3")
        .prints(": thought of turn 3 </script>");
    let shown = shown.prints("turn = 3").prints("heat, in percent").stdout;
    assert!(!shown.contains('\x1b') && shown.contains(r"\u{1b}[2J"));
    assert_eq!(shown.matches("  25").count(), 5);
}

#[test]
fn standings_give_the_means_of_figures_except_to_the_public() {
    let folder = Folder::new();
    let result = folder.json(&format!(
        "match {} builtin:random --games 12 --seed 1",
        bot("thinker.py")
    ));
    assert!(row(&result, "thinker")["wins"] != 0 && row(&result, "thinker")["losses"] != 0);
    let games = exported(&folder, "");
    let mean = |outcome: Option<&str>| {
        let games = games
            .iter()
            .filter(|game| outcome.is_none_or(|it| game["players"][0]["outcome"] == it));
        let turns = Vec::from_iter(
            games
                .flat_map(salvos)
                .map(|it| it["turn"].as_f64().unwrap()),
        );
        turns.iter().sum::<f64>() / turns.len() as f64
    };
    let figure = &folder.json("standings --bot thinker")["figures"][2];
    assert_eq!(figure["name"], "turn");
    for (key, outcome) in [
        ("mean", None),
        ("mean_won", Some("win")),
        ("mean_lost", Some("loss")),
    ] {
        assert!(
            (figure[key].as_f64().unwrap() - mean(outcome)).abs() < 1e-9,
            "{key}"
        );
    }
    let table = folder
        .run("standings --bot thinker")
        .prints("from 12 games")
        .prints("0.5000");
    assert!(!table.stdout.contains('\x1b'));
    for flags in ["thinker --public", "random"] {
        assert!(
            folder
                .json(&format!("standings --bot {flags}"))
                .get("figures")
                .is_none()
        );
    }
}

/// On Windows, the end of a long log may arrive after its reply, and go with the next.
#[cfg(unix)]
#[test]
fn every_reply_that_lost_something_to_a_cap_says_so_and_the_cap_can_be_lifted() {
    let folder = Folder::new();
    let line = format!(
        "match {} builtin:random --games 34 --seed 1",
        python("thinker.py", "6000")
    );
    folder.json(&format!("{line} --out capped"));
    assert!(folder.path("capped/record.jsonl").metadata().unwrap().len() < 1 << 20);
    let games = exported(&folder, "capped --logs");
    for salvo in games.iter().flat_map(salvos) {
        let left_out = |output: &str| {
            salvo["left_out"]
                .as_array()
                .is_some_and(|it| it.contains(&json!(output)))
        };
        let log = salvo["log"].as_str().unwrap_or_default();
        let is_whole = log.starts_with("log of turn") && log.matches('.').count() == 6000;
        assert_eq!(left_out("log"), !is_whole, "{}", salvo["turn"]);
        assert_eq!(left_out("heat_and_text"), salvo["debug"]["text"].is_null());
        assert_eq!(salvo["debug"]["figures"]["turn"], salvo["turn"]);
    }
    assert!(salvos(&games[0])[0]["debug"]["text"].is_string());
    for (game, words) in [(1, "one game"), (34, "one match")] {
        let shown = folder.run(&format!("replay capped --game {game} --turn 15"));
        shown
            .prints("log, heat and text left out here")
            .prints(words)
            .prints("--logs all");
    }

    folder.json(&format!("{line} --out all --logs all"));
    for salvo in exported(&folder, "all --logs").iter().flat_map(salvos) {
        assert!(salvo.get("left_out").is_none());
        assert!(salvo["log"].as_str().unwrap().len() > 6000);
        assert!(salvo["debug"]["text"].as_str().unwrap().len() > 6000);
    }
    folder
        .run("league --submissions class --logs all")
        .exits(2)
        .says("--logs");
}

#[test]
fn all_logs_of_three_bots_that_flood_them_still_make_a_record_that_opens() {
    let folder = Folder::new();
    folder.write("plain.py", include_str!("../bots/plain.py"));
    let act =
        "lambda bot, message, reply: (reply and os.write(2, bytes(300_000)), plain.send(reply))";
    folder.write("flood.py", format!("import os, plain\nplain.play({act})"));
    folder.write("brief.toml", "base = 'ring'\nmax_turns = 15");
    folder.json(
        "match flood.py flood.py flood.py --rules brief.toml --games 1 --logs all --turn-time off",
    );
    let shown = folder.run("replay --game 1 --turn 8").exits(0);
    shown.prints("even --logs all keeps only some megabytes");
}

#[test]
fn the_debug_of_an_illegal_reply_is_kept() {
    let folder = Folder::new();
    folder.write(
        "replies",
        "{\"ships\":[],\"debug\":{\"text\":\"no room\"}}\n",
    );
    let scripted = python("scripted.py", "replies heard");
    folder.json(&format!("match {scripted} builtin:random --games 1"));
    let forfeit = &exported(&folder, "--logs")[0]["actions"][0];
    assert_eq!(
        (&forfeit["type"], &forfeit["debug"]),
        (&json!("forfeit"), &json!({ "text": "no room" }))
    );
}
