use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Folder, python};

#[test]
fn all_wins_all_losses_and_all_draws_stop() {
    let (folder, idle) = (Folder::new(), python("slips.py", "no-fleet"));
    for (bots, verdict, pairs) in [
        (
            "builtin:hunter builtin:random".into(),
            "stronger",
            [0, 0, 0, 0, 10],
        ),
        (
            "builtin:random builtin:hunter".into(),
            "not_stronger",
            [10, 0, 0, 0, 0],
        ),
        (format!("{idle} {idle}"), "not_stronger", [0, 0, 10, 0, 0]),
    ] {
        let result = folder.json(&format!(
            "compare {bots} --elo1 200 --games 5 --seed s --jobs 1"
        ));
        assert_eq!(
            (&result["verdict"], &result["games"]),
            (&json!(verdict), &json!(20))
        );
        assert_eq!(result["pairs"], json!(pairs));
        assert!(result["elo"].is_number() && result["llr"].is_number());
        let shown = folder
            .run("standings")
            .exits(0)
            .prints("stronger than")
            .stdout;
        assert!(!shown.contains("NaN") && !shown.contains("inf"), "{shown}");
    }
}

#[test]
fn a_bot_against_itself_splits_every_pair_until_the_cap() {
    let folder = Folder::new();
    let result = folder
        .json("compare builtin:hunter builtin:hunter --elo0 -5 --elo1 5 --games 5 --max-games 27");
    assert_eq!(result["verdict"], "undecided");
    assert_eq!(result["pairs"], json!([0, 0, 13, 0, 0]));
    assert_eq!(
        (&result["games"], &result["elo"]),
        (&json!(26), &json!(0.0))
    );
    folder.run("resume").exits(0).prints("Undecided at the cap");
    folder
        .run("standings --format csv")
        .prints("hunter,hunter-2,undecided,26,");
}

#[test]
fn a_pair_swaps_the_start_and_no_bot_gets_a_seed_twice() {
    let folder = Folder::new();
    for luck in ["mirrored", "fresh"] {
        folder.json(&format!("compare builtin:hunter builtin:random --games 2 --max-games 4 --luck {luck} --out {luck}"));
        let starts = |name: &str| {
            let heard = [1, 2].map(|number| {
                let line = format!("replay {luck} --game {number}.2 --input-for {name}");
                folder.run(&line).exits(0).stdout
            });
            let heard = heard.concat();
            let messages = heard
                .lines()
                .map(|line| serde_json::from_str::<Value>(line).unwrap());
            messages
                .filter(|message| message["type"] == "start")
                .collect::<Vec<_>>()
        };
        let (new, old) = (starts("hunter"), starts("random"));
        let opens = |start: &Value| start["seat"] == start["first"];
        for game in 0..2 {
            assert_ne!(opens(&new[game]), opens(&new[game + 2]));
            let is_mirrored = new[game]["secret"] == old[game + 2]["secret"];
            assert_eq!(is_mirrored, luck == "mirrored");
        }
        for bot in [new, old] {
            let secrets: HashSet<_> = bot.iter().map(|start| &start["secret"]).collect();
            assert_eq!(secrets.len(), 4);
        }
    }
}

#[test]
fn senseless_settings_are_refused() {
    let folder = Folder::new();
    for (flags, reason) in [
        ("--elo0 20", "bounds"),
        ("--elo1 NaN", "bounds"),
        ("--alpha 0.5", "error rate"),
        ("--rules ring", "between two bots"),
        ("--first loser", "start swapped"),
        ("--games 10001", "--max-games"),
        (
            "--games 1 --max-games 4000000000",
            "at most 10000000 matches",
        ),
    ] {
        let line = format!("compare builtin:hunter builtin:random {flags}");
        folder.run(&line).exits(2).says(reason);
    }
    assert!(!folder.path("broadside-runs").exists());
}
