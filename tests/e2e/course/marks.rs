use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::json;

use super::*;
use crate::support::{files_under, quoted};

const ITEMS: &str = "
[[item]]
name = 'Random'
opponent = 'builtin:random'
games = 12
zero = 0.1
full = 0.9
points = 30

[[item]]
name = 'Fleets'
fleets = 12
zero = 16
full = 6
points = 40

[[item]]
name = 'League'
league = true
opponents = 2
games = 6
zero = 0
full = 1
points = 30
";

fn class(names: &[&str]) -> Folder {
    let folder = with_rubric(ITEMS);
    for name in names {
        let logs = format!("print('log of {name}', file=sys.stderr)");
        folder.write(&format!("all/{name}.py"), player(name, &logs));
    }
    folder
}

fn results(result: &Value, name: &str) -> Vec<Value> {
    let items = student(result, name)["items"].as_array().unwrap();
    items
        .iter()
        .map(|it| json!([it["points"], it["summary"]]))
        .collect()
}

fn records(folder: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let written = |path: PathBuf| (path.clone(), path.metadata().unwrap().modified().unwrap());
    files_under(folder).into_iter().map(written).collect()
}

#[test]
fn a_mark_follows_from_the_seed_and_the_record_and_not_from_names_or_classmates() {
    let folder = class(&["ada", "bob"]);
    folder.write("all/copy.py", player("ada", "pass"));
    folder.run("new python all/lazy").exits(0);
    let seed = "a-long-secret-seed";
    let result = folder.json(&format!("{GRADE} all --seed {seed}"));
    let again = folder.json(&format!("{GRADE} all --seed {seed} --jobs 1 --no-save"));
    for name in ["ada", "bob", "copy", "lazy"] {
        assert_eq!(results(&result, name), results(&again, name));
    }
    let alone = folder.json(&format!("{GRADE} all/copy.py --seed {seed}"));
    assert_eq!(results(&alone, "copy")[..2], results(&result, "ada")[..2]);
    assert_eq!(student(&alone, "copy")["max_points"], 70.0);
    assert_eq!(result["identical"][0], json!(["ada", "copy"]));
    assert_eq!(
        result["identical"][1],
        json!(["lazy", "the Python starter"])
    );
    assert!(
        result["warnings"][0]
            .as_str()
            .unwrap()
            .contains("too few games")
    );

    let item = &student(&result, "ada")["items"][0];
    let record = quoted(item["record"].as_str().unwrap());
    folder
        .run(&format!("verify {record}"))
        .exits(0)
        .prints("12 games");
    let standings = folder.json(&format!("standings {record}"));
    let score = crate::support::row(&standings, "student")["score"]
        .as_f64()
        .unwrap();
    let expected = 30.0 * ((score - 0.1) / 0.8).clamp(0.0, 1.0);
    assert!((item["points"].as_f64().unwrap() - expected).abs() < 0.006);
    assert!(item["margin"].as_f64().unwrap() > 0.0);

    let told = feedback(student(&result, "ada"));
    assert!(told.contains("At home: broadside score YOUR_BOT --fleets 12 --rules pond.toml"));
    let input = std::fs::read_to_string(input_file(student(&result, "ada"))).unwrap();
    assert_eq!(input.matches("{\"type\":\"start\"").count(), 1);
    let told = told + &input;
    for secret in [seed, standings["seed"].as_str().unwrap(), "bob"] {
        assert!(!told.contains(secret), "{secret} in {told}");
    }
}

#[test]
fn late_and_corrected_work_moves_no_other_mark_and_replays_no_one() {
    let folder = class(&["ada", "bob", "cy"]);
    folder.write("all/crash.py", "raise SystemExit(3)");
    let command = format!("{GRADE} all --out out");
    let first = folder.json(&command);
    assert_zero(&first, "crash", "not in the league");
    assert_eq!(student(&first, "crash")["margin"], 0.0);
    let before = records(&folder.path("out/records"));
    folder.write("all/late.py", player("late", "pass"));
    folder.write("all/cy.py", player("corrected", "pass"));
    let second = folder.json(&command);
    assert_eq!(first["seed"], second["seed"]);
    for name in ["ada", "bob"] {
        assert_eq!(student(&first, name), student(&second, name));
    }
    assert!(feedback(student(&second, "late")).contains("against 2 classmates"));
    assert!(
        second["warnings"]
            .to_string()
            .contains("count for them alone: cy and late")
    );
    assert!(
        second["warnings"]
            .to_string()
            .contains("can give away: cy\"")
    );
    let after = records(&folder.path("out/records"));
    assert!(before.iter().all(|(path, written)| after[path] == *written));

    let stricter = folder
        .read("rubric.toml")
        .replace("points = 40", "points = 80");
    folder.write("rubric.toml", stricter);
    assert_eq!(
        student(&folder.json("resume out"), "ada")["max_points"],
        140.0
    );
    assert_eq!(records(&folder.path("out/records")), after);
    assert!(folder.json("verify out")["games"].as_u64().unwrap() > 100);
    let redrawn = folder.json(&format!("{command} --redraw"));
    assert!(!redrawn["warnings"].to_string().contains("alone"));
    folder
        .run(&format!("{command} --seed other"))
        .exits(2)
        .says("another seed");
    let record = student(&second, "ada")["items"][1]["record"]
        .as_str()
        .unwrap();
    let record = Path::new(record).join("record.jsonl");
    let text = std::fs::read_to_string(&record).unwrap();
    std::fs::write(record, text.replacen("\"turns\":", "\"turns\":1", 1)).unwrap();
    folder.run("verify out").exits(1).prints("ada");
    folder.run(&command).exits(2).says("checksum");
}

