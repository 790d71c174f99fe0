//! The JSON Schema, judged by a validator that shares no code with Broadside; and completions.

use std::fs;
use std::process::Command;

use crate::support::{Folder, RULE_SETS, repository, skip_unless};

/// Prints each line of `--watch` that does not fit its side of the schema.
const VALIDATE: &str = r##"
import json, sys
from jsonschema import Draft202012Validator as Validator
schema = json.load(open("schema.json", encoding="utf-8"))
Validator.check_schema(schema)
sides = {mark: Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})
         for mark, name in [(">", "Message"), ("<", "Reply")]}
for line in open("lines.txt", encoding="utf-8"):
    _, mark, text = line.split(" ", 2)
    if not (sides[mark].is_valid(json.loads(text)) and Validator(schema).is_valid(json.loads(text))):
        print(line.strip())
"##;

const WRONG: [&str; 9] = [
    r#"it > {"type":"turn","turn":1,"shots":3,"ms":3000}"#,
    r#"it > {"type":"end","outcome":"victory","place":1,"reason":"sunk"}"#,
    r#"it > {"type":"result","cells":["a0"],"reports":[]}"#,
    r#"it > {"type":"enemy_move","ship":"boat","move":"ES"}"#,
    r#"it > {"fire":["a1"]}"#,
    r#"it < {}"#,
    r#"it < {"fire":"a1"}"#,
    r#"it < {"fire":[[0,1]]}"#,
    r#"it < {"ship":"boat","move":"up"}"#,
];

#[test]
fn the_committed_schema_is_current() {
    let committed = fs::read_to_string(repository().join("docs/protocol.schema.json")).unwrap();
    let printed = Folder::new().run("schema").exits(0).stdout;
    assert!(
        printed == committed.replace('\r', ""),
        "run: broadside schema > docs/protocol.schema.json"
    );
}

#[test]
fn real_games_fit_the_schema_and_wrong_lines_do_not() {
    let python = std::env::var("JSONSCHEMA_PYTHON").unwrap_or(crate::support::PYTHON.into());
    let probe = ["-c", "from jsonschema import Draft202012Validator"];
    if skip_unless(Command::new(&python).args(probe), "Python's jsonschema 4") {
        return;
    }
    let folder = Folder::new();
    folder.write("schema.json", folder.run("schema").stdout);
    folder.write("quiet.toml", crate::check::QUIET_RULES);
    let mut lines = String::new();
    for rules in RULE_SETS.into_iter().chain(["quiet.toml"]) {
        let third = if rules == "ring" {
            "builtin:hunter"
        } else {
            ""
        };
        let line = format!(
            "match builtin:hunter builtin:random {third} --rules {rules} --games 1 --seed 1 --watch --no-save"
        );
        lines += &folder.run(&line).exits(0).stderr;
    }
    for kind in "start place turn identify result enemy_fire enemy_move verdict end".split(' ') {
        assert!(lines.contains(&format!(r#"{{"type":"{kind}""#)), "{kind}");
    }
    folder.write("lines.txt", lines + &WRONG.join("\n"));
    let judged = Command::new(python)
        .args(["-c", VALIDATE])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    let misfits = String::from_utf8_lossy(&judged.stdout);
    assert_eq!(
        misfits.lines().collect::<Vec<_>>(),
        WRONG,
        "{}",
        String::from_utf8_lossy(&judged.stderr)
    );
}

#[test]
fn every_shell_gets_completions_and_bash_can_use_them() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = folder.run(&format!("completions {shell}")).exits(0);
        folder.write(shell, script.prints("fleets-from").stdout);
    }
    if cfg!(windows) || skip_unless(Command::new("bash").arg("--version"), "bash") {
        return;
    }
    let press_tab = "source ./bash; COMP_WORDS=(broadside score --fleets-f); COMP_CWORD=2; \
                     _broadside broadside --fleets-f score; echo ${COMPREPLY[@]}";
    let offered = Command::new("bash")
        .args(["-c", press_tab])
        .current_dir(folder.path(""))
        .output();
    assert_eq!(
        String::from_utf8(offered.unwrap().stdout).unwrap(),
        "--fleets-from\n"
    );
}
