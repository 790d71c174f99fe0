//! Follows `docs/tutorial.md`: writes its code, makes its changes and runs its commands.

use std::fs;

use crate::support::{Folder, files_under, repository, row};

const BOT: &str = "ada/strategy.py";

fn apply(diff: &str, source: &str) -> String {
    let side = |left_out: char| -> String {
        let lines = diff.lines().filter(|line| !line.starts_with(left_out));
        lines
            .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
            .collect()
    };
    assert!(source.contains(&side('+')), "this does not apply:\n{diff}");
    source.replacen(&side('+'), &side('-'), 1)
}

/// A command, and the lines that it prints. `…` stands for what the page leaves out.
fn run(folder: &Folder, session: &str) {
    let (command, shown) = session.split_once('\n').unwrap();
    let output = folder.run(command.strip_prefix("$ broadside ").unwrap());
    let mut output = output.exits(0);
    for piece in shown.lines().flat_map(|line| line.split('…')) {
        output = output.prints(piece);
    }
}

fn copy(folder: &Folder, command: &str) {
    let folders = command.trim().strip_prefix("cp -r ").unwrap();
    let (from, to) = folders.split_once(' ').unwrap();
    for file in files_under(&folder.path(from)) {
        let name = file.file_name().unwrap().to_str().unwrap();
        folder.write(&format!("{to}/{name}"), fs::read(&file).unwrap());
    }
}

#[test]
fn the_tutorial_does_what_it_says() {
    let page = fs::read_to_string(repository().join("docs/tutorial.md")).unwrap();
    let folder = Folder::new();
    for block in page.replace('\r', "").split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("python", source) => drop(folder.write(BOT, source)),
            ("diff", diff) => drop(folder.write(BOT, apply(diff, &folder.read(BOT)))),
            ("sh", command) => copy(&folder, command),
            ("console", session) => run(&folder, session),
            (other, _) => panic!("a block of `{other}` would go untested"),
        }
    }
    let result = folder.json("match ada builtin:hunter --games 50 --rounds 2 --seed other");
    assert!(row(&result, "ada")["score"].as_f64() > Some(0.6));
}
