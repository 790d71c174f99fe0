//! What bots do by accident. The other bot is unharmed, and nothing is left behind.

use serde_json::{Value, json};

use crate::support::{Folder, python, row};

const SHORT_CLOCK: &str = "--turn-time 500ms --time-bank 0s";

fn after(folder: &Folder, accident: &str, flags: &str) -> Value {
    let bot = python("accidents.py", accident);
    let result = folder.json(&format!(
        "match {bot} builtin:random --games 2 --seed 1 {flags}"
    ));
    assert_eq!(row(&result, "random")["fault_counts"], json!({}));
    folder.assert_nothing_left();
    result
}

#[track_caller]
fn assert_fault(result: &Value, kind: &str, words: &str) {
    let fault = &result["faults"][0];
    let message = fault["message"].as_str().expect("there was no fault");
    assert!(
        fault["kind"] == kind && message.contains(words),
        "not {kind} with `{words}`:\n{message}"
    );
    assert_eq!(row(result, "accidents")["draws"], 0);
}

#[test]
fn a_flood_on_stderr_plays_on_and_its_head_and_tail_are_kept() {
    for accident in ["flood-log", "flood-log-after"] {
        let folder = Folder::new();
        assert_eq!(
            after(&folder, accident, "--turn-time 1m --out run")["faults"],
            json!([])
        );
        folder
            .run("replay run --game 1")
            .exits(0)
            .prints("| first words")
            .prints("left out")
            .prints("| last words");
        assert!(folder.read("run/record.jsonl").len() < 20_000);
    }
}

#[test]
fn endless_output_is_malformed_even_with_no_clock() {
    let folder = Folder::new();
    assert_fault(
        &after(&folder, "stream xxxx", "--turn-time off"),
        "malformed",
        "64 KiB",
    );
    assert_fault(
        &after(&folder, "stream debugNEWLINE", "--turn-time off"),
        "malformed",
        "1 MiB",
    );
}

