//! The clock on a machine with far more matches than cores. The benchmark measures how seldom a
//! bot within its limit times out there, which depends on the machine.

use crate::support::{Folder, python, row};

#[test]
fn needing_twice_the_turn_always_times_out() {
    let folder = Folder::new();
    folder.write("short.toml", "base = 'classic'\nmax_turns = 1");
    let jobs = 8 * std::thread::available_parallelism().unwrap().get().min(4);
    let flags = format!("--games 2 --rounds {jobs} --jobs {jobs} --turn-time 50ms --time-bank 0s");
    for work in ["burn 0.1", "burn-in-thread 0.1"] {
        let bot = python("accidents.py", work);
        let result = folder.json(&format!(
            "match {bot} builtin:random --rules short.toml {flags}"
        ));
        let timeouts = |name| row(&result, name)["fault_counts"]["timeout"].as_u64();
        // On a slow enough machine the opponent times out first, which ends that game.
        let both = timeouts("accidents").unwrap() + timeouts("random").unwrap_or(0);
        assert!(
            both >= result["games"].as_u64().unwrap(),
            "{work}: {result}"
        );
    }
}
