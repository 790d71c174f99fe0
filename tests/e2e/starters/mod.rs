//! `new`, and the bots that it writes.

mod helpers;
mod slips;

use std::fs::File;
use std::path::Path;
use std::process::Command;

use broadside_launch::{Language, Options, Prepared, Source};
use broadside_starters::STARTERS;
use serde_json::{Value, json};

use crate::check::{checked, steps};
use crate::support::{Folder, RULE_SETS, Running, lacks, row};

const HOUSE_RULES: [&str; 7] = [
    // Three that leave no cell to spare, or hardly any.
    "base = 'russian'\ncolumns = 9\nrows = 9\nfleet = [{ class = 'raft', size = 1, count = 25 }]",
    "base = 'classic'\nshots = 50\nfleet = [{ class = 'domino', size = 2, count = 50 }]",
    "base = 'salvo'\ncolumns = 8\nrows = 8",
    "base = 'sighting'\ncolumns = 26\nrows = 3\nreports = 'damage'\nagain = true\n\
     fleet = [{ class = 'frégate \"A\\B\", {é}', size = 24 }, { class = 'buoy', size = 2 }]",
    "base = 'classic'\ncolumns = 2\nrows = 2\nplayers = 3\nfleet = [{ class = 'a', size = 2, count = 2 }]",
    "base = 'moving'\ncolumns = 2\nrows = 2\nrange = 0\nmax_quiet = 1",
    "base = 'moving'\ncolumns = 26\nrange = 30\nidentify = true\n\
     fleet = [{ class = 'épée \"x\"', steps = 9, shots = 50, hull = 2 }]",
];

fn starter_works(language: &str) {
    if lacks(language.parse::<Language>().unwrap().require_toolchain()) {
        return;
    }
    let folder = Folder::new();
    folder
        .run(&format!("new {language} 'my böt'"))
        .exits(0)
        .prints("broadside match");
    let written = folder.path("my böt").read_dir().unwrap().count();
    let sandbox = if lacks(broadside_process::sandbox_support()) {
        "off"
    } else {
        "on"
    };
    let play = |rules: &str, sandbox: &str| {
        let three = folder.json(&format!("rules {rules}"))["rules"]["players"] == 3;
        let result = folder.json(&format!(
            "match 'my böt' builtin:random {} --rules {rules} --games 3 --seed 1 --sandbox {sandbox} --turn-time 30s",
            if three { "builtin:random" } else { "" }
        ));
        assert_eq!(result["faults"], json!([]), "{rules}");
        assert_eq!(row(&result, "my böt")["games"], 3);
        folder
            .run("replay --game 3 --input-for 'my böt'")
            .exits(0)
            .stdout
    };
    for rules in RULE_SETS {
        let heard = play(rules, sandbox);
        if rules == "sighting" {
            assert!(
                heard.contains(r#""exact":true"#),
                "it never identifies a fleet"
            );
        }
        if rules == "salvo" || rules == "moving" {
            assert!(heard == play(rules, "off"), "{rules} does not repeat");
        }
    }
    for (number, rules) in HOUSE_RULES.iter().enumerate() {
        folder.write(&format!("house-{number}.toml"), rules);
        play(&format!("house-{number}.toml"), sandbox);
    }
    assert_eq!(folder.path("my böt").read_dir().unwrap().count(), written);
    lays_its_fleet_from_the_secret(&folder);
    let starter = STARTERS.iter().find(|it| it.id == language).unwrap();
    let checked = checked(
        &folder,
        &format!("'my böt/{}'", starter.strategy),
        "--turn-time 30s",
    );
    assert_eq!(
        (&checked["name"], &checked["passed"]),
        (&json!("my böt"), &json!(true))
    );
    assert_eq!(steps(&checked, "advice"), []);
}

/// Starts a bot as the referee would, but with the test at the other end of its pipes. The files
/// that it runs last as long as the second value.
fn launch(folder: &Folder, bot: &str) -> (Command, Prepared) {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    let source = Source::Path(folder.path(bot));
    let prepared = broadside_launch::prepare_in(&source, &Options::default(), Some(&cache));
    let prepared = prepared.unwrap();
    let bot = prepared.launch.clone();
    let mut command = Command::new(bot.program);
    command.args(bot.args).envs(bot.env).current_dir(bot.dir);
    (command, prepared)
}

fn lays_its_fleet_from_the_secret(folder: &Folder) {
    let rules = &folder.json("rules salvo")["rules"];
    let game = |seed: u32, secret: &str| {
        let start =
            json!({"type": "start", "seed": seed, "secret": secret.repeat(16), "rules": rules});
        let unknown =
            json!({"type": "weather", "cells": 3, "wind": [{"from": "]\\\""}, null, -1.5e3, {}]});
        format!(
            "{start}\n{unknown}\n{}\n",
            json!({"ms": 1000, "type": "place"})
        )
    };
    let input = folder.write(
        "input",
        [game(1, "ab"), game(2, "ab"), game(1, "f0")].concat(),
    );
    let (mut command, _kept) = launch(folder, "my böt");
    let output = command.stdin(File::open(input).unwrap()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = str::from_utf8(&output.stdout).unwrap().lines();
    let fleets: Vec<Value> = lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(fleets[0], fleets[1]);
    assert_ne!(fleets[0], fleets[2]);
}

macro_rules! starters {
    ($($language:ident)*) => {
        $(#[test]
        fn $language() {
            starter_works(stringify!($language));
            helpers::helpers_work(stringify!($language));
        })*
    };
}

starters!(python javascript typescript java csharp c cpp rust go);

#[test]
fn every_strategy_is_short_and_warns_of_the_trap() {
    for starter in STARTERS {
        let files = starter.files();
        let (_, text) = files
            .iter()
            .find(|(path, _)| *path == starter.strategy)
            .unwrap();
        assert!(text.lines().count() < 120, "{}", starter.id);
        assert!(
            text.contains("do not line up with the cells"),
            "{}",
            starter.id
        );
    }
}

#[test]
fn a_script_starter_plays_from_a_copy_so_that_it_can_be_edited_meanwhile() {
    for (language, strategy) in [("python", "strategy.py"), ("javascript", "strategy.js")] {
        let folder = Folder::new();
        if helpers::write_changed(&folder, language, &[]) {
            let (_, prepared) = launch(&folder, "ada");
            folder.write(&format!("ada/{strategy}"), "edited");
            assert!(prepared.require_unchanged().is_ok(), "{language}");
        }
    }
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new();
    folder.write("bot/README.md", "mine");
    folder
        .run("new python bot")
        .exits(2)
        .says("README.md already exists");
    assert_eq!(folder.read("bot/README.md"), "mine");
    assert_eq!(folder.path("bot").read_dir().unwrap().count(), 1);
    folder
        .run("new python bot/README.md")
        .exits(2)
        .says("cannot write");
    folder.run("new C++ .").exits(0).prints("strategy.hpp");
}

#[test]
fn new_says_which_languages_it_has_and_what_to_install() {
    let folder = Folder::new();
    folder
        .run("new pyhton bot")
        .exits(2)
        .says("Did you mean `python`?");
    folder.run("new perl bot").exits(2).says("rust and go");
    assert!(!folder.path("bot").exists());
    let mut command = folder.command("new go bot");
    command.env("PATH", folder.path("empty"));
    Running::start(command).finish().exits(0).says("install Go");
}