#[test]
fn a_student_keeps_their_mark_when_blind_marking_ends() {
    let folder = with_rubric(ITEMS);
    let names = ["Ada", "Bo", "Cy", "Di"];
    for (id, name) in names.iter().enumerate() {
        let file = format!("{id}_assignsubmission_file/bot.py");
        folder.write(&format!("blind/Participant_{file}"), player(name, "pass"));
        folder.write(&format!("named/{name}_{file}"), player(name, "pass"));
    }
    let blind = folder.json(&format!("{GRADE} blind --out out"));
    let before = records(&folder.path("out/records"));
    let named = folder.json(&format!("{GRADE} named --out out"));
    assert_eq!(records(&folder.path("out/records")), before);
    for (then, now) in students(&blind).iter().zip(students(&named)) {
        assert_eq!(then["items"], now["items"]);
    }
    let files = files_under(&folder.path("out/feedback"));
    assert!(
        files.len() == 8 && files[1].ends_with("Ada_0.txt"),
        "{files:?}"
    );
}

#[test]
fn another_class_is_not_marked_against_the_bots_of_the_first() {
    let folder = class(&["ada", "bob"]);
    folder.json(&format!("{GRADE} all --out out"));
    folder.write("other/cy.py", player("cy", "pass"));
    let other = format!("{GRADE} other --out out");
    folder
        .run(&other)
        .exits(0)
        .says("met only those that were marked here before");
    folder.write("other/di.py", player("di", "pass"));
    folder.run(&other).exits(2).says("choose another --out");
    let redrawn = folder.json(&format!("{other} --redraw"));
    assert!(feedback(student(&redrawn, "di")).contains("against 1 classmate"));
}

#[cfg(unix)]
#[test]
fn an_interrupted_grading_resumes_to_the_same_marks() {
    use rustix::process::{Pid, Signal, kill_process};
    let folder = class(&["ada"]);
    let [asleep, gate] = ["asleep", "gate"].map(|name| folder.path(name));
    let waits = format!(
        "import os, time; open({asleep:?}, 'w'); [time.sleep(0.01) for _ in range(900) if not os.path.exists({gate:?})]"
    );
    folder.write("all/bob.py", player("bob", &waits));
    let running = folder.start(&format!("{GRADE} all --seed 1"));
    crate::support::eventually(|| asleep.exists());
    kill_process(Pid::from_child(&running.child), Signal::INT).unwrap();
    running.finish().exits(130).says("broadside resume");
    folder.write("gate", "");
    let (resumed, whole) = (
        folder.json("resume"),
        folder.json(&format!("{GRADE} all --seed 1")),
    );
    assert_eq!(results(&resumed, "bob"), results(&whole, "bob"));
}

#[test]
fn a_gradebook_is_checked_first_and_never_overwritten() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/ada_1_5_bot.py", PLAIN);
    let book = "Student;ID;Bot (7)\r\n Points Possible;;2,50\r\nAda;1;\r\nBo;2;\r\n";
    folder.write("book.csv", book);
    let command = format!("{GRADE} all --out out --gradebook book.csv --gradebook-out");
    folder
        .run(&format!("{command} ./book.csv"))
        .exits(2)
        .says("would overwrite");
    folder
        .run(&format!("{command} up.csv --column Essay"))
        .exits(2)
        .says("--column: `Bot`");
    assert!(!folder.path("out").exists());
    folder
        .run(&format!("{command} up.csv"))
        .exits(0)
        .says("--scale")
        .says("Bo (2) is in");
    assert_eq!(folder.read("up.csv"), book.replace("1;\r", "1;10\r"));
    folder.run(&format!("{command} up.csv --scale")).exits(0);
    assert_eq!(folder.read("up.csv"), book.replace("1;\r", "1;2,5\r"));
    assert_eq!(folder.read("book.csv"), book);
}
