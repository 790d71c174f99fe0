//! A bot that breaks the protocol or a rule loses that game, is told why, and stops nobody else.

use serde_json::{Value, json};

use crate::support::{Folder, python, row};

/// Long enough for Python on a busy machine, and short enough to wait out.
const CLOCK: &str = "--turn-time 500ms --time-bank 0s";

fn slipping(folder: &Folder, slip: &str, flags: &str) -> Value {
    folder.json(&format!(
        "match {} builtin:random --seed 1 {flags}",
        python("slips.py", slip)
    ))
}

fn message(result: &Value, fault: usize) -> &str {
    result["faults"][fault]["message"].as_str().unwrap()
}

#[test]
fn a_fault_costs_one_game_and_is_explained() {
    let folder = Folder::new();
    for (slip, kind, words) in [
        ("crash", "crash", "| RuntimeError: the bilge is full"),
        ("hang", "timeout", "no reply came within 500 ms"),
        ("babble", "malformed", "reply:   {oops"),
        (
            "off-board",
            "illegal",
            "k1 is off the board, which runs from a1 to j10",
        ),
    ] {
        let result = slipping(&folder, &format!("{slip} 2"), &format!("--games 3 {CLOCK}"));
        assert_eq!(row(&result, "slips")["fault_counts"], json!({ kind: 1 }));
        assert_eq!(result["faults"][0]["game"], "1.2");
        let told = message(&result, 0);
        assert!(
            told.starts_with("slips forfeits game 1.2 on turn 2"),
            "{told}"
        );
        assert!(
            told.contains(r#"request: {"type":"turn","turn":2"#) && told.contains(words),
            "{told}"
        );
        folder.run("replay --game 2").exits(0).prints(words);
        folder.run("verify").exits(0);
    }
}

#[test]
fn the_league_goes_on_round_broken_bots() {
    let [crash, hang, babble] =
        ["crash", "hang-at-once", "babble"].map(|slip| python("slips.py", slip));
    let flags = format!("--games 2 {CLOCK} --start-time 4s --jobs 4 --format json");
    let league = format!("league builtin:hunter {crash} {hang} {babble} {flags}");
    let result = Folder::new()
        .run(&league)
        .exits(0)
        .says("see it again: broadside replay")
        .json();
    assert_eq!(
        (&result["games"], &row(&result, "hunter")["wins"]),
        (&json!(12), &json!(6))
    );
}

#[test]
fn a_hung_bot_is_written_off_for_the_match() {
    let folder = Folder::new();
    let at_once = slipping(
        &folder,
        "hang-at-once",
        &format!("--games 500 {CLOCK} --start-time 0s"),
    );
    assert_eq!(
        row(&at_once, "slips")["fault_counts"],
        json!({ "timeout": 500 })
    );
    assert!(message(&at_once, 1).contains("first request of the match"));

    let running = slipping(&folder, "hang 1,2,4,5,6", &format!("--games 8 {CLOCK}"));
    assert_eq!(
        row(&running, "slips")["fault_counts"],
        json!({ "timeout": 7 })
    );
    folder
        .run("replay --game 6")
        .exits(0)
        .prints("no reply came");
    folder
        .run("replay --game 7")
        .exits(0)
        .prints("three games running");
}

#[test]
fn only_a_bot_that_keeps_dying_before_it_reads_is_given_up_on() {
    const COUNT: &str =
        "import os, sys\nopen('starts', 'a').write('x')\nstarts = os.path.getsize('starts')\n";
    for (rest, starts, forfeits) in [
        ("import no_such_library", 3, 8),
        ("sys.exit()", 3, 8),
        ("input()\nraise ValueError", 8, 8),
        ("os.read(0, 1)\nraise ValueError", 8, 8),
        ("if starts == 2: input()\nraise ValueError", 8, 8),
        ("assert starts > 2\nimport plain\nplain.play()", 3, 2),
    ] {
        let folder = Folder::new();
        folder.write("plain.py", include_str!("../bots/plain.py"));
        folder.write("ada.py", format!("{COUNT}{rest}"));
        let result = folder.json("match ada.py builtin:random --games 8 --seed 1 --sandbox off");
        assert_eq!(
            row(&result, "ada")["fault_counts"],
            json!({ "crash": forfeits }),
            "{rest}"
        );
        assert_eq!(folder.read("starts").len(), starts, "{rest}");
        let last = folder.run("replay --game 8").exits(0).stdout;
        assert_eq!(
            last.contains("before it had read anything"),
            starts < forfeits,
            "{last}"
        );
        folder.run("verify").exits(0);
    }
}

#[test]
fn bots_that_both_forfeit_at_placement_both_lose_and_draw_head_to_head() {
    let bot = python("slips.py", "no-fleet");
    let result = Folder::new().json(&format!("match {bot} {bot} --games 2"));
    for row in result["standings"].as_array().unwrap() {
        assert_eq!(
            (&row["losses"], &row["score"], &row["rank"]),
            (&json!(2), &json!(0.5), &json!(1))
        );
    }
    assert_eq!(result["head_to_head"][0]["draws"], 2);
}

#[test]
fn in_the_ring_the_others_play_on_against_a_stand_in() {
    let folder = Folder::new();
    let result = slipping(&folder, "no-fleet", "builtin:hunter --rules ring --games 4");
    assert_eq!(row(&result, "slips")["score"], 0.0);
    assert!(row(&result, "hunter")["turns_to_win"].as_f64().unwrap() >= 7.0);
    folder
        .run("replay --game 1 --turn 0")
        .exits(0)
        .prints("the referee lays a fleet");
    folder.run("verify").exits(0);
}

#[test]
fn sloppy_replies_are_forgiven_with_one_warning() {
    let folder = Folder::new();
    let line = format!(
        "match {} builtin:random --seed 1 --games 3 --format json",
        python("slips.py", "sloppy")
    );
    let output = folder.run(&line).exits(0);
    assert_eq!(output.stderr.matches("warning:").count(), 1);
    assert_eq!(
        output.json()["standings"],
        slipping(&folder, "none", "--games 3")["standings"]
    );
}

#[test]
fn a_last_reply_needs_no_newline() {
    let result = slipping(&Folder::new(), "last-words", "--games 1");
    assert!(message(&result, 0).contains("on turn 1: crash"));
}

#[test]
fn a_bot_that_exits_after_a_game_is_started_again() {
    let folder = Folder::new();
    for (slip, warned) in [("leave", false), ("leave-badly", true)] {
        let line = format!(
            "match {} builtin:random --games 3 --format json",
            python("slips.py", slip)
        );
        let output = folder.run(&line).exits(0);
        assert_eq!(output.json()["faults"], json!([]));
        assert_eq!(output.stderr.contains("status 1 between games"), warned);
    }
}
