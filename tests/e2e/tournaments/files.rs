use serde_json::{Value, json};

use super::names;
use crate::support::{Folder, quoted, repository};

const LEAGUE: &str = r#"rules = "house.toml"
games = 50
seed = 7
turn_time = "5s"
out = "run"
format = "json"

[[bot]]
name = "Ada"
path = "builtin:hunter"
turn_time = "7s"

[[bot]]
command = "builtin:random"
"#;

#[test]
fn the_examples_play_without_a_fault() {
    let folder = Folder::new();
    for example in ["season", "cup", "gauntlet"] {
        let path = repository().join(format!("examples/leagues/{example}.toml"));
        let result = folder.json(&format!(
            "league {} --games 1",
            quoted(&path.to_string_lossy())
        ));
        assert_eq!(
            (&result["complete"], &result["faults"]),
            (&json!(true), &json!([]))
        );
    }
}

#[test]
fn paths_are_relative_to_the_file_and_flags_override_it() {
    let folder = Folder::new();
    folder.write("club/house.toml", "base = 'classic'");
    let as_notepad_saves = format!("\u{feff}{}", LEAGUE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = as_notepad_saves
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.write("club/League.TOML", utf16);
    let result = folder
        .run("league club/League.TOML builtin:hunter --games 1")
        .exits(0)
        .json();
    assert_eq!(names(&result), ["Ada", "hunter", "random"]);
    assert_eq!(
        json!([result["rules"], result["games"], result["seed"]]),
        json!(["house", 3, "7"])
    );
    folder
        .run("league club/League.TOML --games 1 --turn-time 9s --out quick")
        .exits(0);
    for (run, name, turn_ms) in [
        ("club/run", "Ada", 7000),
        ("club/run", "random", 5000),
        ("quick", "Ada", 9000),
    ] {
        let heard = folder
            .run(&format!("replay {run} --game 1.1 --input-for {name}"))
            .stdout;
        let start: Value = serde_json::from_str(heard.lines().next().unwrap()).unwrap();
        assert_eq!(start["turn_ms"], turn_ms);
    }
}

#[test]
fn a_mistake_gets_its_line_and_advice() {
    let folder = Folder::new();
    folder.write("house.toml", "base = 'classic'");
    for (right, wrong, line, advice) in [
        ("games", "gmaes", 2, "did you mean `games`?"),
        ("name =", "nmae =", 9, "did you mean `name`?"),
        ("[[bot]]", "[[bots]]", 8, "did you mean `bot`?"),
        ("\"5s\"", "5", 4, "with its unit"),
        ("house.toml", "clasic", 1, "did you mean `classic`?"),
        (
            "turn_time = \"7s\"",
            "rounds = 2",
            11,
            "above the first [[bot]]",
        ),
        ("builtin:hunter", "ada.py", 10, "cannot find the bot"),
        ("command", "name", 13, "either `path` or `command`"),
    ] {
        folder.write("league.toml", LEAGUE.replacen(right, wrong, 1));
        let refused = folder.run("league league.toml --games 1").exits(2);
        refused
            .says(&format!("league.toml, line {line}:"))
            .says(advice);
    }
    folder
        .run("league absent.toml")
        .exits(2)
        .says("cannot read absent.toml");
    folder.write("empty.toml", "");
    folder
        .run("league empty.toml")
        .exits(2)
        .says("names no bot");
    assert!(!folder.path("run").exists());
}

#[test]
fn a_confined_bot_cannot_read_the_league_file_in_its_own_folder() {
    if crate::support::lacks(broadside_process::sandbox_support()) {
        return;
    }
    let folder = Folder::new();
    let plain = std::fs::read_to_string(repository().join("tests/bots/plain.py")).unwrap();
    let peek =
        "import sys\ntry:\n    sys.exit(open('league.toml').read())\nexcept OSError:\n    pass\n";
    folder.write("ada/main.py", format!("{peek}{plain}"));
    folder.write(
        "ada/league.toml",
        "games = 1\nbot = [{path = '.'}, {path = 'builtin:random'}]",
    );
    let open = folder.json("league ada/league.toml");
    assert_eq!(open["faults"][0]["kind"], "crash");
    let confined = folder.json("league ada/league.toml --sandbox on --out run");
    assert_eq!(confined["faults"], json!([]));
    assert_eq!(
        folder.json("league --out run --rounds 2")["faults"],
        json!([])
    );
}
