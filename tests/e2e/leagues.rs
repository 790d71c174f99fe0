//! `match` and `league` between bots that behave.

use serde_json::json;

use crate::support::{Folder, RULE_SETS, bot, row, without_run};

#[test]
fn a_python_bot_plays_every_rule_set_without_a_fault() {
    let (folder, plain) = (Folder::new(), bot("plain.py"));
    for rules in RULE_SETS {
        let third = if rules == "ring" {
            "builtin:random"
        } else {
            ""
        };
        let result = folder.json(&format!(
            "match {plain} builtin:hunter {third} --rules {rules} --games 3"
        ));
        assert_eq!(
            (&result["rules"], &result["games"]),
            (&json!(rules), &json!(3))
        );
        assert_eq!(result["faults"], json!([]));
        assert_eq!(row(&result, "plain")["games"], 3);
        assert_eq!(folder.json("standings"), result);
        folder.run("verify").exits(0).prints("3 games");
    }
}

#[test]
fn the_same_seed_gives_the_same_league_at_any_jobs() {
    let folder = Folder::new();
    let league = |flags: &str| {
        let bots = "builtin:random builtin:hunter builtin:hunter builtin:random";
        without_run(folder.json(&format!("league {bots} --games 5 --rounds 2 {flags}")))
    };
    let alone = league("--seed a --jobs 1");
    assert_eq!(alone["games"], 60);
    assert_eq!(alone, league("--seed a --jobs 5"));
    assert_ne!(alone["standings"], league("--seed b")["standings"]);
}
