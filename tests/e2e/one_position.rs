//! One turn of a saved game: the input up to it, and what a changed bot does there.

use serde_json::{Value, json};

use crate::support::{Folder, RULE_SETS, bot, python};

#[test]
fn input_stops_at_the_request_of_a_turn_and_can_go_to_a_file() {
    let folder = Folder::new();
    folder.json("match builtin:hunter builtin:random --games 2 --seed 1 --out run");
    let line = "replay run --game 2 --input-for random";
    let input = |flags: &str| folder.run(&format!("{line} {flags}")).exits(0).stdout;
    let last = |input: &str| serde_json::from_str::<Value>(input.lines().last().unwrap()).unwrap();
    let (whole, cut) = (input(""), input("--turn 5"));
    assert!(whole.starts_with(&cut) && cut.matches(r#""start""#).count() == 2);
    assert_eq!(
        (&last(&cut)["type"], &last(&cut)["turn"]),
        (&json!("turn"), &json!(5))
    );
    assert_eq!(last(&input("--turn 0"))["type"], "place");
    let alone = input("--turn 5 --one-game");
    assert!(cut.ends_with(&alone) && alone.matches(r#""start""#).count() == 1);
    assert_eq!(input("--turn 5 --out input.jsonl"), "");
    assert_eq!(folder.read("input.jsonl"), cut);
    for (flags, words) in [
        ("--turn 99 --out input.jsonl", "random had no turn 99"),
        ("--turn 3-5", "not a range"),
        ("--out run/record.jsonl", "is the record of a run"),
    ] {
        folder.run(&format!("{line} {flags}")).exits(2).says(words);
    }
    assert_eq!(folder.read("input.jsonl"), cut);
}

#[test]
fn an_unchanged_bot_does_the_same_in_every_rule_set() {
    let (folder, plain) = (Folder::new(), bot("plain.py"));
    for rules in RULE_SETS {
        let third = if rules == "ring" {
            "builtin:random"
        } else {
            ""
        };
        folder.json(&format!(
            "match builtin:random {plain} {third} --rules {rules} --games 2 --seed 1"
        ));
        let found = folder.json(&format!("ask {plain} --game 2 --turn 2"));
        assert_eq!(found["now"], found["then"], "{rules}");
        assert_eq!(
            (&found["same"], &found["first_difference"]),
            (&json!(true), &Value::Null)
        );
        assert!(!found["now"].as_array().unwrap().is_empty());
    }
}

#[test]
fn a_changed_bot_is_shown_beside_the_old_with_its_thoughts_or_its_fault() {
    let folder = Folder::new();
    folder.json(&format!(
        "match {} builtin:random --games 2 --seed 1",
        bot("plain.py")
    ));
    let ask = |asked: &str, flags: &str| folder.run(&format!("ask {asked} --game 2 {flags}"));
    ask("builtin:hunter", "--turn 9 --bot plain")
        .exits(0)
        .prints("plain fired at")
        .prints("hunter fires at")
        .prints("something else")
        .prints("first differs at placement");
    ask("builtin:hunter", "--turn 0 --bot plain").prints("battleship: ");
    ask(&bot("thinker.py"), "--turn 9 --bot plain")
        .exits(0)
        .prints("| log of turn 9")
        .prints(": thought of turn 9")
        .prints("the same as then");
    let crash = python("slips.py", "crash 1");
    let failed = ask(&crash, "--turn 9 --bot plain --format json")
        .exits(0)
        .json();
    assert_eq!(
        (&failed["same"], &failed["now"]),
        (&json!(false), &json!([]))
    );
    assert_eq!(failed["fault"]["game"], "1.1");
    ask(&crash, "--turn 9 --bot plain").prints("the bilge is full");
    ask(&crash, "--turn 9 --bot plain --one-game").prints("the same as then");
    for (flags, words) in [
        ("--turn 9", "--bot NAME; there are plain and random"),
        ("--turn 9 --bot ada", "`ada` did not play"),
        ("--turn 99 --bot plain", "had no turn 99"),
    ] {
        ask("builtin:hunter", flags).exits(2).says(words);
    }
}
