//! Costs that must follow the work asked for, and not the size of the run around it.

use std::fs;
use std::time::Duration;

use crate::rig::{Referee, Rig, compare};

/// The memory of `report` on very long games, against the same on games a tenth as long.
pub fn report(rig: &Rig) {
    let peak = |turns: u32| {
        let rules =
            format!("base = 'sighting'\ncolumns = 26\nrows = 26\nshots = 50\nmax_turns = {turns}");
        fs::write(rig.path("long.toml"), rules).unwrap();
        rig.run("match builtin:random builtin:random --rules long.toml --games 3 --seed s");
        let mut child = rig.command("report --html page.html").spawn().unwrap();
        let mut peak = 0.0;
        while child.try_wait().unwrap().is_none() {
            peak = Referee(child.id()).memory_mib("VmHWM").unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(5));
        }
        assert!(child.wait().unwrap().success());
        rig.forget_runs();
        peak
    };
    let [short, long] = [1_000, 10_000].map(peak);
    println!(
        "  peak memory, games of 10,000 turns ÷ 1,000: {:.2}; {long:.0} against {short:.0} MiB",
        long / short
    );
}

/// Resuming a finished shard of 1,000 matches, in a league of a million and in one of 2,000.
pub fn shard(rig: &Rig) {
    fs::write(rig.path("one-turn.toml"), "base = 'salvo'\nmax_turns = 1").unwrap();
    for shards in [1_000, 2] {
        let rounds = shards * 100;
        rig.run(&format!(
            "league instant instant instant instant instant --rules one-turn.toml --games 1 \
             --rounds {rounds} --seed s --shard 1/{shards} --out of-{shards}"
        ));
    }
    let resume = |run: &str| 1e3 * rig.run(&format!("resume {run}")).seconds;
    let title = "resuming a shard, in a league 500 times the size ÷ in the smaller";
    compare(title, "ms", || resume("of-1000"), || resume("of-2"));
}

pub fn coach(rig: &Rig) {
    let played = rig
        .run("score builtin:admiral --fleets 100 --seed 1")
        .seconds;
    rig.run("score builtin:random builtin:hunter builtin:admiral --fleets 100 --seed 1");
    for bot in ["random", "hunter", "admiral"] {
        let seconds = rig.run(&format!("coach --bot {bot}")).seconds;
        let ratio = seconds / played;
        println!("  100 games of {bot} ÷ the admiral playing 100: {ratio:.1}; {seconds:.1} s");
    }
}
