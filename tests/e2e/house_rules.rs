//! `rules`, and `--rules FILE`.

use serde_json::json;

use crate::support::{Folder, RULE_SETS, quoted, repository};

#[test]
fn a_printed_rule_set_plays_as_the_preset_does() {
    let folder = Folder::new();
    for rules in RULE_SETS {
        folder.run("rules").exits(0).prints(rules);
        folder
            .run(&format!("rules {rules}"))
            .exits(0)
            .prints("Winning");
        folder.write(
            "copy.toml",
            folder.run(&format!("rules {rules} --toml")).exits(0).stdout,
        );
        assert_eq!(
            folder.json("rules copy.toml"),
            folder.json(&format!("rules {rules}"))
        );
    }
}

#[test]
fn every_example_plays() {
    let folder = Folder::new();
    let examples: Vec<_> = repository()
        .join("examples/rules")
        .read_dir()
        .unwrap()
        .collect();
    assert!(examples.len() >= 3);
    for example in examples {
        let file = quoted(example.unwrap().path().to_str().unwrap());
        let bots = "builtin:hunter builtin:random builtin:random";
        assert_eq!(
            folder.json(&format!("league {bots} --rules {file} --games 2"))["faults"],
            json!([])
        );
    }
}

#[test]
fn a_mistake_is_refused_with_its_line_and_key_before_anything_is_saved() {
    let folder = Folder::new();
    folder.write(
        "house.toml",
        "\u{feff}base = \"Classic\"\r\n\r\ncolums = 12\r\n",
    );
    let refusal = "house.toml, line 3: `colums`: unknown key; did you mean `columns`?";
    folder
        .run("league --rules house.toml")
        .exits(2)
        .says(refusal);
    folder
        .run("league --rules slavo")
        .exits(2)
        .says("did you mean `salvo`?");
    assert!(!folder.path("broadside-runs").exists());
}

#[test]
fn a_file_without_a_name_lends_its_own() {
    let folder = Folder::new();
    folder.write("autumn.toml", "base = \"classic\"\nshots = 2\n");
    assert_eq!(
        folder.json("match builtin:random builtin:random --rules autumn.toml --out run")["rules"],
        "autumn"
    );
    assert!(folder.read("run/record.jsonl").contains(r#""shots":2"#));
}
