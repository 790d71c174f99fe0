//! One accident, drawn from a list, at a drawn point of a league or a grading. The outcome is the
//! undisturbed result, or else exit 3 and then the undisturbed result after repair and `resume`.
//!
//! `BROADSIDE_ACCIDENTS=all` tries every accident, where an ordinary run draws a few.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use broadside_rules::{Dice, Key};
use serde_json::Value;

use crate::support::{Folder, Running, lacks, skip_unless};

const USUAL_DRAWS: usize = 6;
const PLAIN: &str = include_str!("../bots/plain.py");
const POND: &str =
    "base = 'classic'\ncolumns = 4\nrows = 4\nfleet = [{ class = 'boat', size = 2 }]";
const RUBRIC: &str = "rules = 'pond.toml'
item = [
  { name = 'Rival', opponent = 'rival.py', games = 12, zero = 0, full = 1, points = 10 },
  { name = 'League', league = true, games = 12, zero = 0, full = 1, points = 10 },
]";
const SWEEPER: &str = r#"#include <stdio.h>
#include <string.h>
int main(void) {
    char line[4096];
    for (int next = 0; fgets(line, sizeof line, stdin); fflush(stdout)) {
        if (strstr(line, "\"place\",\"ms\"")) {
            next = 0;
            puts("{\"ships\":[{\"class\":\"boat\",\"cells\":[\"c3\",\"d3\"]}]}");
        } else if (strstr(line, "\"type\":\"turn\"")) {
            printf("{\"fire\":[\"%c%d\"]}\n", 'a' + next % 4, next / 4 % 4 + 1);
            next++;
        }
    }
}"#;

/// What any run depends on. `*` stands for the first entry of a folder.
const SHARED: &[&str] = &[
    "class/ada/main.py",
    "class/ada/plain.py",
    "class/bo",
    "class/cy.c",
    "cache",
    "bin/python3",
    "pond.toml",
    "out",
];

#[derive(Clone, Copy, Debug)]
enum Mishap {
    Deleted,
    Moved,
    Overwritten,
}

struct Trial {
    command: String,
    /// The key of the JSON output that holds the result.
    result: &'static str,
}

fn project() -> Folder {
    let folder = Folder::new();
    folder.write("pond.toml", POND);
    folder.write("rubric.toml", RUBRIC);
    folder.write("rival.py", PLAIN);
    folder.write("class/ada/main.py", "import plain\nplain.play()\n");
    folder.write("class/ada/plain.py", PLAIN);
    // This one depends on where it lies.
    folder.write(
        "class/bo/bot.py",
        format!("open(__file__ + '.log', 'a')\n{PLAIN}"),
    );
    folder.write("class/cy.c", SWEEPER);
    let python = Command::new("python3")
        .args(["-c", "import sys; print(end=sys.executable)"])
        .output();
    fs::create_dir(folder.path("bin")).unwrap();
    let python = String::from_utf8(python.unwrap().stdout).unwrap();
    std::os::unix::fs::symlink(python, folder.path("bin/python3")).unwrap();
    folder
}

