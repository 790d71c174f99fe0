//! A student's mark depends on nobody else's accident, and on no guess that goes untold.

use std::fs;

use super::*;
use crate::support::{Running, files_under, skip_unless};

const LEAGUE: &str =
    "[[item]]\nname = 'League'\nleague = true\ngames = 10\nzero = 0\nfull = 1\npoints = 100\n";

fn warnings(result: &Value) -> String {
    result["warnings"].to_string()
}

fn items(result: &Value, names: &[&str]) -> Vec<Value> {
    names
        .iter()
        .map(|name| student(result, name)["items"].clone())
        .collect()
}

/// Ada plays differently at every start, so any game of hers that is played again shows.
fn marked_league() -> (Folder, String, Value) {
    let folder = with_rubric(&format!("{LEAGUE}{ONE_FLEET}"));
    let unseeded = PLAIN.replace("Random(message[\"secret\"])", "Random()");
    folder.write("all/Ada.py", unseeded);
    for name in ["bo", "cy"] {
        folder.write(&format!("all/{name}.py"), player(name, "pass"));
    }
    let command = format!("{GRADE} all --out out");
    let result = folder.json(&command);
    (folder, command, result)
}

#[test]
fn marking_one_student_afresh_plays_all_their_games_and_moves_no_other_mark() {
    let (folder, command, first) = marked_league();
    let record = |result: &Value| student(result, "Ada")["items"][1]["record"].clone();
    let games = || folder.json("verify out")["games"].as_u64().unwrap();
    let games_before = games();
    let second = folder.json(&format!("{command} --afresh ada"));
    assert_eq!(games(), games_before + 6 + 1 + 2 * 10);
    assert_ne!(record(&second), record(&first));
    assert_eq!(record(&folder.json("resume out")), record(&second));

    fs::remove_dir_all(folder.path("out/records/Ada")).unwrap();
    let third = folder.json(&command);
    assert!(warnings(&third).contains("Ada: marked afresh, as records were deleted"));
    for later in [&second, &third] {
        assert_eq!(items(later, &["bo", "cy"]), items(&first, &["bo", "cy"]));
    }
    let unknown = folder.run(&format!("{command} --afresh adda"));
    unknown.exits(2).says("did you mean `Ada`?");
}

#[test]
fn a_league_match_that_was_deleted_is_played_again_only_when_asked() {
    let (folder, command, _) = marked_league();
    fs::remove_dir_all(folder.path("out/records/_league/Ada")).unwrap();
    folder
        .run(&command)
        .exits(2)
        .says("2 records of the league went missing");
    folder.run(&format!("{command} --redraw")).exits(0);
}

#[test]
fn an_edited_copy_is_unpacked_again_or_else_refused() {
    let (folder, command, first) = marked_league();
    let copy = files_under(&folder.path("out/submissions/bo")).remove(0);
    fs::write(&copy, "raise SystemExit(1)").unwrap();
    assert_eq!(folder.json(&command)["students"], first["students"]);

    // Bo's first bot is no longer among the submissions, but the others' marks rest on it.
    folder.write("all/bo.py", player("better", "pass"));
    fs::write(&copy, "raise SystemExit(1)").unwrap();
    folder.run(&command).exits(2).says("was edited");
}

fn grade_with_libraries(folder: &Folder) -> Value {
    let mut command = folder.command(&format!("{GRADE} all --out out --format json"));
    command.env("PYTHONPATH", folder.path("libraries"));
    Running::start(command).finish().exits(0).json()
}

#[test]
fn wins_against_an_opponent_that_lacked_a_library_do_not_outlast_its_installing() {
    let item = "name = 'Rival'\nopponent = 'rival.py'\ngames = 2\nzero = 0\nfull = 1\npoints = 1";
    let folder = with_rubric(&format!("[[item]]\n{item}"));
    folder.write("rival.py", player("", "import seamanship"));
    folder.write("all/ada.py", BOT);
    assert!(warnings(&grade_with_libraries(&folder)).contains("the opponent forfeited 2 games"));
    folder.write("libraries/seamanship.py", "");
    assert!(!warnings(&grade_with_libraries(&folder)).contains("forfeited"));
}

#[test]
fn a_zero_for_a_missing_library_is_tried_again_once_that_is_installed() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/ada.py", player("", "import seamanship"));
    folder.write("all/bo.py", "raise SystemExit(1)");
    let grade = || grade_with_libraries(&folder);
    for _ in 0..2 {
        let result = grade();
        assert_zero(&result, "ada", "seamanship");
        assert!(!warnings(&result).contains("afresh"));
    }
    folder.write("libraries/seamanship.py", "");
    let result = grade();
    assert_works(&result, "ada");
    assert!(warnings(&result).contains("ada: marked afresh") && !warnings(&result).contains("bo:"));
}

