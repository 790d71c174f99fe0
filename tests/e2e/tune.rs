//! Tuning, on a small board so that thousands of games are quick.

use std::fs;

use serde_json::Value;

use crate::support::{Folder, eventually, repository, without_run};

const RULES: &str =
    "base = 'classic'\ncolumns = 4\nrows = 4\nfleet = [{ class = 'boat', size = 3 }]\n";
const PLANTED: &str = "tune 'planted.py {0.0..1.0} {1..8}' --rules small.toml --turn-time off";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("small.toml", RULES);
    for file in ["planted.py", "plain.py"] {
        folder.write(
            file,
            fs::read(repository().join("tests/bots").join(file)).unwrap(),
        );
    }
    folder
}

#[track_caller]
fn assert_near_the_planted_values(result: &Value) {
    let (spread, depth) = (&result["values"][0], &result["values"][1]);
    assert!((spread.as_f64().unwrap() - 0.25).abs() < 0.1, "{result}");
    assert!(depth.as_i64().unwrap().abs_diff(7) <= 1, "{result}");
    assert_eq!(result["verdict"], "stronger", "{result}");
}

#[test]
fn planted_values_are_found_though_some_crash_and_the_test_is_a_saved_run() {
    let folder = folder();
    let line = PLANTED.replace("8}", "8} crash") + " --games 2000 --seed 1 --format json";
    let output = folder.run(&line).exits(0).says("too wide");
    let result = output.json();
    assert_near_the_planted_values(&result);
    assert_eq!(result["games"], 2000);
    let (spread, depth) = (&result["values"][0], &result["values"][1]);
    assert_eq!(
        result["command"],
        format!("planted.py {spread} {depth} crash")
    );
    let saved = folder.json("standings");
    assert_eq!(saved["bots"][1]["turns"]["mean"], result["test"]["tuned"]);
    folder.run("verify").exits(0);
    folder
        .run("resume")
        .exits(0)
        .prints("The tuned values play better");
}

#[test]
fn the_aim_may_be_the_score_against_a_bot() {
    let line = PLANTED.replace("0}", "0=0.9}") + " --against builtin:random --games 1200 --seed 1";
    let result = folder().json(&line);
    assert_eq!(result["verdict"], "stronger", "{result}");
    assert!(result["values"][0].as_f64() < Some(0.6), "{result}");
    assert!(result["games"].as_u64() <= Some(1200));
}

#[test]
fn a_bot_that_ignores_its_numbers_shows_no_gain() {
    let line = "tune 'plain.py --x {1..9}' --rules small.toml --games 200 --no-save";
    let output = folder().run(line).exits(0).prints("No gain was shown");
    output.prints("Does the bot read these numbers?");
}

#[test]
fn a_time_limit_ends_the_search_and_still_leaves_a_test() {
    let result = folder().json(&format!("{PLANTED} --for 1ms"));
    assert_eq!(
        (&result["games"], &result["test"]["games"]),
        (&20.into(), &4.into())
    );
}

#[test]
fn a_killed_tuning_resumes_to_the_same_result_even_after_a_move() {
    let (first, second) = (folder(), folder());
    let line = format!("{PLANTED} --games 500 --seed 2");
    let whole = first.json(&format!("{line} --jobs 3"));
    let running = first.start(&format!("{line} --jobs 1 --out cut"));
    let state = || fs::read_to_string(first.path("cut/tuning.json")).unwrap_or_default();
    eventually(|| state().contains("scores"));
    drop(running);
    fs::rename(first.path("cut"), second.path("cut")).unwrap();
    drop(first);
    let bot = second.read("planted.py");
    second.write("planted.py", bot.replace("0.25", "0.75"));
    second.run("resume cut").exits(2).says("has changed");
    second.write("planted.py", bot);
    assert_eq!(without_run(second.json("resume cut")), without_run(whole));
    second
        .run(&format!("{line} --out cut"))
        .exits(2)
        .says("not empty");
}

#[test]
fn a_saved_tuning_of_format_1_goes_on() {
    let folder = Folder::new();
    let saved = repository().join("tests/tunings/format-1/tuning.json");
    folder.write("project/cut/tuning.json", fs::read(saved).unwrap());
    // It tunes the admiral of revision 1.
    folder.run("resume project/cut").exits(2).says("revision");
    let result = folder.json("resume project/cut --unchanged start");
    assert_eq!(result["games"], 170);
    // The 80 games that it had played before it was interrupted are not played again.
    assert!(
        folder
            .read("project/cut/tuning.json")
            .contains("\"milliseconds\":1438,")
    );
    assert_eq!(result["numbers"][0]["name"], "--effort");
}

#[test]
fn what_cannot_be_tuned_is_refused_and_leaves_no_folder() {
    let folder = folder();
    for (line, words) in [
        ("'planted.py 0.5 3'", "marks no number"),
        ("'planted.py {1..0}'", "is no range"),
        ("'plante.py {0..1}'", "plante.py"),
        ("'plain.py {0..1}' --games 5", "at least 20"),
        ("'plain.py {0..1}' --rules duel", "--against"),
        (
            "'plain.py {0..1}' --rules ring --against builtin:random",
            "for three",
        ),
        ("'plain.py {0..1}' --against builtin:nobody", "nobody"),
    ] {
        folder.run(&format!("tune {line}")).exits(2).says(words);
    }
    assert!(!folder.path("broadside-runs").exists());
    let broken = folder.run("tune 'planted.py {0.0..1.0} {1.0..8.0}' --games 20");
    broken.exits(2).says("ValueError").says("nothing to tune");
}