fn command(folder: &Folder, line: &str) -> Command {
    let mut command = folder.command(&format!("{line} --format json"));
    let path = format!(
        "{}:{}",
        folder.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    command
        .env("BROADSIDE_CACHE", folder.path("cache"))
        .env("PATH", path);
    command
}

impl Mishap {
    /// Leaves what was at `path` in `backup`.
    fn befall(self, path: &Path, backup: &Path) {
        if let Mishap::Moved = self {
            return fs::rename(path, backup).unwrap();
        }
        // The referee may remove a draft while it is being copied, so `cp` may complain.
        Command::new("cp")
            .arg("-a")
            .args([path, backup])
            .output()
            .unwrap();
        match self {
            Mishap::Overwritten if path.symlink_metadata().unwrap().is_file() => {}
            _ => remove(path),
        }
        if matches!(self, Mishap::Overwritten) && !backup.is_dir() {
            fs::write(path, "half written (").unwrap();
        }
    }
}

fn remove(path: &Path) {
    let mut remove = Command::new("rm");
    remove.arg("-rf").arg(path);
    crate::support::eventually(|| remove.output().unwrap().status.success());
}

impl Trial {
    fn result_in(&self, stdout: &str) -> Value {
        let mut result = serde_json::from_str::<Value>(stdout).unwrap()[self.result].take();
        for row in result.as_array_mut().unwrap() {
            row["feedback"].take();
            let items = row["items"].as_array_mut().into_iter().flatten();
            items.for_each(|item| drop(item["record"].take()));
        }
        result
    }

    /// Tries accidents to `paths`, and to what every run depends on.
    fn withstand(&self, paths: &[&str]) {
        if skip_unless(Command::new("cc").arg("--version"), "a C compiler") {
            return;
        }
        let watched = format!(
            "{} --seed s --turn-time off --out out --watch",
            self.command
        );
        let undisturbed = Running::start(command(&project(), &watched))
            .finish()
            .exits(0);
        assert!(
            !undisturbed.stderr.contains("forfeit"),
            "{}",
            undisturbed.stdout
        );
        let (expected, lines) = (
            self.result_in(&undisturbed.stdout),
            undisturbed.stderr.lines().count(),
        );

        let mishaps = [Mishap::Deleted, Mishap::Moved, Mishap::Overwritten];
        let paths = SHARED.iter().chain(paths);
        let mut accidents = Vec::from_iter(paths.flat_map(|path| mishaps.map(|it| (*path, it))));
        let mut dice: Dice = Key::from_seed(&self.command).dice();
        dice.shuffle(&mut accidents);
        if std::env::var_os("BROADSIDE_ACCIDENTS").is_none() {
            accidents.truncate(USUAL_DRAWS);
        }
        let wrong = accidents.iter().filter_map(|&(path, mishap)| {
            let line = 10 + dice.below(lines * 3 / 4);
            let outcome = self.disturbed(&watched, line, path, mishap);
            (outcome.as_ref() != Ok(&expected))
                .then(|| format!("{path} {mishap:?} at line {line}: {outcome:?}"))
        });
        let wrong = Vec::from_iter(wrong);
        assert!(
            wrong.is_empty(),
            "expected {expected}\n{}",
            wrong.join("\n")
        );
    }

    /// The referee can get no further past `line` of its `--watch` than a pipe holds.
    fn disturbed(
        &self,
        watched: &str,
        line: usize,
        path: &str,
        mishap: Mishap,
    ) -> Result<Value, String> {
        let (folder, mut rest) = (project(), String::new());
        let mut referee = command(&folder, watched);
        let referee = referee.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut referee = referee.spawn().unwrap();
        let mut stderr = BufReader::new(referee.stderr.take().unwrap());
        stderr.by_ref().lines().take(line).for_each(drop);
        let (path, backup) = (folder.path(path), folder.path("backup"));
        let first_in = |parent: &Path| {
            parent
                .read_dir()
                .unwrap()
                .flatten()
                .map(|it| it.path())
                .min()
        };
        let path = if path.ends_with("*") {
            first_in(path.parent().unwrap()).unwrap()
        } else {
            path
        };
        mishap.befall(&path, &backup);
        stderr.read_to_string(&mut rest).unwrap();
        let ended = referee.wait_with_output().unwrap();
        match ended.status.code() {
            Some(0) => return Ok(self.result_in(str::from_utf8(&ended.stdout).unwrap())),
            Some(3) => {}
            code => return Err(format!("exit {code:?}: {:?}", rest.lines().last())),
        }
        remove(&path);
        fs::rename(&backup, &path).unwrap();
        let resumed = Running::start(command(&folder, "resume out")).finish();
        match resumed.code {
            Some(0) => Ok(self.result_in(&resumed.stdout)),
            code => Err(format!("`resume` exits {code:?}: {}", resumed.stderr)),
        }
    }
}

fn league(sandbox: &str) {
    let bots = "class/ada class/bo class/cy.c";
    let command =
        format!("league {bots} --rules pond.toml --games 12 --rounds 3 --sandbox {sandbox}");
    Trial {
        command,
        result: "standings",
    }
    .withstand(&["out/record.jsonl", "out/record.lock"]);
}

fn grading(sandbox: &str) {
    let command = format!("grade class --rubric rubric.toml --sandbox {sandbox}");
    Trial {
        command,
        result: "students",
    }
    .withstand(&[
        "rival.py",
        "rubric.toml",
        "out/grading.json",
        "out/grading.lock",
        "out/records",
        "out/records/ada",
        "out/submissions",
        "out/submissions/cy/*",
    ]);
}

#[test]
fn no_accident_changes_the_table_of_a_league() {
    league("off");
}

#[test]
fn no_accident_changes_the_table_of_a_confined_league() {
    if !lacks(broadside_process::sandbox_support()) {
        league("on");
    }
}

#[test]
fn no_accident_changes_a_mark() {
    grading("off");
}

#[test]
fn no_accident_changes_a_confined_mark() {
    if !lacks(broadside_process::sandbox_support()) {
        grading("on");
    }
}
