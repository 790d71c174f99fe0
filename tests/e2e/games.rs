//! Finding a bot's bad games, reading them briefly, and firing at their fleets again.

use serde_json::{Value, json};

use crate::debugging::exported;
use crate::support::{Folder, bot, python, row};

fn listed(folder: &Folder, flags: &str) -> Vec<Value> {
    let list = folder.json(&format!("games {flags}"));
    list["games"].as_array().unwrap().clone()
}

fn column(games: &[Value], key: &str) -> Vec<Value> {
    games.iter().map(|game| game[key].clone()).collect()
}

#[test]
fn the_list_agrees_with_the_standings_and_each_flag_narrows_it() {
    let folder = Folder::new();
    let slips = python("slips.py", "crash 2");
    let result = folder.json(&format!(
        "league {slips} builtin:hunter builtin:random --games 6 --seed 1"
    ));
    let all = listed(&folder, "--bot slips");
    assert_eq!(all.len(), 12);
    let lost = listed(&folder, "--bot slips --lost");
    assert_eq!(json!(lost.len()), row(&result, "slips")["losses"]);
    let faults = listed(&folder, "--bot slips --faults");
    assert_eq!(column(&faults, "fault"), ["crash", "crash"]);
    assert_eq!(column(&faults, "reason"), ["forfeit", "forfeit"]);
    assert!(listed(&folder, "--bot hunter --faults").is_empty());
    let met = listed(&folder, "--bot slips --against random");
    assert_eq!(column(&met, "against"), vec![json!(["random"]); 6]);

    let mut by_badness = all;
    by_badness.sort_by_key(|game| {
        let turns = game["turns"].as_i64().unwrap();
        (game["fault"].is_null(), game["outcome"] != "loss", -turns)
    });
    assert_eq!(listed(&folder, "--bot slips --worst 99"), by_badness);
    assert_eq!(listed(&folder, "--bot slips --worst 3"), by_badness[..3]);
    folder
        .run("games --bot slips --faults")
        .prints("it forfeited on turn 2: crash")
        .says("2 of the 12 games of slips");

    for (flags, words) in [
        ("", "--bot NAME"),
        ("--bot slip", "did you mean `slips`"),
        ("--bot slips --against nobody", "`nobody`"),
        ("--bot slips --against slips", "the bot itself"),
        ("--bot slips --worst 0", "--worst"),
    ] {
        folder.run(&format!("games {flags}")).exits(2).says(words);
    }
}

#[test]
fn the_suggested_command_repeats_the_worst_games_of_an_unchanged_bot() {
    let folder = Folder::new();
    folder.json("score builtin:hunter --rules classic --fleets 120 --out 'first run'");
    let worst = listed(&folder, "'first run' --worst 60");
    let advice = folder.run("games 'first run' --worst 60").exits(0).stderr;
    let (_, command) = advice.split_once("again: broadside ").unwrap();
    folder
        .run(command.trim())
        .exits(0)
        .prints("hunter finished 60 of these fleets")
        .prints("partly luck");
    assert_eq!(
        column(&listed(&folder, ""), "turns"),
        column(&worst, "turns")
    );
    let scores = folder.json("standings");
    assert_eq!(scores["earlier"]["games"], json!(column(&worst, "game")));
    folder.run("verify").exits(0);

    folder.json(&format!("{} --seed other", command.trim()));
    assert_ne!(
        column(&listed(&folder, ""), "turns"),
        column(&worst, "turns")
    );
}

