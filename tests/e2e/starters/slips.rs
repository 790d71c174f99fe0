//! A slip in a strategy is forgiven, or gets advice that is about the strategy.

use super::helpers::write_changed;
use crate::support::Folder;

/// What is said of the first fault of a starter whose `fire` begins with `code`.
fn fault(language: &str, code: &str, flags: &str) -> Option<String> {
    let (anchor, indent) = match language {
        "python" => ("A turn with moored", "        "),
        "javascript" => ("  fire(shots", ""),
        "java" => ("List<Cell> fire(", ""),
        _ => ("void fire(", ""),
    };
    let folder = Folder::new();
    if !write_changed(&folder, language, &[(anchor, &format!("{indent}{code}"))]) {
        return None;
    }
    let result = folder.json(&format!(
        "match ada builtin:random --games 1 --seed 1 --no-save {flags}"
    ));
    Some(
        result["faults"][0]["message"]
            .as_str()
            .unwrap_or_default()
            .into(),
    )
}

#[test]
fn what_plainly_means_a_cell_is_taken_for_one() {
    for (language, code) in [
        ("python", "return ['a1', 'B2', (2, 2)]"),
        ("python", "return {Cell(0, 0)}"),
        ("python", "return Cell(0, 0)"),
        ("python", "return 'a1'"),
        ("python", "return (Cell(x, 0) for x in range(2))"),
        ("python", "breakpoint()"),
        ("javascript", "return ['a1', [1, 1]];"),
        ("javascript", "return { column: 0, row: 0 };"),
    ] {
        assert_eq!(fault(language, code, "").unwrap_or_default(), "", "{code}");
    }
}

#[test]
fn other_slips_get_advice_that_fits_a_strategy() {
    let sandbox = broadside_process::sandbox_support().map_or("", |_| "--sandbox on");
    let short_clock = "--turn-time 500ms --time-bank 0s";
    for (language, code, flags, words) in [
        (
            "python",
            "return",
            "",
            "but gave None: is a `return` missing?",
        ),
        (
            "python",
            "return [Cell(0.5, 1)]",
            "",
            "fire() must return a list of cells",
        ),
        (
            "python",
            "return [Cell(0, -1)]",
            sandbox,
            "count from 0, and one of these is off",
        ),
        (
            "python",
            "return [Cell(-1, 0)]",
            "",
            "count from 0, and one of these is off",
        ),
        ("python", "{}[Cell(0, 0)]", "", "a key that is not there"),
        ("python", "input()", "", "no keyboard in a game"),
        ("python", "import pdb; pdb.set_trace()", "", "--input FILE"),
        ("python", "raise SystemExit", "", "must return its answers"),
        (
            "python",
            "import time; time.sleep(60)",
            short_clock,
            "`strategy.py` gave no answer in time",
        ),
        (
            "javascript",
            "return [{ x: 1, y: 2 }];",
            "",
            "but gave [ { x: 1, y: 2 } ]",
        ),
        (
            "java",
            "if (shots > 0) return null;",
            "",
            "fire() must return cells",
        ),
        (
            "c",
            "add_cell(salvo, (Cell){0, -1});",
            sandbox,
            "count from 0, and one of these is off",
        ),
    ] {
        if let Some(said) = fault(language, code, flags) {
            let misfits = ["flush", "add 1", "look at", "reading lines"];
            assert!(
                said.contains(words) && !misfits.iter().any(|it| said.contains(it)),
                "{said}"
            );
        }
    }
}

#[test]
fn a_strategy_file_that_has_become_a_whole_bot_still_plays_alone() {
    let folder = Folder::new();
    folder.run("new python ada").exits(0);
    folder.write("ada/strategy.py", "import sys\nsys.stdin.readline()");
    let output = folder.run("check ada/strategy.py").exits(1);
    output
        .prints("strategy in salvo")
        .prints("Keep reading lines");
}
