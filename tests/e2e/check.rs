//! `check` passes every legal bot, and fails the others at the right step.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::{CHARGES_WALL_TIME, Folder, RULE_SETS, bot, python};

/// Long enough for Python on a busy machine, and short enough to wait out.
pub const CLOCK: &str = match CHARGES_WALL_TIME {
    true => "--turn-time 1s --time-bank 0s --start-time 3s",
    false => "--turn-time 500ms --time-bank 0s --start-time 1s",
};
pub const QUIET_RULES: &str = "base = 'moving'\nmax_quiet = 2";

pub fn checked(folder: &Folder, bot: &str, flags: &str) -> Value {
    let output = folder.run(&format!("check {bot} --seed 1 --format json {flags}"));
    let result = output.json();
    output.exits((result["passed"] != true).into());
    result
}

/// The name and message of each step that has this status.
pub fn steps<'a>(result: &'a Value, status: &str) -> Vec<(&'a str, &'a str)> {
    let steps = result["steps"].as_array().unwrap().iter();
    let text = |step: &'a Value, key| step[key].as_str().unwrap();
    let steps = steps.filter(|step| step["status"] == status);
    steps
        .map(|step| (text(step, "name"), text(step, "message")))
        .collect()
}

fn names(result: &Value) -> Vec<&Value> {
    let steps = result["steps"].as_array().unwrap().iter();
    steps.map(|step| &step["name"]).collect()
}

#[test]
fn a_legal_bot_meets_every_situation_and_passes() {
    let folder = Folder::new();
    folder.write("quiet.toml", QUIET_RULES);
    folder.write("fog.toml", "base = 'moving'\nidentify = true");
    folder.write("tiny.toml", "base = 'classic'\ncolumns = 2\nrows = 2\nmax_turns = 1\nfleet = [{ class = 'raft', size = 1 }]");
    for rules in RULE_SETS
        .into_iter()
        .chain(["quiet.toml", "fog.toml", "tiny.toml"])
    {
        let result = checked(&folder, "builtin:random", &format!("--rules {rules}"));
        let passed = steps(&result, "passed");
        assert_eq!(passed.len(), names(&result).len(), "{result}");
        assert!(
            passed.iter().all(|(_, remark)| remark.is_empty()),
            "{result}"
        );
    }
    assert!(!folder.path("broadside-runs").exists());
}

#[test]
fn what_the_referee_forgives_fails_no_step() {
    let folder = Folder::new();
    folder.write("slow.py", "import runpy, sys, time\ntime.sleep(0.3)\nrunpy.run_path(sys.argv[1], run_name='__main__')");
    let slow = crate::support::quoted(&format!("python3 slow.py {}", bot("plain.py")));
    let [leave, badly, sloppy] =
        ["leave", "leave-badly", "sloppy"].map(|slip| python("slips.py", slip));
    for (legal, flags) in [
        (leave, ""),
        (badly, ""),
        (sloppy, ""),
        (slow, "--turn-time 200ms --time-bank 0s"),
    ] {
        let result = checked(&folder, &legal, flags);
        assert_eq!(result["passed"], true, "{result}");
    }
    let too_weak_to_identify = python("mistakes.py", "repeats-a-shot");
    assert_eq!(
        checked(&folder, &too_weak_to_identify, "--rules sighting")["passed"],
        true
    );
}

#[test]
fn the_steps_and_their_results_are_the_same_each_time() {
    let folder = Folder::new();
    let touching = python("mistakes.py", "lets-ships-touch");
    let result = checked(&folder, &touching, "");
    assert_eq!(result, checked(&folder, &touching, ""));
    assert_eq!(steps(&result, "not_reached"), []);
    assert_eq!(
        names(&result),
        names(&checked(&folder, "builtin:hunter", ""))
    );
}