#[test]
fn a_new_time_budget_gives_what_a_new_folder_gives() {
    let check = "[[item]]\nname = 'Check'\ncheck = true\npoints = 5\n";
    let folder = with_rubric("");
    // It sinks nothing, takes at least 5 ms a turn, and crashes late in each game.
    let dawdle = "Plain.fire = lambda _, turn: (time.sleep(0.005), 1 / (15 - turn['turn']), {'fire': ['a1']})[2]";
    folder.write("slow.py", player("", &format!("import time; {dawdle}")));
    let mut results = Vec::new();
    for (budget, fresh) in [("1ms", "a"), ("10m", "b"), ("1ms", "c")] {
        let rubric = format!("rules = 'pond.toml'\ntime_budget = '{budget}'\n{check}{ONE_FLEET}");
        folder.write("rubric.toml", rubric);
        let [used, fresh] = ["used", fresh].map(|out| {
            let result = folder.json(&format!("{GRADE} slow.py --seed s --out {out}"));
            let slow = student(&result, "slow");
            (slow["points"].clone(), slow["problem"].clone())
        });
        assert_eq!(used, fresh, "under {budget}");
        results.push(used.0);
    }
    assert_ne!(results[0], results[1]);
}

#[test]
fn a_choice_between_programs_is_shown_and_can_be_overruled() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("all/ada/bot.py", "import sys\nsys.stdin.readline()");
    folder.write("all/ada/bot_final.py", BOT);
    // A part of the program, a test of it and a script for plots are no other candidates.
    folder.write("all/bo/main.py", IMPORTER);
    folder.write("all/bo/plain.py", BOT);
    folder.write("all/bo/test_plain.py", "import plain");
    folder.write("all/bo/plot.py", "print(1)");
    let result = folder.json(&format!("{GRADE} all"));
    let doubt = "ada: `bot.py` was run, though `bot_final.py` could be the bot too";
    assert!(warnings(&result).contains(doubt) && !warnings(&result).contains("bo:"));
    assert_zero(&result, "ada", "run is `bot.py`, and not `bot_final.py`.");
    assert!(feedback(student(&result, "bo")).contains("The bot that was run is `main.py`."));
    for command in [
        "match all/ada all/bo",
        "league --submissions all --sandbox off",
    ] {
        let run = folder.run(&format!("{command} --rules pond.toml --games 1"));
        run.exits(0).says(doubt).says("`main = \"bot_final.py\"`");
    }

    folder.write("all/ada/bot.toml", "main = \"bot_final.py\"");
    let result = folder.json(&format!("{GRADE} all"));
    assert_works(&result, "ada");
    assert!(!warnings(&result).contains("could be"));
    folder.write("all/ada/bot.toml", "main = \"final.py\"");
    folder
        .run("match all/ada all/bo")
        .exits(2)
        .says("names `final.py`");
}

#[test]
fn a_starter_that_does_not_build_stops_no_grading() {
    let mut javac = std::process::Command::new("javac");
    if skip_unless(javac.arg("-version"), "a Java compiler") {
        return;
    }
    let folder = with_rubric(ONE_FLEET);
    folder.write(
        "all/ada/Bot.java",
        "class Bot { public static void main(String[] a) {} }",
    );
    folder.write("all/bo/bot.py", BOT);
    let mut command = folder.command(&format!("{GRADE} all --format json"));
    command.env("JDK_JAVAC_OPTIONS", "--release 11");
    command.env("BROADSIDE_CACHE", folder.path("cache"));
    let result = Running::start(command).finish();
    assert_works(&result.exits(0).json(), "bo");
}

#[test]
fn a_gradebook_whose_maximum_cannot_be_read_is_reported() {
    let folder = with_rubric(ONE_FLEET);
    folder.write("ada.py", BOT);
    for (maximum, is_reported) in [("ten", true), ("", true), ("10.00", false)] {
        let header = "Identifier,Full name,Grade,Maximum Grade";
        folder.write(
            "in.csv",
            format!("{header}\nParticipant 1,ada,,{maximum}\n"),
        );
        let run = folder.run(&format!(
            "{GRADE} ada.py --gradebook in.csv --gradebook-out up.csv"
        ));
        let said = run.exits(0).stderr;
        assert_eq!(
            said.contains("cannot read the assignment's maximum"),
            is_reported,
            "{said}"
        );
    }
}
