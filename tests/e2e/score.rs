//! Target practice.

use serde_json::{Value, json};

use crate::support::{Folder, bot, python, without_run};

fn figure(of: &Value, name: &str) -> f64 {
    of[name].as_f64().unwrap()
}

#[test]
fn random_fire_needs_what_arithmetic_says() {
    let line = "score builtin:random --rules classic --fleets 1000 --seed 1 --no-save";
    let random = &Folder::new().json(line)["bots"][0];
    assert_eq!(random["finished"], 1000);
    let (low, high) = (
        figure(&random["shots"], "low"),
        figure(&random["shots"], "high"),
    );
    let exact = 17.0 * 101.0 / 18.0;
    assert!(low < exact && exact < high && high - low < 0.7, "{random}");
}

#[test]
fn a_score_depends_on_neither_name_nor_company_nor_jobs() {
    let folder = Folder::new();
    let alone = folder.json("score builtin:hunter --fleets 70 --seed 2 --jobs 1");
    let line = "score builtin:random builtin:hunter builtin:hunter --fleets 70 --seed 2 --jobs 5";
    let company = folder.json(line);
    for hunter in [1, 2] {
        for key in ["turns", "shots", "histogram"] {
            assert_eq!(company["bots"][hunter][key], alone["bots"][0][key]);
        }
    }
    let mean = |of: &Value| figure(&of["turns"], "mean");
    let (bots, pairs) = (&company["bots"], &company["differences"]);
    assert!((mean(&pairs[0]) - (mean(&bots[0]) - mean(&bots[1]))).abs() < 1e-9);
    let twins = json!({ "mean": 0.0, "low": 0.0, "high": 0.0, "median": 0 });
    assert_eq!(
        (&pairs[2]["fleets"], &pairs[2]["turns"]),
        (&json!(70), &twins)
    );
}

#[test]
fn more_fleets_leave_the_earlier_ones_as_they_were() {
    let folder = Folder::new();
    let [few, more] = [53, 60].map(|fleets| {
        folder.json(&format!("score builtin:hunter --fleets {fleets} --seed 3"));
        folder.run("replay --game 2.3").exits(0).stdout
    });
    assert_eq!(few, more);
}

#[test]
fn an_unfinished_game_counts_as_full_salvos_to_the_limit() {
    let folder = Folder::new();
    let crash = python("slips.py", "crash");
    let crashed = &folder.json(&format!("score {crash} --fleets 2"))["bots"][0];
    assert_eq!(crashed["finished"], 0);
    assert_eq!(crashed["turns"]["mean"], 100.0);
    assert_eq!(crashed["shots"]["mean"], 300.0);
    folder
        .run("standings")
        .prints("unfinished")
        .prints("2 crash");

    let never_identifies = format!("score {} --fleets 1 --rules sighting", bot("plain.py"));
    let sunk_only = &folder.json(&never_identifies)["bots"][0];
    assert_eq!(sunk_only["shots"]["median"], 675);
    assert_eq!(sunk_only["fault_counts"], json!({}));
}

#[test]
fn it_is_a_saved_run_like_any_other() {
    let folder = Folder::new();
    let whole =
        folder.json("score builtin:hunter builtin:random --rules ring --fleets 60 --out run");
    assert_eq!(folder.json("standings run"), whole);
    assert_eq!(folder.json("verify run")["games"], 120);
    folder
        .run("standings run")
        .prints("█")
        .prints("hunter minus random");
    folder
        .run("standings run --format csv")
        .prints("turns_mean");

    let mut records = folder
        .path("run")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path());
    let record = records
        .find(|path| path.extension().unwrap() == "jsonl")
        .unwrap();
    let saved = std::fs::read(&record).unwrap();
    std::fs::write(&record, &saved[..saved.len() * 2 / 3]).unwrap();
    assert_eq!(folder.json("standings run")["complete"], false);
    assert_eq!(without_run(folder.json("resume run")), without_run(whole));
}

#[test]
fn all_fire_at_the_same_fleets_of_a_bot_that_ignores_its_seed() {
    let folder = Folder::new();
    let plain = std::fs::read_to_string(crate::support::repository().join("tests/bots/plain.py"));
    folder.write(
        "wild.py",
        plain.unwrap().replace(r#"message["secret"]"#, ""),
    );
    let line = "score builtin:hunter builtin:hunter --fleets 55 --fleets-from wild.py";
    let [first, second] = [(); 2].map(|()| folder.json(&format!("{line} --seed 1")));
    assert_eq!(first["fleets_from"], "wild");
    assert_eq!(first["differences"][0]["shots"]["high"], 0.0);
    assert_ne!(first["bots"], second["bots"]);
    folder.run("verify").exits(0);
}

#[test]
fn what_cannot_be_scored_is_refused_before_any_game() {
    let folder = Folder::new();
    folder.write(
        "tight.toml",
        "base = 'russian'\ncolumns = 9\nrows = 9\nfleet = [{ class = 'buoy', size = 1, count = 24 }]",
    );
    let no_fleet = format!("--fleets-from {}", python("slips.py", "no-fleet 3"));
    for (flags, words) in [
        ("--rules duel", "only moored fleets"),
        (
            "--rules moving --fleets-from builtin:random",
            "only moored fleets",
        ),
        ("--rules tight.toml", "too tight"),
        ("--games 5", "--fleets"),
        (
            "--fleets 100001 --fleets-from builtin:random",
            "at most 100000",
        ),
        (&no_fleet, "slips failed to lay fleet 3: illegal fleet"),
    ] {
        folder
            .run(&format!("score builtin:random {flags}"))
            .exits(2)
            .says(words);
    }
    assert!(!folder.path("broadside-runs").exists());
    folder.json("score builtin:random --rules tight.toml --fleets 2 --fleets-from builtin:random");
}