#[test]
fn after_a_failure_the_steps_that_do_not_depend_on_it_are_tried() {
    const LATER_GAMES: [&str; 2] = [
        "plays a second game",
        "plays from the last seat, under fire",
    ];
    const ON_TURNS: [&str; 3] = [
        "ignores unknown messages",
        "ignores unknown fields",
        "fires at no cell twice",
    ];
    let (turn, game) = ("takes a legal turn", "plays a whole game");
    let fleets = [turn, game, "places a legal fleet every time"];
    let folder = Folder::new();
    for (mistake, failed, mut untried) in [
        (
            "counts-rows-from-0",
            vec!["places a legal fleet"],
            [&fleets[..], &ON_TURNS].concat(),
        ),
        (
            "dies-on-turn-1",
            vec![turn],
            [&[game][..], &ON_TURNS].concat(),
        ),
        ("dies-on-turn-2", vec![game], vec![]),
        ("dies-on-turn-5", vec![game], vec![]),
        ("dies-late-and-on-news", vec![game, ON_TURNS[0]], vec![]),
    ] {
        let result = checked(&folder, &python("mistakes.py", mistake), "");
        let named = |status| Vec::from_iter(steps(&result, status).into_iter().map(|it| it.0));
        untried.extend(LATER_GAMES);
        assert_eq!(named("failed"), failed, "{mistake}");
        assert_eq!(
            BTreeSet::from_iter(named("not_reached")),
            BTreeSet::from_iter(untried),
            "{mistake}"
        );
        assert_eq!(steps(&result, "advice"), [], "{mistake}");
    }
    let line = format!("check {}", python("mistakes.py", "dies-on-turn-1"));
    let output = folder.run(&line).exits(1);
    let output = output.prints("-       not tried: plays a whole game, and 5 more steps");
    assert_eq!(output.stdout.matches("\n-").count(), 1);
}

#[test]
fn only_a_bot_that_pairs_cells_with_reports_is_warned_of_that() {
    let folder = Folder::new();
    let follower = |arguments| python("follower.py", arguments);
    for (bot, is_warned) in [
        (follower("pairs stack"), true),
        (follower("pairs queue"), true),
        (follower("any stack"), false),
        (follower("any queue"), false),
        ("builtin:hunter".into(), false),
    ] {
        let result = checked(&folder, &bot, "");
        let mut advice = steps(&result, "advice").into_iter();
        let warned = advice.any(|(_, message)| message.contains("pair `cells` with `reports`"));
        assert_eq!(
            (warned, &result["passed"]),
            (is_warned, &true.into()),
            "{result}"
        );
    }
}

#[test]
fn a_hung_bot_is_waited_for_once() {
    let line = format!("check {} {CLOCK} --watch", python("mistakes.py", "hangs"));
    let output = Folder::new().run(&line).exits(1).prints("FAILED  flushes");
    assert_eq!(output.stderr.matches(r#"{"type":"start""#).count(), 1);
}

#[test]
fn a_bot_that_does_not_build_fails_its_first_step_and_a_missing_one_is_an_error() {
    let folder = Folder::new();
    if crate::support::lacks(broadside_launch::Language::Rust.require_toolchain()) {
        return;
    }
    folder.write("broken.rs", "fn main() { launch_torpedoes() }");
    let result = checked(&folder, "broken.rs", "");
    let [(step, message)] = steps(&result, "failed")[..] else {
        panic!("{result}")
    };
    assert!(
        step == "starts" && message.contains("launch_torpedoes"),
        "{result}"
    );
    assert_eq!(
        steps(&result, "not_reached").len(),
        names(&result).len() - 1
    );
    for missing in ["absent.py", "'python3 absent.py'"] {
        folder
            .run(&format!("check {missing}"))
            .exits(2)
            .says("absent.py");
    }
}

#[test]
fn the_table_gives_the_reply_times() {
    let output = Folder::new().run("check builtin:hunter").exits(0);
    output
        .prints("ok      ignores unknown messages")
        .prints("The median reply took");
}
