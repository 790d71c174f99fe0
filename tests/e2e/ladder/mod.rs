//! `ladder`, `report --site` and `league --from`.

#[cfg(target_os = "linux")]
mod class;
mod finals;
mod playing;
mod site;
mod versions;

use serde_json::Value;

use crate::support::Folder;

const PLAIN: &str = include_str!("../../bots/plain.py");

/// A bot that runs `first` as it starts.
fn player(first: &str) -> String {
    PLAIN.replace("    play()", &format!("    {first}\n    play()"))
}

/// The ladder `term`, of short games, with `bots` in it. `ada.py` and `bob.py` are there to be named.
fn ladder(bots: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "pond.toml",
        "base = 'classic'\ncolumns = 4\nrows = 4\nfleet = [{ class = 'boat', size = 2 }]",
    );
    for name in ["ada", "bob"] {
        folder.write(
            &format!("{name}.py"),
            player(&format!("print('log of {name}', file=sys.stderr)")),
        );
    }
    folder
        .run(&format!(
            "ladder add term {bots} --rules pond.toml --games 4 --seed the-seed --turn-time 60s"
        ))
        .exits(0);
    folder
}

/// Each version, as in `ada@1 replaced`.
fn history(folder: &Folder) -> Vec<String> {
    let told =
        |it: &Value| format!("{}@{} {}", it["name"], it["version"], it["status"]).replace('"', "");
    folder.json("standings term --history")["history"]
        .as_array()
        .unwrap()
        .iter()
        .map(told)
        .collect()
}
