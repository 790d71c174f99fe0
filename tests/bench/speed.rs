//! What the referee costs, against what the system alone does.

use crate::rig::{Rig, compare};

const BARE_TRIPS: u64 = 200_000;

/// Four bots, with default settings: 100 games a match, records saved, clock on.
pub fn league_rate(rig: &Rig, jobs: usize, flags: &str) -> f64 {
    rig.forget_runs();
    let bots = "instant instant instant instant";
    rig.run(&format!("league {bots} --jobs {jobs} --times {flags}"))
        .replies_a_second()
}

pub fn replies(rig: &Rig) {
    for jobs in [1, rig.cores] {
        compare(
            &format!("replies ÷ bare round trips, {jobs} of {} cores", rig.cores),
            "a second",
            || league_rate(rig, jobs, &format!("--rounds {}", 6 * jobs)),
            || (BARE_TRIPS * jobs as u64) as f64 / rig.bare("pipes", BARE_TRIPS, jobs),
        );
    }
}

pub fn sandbox(rig: &Rig) {
    let rate = |sandbox| {
        league_rate(
            rig,
            rig.cores,
            &format!("--games 600 --rounds {} --sandbox {sandbox}", rig.cores),
        )
    };
    compare(
        "replies, sandbox on ÷ off",
        "a second",
        || rate("on"),
        || rate("off"),
    );
}

pub fn start(rig: &Rig) {
    const MATCHES: u64 = 500;
    std::fs::write(rig.path("one-turn.toml"), "base = 'salvo'\nmax_turns = 1").unwrap();
    for (title, rules) in [
        ("a whole game of salvo", "salvo"),
        ("a game of one turn", "one-turn.toml"),
    ] {
        let line =
            format!("league instant instant --games 1 --rounds {MATCHES} --jobs 1 --rules {rules}");
        compare(
            &format!("a match of {title} ÷ two bare processes"),
            "µs",
            || rig.run(&line).seconds * 1e6 / MATCHES as f64,
            || rig.bare("spawn", MATCHES, 1) * 1e6 / MATCHES as f64,
        );
    }
}

pub fn python(rig: &Rig) {
    assert!(
        rig.command("new python starter")
            .status()
            .unwrap()
            .success()
    );
    let mut cpu = (0.0, 0.0);
    let line = "league starter starter --rounds 40 --times";
    let run = rig.watch(line, |referee| cpu = referee.cpu().unwrap_or(cpu));
    println!(
        "  the referee's share of the CPU time of two Python starters: {:.0}%, at {:.0} replies a second",
        100.0 * cpu.0 / (cpu.0 + cpu.1),
        run.replies_a_second(),
    );
}
