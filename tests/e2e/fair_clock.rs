//! The clock on a machine with far more matches than cores. The benchmark plays the same at length.

use serde_json::{Value, json};

use crate::support::{Folder, python, row};

/// Eight matches a core, of one turn each, with no bank.
fn crowded(work: &str, flags: &str) -> Value {
    let folder = Folder::new();
    folder.write("short.toml", "base = 'classic'\nmax_turns = 1");
    let jobs = 8 * std::thread::available_parallelism().unwrap().get().min(4);
    let bot = python("accidents.py", work);
    let clock = "--turn-time 50ms --time-bank 0s";
    let result = folder.json(&format!(
        "match {bot} builtin:random --rules short.toml --games 2 --rounds {jobs} --jobs {jobs} {clock} {flags}"
    ));
    assert_eq!(row(&result, "random")["fault_counts"], json!({}));
    row(&result, "accidents").clone()
}

#[test]
fn waiting_for_a_core_is_not_charged() {
    for work in ["burn 0.03", "burn-in-thread 0.03"] {
        assert_eq!(crowded(work, "")["fault_counts"], json!({}), "{work}");
    }
}

#[test]
fn needing_twice_the_turn_always_times_out() {
    let slow = crowded("burn 0.1", "");
    assert_eq!(slow["fault_counts"], json!({ "timeout": slow["games"] }));
}