#[test]
fn each_bad_reply_is_named() {
    let deep = format!(
        r#"{{"fire":["a1"],"x":{}{}}}"#,
        "[".repeat(10_000),
        "]".repeat(10_000)
    );
    let cases: &[(&[u8], &str, &str)] = &[
        (br#"{"fire":,}"#, "malformed", "a value is missing"),
        (b"{'fire': ['a1']}", "malformed", "double quotes"),
        (br#"{"fire":"a1"}"#, "malformed", "square brackets"),
        (br#"{"fire":[[0,1]]}"#, "malformed", "not coordinates"),
        (b"{\n  \"fire\": [\"a1\"]\n}", "malformed", "on one line"),
        (deep.as_bytes(), "malformed", "nested"),
        (
            b"{\"fire\":[\"a1\"],\"x\":\"\xff\xfe\"}",
            "malformed",
            "not UTF-8",
        ),
        (br#"{"fire":["k1"]}"#, "illegal", "k1 is off the board"),
        (br#"{"fire":["a0"]}"#, "illegal", "rows are numbered from 1"),
        (br#"{"fire":["a11"]}"#, "illegal", "a11 is off the board"),
        (
            br#"{"fire":["a99999999999999999999"]}"#,
            "illegal",
            "off the board",
        ),
        (br#"{"fire":["a1","a2","a3","a4"]}"#, "illegal", "at most 3"),
        (br#"{"fire":[]}"#, "illegal", "at least one cell"),
    ];
    let folder = Folder::new();
    for (reply, kind, words) in cases {
        folder.write("words", reply);
        let result = after(&folder, "say words", "");
        assert_fault(&result, kind, words);
        assert_eq!(
            row(&result, "accidents")["fault_counts"],
            json!({ *kind: 1 })
        );
        folder.run("verify").exits(0);
    }
}

#[test]
fn a_ship_may_end_on_the_last_row_or_column_but_not_bend() {
    let folder = Folder::new();
    folder.write(
        "two.toml",
        "base = 'classic'\nfleet = [{ class = 'ship', size = 3, count = 2 }]",
    );
    let fault_of = |cells: [&str; 3]| {
        let ships =
            [cells, ["h10", "i10", "j10"]].map(|cells| json!({ "class": "ship", "cells": cells }));
        folder.write("replies", format!("{}\n", json!({ "ships": ships })));
        let bot = python("scripted.py", "replies heard");
        let result = folder.json(&format!(
            "match {bot} builtin:random --rules two.toml --games 1"
        ));
        result["faults"][0]["message"].as_str().unwrap().to_owned()
    };
    assert!(fault_of(["j1", "j2", "j3"]).contains("on turn 1"));
    assert!(fault_of(["b2", "b3", "c3"]).contains("the ship on b2 b3 c3 is not a straight"));
}

#[test]
fn forgetting_to_flush_is_a_timeout_that_says_so() {
    let result = after(
        &Folder::new(),
        "no-flush",
        &format!("{SHORT_CLOCK} --start-time 2s"),
    );
    assert_fault(&result, "timeout", "flush");
}

#[test]
fn a_late_reply_never_reaches_the_next_game() {
    let result = after(&Folder::new(), "late", SHORT_CLOCK);
    assert_eq!(
        row(&result, "accidents")["fault_counts"],
        json!({ "timeout": 1 })
    );
}

#[test]
fn a_second_reply_is_a_fault_once_it_no_longer_fits() {
    for request in ["place", "turn"] {
        assert_fault(
            &after(&Folder::new(), &format!("twice {request}"), ""),
            "malformed",
            "twice",
        );
    }
}

#[test]
fn a_slow_start_is_paid_by_the_start_time() {
    assert_eq!(after(&Folder::new(), "slow-start", "")["faults"], json!([]));
}

#[test]
fn closed_pipes_and_early_exits_are_the_bots_own_loss() {
    let folder = Folder::new();
    assert_fault(&after(&folder, "exit", ""), "crash", "status 0");
    assert_fault(
        &after(&folder, "close-stdout", "--turn-time off"),
        "crash",
        "closed its stdout",
    );
    assert_fault(
        &after(&folder, "close-stdin", SHORT_CLOCK),
        "timeout",
        "turn 2",
    );
}

#[cfg(unix)]
#[test]
fn an_exit_is_seen_although_a_child_holds_the_pipe() {
    assert_fault(
        &after(&Folder::new(), "orphan-pipe", "--turn-time off"),
        "crash",
        "status 0",
    );
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_referee() {
    let folder = Folder::new();
    folder.write(
        "long.toml",
        "base = 'classic'\ncolumns = 26\nrows = 26\nmax_turns = 10000",
    );
    let result = after(&folder, "deaf", &format!("--rules long.toml {SHORT_CLOCK}"));
    assert_fault(&result, "timeout", "stopped reading");
}

#[cfg(unix)]
#[test]
fn all_that_a_bot_started_is_gone_after_its_match() {
    let folder = Folder::new();
    assert_eq!(after(&folder, "litter detached", "")["faults"], json!([]));
    assert_fault(&after(&folder, "stop", SHORT_CLOCK), "timeout", "turn 1");
}

#[cfg(target_os = "linux")]
#[test]
fn passing_the_memory_limit_is_a_fault_that_names_memory() {
    let folder = Folder::new();
    for kind in ["heap", "shared", "children"] {
        let result = after(
            &folder,
            &format!("hoard {kind}"),
            "--memory 128MiB --turn-time 20s",
        );
        assert_fault(&result, "resources", "memory");
    }
}

#[test]
fn escapes_and_markup_stay_text() {
    let folder = Folder::new();
    let bot = python("accidents.py", "escapes");
    let mut command = folder.command(&format!(
        "match {bot} builtin:random --games 1 --seed '\x1b[2J<b>'"
    ));
    // With colour forced on, nothing strips escapes on the way out.
    command.env("CLICOLOR_FORCE", "1");
    let played = crate::support::Running::start(command)
        .finish()
        .exits(0)
        .says("<script>");
    let replayed = folder.run("replay --game 1").exits(0).prints(r"\u{1b}[2J");
    for text in [played.stdout, played.stderr, replayed.stdout] {
        assert!(
            !text.contains("\x1b[2J") && !text.contains("\x1b]") && !text.contains('\x07'),
            "{text:?}"
        );
    }
    assert!(
        !folder
            .run("standings --format markdown")
            .exits(0)
            .stdout
            .contains("<b>")
    );
}

#[cfg(unix)]
#[test]
fn hostile_names_stay_text() {
    let folder = Folder::new();
    let source = std::fs::read(crate::support::repository().join("tests/bots/plain.py")).unwrap();
    for name in ["=1+1.py", "<script>|x.py", "\x1b[2Jz.py"] {
        folder.write(name, &source);
    }
    let csv = folder
        .run("league =1+1.py '<script>|x.py' '\x1b[2Jz.py' --games 1 --format csv")
        .exits(0);
    assert!(csv.stdout.contains(",'=1+1,") && !csv.stdout.contains('\x1b'));
    folder
        .run("standings --format markdown")
        .exits(0)
        .prints(r"&lt;script&gt;\|x");
}