#[test]
fn another_bot_meets_just_the_fleets_that_beat_the_first() {
    let folder = Folder::new();
    let no_fleet = python("slips.py", "no-fleet 1");
    folder.json(&format!(
        "match builtin:hunter {} {no_fleet} --rules ring --games 4 --out run",
        bot("plain.py")
    ));
    let laid = |game: &Value, seat: usize| game["actions"][seat]["ships"].clone();
    let then = Vec::from_iter(exported(&folder, "run").iter().map(|game| laid(game, 2)));
    let scores = folder.json("score builtin:random --again run --bot plain");
    assert_eq!(
        (&scores["rules"], &scores["fleets_from"]),
        (&json!("ring"), &json!("slips"))
    );
    let now = Vec::from_iter(exported(&folder, "").iter().map(|game| laid(game, 1)));
    assert_eq!(now, then);

    folder.json("match builtin:hunter builtin:random --rules duel --games 1 --out duel");
    folder.json(&format!(
        "match builtin:hunter {no_fleet} --games 1 --out empty"
    ));
    for (flags, words) in [
        ("--again run", "--bot NAME"),
        ("--again run --bot hunter --faults", "no such game"),
        (
            "--again run --bot hunter --rules classic",
            "leave out --rules",
        ),
        ("--again duel", "only moored fleets"),
        ("--again empty --bot hunter", "laid none"),
        ("--again nowhere", "no saved run"),
        ("--worst 3", "--again"),
    ] {
        folder
            .run(&format!("score builtin:random {flags}"))
            .exits(2)
            .says(words);
    }
}

#[test]
fn a_game_at_the_turn_limit_names_its_tie_break() {
    let folder = Folder::new();
    let mut seen = Vec::new();
    for base in ["salvo", "moving", "duel"] {
        folder.write("brief.toml", format!("base = '{base}'\nmax_turns = 4"));
        folder.json("match builtin:random builtin:random --rules brief.toml --games 40 --seed 1");
        for game in exported(&folder, "")
            .iter()
            .filter(|it| it["reason"] == "turn_limit")
        {
            let tie_break = game["tie_break"].as_str().unwrap().to_owned();
            assert_eq!(
                tie_break == "level",
                game["players"][0]["outcome"] == "draw"
            );
            if !seen.contains(&(base, tie_break.clone())) {
                let id = game["game"].as_str().unwrap();
                let words = match tie_break.as_str() {
                    "damage" => "damage done decided (random ",
                    "cells_fired_at" => "the cells fired at decided (random ",
                    _ => "no tie-break decided",
                };
                folder
                    .run(&format!("replay --game {id} --short"))
                    .prints(words);
                seen.push((base, tie_break));
            }
        }
    }
    let has = |base, tie_break: &str| seen.contains(&(base, tie_break.to_owned()));
    assert!(has("salvo", "damage") && has("salvo", "level") && !has("salvo", "cells_fired_at"));
    assert!(has("duel", "cells_fired_at") && !has("duel", "damage"));
    assert!(has("moving", "cells_fired_at"));
}

#[test]
fn a_replay_can_be_short_or_of_some_turns() {
    let folder = Folder::new();
    folder.json("match builtin:hunter builtin:random --games 1 --seed 1");
    let actions = exported(&folder, "")[0]["actions"]
        .as_array()
        .unwrap()
        .len();
    let shown = |flags: &str| {
        folder
            .run(&format!("replay --game 1 {flags}"))
            .exits(0)
            .stdout
    };
    assert_eq!(shown("--short").lines().count(), actions + 5);
    assert_eq!(shown("--short --turn 3-5").matches("fires at").count(), 6);
    let headings = |flags| {
        let text = shown(flags);
        Vec::from_iter(
            text.lines()
                .filter_map(|it| it.strip_prefix("Turn ")?.parse::<u16>().ok()),
        )
    };
    assert_eq!(headings("--turn 3-5"), [3, 4, 5]);
    assert_eq!(headings("--turn 3..4"), [3, 4]);
    assert_eq!(headings("--turn 7-"), headings("")[6..]);
    assert_eq!(headings("--turn 7-999"), headings("")[6..]);
    for (turns, words) in [
        ("5-3", "backwards"),
        ("five", "such as 12"),
        ("3-x", "such as 12"),
        ("900-999", "has only"),
    ] {
        folder
            .run(&format!("replay --game 1 --turn {turns}"))
            .exits(2)
            .says(words);
    }
}
